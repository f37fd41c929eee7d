"""Telling a spoken command from dictation."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from dictate.asr.transcript import Transcript
from dictate.session import actions
from dictate.voice.grammar import ENGLISH, Grammar
from dictate.voice.menu import Menu
from dictate.voice.sounds import distance, in_words
from dictate.voice.steering import CommandScorer, Openings
from dictate.voice.wordings import Wording
from lm_adapt.respelling import sound_key
from lm_adapt.scorer import Combined, Scorer
from lm_adapt.words import split_words

if TYPE_CHECKING:
    from dictate.asr.recogniser import Utterance

#: Seconds of voice. A brief phrase is always tried as a command, and a long one never.
BRIEF_S, _LONG_S = 2.0, 8.0
_OPENS_WITHIN = 0.35
#: Log odds. Whisper leans to English on brief sounds, and translators to their target language.
_LEANING, _SURELY_NOT_ENGLISH, _SURELY_ENGLISH, _PLAINLY_ENGLISH = 3.0, -3.0, 2.5, 3.5
#: By its keywords' worth: how far behind a command may lie, and how unlikely it may sound.
_MARGIN, _MOST_SURPRISE = 0.9, 0.78
#: The share of its keywords' sounds in which a command usually differs from a mishearing of it.
_MISHEARD = 0.45


class Spotted(NamedTuple):
    #: The phrase as dictation; empty if it cannot be that.
    transcript: Transcript
    #: The phrase as a command, if it is one. Only the session knows whether it fits the target.
    command: str = ""


class _Rival(NamedTuple):
    """The phrase as dictation: its log probability with language and steering, and by sound."""

    score: float
    sound: float
    transcript: Transcript


class Candidate(NamedTuple):
    transcript: Transcript
    language: str
    #: Nats by which it is less likely than the best dictation.
    behind: float
    #: How unlikely its keywords sound, and how much they say, in nats.
    surprise: float
    worth: float
    has_slots: bool
    #: Nats in its favour if it is spelled much as the dictation sounds, and against it if not.
    likeness: float

    @property
    def accepted(self) -> bool:
        """The rarer its keywords, the less it can be an accident."""
        near = self.behind + self.surprise / 2 <= _MARGIN * self.worth + self.likeness
        return near and self.surprise <= _MOST_SURPRISE * self.worth + self.likeness


def spot(
    utterance: "Utterance",
    voiced_s: float,
    menu: Menu,
    sentence: Scorer,
    dictation: Callable[[], Transcript],
) -> Spotted:
    """`dictation` decodes the phrase as text, which commands never steer."""
    dictation, own = cache(Transcript if menu.asleep else dictation), menu.grammar.language
    if voiced_s > (BRIEF_S if menu.asleep else _LONG_S):
        return Spotted(dictation())
    languages = likely_languages(utterance, own)
    if voiced_s > BRIEF_S and list(languages) == [own] and not _may_be_command(dictation(), menu):
        return Spotted(dictation())
    found = candidate(utterance, menu, sentence, languages)
    if not found or not found.accepted:
        return Spotted(dictation())
    if found.has_slots and own in languages:
        # It is text after all if its words are not in the target.
        return Spotted(dictation(), found.transcript.text)
    heard = found.transcript if found.language == own else Transcript()
    return Spotted(heard, found.transcript.text)


def warm_up(menu: Menu) -> None:
    """Load the word lists that the first command would otherwise wait for."""
    for each in menu.grammar.languages:
        openings = _openings(menu.grammar, each.language, menu.asking, menu.asleep)
        for first in openings.by_first_word:
            openings.worth(first)
    menu.grammar.number("one")


def likely_languages(utterance: "Utterance", own: str) -> dict[str, float]:
    """The target language, English or both, with their log odds."""
    if own == ENGLISH:
        return {own: 0.0}
    odds = utterance.chance_of(ENGLISH) - utterance.chance_of(own) - _LEANING
    languages = {own: 0.0} if odds < _SURELY_ENGLISH else {}
    return languages | ({ENGLISH: odds} if odds > _SURELY_NOT_ENGLISH else {})


def candidate(
    utterance: "Utterance", menu: Menu, sentence: Scorer, languages: Mapping[str, float]
) -> Candidate | None:
    """The likeliest command in any of the languages."""
    words, commands = (split_words(menu.target), split_words(menu.source)), []
    for language, odds in languages.items():
        openings = _openings(menu.grammar, language, menu.asking, menu.asleep)
        heard, sound = utterance.attempt(CommandScorer(openings, *words, sentence), language)
        readings = menu.grammar.readings(heard.text, spoken=True)
        if offered := [action for action in readings if menu.offers(type(action))]:
            commands.append((sound + odds, heard, language, offered[0], openings))
    if not commands:
        return None
    sound, heard, language, action, openings = max(commands, key=lambda command: command[0])
    rivals, own_words = [], set(split_words(heard.text))
    for code, odds in languages.items():
        # Other words that the sentence expects make dictation that much likelier.
        steering = sentence if code == menu.grammar.language else Combined()
        text, as_text = utterance.attempt(steering, code)
        others = (word for word in text.words if not set(split_words(word.text)) <= own_words)
        rivals.append(_Rival(as_text + odds + sum(word.bonus for word in others), as_text, text))
    slots = (value for value in vars(action).values() if isinstance(value, actions.Spoken))
    free = set(split_words(" ".join(slots)))
    keywords = [word for word in heard.words if not set(split_words(word.text)) <= free]
    surprise = -sum(math.log(max(word.confidence, 1e-9)) for word in keywords)
    spelled = in_words(" ".join(word.text for word in keywords), language)
    worth = sum(map(openings.worth, split_words(spelled)))
    behind = max(rival.score for rival in rivals) - sound
    likeness = _likeness(heard.text, spelled, language, rivals)
    if language != menu.grammar.language:
        # Forced into English, Whisper finds English words in any scrap of another language.
        surprise += max(_PLAINLY_ENGLISH - languages[language], 0) / 2
        likeness = min(likeness, 0)
    return Candidate(heard, language, behind, surprise, worth, bool(free), likeness)


def _likeness(command: str, keywords: str, language: str, rivals: Sequence[_Rival]) -> float:
    """An unclear voice is misspelled, so the command's tokens seem unlikelier than its sounds are.

    Dictation that was heard clearly gives it nothing: "Mach auf" is not "wach auf".
    """
    apart = min(distance(command, rival.transcript.text, language) for rival in rivals)
    differing = apart * len(sound_key(in_words(command, language)))
    unclear = -max(rivals, key=lambda rival: rival.score).sound
    return min(_MISHEARD * len(sound_key(keywords)) - differing, max(unclear, 0))


@lru_cache(maxsize=12)
def _openings(grammar: Grammar, language: str, asking: bool, asleep: bool) -> Openings:
    """Whoever gives English commands in another language's accent is heard in that language."""
    languages = [each for each in grammar.languages if each.language in (language, ENGLISH)]
    menu = Menu(grammar, asking=asking, asleep=asleep)
    wordings: list[Wording] = [
        wording
        for each in languages
        for wording in each.commands
        if wording.spoken and menu.offers(wording.action)
    ]
    return Openings(languages, wordings)


def _may_be_command(text: Transcript, menu: Menu) -> bool:
    """Whether it begins like a command that has a slot, or all of it sounds like another."""
    words, language = split_words(text.text), menu.grammar.language
    openings = _openings(menu.grammar, language, menu.asking, menu.asleep)
    starts, pairs = {"".join(words[:1]), "".join(words[:2])}, set()
    for first, wordings in openings.by_first_word.items():
        for steps in wordings:
            if any(step[0] == "{" for step in steps):
                pairs |= {(start, first) for start in starts}
            elif abs(len(steps) - len(words)) <= 1:
                pairs.add((" ".join(words), " ".join(steps)))
    return any(distance(*pair, language) <= _OPENS_WITHIN for pair in pairs)
