import pytest

from dictate.memory import TermBase
from dictate.session import actions, events


@pytest.fixture
def work(desk):
    work = desk("Wait 20 minutes.", "Wait 5 days.")
    work.session.do(actions.Type("Warten Sie 30 Minuten."))
    work.say("next")
    work.session.do(actions.Type("Warten Sie 5 Tage."))
    return work


def listed(work):
    return [event.rows for event in work.told if isinstance(event, events.Listed)]


def test_the_findings_are_listed_for_whoever_waits(work):
    work.say("check job")
    assert listed(work) == [[(0, "The target has “30” where the source has “20”.")]]


def test_whoever_works_on_is_told_and_left_in_place(work):
    work.session.command("check job")
    work.session.do(actions.CursorToStart())
    work.settle()
    assert not listed(work) and work.session.position == 1
    assert any("Segments with findings" in getattr(event, "text", "") for event in work.told)
    work.say("next finding")
    assert work.session.position == 0


@pytest.mark.parametrize("command", ["cancel that", "split before days"])
def test_a_check_that_is_stopped_or_outdated_reports_nothing(work, command):
    work.session.command("check job")
    work.say(command)
    work.session.pump(0.3)
    assert not listed(work) and not work.problems


def test_a_term_that_is_forbidden_everywhere_is_found_while_writing(desk):
    with TermBase("style") as terms:
        terms.add("", "billig", "en", "de", forbidden=True)
    work = desk("A low price.", terms=["style"])
    work.session.do(actions.Type("Ein billiger Preis."))
    while not any(isinstance(event, events.Assessed) for event in work.told):
        work.session.pump(1)
    assert [finding.kind for finding in work.session.assessment.findings] == ["term"]


def test_a_wrong_number_is_found_before_the_target_is_whole(desk):
    work = desk("Allow at least 12 cm behind the printer, so that the paper does not jam in it.")
    work.session.do(actions.Type("Lassen Sie 20 cm"))
    while not any(isinstance(event, events.Assessed) for event in work.told):
        work.session.pump(1)
    assert [finding.kind for finding in work.session.assessment.findings] == ["number"]


def test_segments_still_to_be_done_are_only_counted(desk):
    work = desk("One.", "Two.")
    work.say("check job")
    assert listed(work) == [[]] and events.Notice("Segments with no target yet: 2.") in work.told
