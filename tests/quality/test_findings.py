import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictate.jobs.hints import TermHint
from dictate.quality import Checker

GERMAN = Checker("en", "de")


def found(source, target, kind, to="de", **more):
    """Each finding of one kind, as its severity and the text that it marks."""
    findings = Checker("en", to).findings(source, target, **more)
    return [(f.severity, target[f.start : f.end]) for f in findings if f.kind == kind]


@pytest.mark.parametrize(
    ("to", "target"),
    [
        ("de", "Herr Kowalski hat die 1.500 Euro am 3. Mai nicht an die Bank gezahlt."),
        ("fr", "M. Kowalski n’a pas versé les 1 500 euros à la banque le 3 mai."),
        ("nl", "De heer Kowalski heeft de 1.500 euro op 3 mei niet aan de bank betaald."),
        ("es", "El señor Kowalski no pagó los 1500 euros al banco el 3 de mayo."),
        ("it", "Il signor Kowalski non ha pagato i 1.500 euro alla banca il 3 maggio."),
        ("pt", "O senhor Kowalski não pagou os 1.500 euros ao banco em 3 de maio."),
        ("ro", "Domnul Kowalski nu a plătit băncii cei 1.500 de euro pe 3 mai."),
    ],
)
def test_a_right_translation_passes_and_each_fault_in_it_is_an_error(to, target):
    source, checker = (
        "Mr Kowalski did not pay the 1,500 euros to the bank on 3 May.",
        Checker("en", to),
    )
    affirmed = " ".join(
        word
        for word in target.split()
        if word not in ("nicht", "pas", "niet", "no", "non", "não", "nu")
    )
    faults = {
        "number": target.replace("500", "600"),
        "name": target.replace("Kowalski", "Andersson"),
        "negation": affirmed,
        "omission": " ".join(target.split()[:4]) + ".",
    }
    assert checker.findings(source, target) == []
    for kind, faulty in faults.items():
        assert (kind, "error") in [(f.kind, f.severity) for f in checker.findings(source, faulty)]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("It has 5 doors.", "Es hat fünf Türen."),
        ("It has twenty-five doors.", "Es hat 25 Türen."),
        ("It weighs 3.5 kg.", "Es wiegt 3,5 kg."),
        ("It cost $2.5bn.", "Es kostete 2.500 Millionen Dollar."),
        ("We close at 6 in the evening.", "Wir schließen am Abend um 18 Uhr."),
        ("We close at 3:30 p.m.", "Wir schließen um 15.30 Uhr."),
        ("We open at 7:00.", "Wir öffnen um 7 Uhr."),
        ("It is due on 02/28/2025.", "Es ist am 28. Februar 2025 fällig."),
        ("The war of 1950-53.", "Der Krieg von 1950 bis 1953."),
        ("A 5-time winner.", "Ein fünffacher Sieger."),
    ],
)
def test_a_number_may_be_written_in_the_target_languages_way(source, target):
    assert found(source, target, "number") == []


@pytest.mark.parametrize(
    ("source", "target", "marked"),
    [
        ("It weighs 3.5 kg.", "Es wiegt 35 kg.", "35"),
        ("It costs 1,250 euros.", "Es kostet 1,25 Euro.", "1,25"),
        ("It has thirteen doors.", "Es hat dreißig Türen.", "dreißig"),
        ("It cost 2 billion.", "Es kostete 2 Billionen.", "2 Billionen"),
        ("Take 10 now and 10 later.", "Nimm jetzt 10 und später 100.", "100"),
        ("Install version 1.2.3.", "Installiere Version 1.3.2.", "1.3.2"),
        ("It is 5 miles away.", "Es ist 7 Meilen entfernt.", "7"),
        ("Wait for 20 minutes.", "Warte einige Minuten.", ""),
    ],
)
def test_a_changed_or_lost_number_is_an_error(source, target, marked):
    assert found(source, target, "number") == [("error", marked)]


def test_a_converted_unit_is_only_a_warning():
    assert found("It is 5 miles away.", "Es ist 8 km entfernt.", "number") == [("warning", "8")]


def test_an_added_negation_is_marked_and_a_reworded_one_is_no_error():
    assert found("The door is open.", "Die Tür ist nicht offen.", "negation") == [
        ("error", "nicht")
    ]
    reworded = found("The cause is unknown.", "Die Ursache ist nicht bekannt.", "negation")
    assert ("error", "nicht") not in reworded
    assert found("He only eats bread.", "Il ne mange que du pain.", "negation", "fr") == []


def test_translated_and_inflected_names_are_right():
    source = "Merkel's party won in Germany and Italy on Monday."
    assert (
        found(source, "Merkels Partei gewann am Montag in Deutschland und Italien.", "name") == []
    )


def test_a_slip_in_a_name_is_a_warning_and_another_script_is_no_fault():
    source = "We met Anna Whitlock in the hotel."
    assert found(source, "Wir trafen Anna Whitlok im Hotel.", "name") == [("warning", "Whitlok")]
    assert found(source, "Мы встретили Анну Уитлок в отеле.", "name", "ru") == []


def test_an_omission_quotes_what_the_mt_has_and_says_where_it_goes():
    source = "The museum is closed on Monday, because the roof is being repaired after the storm."
    mt = "Das Museum ist am Montag geschlossen, weil das Dach nach dem Sturm repariert wird."
    target = "Das Museum ist am Montag geschlossen."
    [finding] = GERMAN.findings(source, target, mt)
    assert (finding.kind, finding.start, finding.end) == ("omission", *[len(target) - 1] * 2)
    assert "Dach nach dem Sturm" in finding.message


def test_an_addition_is_a_warning():
    target = "Das Museum ist am Montag geschlossen, weil das Dach nach dem Sturm repariert wird."
    [(severity, marked)] = found("The museum is closed on Monday.", target, "addition")
    assert severity == "warning" and "Dach" in marked


def test_copied_prose_is_untranslated_but_code_and_names_are_not():
    prose = "Please close the window before leaving."
    assert [f.kind for f in GERMAN.findings(prose, prose) if f.severity == "error"] == [
        "untranslated"
    ]
    for kept in ("git commit --amend --no-edit", "Acme Widgets Ltd", "42"):
        assert GERMAN.findings(kept, kept) == []


def test_terms_count_when_inflected_or_compounded():
    terms = [TermHint("valve", "Ventil", (4, 9)), TermHint("valve", "Klappe", (4, 9), True)]
    source = "The valves are open."
    assert found(source, "Die Ventile sind offen.", "term", terms=terms) == []
    assert found(source, "Die Einlassventile sind offen.", "term", terms=terms) == []
    wrong = found(source, "Die Klappen sind offen.", "term", terms=terms)
    assert wrong == [("error", "Klappen"), ("warning", "")]


def test_offsets_count_the_tag_marks_and_marks_are_no_numbers():
    source = "‹1›Wait‹/1› for ‹2/› 20 minutes."
    assert GERMAN.findings(source, "‹1›Warte‹/1› ‹2/› 20 Minuten lang.") == []
    assert found(source, "‹1›Warte‹/1› ‹2/› 30 Minuten lang.", "number") == [("error", "30")]
    assert found(source, "‹1›Warte‹/1› ‹3/› 20 Minuten.", "tag") == [
        ("error", "‹3/›"),
        ("error", ""),
    ]


@pytest.mark.parametrize(
    ("target", "kind", "marked"),
    [
        ("Die Rechnung wurde gestern bezahllt.", "spelling", "bezahllt"),
        ("Die Rechnung wurde wurde gestern bezahlt.", "repeat", "wurde"),
        ("Die Rechnung wurde  gestern bezahlt.", "spacing", "  "),
        ("Die Rechnung wurde gestern bezahlt..", "spacing", ".."),
        ("Die Rechnung wurde (gestern bezahlt.", "pair", "("),
        ("Die „Rechnung wurde gestern bezahlt.", "pair", "„"),
    ],
)
def test_slips_of_fluency_are_warnings(target, kind, marked):
    assert found("The bill was paid yesterday.", target, kind) == [("warning", marked)]


def test_a_compound_is_no_misspelling():
    assert found("The lobster season.", "Die Hummerfangsaison.", "spelling") == []


def test_a_rare_form_where_mt_has_the_common_one_is_a_warning():
    source, mt = "He has closed the door.", "Il a fermé la porte."
    assert found(source, "Il a fermai la porte.", "form", "fr", mt=mt) == [("warning", "fermai")]


def test_a_language_with_no_lists_still_has_its_numbers_checked():
    assert found("Wait for 20 minutes.", "30分待ってください。", "number", "ja") == [
        ("error", "30")
    ]


def test_empty_and_huge_targets_each_give_one_finding():
    assert [f.kind for f in GERMAN.findings("Hello.", " ‹1/›")] == ["empty"]
    assert [f.kind for f in GERMAN.findings("Hello. " * 30_000, "Hallo. " * 30_000)] == ["length"]


PIECES = ["‹1›", "‹/1›", "‹2/›", "not", "nicht", "3,5", "1.000", "two", "Anna", *"0٣²(„.'İß分 \n"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map(" ".join)


@given(TEXTS, TEXTS, TEXTS)
def test_any_texts_give_findings_that_lie_in_the_target(source, target, mt):
    for finding in GERMAN.findings(source, target, mt):
        assert 0 <= finding.start <= finding.end <= len(target) and finding.message
