"""Case and marks for the words of one segment, from the odds that their features give."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice

from punct.choices import Choice, Score, settle, with_sentence_capitals
from punct.features import Features
from punct.guides import CLOSES, OPENS, SHORTENED, Guide
from punct.heard import MARKS, doubt_capitals, has_marks, heard_odds, is_open
from punct.joining import Evidence
from punct.language import Language
from punct.paired import place_pairs
from punct.spacing import is_unspaced
from punct.tokens import DOUBLE_QUOTES, PART, STOPS, Token
from punct.typography import spaced, typeset

#: For each word, the chance of each mark after it, and of none ("").
Labels = Sequence[Mapping[str, float]]

CAPITAL = "capital"

#: A missing mark is as bad as a wrong one, so these are written at under even odds.
_FAVOUR = {",": 0.4, ".": 1.0}
#: In log odds: a capital that a recogniser left out, a term's case, and a capital in `capitals`.
_LEFT_LOWER, _TERM, _LISTED = 6.0, 8.0, 2.0
_MOST_PARTS = 4
_ADDRESS = re.compile(r"[@_\\]|//|\w\w\.[^\W\d]")
_NEVER_CAPITAL = re.compile(r"^['’]|['’]\w\w?$")
_FULL_WIDTH = str.maketrans(".?!:", "。？！：")
_CLOSING_QUOTE = re.compile(rf"\s*[{DOUBLE_QUOTES}]$")


class Restorer:
    """Changes `tokens` in place. Unless they are `whole`, more of them are still to come."""

    def __init__(
        self, tokens: Sequence[Token], language: Language, evidence: Evidence, *, whole: bool = True
    ) -> None:
        self._tokens, self._language = tokens, language
        self._term_words = PART.findall(" ".join(evidence.terms))
        words = [part for token in tokens for part in token.parts]
        self._features = Features(words, language, evidence, whole=whole)
        #: The number of each token's first word among the features' words.
        self._starts = [0, *accumulate(len(token.parts) for token in tokens)]
        self._gaps: dict[int, list[str]] = {}
        self._source = self._features.guides.get("source")

    def restore(self, score: Score | None = None, labels: Labels | None = None) -> None:
        """Everything that a finished segment needs."""
        tokens, every = self._tokens, range(len(self._tokens))
        marked = has_marks(tokens)
        cased = marked and any(token.word != token.word.lower() for token in tokens)
        doubt_capitals(tokens, first=False)
        if self._source and not any(token.lead for token in tokens):
            odds = [{side: self._odds(side, at) for side in (OPENS, CLOSES)} for at in every[:-1]]
            places = [self._source.places[start] for start in self._starts]
            place_pairs(tokens, self._source.guide, places, odds)
        typeset(tokens, self._language.habits)
        self._end(labels)
        marks = self.mark_choices(every[:-1], marked=marked, labels=labels)
        settle(tokens, [*self.case_choices(every, cased=cased), *marks], score)
        for at in () if marked or labels else every[:-1]:
            if self._odds(SHORTENED, at) > 0 and tokens[at].word[-1:].isalnum():
                tokens[at].word += "." * (not tokens[at].ends_sentence)
        opens_lower = self._source and self._source.guide.spellings[0].islower()
        capitalised = with_sentence_capitals(tokens, first=not opens_lower)
        for token, written in zip(tokens, capitalised, strict=True):
            token.word = written.word

    def choose(self, choices: Sequence[Choice]) -> None:
        settle(self._tokens, choices, None)

    def case_choices(self, span: Iterable[int], *, cased: bool) -> list[Choice]:
        """Capitals stay. Where the words came `cased`, lower case mostly does too."""
        choices = []
        for at in span:
            token = self._tokens[at]
            spellings = {token.word: 0.0}
            for number, part in enumerate(islice(PART.finditer(token.word), _MOST_PARTS)):
                capital = self._with_capitals(part[0])
                if capital == part[0] or _NEVER_CAPITAL.search(token.word[: part.end()]):
                    continue
                odds = self._capital_odds(self._starts[at] + number, capital)
                if token.undecided and not number:
                    odds += _LISTED * (capital in self._language.habits.capitals)
                elif self._is_polite(capital):
                    odds += _LISTED
                else:
                    odds -= _LEFT_LOWER * cased
                for spelling, merit in list(spellings.items()):
                    other = spelling[: part.start()] + capital + spelling[part.end() :]
                    spellings[other] = merit + odds
            if not _ADDRESS.search(token.word) or token.undecided:
                choices.append(Choice(at, "word", spellings))
        return choices

    def mark_choices(
        self, span: Iterable[int], *, marked: bool, labels: Labels | None = None
    ) -> list[Choice]:
        choices = []
        for at in span:
            token = self._tokens[at]
            if not is_open(token):
                continue
            heard = heard_odds(token, marked=marked)
            if labels:
                odds = _labelled_odds(labels[at])
            else:
                odds = {mark: self._odds(mark, at) + _FAVOUR.get(mark, 0.0) for mark in MARKS}
                odds[self._stop_at(at)] = odds.pop(".")
            trails = {self._trail(token, ""): 0.0}
            for mark, merit in odds.items():
                trails[self._trail(token, mark)] = merit + heard["." if mark in STOPS else mark]
            choices.append(Choice(at, "trail", trails))
        return choices

    def final_mark(self, labels: Labels | None = None) -> str:
        """The source's, if there is one."""
        if self._source:
            last = self._source.guide.tokens[-1]
            marks = re.search(rf"[{STOPS},;:]+", last.trail)
            mark = (
                marks[0].translate({ord("。"): ".", ord("？"): "?", ord("！"): "!"})
                if marks
                else ""
            )
        elif labels:
            mark = max(".?!", key=lambda mark: labels[-1].get(mark, 0.0))
        else:
            mark = "?" if self._features.words[0] in self._language.habits.questions else "."
        if is_unspaced(self._tokens[-1].word[-1:]):
            return mark.translate(_FULL_WIDTH)
        return spaced(mark, self._language.habits)

    def _end(self, labels: Labels | None) -> None:
        last = self._tokens[-1]
        if not is_open(last) or (last.ends_sentence and not self._source):
            return
        inside = bool(self._source and _quotes_sentence(self._source.guide))
        last.trail = self._trail(last, self.final_mark(labels).strip(), inside=inside)

    def _trail(self, token: Token, mark: str, *, inside: bool | None = None) -> str:
        """The token's trail with `mark` for its own. A stop goes `inside` a closing quote."""
        if mark == token.mark:
            return token.trail
        closers, habits = token.closers, self._language.habits
        quote = _CLOSING_QUOTE.search(closers)
        inside = mark[:1] in STOPS and inside is not False
        if quote and (inside or (habits.marks_inside_quotes and mark in ",.")):
            return spaced(closers[: quote.start()] + mark + quote[0], habits)
        return spaced(closers + mark, habits)

    def _odds(self, decision: str, at: int) -> float:
        if at not in self._gaps:
            self._gaps[at] = self._features.of_gap(self._starts[at + 1] - 1)
        return self._language.odds(decision, self._gaps[at])

    def _capital_odds(self, number: int, capital: str) -> float:
        in_terms = (capital in self._term_words) - (capital.lower() in self._term_words)
        return self._language.odds(CAPITAL, self._features.of_word(number)) + _TERM * in_terms

    def _is_polite(self, capital: str) -> bool:
        """Whether the translation has this form of address more often than it was heard so, and
        never in lower case. "Ihren" and "ihren" sound the same."""
        listed, laid = self._language.habits.capitals, self._features.guides.get("translation")
        if capital not in listed or not laid:
            return False
        forms = {form for form in listed if form[:2] == capital[:2]}
        words = zip(laid.guide.spellings, laid.guide.initial, strict=True)
        expected = [word for word, initial in words if word.capitalize() in forms and not initial]
        heard = sum(token.word in forms for token in self._tokens)
        return forms.issuperset(expected) and len(expected) > heard

    def _stop_at(self, at: int) -> str:
        """The mark of the source's sentence that ends nearest to this gap."""
        if not self._source:
            return "."
        guide, place = self._source.guide, self._source.places[self._starts[at + 1]]
        ends = zip(guide.tokens[:-1], accumulate(len(t.parts) for t in guide.tokens), strict=False)
        stops = [(abs(guide.offsets[end] - place), t.mark) for t, end in ends if t.ends_sentence]
        mark = min(stops, default=(0, "."))[1]
        return mark if mark in "?!" else "."

    def _with_capitals(self, word: str) -> str:
        """As a term, the source, a translation or the dictionary spells it: "NATO", "iPhone"."""
        guides = (laid.guide for laid in reversed(self._features.guides.values()))
        seen = [
            *self._term_words,
            *(part for guide in guides if not _shouts(guide) for part in guide.spellings),
            *filter(self._language.lexicon, (word.capitalize(), word.upper())),
            word.capitalize(),
        ]
        same = (each for each in seen if each != word and each.lower() == word)
        return next((each for each in same if len(each) == len(word)), word)


def _labelled_odds(chances: Mapping[str, float]) -> dict[str, float]:
    """The likeliest mark stands for all, so that two rivals do not both lose to no mark."""
    marks = {mark: chance for mark, chance in chances.items() if mark}
    scale = sum(marks.values()) / max(*marks.values(), 1e-9) / max(chances[""], 1e-9)
    return {mark: math.log(max(chance * scale, 1e-9)) for mark, chance in marks.items()}


def _quotes_sentence(source: Guide) -> bool:
    """Whether the quotation that ends the source is a sentence, not a few of its words."""
    opened = [at for at, token in enumerate(source.tokens) if token.lead.strip("([")]
    at = opened[-1] if opened else 0
    return not at or bool(source.tokens[at - 1].mark)


def _shouts(guide: Guide) -> bool:
    return len(guide.spellings) > 1 and "".join(guide.spellings).isupper()
