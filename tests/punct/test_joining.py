import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate.punctuation.languages import language_of
from punct.dictation import Joined, join_phrase
from punct.habits import habits_of
from punct.hesitation import without_hesitations
from punct.joining import Evidence, ends_sentence
from punct.spacing import space_between
from punct.tokens import PART

GERMAN = habits_of("de")
DEADLINE = Evidence("The deadline ends on Monday.", "Die Frist endet am Montag.")


def join(before, phrase, after="", evidence=DEADLINE):
    return join_phrase(before, phrase, after, language_of("de"), evidence)


def test_a_stop_after_two_words_is_held_back():
    assert join("", "Die Frist.") == Joined("Die Frist", ".", held_back=True)


def test_the_rest_continues_the_sentence():
    assert join("Die Frist", "Endet am Montag.") == Joined("endet am Montag", ".")


def test_trailing_off_leaves_no_dots():
    assert join("", "Die Frist...") == Joined("Die Frist", ".", held_back=True)


@pytest.mark.parametrize(
    ("before", "phrase", "written"),
    [
        ("Die Frist endet", "Bald.", "bald"),
        ("Die", "Frist.", "Frist"),
        ("Eine schwere", "Frage.", "Frage"),
        ("Es endet", "Gut.", "gut"),
        ("Laut", "Cline.", "Cline"),
        ("Laut", "NATO.", "NATO"),
    ],
)
def test_words_in_the_middle_get_no_stop_and_only_their_own_capital(before, phrase, written):
    assert join(before, phrase, " am Montag.") == Joined(written)


def test_a_name_in_the_source_keeps_its_capital():
    evidence = Evidence("We asked Pierre about it.")
    joined = join_phrase("Selon", "Pierre.", " oui.", language_of("fr"), evidence)
    assert joined.words == "Pierre"


def test_a_heading_gets_no_stop():
    assert join("", "Fristen.", evidence=Evidence("Deadlines")) == Joined("Fristen")


def test_an_abbreviation_keeps_its_stop_and_starts_no_sentence():
    assert join("Sie endet", "z. B.", " am Montag.").words == "z. B."
    assert join("Sie endet z. B.", "Bald.").words == "bald"


def test_a_stop_stands_only_where_the_source_ends_a_sentence():
    two = Evidence("The deadline has passed. Please call us today.")
    assert ends_sentence("Die Frist ist verstrichen", ".", two)
    assert not ends_sentence("Die Frist", ".", two)
    assert not ends_sentence("Die Frist endet am", ".", DEADLINE)


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Die, äh, Frist", "Die Frist"),
        ("Ähm, die Frist", "die Frist"),
        ("der... die Frist", "die Frist"),
        ("der... äh, die Frist", "die Frist"),
        ("Die Frist, äh.", "Die Frist."),
        ("um neun Uhr", "um neun Uhr"),
        ("die die Frist kennen", "die die Frist kennen"),
    ],
)
def test_hesitations_are_left_out(heard, meant):
    assert without_hesitations(heard, GERMAN) == meant


@pytest.mark.parametrize(
    ("left", "right", "space"),
    [
        ("a", "b", " "),
        ("a ", "b", ""),
        ("a", ", b", ""),
        ("(", "a", ""),
        ('dit "', "a", ""),
        ('"a"', "b", " "),
        ("a", '"b"', " "),
        ("a", '".', ""),
        ("de l'", "eau", ""),
        ("a", ".NET", " "),
        ("期限", "は", ""),
    ],
)
def test_spaces(left, right, space):
    assert space_between(left, right, habits_of("fr")) == space


@given(st.text(), st.lists(st.sampled_from(["Haus", "bald", "9", "Cline"]), min_size=1), st.text())
def test_no_word_is_lost(before, words, after):
    joined = join(before, " ".join(words) + ".", after)
    assert PART.findall(joined.words.lower()) == [word.lower() for word in words]


@pytest.mark.parametrize(
    ("source", "mt", "written"),
    [
        ("Find a place for your printer.", "Finden Sie einen Ort für Ihren Drucker.", "Ihren"),
        ("A place for their printer.", "Ein Ort für ihren Drucker.", "ihren"),
        ("Find a place for their printer.", "Finden Sie einen Ort für ihren Drucker.", "ihren"),
    ],
)
def test_a_form_of_address_takes_the_translations_capital(source, mt, written):
    joined = join("", "Einen Platz für ihren Drucker finden.", evidence=Evidence(source, mt))
    assert joined.words == f"Einen Platz für {written} Drucker finden"


def test_a_pronoun_beside_the_form_of_address_stays_as_heard():
    evidence = Evidence("Then charge it.", "Dann laden Sie es auf.")
    assert join("", "Dann laden Sie sie auf.", evidence=evidence).words == "Dann laden Sie sie auf"
