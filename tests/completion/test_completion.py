from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate import Context, Engine
from dictate.completion import Completer, Completion, covered, options
from dictate.jobs.hints import Offer, TermHint
from dictate.mt.translations import Translations

SOURCE = "Close the valve before you start the Xylo 300 pump."
MATCH = "Schließen Sie das Ventil, bevor Sie die Pumpe starten."


@pytest.fixture(scope="module")
def t5():
    return Engine(mt="google-t5/t5-small").translator("en", "de")


def without_mt(**known):
    return Completer(Context("de", "en", SOURCE, **known), None, Translations())


def test_a_match_is_followed_and_found_again_after_a_change():
    completer = without_mt(suggestions=(MATCH,))
    assert completer.complete("").text.startswith("Schließen Sie das Ventil")
    assert completer.complete("Schließen Sie das Ven").text.startswith("til, bevor")
    assert completer.complete("Schließen Sie den Hahn, bevor").text == " Sie die Pumpe starten."
    assert completer.complete("Schließen Sie den Hahn, bevor ").text == "Sie die Pumpe starten."
    assert completer.complete(MATCH) == Completion()


def test_terms_and_names_are_finished_from_their_first_letters():
    completer = without_mt(terms=("manuelles Absperrorgan",))
    assert completer.complete("Ein ma") == Completion("nuelles Absperrorgan", "term")
    assert completer.complete("Ein manuelles").text == " Absperrorgan"
    assert completer.complete("Die ‹1›Xy") == Completion("lo", "name")


def test_alternatives_are_other_single_words():
    outputs = Translations(["Das Haus ist klein.", "Das Haus ist eng.", "Das Heim ist klein."])
    completion = Completer(Context("de", "en", "small house"), None, outputs).complete("Das H")
    assert completion == Completion("aus ist klein.", "mt", ("eim",))


def test_the_mt_is_asked_once_a_word_and_never_for_a_letter():
    asked = []

    def continuations(source, prefix):
        asked.append(prefix)
        return {" Ventil schließen": 0.7, " Verschluss": 0.2}

    translator = SimpleNamespace(continuations=continuations)
    completer = Completer(Context("de", "en", SOURCE), translator, Translations())
    text = "Das Verfahren "
    offered = [completer.complete(text[:end]).text for end in range(4, len(text) + 1)]
    assert offered[:5] == ["Ventil schließen", "entil schließen", "ntil schließen", "schluss", ""]
    assert asked == ["Das", "Das Verfahren"]


def test_the_mt_continues_a_prefix_that_it_would_not_have_written(t5):
    completer = Completer(Context("de", "en", "The house is small."), t5, Translations())
    completion = completer.complete("Dieses Gebäude")
    assert (completion.text, completion.origin) == (" ist klein.", "mt")
    assert completer.complete("Dieses Gebäude ist kl").text == "ein."
    assert completer.complete("Dieses Gebäude ist klein.").text == ""
    assert completer.complete("Wort " * 500).origin != "mt"


@given(st.text("Sie das,.'’‹1›\u00a0\n語-", max_size=14))
def test_any_prefix_gets_an_answer_that_doubles_no_space(prefix):
    completion = without_mt(suggestions=(MATCH,), terms=("das Sieb", " ")).complete(prefix)
    for text in (completion.text, *completion.alternatives):
        assert not (text[:1].isspace() and not prefix[-1:].strip())
    assert 0 <= covered(SOURCE, MATCH, prefix) <= len(SOURCE)


@pytest.mark.parametrize("mt", ["Anna kam 1990 nach Berlin, und Paul blieb in Rom.", ""])
def test_the_covered_part_of_the_source_follows_the_target(mt):
    source = "Anna came to ‹1›Berlin‹/1› in 1990, and Paul stayed in Rome."
    targets = [
        "",
        "Anna zog 1990 nach Berlin,",
        "Anna zog 1990 nach Berlin, und Paul blieb in Rom.",
    ]
    nothing, half, whole = (covered(source, mt, target) for target in targets)
    assert (nothing, whole) == (0, len("Anna came to Berlin in 1990, and Paul stayed in Rome."))
    assert len("Anna came to Berlin") <= half <= len("Anna came to Berlin in 1990,")


def test_options_rank_terms_then_the_memorys_habits_and_leave_out_the_forbidden():
    terms = [
        TermHint("valve", "Absperrorgan", (10, 15)),
        TermHint("valve", "Klappe", (10, 15), forbidden=True),
        TermHint("pump", "Pumpe", (46, 50)),
    ]
    hits = [
        Offer("a valve", f"ein {word}", None, "acme", ((2, 7),), ((4, 4 + len(word)),))
        for word in ("Hahn", "Ventil", "Klappe", "Ventil")
    ]
    found = options("valve", SOURCE, None, Translations(), terms, hits)
    assert [(option.text, option.origin, option.count) for option in found] == [
        ("Absperrorgan", "term", 0),
        ("Ventil", "acme", 2),
        ("Hahn", "acme", 1),
    ]


def test_the_mt_gives_options_for_any_phrase(t5):
    source = "The government has a new plan."
    best, *_ = options("government", source, t5, Translations(t5.candidates([source])[0]), [], [])
    assert (best.text, best.origin) == ("Regierung", "mt")
    assert options(" ", source, t5, Translations(), [], []) == []
