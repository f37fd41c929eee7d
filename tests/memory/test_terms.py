import openpyxl
import pytest

from dictate.errors import DictateError
from dictate.memory import TermBase

SENTENCE = "Two mice fell into ‹1›black holes‹/1›."
EXPECTED = [("mouse", ("Maus",)), ("black hole", ("schwarzes Loch",))]


def found(terms, text=SENTENCE, languages=("en", "de")):
    return [(hit.term, hit.targets) for hit in terms.find(text, *languages)]


def test_terms_are_found_in_inflected_forms_both_ways(terms):
    terms.add("mouse", "Maus", "en", "de")
    terms.add("black hole", "schwarzes Loch", "en", "de")
    assert found(terms) == EXPECTED
    [hit] = terms.find("Die Mäuse", "de", "en")
    assert (hit.start, hit.end, hit.targets) == (4, 9, ("mouse",))
    assert found(terms, "in schwarzen Löchern", ("de", "en")) == [
        ("schwarzes Loch", ("black hole",))
    ]
    with TermBase("another client") as other:
        assert found(other) == []


@pytest.mark.parametrize(
    ("term", "text", "present"),
    [
        ("IT", "it works", False),
        ("CPU", "two CPUs", True),
        ("universe", "the university", False),
        ("black hole", "black, holes", False),
        ("file system", "file-system checks", True),
        ("C++", "in C or D", False),
        ("C++", "in C++.", True),
        ("frobnicator", "Frobnicators", True),
    ],
)
def test_what_counts_as_the_term(terms, term, text, present):
    terms.add(term, "Ziel", "en", "de")
    assert bool(found(terms, text)) == present


def test_a_term_added_through_another_connection_is_found(terms):
    assert found(terms, "Two safety valves") == []
    with TermBase(terms.name) as other:
        other.add("safety valve", "Sicherheitsventil", "en", "de")
    assert found(terms, "Two safety valves") == [("safety valve", ("Sicherheitsventil",))]


def test_forbidden_terms(terms):
    terms.add("computer", "Rechner", "en", "de")
    terms.add("computer", "Computer", "en", "de", forbidden=True)
    terms.add("", "billig", "en", "de", forbidden=True)
    assert terms.forbidden_everywhere("Mit billigen Computern", "en", "de") == ["billig"]
    [hit] = terms.find("With computers", "en", "de")
    assert (hit.targets, hit.forbidden) == (("Rechner",), ("Computer",))
    terms.add("computer", "Computer", "en", "de")
    assert terms.find("A computer", "en", "de")[0].forbidden == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "en,de\nmouse,Maus\nblack hole,schwarzes Loch\n",
        "My glossary;\r\n\r\nEN-us;GERMAN\r\n mouse ;Maus\r\n;\r\nblack hole;schwarzes Loch",
        "ID\tDeutsch\tEnglish term\tNotes\n1\tMaus\tmouse\tx\n2\tschwarzes Loch\tblack hole\t\n",
    ],
)
def test_glossaries_as_people_save_them(terms, tmp_path, text, encoding):
    path = tmp_path / "Terms.CSV"
    path.write_bytes(text.encode(encoding))
    report = terms.import_file(path)
    assert (report.added, report.skipped, found(terms)) == (2, 0, EXPECTED)
    assert terms.import_file(path).known == 2


@pytest.mark.parametrize(
    "top",
    [
        "",
        "Source,Target\n",
        "A title\n\n",
        "Term,Translation,Note\n",
        "source_term,Texte cible\n",
        "Bron,Vertaling\n",
    ],
)
def test_languages_that_no_heading_names_must_be_given(terms, tmp_path, top):
    path = tmp_path / "terms.csv"
    path.write_text(f"{top}mouse,Maus\nit,es\nblack hole,schwarzes Loch\n")
    with pytest.raises(DictateError, match="--from and --to"):
        terms.import_file(path)
    assert terms.import_file(path, "en", "de").added == 3
    assert found(terms) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "en,de,Status\napp,Anwendung,\napp,App,Deprecated\n",
        "en,de,forbidden\napp,Anwendung,no\napp,App,YES\n",
        "de,en,Status\nAnwendung,app,\nApp,app,Deprecated\n",
        "de,en,Status\nAnwendung,App,\nApp,app,Nicht verwenden\n",
        "de,en,Do not use (DE)\nAnwendung,app,App\n",
        "Target (DE),Source (EN),Nicht verwenden\nAnwendung,app,App\n",
    ],
)
def test_a_glossary_can_forbid_a_translation(terms, tmp_path, text):
    (tmp_path / "terms.csv").write_text(text)
    terms.import_file(tmp_path / "terms.csv")
    [hit] = terms.find("The app", "en", "de")
    assert (hit.targets, hit.forbidden) == (("Anwendung",), ("App",))


@pytest.mark.parametrize("text", ["de,en,Status\nApp,app,forbidden", "de,en,Avoid\nA,app,App"])
def test_the_order_of_columns_does_not_decide_what_is_forbidden(terms, tmp_path, text):
    (path := tmp_path / "terms.csv").write_text(text)
    with pytest.raises(DictateError, match=r"Row 2 .* which language: give --to"):
        terms.import_file(path)
    terms.import_file(path, None, "de")
    assert terms.find("The app", "en", "de")[0].forbidden == ("App",)


@pytest.mark.parametrize(
    ("name", "version"), [("a.tbx", 2), ("a.tbx", 3), ("a.csv", 2), ("a.tsv", 2), ("a.xlsx", 2)]
)
def test_export_and_import_keep_everything(terms, tmp_path, name, version):
    terms.add("=SUM(A1)", 'Größe; "x", <y>', "en", "de", note="A note")
    terms.add("app", "App", "en", "de", forbidden=True)
    terms.add("", "billig", "en", "de", forbidden=True)
    assert terms.export_file(tmp_path / name, tbx_version=version) == 3
    with TermBase("copy") as copy:
        copy.import_file(tmp_path / name)
        assert copy.concepts() == terms.concepts()


def test_an_exported_term_is_never_a_formula(terms, tmp_path):
    terms.add("=A1", "@b", "en", "de")
    for name in ("a.csv", "a.xlsx"):
        terms.export_file(tmp_path / name)
    assert "'=A1,'@b" in (tmp_path / "a.csv").read_text("utf-8")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"].data_type == "s"


def test_a_damaged_tbx_adds_nothing(terms, tmp_path):
    terms.add("a term", "ein Begriff", "en", "de")
    path = tmp_path / "a.tbx"
    terms.export_file(path)
    path.write_bytes(path.read_bytes()[:-20])
    with TermBase("copy") as copy:
        with pytest.raises(DictateError, match="not well-formed"):
            copy.import_file(path)
        assert copy.concepts() == []


def test_a_tbx_note_stands_in_for_a_definition(terms, tmp_path):
    sides = "".join(
        f'<langSet xml:lang="{lang}"><tig><term>{term}</term><note>{lang}</note></tig></langSet>'
        for lang, term in (("en", "valve"), ("de", "Ventil"))
    )
    path = tmp_path / "a.tbx"
    path.write_text(f"<martif><text><body><termEntry>{sides}</termEntry></body></text></martif>")
    terms.import_file(path)
    assert terms.find("valve", "en", "de")[0].note == "en"


def test_real_tbx_files_load_with_synonyms_and_statuses(shared_data):
    for path in (shared_data / "formats" / "tbx").iterdir():
        with TermBase(path.stem) as terms:
            report = terms.import_file(path)
            assert report.added and not report.skipped
    with TermBase("ltac__min_good") as terms:
        assert found(terms, "accretion discs", ("en", "es")) == [
            ("accretion disc", ("disco de acreción", "disco de acrecimiento"))
        ]
        [hit] = terms.find("cúmulos abiertos", "es", "en")
        assert (hit.targets, hit.forbidden) == (("open cluster",), ("galactic cluster",))


def test_a_list_in_one_language_gives_its_forbidden_terms_and_no_pairs(tmp_path):
    (path := tmp_path / "list.csv").write_text(
        "German,Status\nVentil,preferred\nbillig,forbidden\n"
    )
    with TermBase("list") as terms:
        report = terms.import_file(path, "en", "de")
        assert [[term.text for term in each.terms] for each in terms.concepts()] == [["billig"]]
    assert report.skipped == 1
