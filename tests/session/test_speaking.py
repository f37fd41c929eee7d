"""What the session makes of phrases, given what the recogniser heard."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate.asr.transcript import Transcript, Word
from dictate.jobs import Translation
from dictate.live.events import Final
from dictate.session import events
from dictate.session.actions import Type
from dictate.session.respeaking import respoken

SOURCE = "The shop opens at ten on Monday, and closes at six."
TARGET = "Der Laden öffnet am Montag um zehn und schließt um sechs."


def speak(work, *phrases, as_text=True):
    """Each phrase may be a command. Without `as_text` it was heard in English alone."""
    for phrase in phrases:
        words = tuple(Word(word, 1.0, False) for word in phrase.split() if as_text)
        final = Final(str(work.session.position), Transcript(words), 0.0, phrase)
        work.session.listener._receive(final)
        work.session.pump()
        work.settle()


@pytest.fixture
def work(desk):
    opened = desk(SOURCE, "Thank you.")
    opened.session.do(Type(TARGET))
    return opened


@pytest.mark.parametrize(
    ("said", "old", "new"),
    [
        (["Ersetze 10 durch 9."], "zehn", "neun"),
        (["Replace, Montak with Dienstag."], "Montag", "Dienstag"),
        (["Füge erst vor um 10 ein."], "um zehn", "erst um zehn"),
        (["Insert comma after zehn."], "zehn", "zehn,"),
        (["Lösche der."], "Der Laden", "Laden"),
        (["Insert heute before der."], "Der", "Heute der"),
        (["Verschiebe am Montag hinter zehn."], "am Montag um zehn", "um zehn am Montag"),
        (["Delete words 4 to 5."], "am Montag ", ""),
        (["Markiere Laden.", "Kiosk."], "Laden", "Kiosk"),
        (["Select Laden.", "Spell K-I-O-S-K."], "Laden", "Kiosk"),
        (["Select Laden.", "Spell bravo alpha romeo.", "All caps that."], "Laden", "BAR"),
        (["Ersetze um durch gegen.", "Zwei."], "um sechs", "gegen sechs"),
        (["Am Dienstag um."], "Montag", "Dienstag"),
        (["Öffnet erst am Montag."], "öffnet", "öffnet erst"),
        (["Korrektur schließt um sieben."], "sechs", "sieben"),
        (["Lösche Laden.", "Streich das."], "", ""),
    ],
)
def test_a_target_is_corrected_by_voice(work, said, old, new):
    speak(work, *said)
    assert (work.targets[0], work.problems) == (TARGET.replace(old, new), [])


@pytest.mark.parametrize("phrase", ["Lösche die Datei.", "Zwei.", "Weiter geht es."])
def test_what_only_looks_like_a_command_is_text(desk, phrase):
    work = desk("Some words that are to be translated here")
    speak(work, phrase)
    assert work.targets == [phrase.rstrip(".")]


def test_a_command_that_misses_in_a_finished_target_says_so(work):
    speak(work, "Lösche Fahrrad.")
    assert (work.targets[0], work.problems) == (TARGET, ['"Fahrrad" is not in the target.'])


def test_dictation_that_only_sounds_like_a_command_that_misses_is_written(work):
    heard = Transcript((Word("Selbstverständlich.", 1.0, False),))
    work.session.listener._receive(Final("0", heard, 0.0, "Select Fahrrad."))
    work.session.pump()
    assert "elbstverständlich" in work.targets[0] and not work.problems


def test_a_commands_word_is_text_where_a_suggestion_has_it_next(desk, tmp_path):
    work = desk("Confirm", "Confirm now", "Back")
    speak(work, "Schreibe wörtlich bestätigen.", "Bestätigen.")
    assert (work.targets[0], work.session.position) == ("Bestätigen", 1)
    work = desk("Confirm!", name="other.xlf", memories=["shared"])
    work.session.do(Type("Bestätigen"))
    work.say("confirm")
    work = desk("Confirm!", "Back", name="third.xlf", memories=["shared"])
    speak(work, "Bestätigen.")
    assert work.targets[0].startswith("Bestätigen") and work.session.position == 0
    speak(work, "Bestätigen.")
    assert work.session.position == 1


def test_a_phrase_begun_before_a_spoken_move_took_effect_follows_it(work):
    for phrase, command in (("Weiter.", "Weiter."), ("Vielen Dank.", "")):
        words = tuple(Word(word, 1.0, False) for word in phrase.split())
        work.session.listener._receive(Final("0", Transcript(words), 0.0, command))
    work.session.pump()
    assert work.targets == [TARGET, "Vielen Dank."]


def test_asleep_nothing_is_written_or_done(work):
    work.session.listener.asleep = True
    speak(work, "Guten Tag.", "Bestätigen.", "Lösche Laden.")
    assert (work.targets[0], work.session.position, work.problems) == (TARGET, 0, [])


def test_a_doubtful_word_is_reached_and_its_rival_chosen(desk):
    work = desk("The shop opens.")
    unsure = Word("Faden", 0.3, True, rivals=(("Laden", 0.4), ("Baden", 2.0)))
    work.session.hear(0, "Der Faden öffnet.", [Word("Der", 1, False), unsure])
    assert list(work.session.doubtful) == [(4, 9)]
    work.say("next doubt")
    [question] = [event for event in work.told if isinstance(event, events.Question)]
    assert question.options == ["Der [Laden] öffnet.", "Der [Baden] öffnet."]
    speak(work, "Eins.")
    assert (work.targets, work.session.doubtful) == (["Der Laden öffnet."], {})


def test_a_further_sentence_is_no_correction(work):
    assert respoken(TARGET, "Danach gehen wir alle nach Hause.", "de") is None


WORDS = ["alpha", "bravo", "kilo", "delta", "echo", "foxtrot", "golf", "hotel", "india", "juliet"]


@given(st.permutations(WORDS), st.integers(1, len(WORDS) - 2), st.sampled_from(["mike", "uniform"]))
def test_a_word_between_its_neighbours_replaces_only_itself(words, index, new):
    target = " ".join(words)
    (start, end), text = respoken(target, f"{words[index - 1]} {new} {words[index + 1]}", "en")
    assert (target[start:end], text) == (words[index], new)


def test_a_phrase_that_runs_on_is_shared_out_and_the_focus_follows(desk):
    work = desk("Anna Kowalski arrives in Hamburg on 14 May.", "Peter Brandt leaves Toronto at 9.")
    work.hear("Anna Kowalski kommt am 14. Mai in Hamburg an. Peter Brandt verlässt Toronto um 9.")
    assert work.targets == [
        "Anna Kowalski kommt am 14. Mai in Hamburg an.",
        "Peter Brandt verlässt Toronto um 9.",
    ]
    assert work.session.position == 1


def test_a_translation_made_afresh_keeps_the_punctuation_mode(desk):
    work = desk("Wait, please.")
    work.job.save({0: Translation("Moment mal.", origin="mt")})
    work.say("automatic punctuation")
    work.hear("Bitte Komma warten Sie.")
    assert work.targets == ["Bitte Komma warten Sie."]
