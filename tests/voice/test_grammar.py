import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate.errors import DictateError
from dictate.session import actions as do
from dictate.voice.grammar import Grammar

GRAMMAR = Grammar("de")


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("replace zehn with neun", do.Replace("zehn", "neun")),
        ("Replace  zehn Uhr WITH neun,", do.Replace("zehn Uhr", "neun,")),
        ('replace "with" with "mit"', do.Replace("with", '"mit"')),
        ("insert erst before um neun", do.InsertBefore("um neun", "erst")),
        ("go to 5", do.GoTo(5)),
        ("Take match two.", do.TakeMatch(2)),
        ("move tag 1 after neun", do.MoveTagAfter("neun", number=1)),
        ("export to my file.txt", do.Export("my file.txt")),
        ("attach memory acme", do.AttachMemory("acme")),
        ("2", do.Choose(2)),
    ],
)
def test_commands_are_understood(words, action):
    assert GRAMMAR.readings(words)[0] == action


def test_a_keyword_among_the_words_gives_every_reading():
    assert GRAMMAR.readings("replace tea with milk with coffee") == [
        do.Replace("tea", "milk with coffee"),
        do.Replace("tea with milk", "coffee"),
    ]


def test_a_command_counts_only_whole():
    assert GRAMMAR.readings("confirm the order") == []
    assert GRAMMAR.usage("replace zehn")[0] == "replace WORDS with TEXT"


def test_every_command_in_the_help_works():
    for row in GRAMMAR.help:
        assert GRAMMAR.readings(row.english.replace("NUMBER", "one")), row


@given(st.text(st.characters(categories=["L", "N", "P"], exclude_characters="\"'"), min_size=1))
def test_new_text_is_taken_as_typed(text):
    assert GRAMMAR.readings(f"replace x with {text}")[0] == do.Replace("x", text)


@pytest.mark.parametrize("language", ["en", "de", "fr", "nl", "es", "it", "pt"])
def test_every_wording_means_its_own_command_and_each_language_has_them_all(language):
    grammar = Grammar(language)
    own, english = grammar.languages[0].commands, grammar.languages[-1].commands
    for wording in own:
        fillers = {"{number}": "3", "{letters}": "k l"}
        words = " ".join(fillers.get(p, "xyz" if p[0] == "{" else p) for p in wording.parts)
        readings = grammar.readings(words, spoken=wording.spoken)
        assert type(readings[0]) is wording.action, words
    assert {each.name for each in english if each.spoken} <= {each.name for each in own}


@pytest.mark.parametrize(
    ("heard", "action"),
    [
        ("Take M.T.", do.TakeMt()),
        ("Go to segment twenty-one.", do.GoTo(21)),
        ("Take match too.", do.TakeMatch(2)),
        ("Gehe zu zwölf!", do.GoTo(12)),
        ("Replace-10, with 9.", do.Replace("10", "9")),
        ("Delete word 3.", do.Delete(do.Numbered(3, 3))),
        ("Spell capital kilo, L, E-I-N.", do.Spell("Klein")),
    ],
)
def test_a_recognisers_spelling_does_not_matter(heard, action):
    assert GRAMMAR.readings(heard, spoken=True)[0] == action


@pytest.mark.parametrize(
    ("heard", "action"),
    [
        ("Que puis-je dire ?", do.Help()),
        ("Confirmez !", do.Confirm()),
        ("Remplacez 10 par 9.", do.Replace("10", "9")),
    ],
)
def test_french_is_understood_as_a_recogniser_writes_it(heard, action):
    assert Grammar("fr").readings(heard, spoken=True)[0] == action


@pytest.mark.parametrize("heard", ["Back.", "Export the data.", "Spell it out.", "Find the door."])
def test_everyday_words_are_commands_only_when_typed(heard):
    assert GRAMMAR.readings(heard, spoken=True) == []


def test_the_users_own_file_changes_wordings(home):
    (home / "commands").mkdir(parents=True)
    (home / "commands" / "de.toml").write_text('[commands]\nconfirm = ["passt [so]"]', "utf-16")
    grammar = Grammar("de")
    assert isinstance(grammar.readings("Passt so.", spoken=True)[0], do.Confirm)
    assert grammar.readings("bestätigen") == [] != grammar.readings("weiter")


@pytest.mark.parametrize("line", ['frob = ["x"]', 'go_to = ["hin"]', "next = 3", 'undo = ["{x}"]'])
def test_a_bad_command_file_is_named(home, line):
    (home / "commands").mkdir(parents=True)
    (home / "commands" / "de.toml").write_text(f"[commands]\n{line}")
    with pytest.raises(DictateError, match=r"de\.toml"):
        Grammar("de")
