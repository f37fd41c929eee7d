import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate.alignment import Aligner, place_marks
from dictate.tags import tag_problems, without_marks


@pytest.mark.parametrize("aligner", [None, Aligner(languages=("en", "de"))])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("‹1›All of it.‹/1›", "‹1›Das Ganze hier.‹/1›"),
        ("‹1/›Start and end‹2/›", "‹1/›Anfang und Schluss‹2/›"),
        ("‹1›Anna‹/1› was called by ‹2›Boris‹/2›.", "‹2›Boris‹/2› rief ‹1›Anna‹/1› an."),
        ("It costs ‹1›1,500.50‹/1› today.", "Heute muss man ‹1›1.500,50‹/1› zahlen."),
        ("Change the ‹1›configuration‹/1› first.", "Zuerst die ‹1›Konfiguration‹/1› ändern."),
        ("One line.‹1/› Another one.", "Eine erste Zeile.‹1/› Noch eine."),
        ("Drink H‹1›2‹/1›O daily.", "Täglich H‹1›2‹/1›O trinken."),
        ("See ‹1›page ‹2›7‹/2›‹/1›.", "Siehe die ‹1›Seite ‹2›7‹/2›‹/1›."),
    ],
)
def test_marks_follow_their_words(source, expected, aligner):
    assert place_marks(source, without_marks(expected), aligner) == expected


def test_word_frequencies_tell_a_label_from_the_small_words_round_it():
    expected = "Klicken Sie auf ‹1›Speichern‹/1›, um es zu behalten."
    aligner = Aligner(languages=("en", "de"))
    assert place_marks("Click ‹1›Save‹/1› to keep it.", expected, aligner) == expected


def test_mt_of_the_tagged_span_finds_a_word_that_moved():
    placed = place_marks(
        "You must ‹1›close‹/1› the window.",
        "Sie müssen das Fenster schließen.",
        translate=lambda spans: ["Schließen" for _ in spans],
    )
    assert placed == "Sie müssen das Fenster ‹1›schließen‹/1›."


def test_a_very_long_text_is_still_tagged():
    source, target = "word " * 2000 + "‹1›x‹/1› y", "Wort " * 2100
    assert tag_problems(source, place_marks(source, target)) == []


words = st.lists(
    st.sampled_from([*["a", "B", "12", ".", ",", "-", "cat", "Katze", "字"], " ", " "]), max_size=8
)
trees = st.recursive(
    words.map("".join) | st.none(), lambda inner: st.lists(inner, max_size=4), max_leaves=10
)


def render(tree, numbers):
    if isinstance(tree, str):
        return tree
    number = next(numbers)
    if tree is None:
        return f"‹{number}/›"
    return f"‹{number}›{''.join(render(child, numbers) for child in tree)}‹/{number}›"


@given(st.lists(trees, max_size=4), words.map("".join))
def test_every_mark_is_placed_once_uncrossed_and_the_text_is_kept(forest, target):
    numbers = iter(range(1, 1000))
    source = "".join(render(tree, numbers) for tree in forest)
    placed = place_marks(source, target)
    assert tag_problems(source, placed) == []
    assert without_marks(placed) == target


def test_a_notes_reference_goes_with_its_word():
    placed = place_marks(
        "For good ventilation‹1/›, keep it free.", "Halten Sie es für gute Ventilation frei."
    )
    assert placed == "Halten Sie es für gute Ventilation‹1/› frei."
