"""Actions that ask a model for words or a verdict."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dictate.errors import DictateError
from dictate.quality import Checked
from dictate.session import actions, events
from dictate.session.choices import Choices
from dictate.session.draft import Span
from dictate.session.workbench import Workbench
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.completion import Completion, Option

ACTIONS = (
    actions.Accept,
    actions.NextWords,
    actions.Options,
    actions.Alternatives,
    actions.NextDoubt,
    actions.Check,
    actions.NextFinding,
)


def perform(bench: Workbench, action: actions.Action, edit: Callable[[actions.Edit], None]) -> None:
    position = bench.ledger.position
    pointer = bench.ledger.pointer(position)
    match action:
        case actions.Accept(number):
            bench.assistant.complete(lambda found: edit(_accepted(bench, found, number)))
        case actions.NextWords():
            bench.assistant.complete(partial(_offer_next_words, bench))
        case actions.Options():
            source = bench.source_pointer()
            start, end = (source.spans(action.source) or [source.span(action, "source")])[0]
            phrase = without_marks(source.draft.text[start:end])
            bench.assistant.options(phrase, partial(_offer_options, bench, phrase))
        case actions.Alternatives():
            _offer_alternatives(bench, pointer.span(action, "words"))
        case actions.NextDoubt():
            spans = list(bench.scribe.doubts.doubtful(position, pointer))
            if not spans:
                raise DictateError("No word here is doubtful.")
            passed = pointer.draft.selection[1] if pointer.draft.selection else 0
            span = next((span for span in spans if span[0] >= passed), spans[0])
            edit(actions.Select(actions.Stretch(*span)))
            _offer_alternatives(bench, span)
        case actions.NextFinding() if bench.check.left is not None:
            _walk(bench, bench.check.left)
        case _:
            report = _list if isinstance(action, actions.Check) else _walk
            bench.check.start(partial(_checked, bench, bench.deeds, report))


def _credited(origin: str) -> str:
    """Terms, names and named memories all count as memory."""
    return "mt" if origin == "mt" else "memory"


def _appended(bench: Workbench, text: str, origin: str) -> actions.Splice:
    end = len(bench.ledger.draft.text)
    return actions.Splice(end, end, text, _credited(origin))


def _accepted(bench: Workbench, completion: "Completion", count: int | None) -> actions.Splice:
    text = completion.text
    if not text.strip():
        raise DictateError("There is no completion.")
    lead = text[: len(text) - len(text.lstrip())]
    return _appended(bench, lead + " ".join(text.lstrip().split(" ")[:count]), completion.origin)


def _offer_next_words(bench: Workbench, completion: "Completion") -> None:
    begun = without_marks(bench.ledger.draft.text).rpartition(" ")[2]
    options = (
        (
            text.strip() if text[0].isspace() else begun + text,
            _appended(bench, text, completion.origin),
        )
        for text in (completion.text, *completion.alternatives)
        if text.strip()
    )
    bench.ask(Choices.among("Which comes next?", options, "There is no completion."))


def _offer_options(bench: Workbench, phrase: str, found: "list[Option]") -> None:
    def shown(option: "Option") -> str:
        used = f", {option.count}×" if option.count else ""
        return f"{option.text} ({option.origin}, {option.score}%{used})"

    options = ((shown(each), actions.Type(each.text, _credited(each.origin))) for each in found)
    bench.ask(Choices.among(f'Which for "{phrase}"?', options, f'Nothing is known of "{phrase}".'))


def _offer_alternatives(bench: Workbench, span: Span) -> None:
    position = bench.ledger.position
    expected = bench.adviser.evidence(position).known
    pointer = bench.ledger.pointer(position)
    bench.ask(bench.scribe.doubts.alternatives(position, pointer, span, expected))


def _messages(checked: Checked) -> str:
    return " ".join(finding.message for finding in checked.findings)


def _checked(
    bench: Workbench,
    deeds: int,
    report: Callable[[Workbench, list[Checked]], None],
    checked: list[Checked],
) -> None:
    """Whoever has gone on working meanwhile is only told, and not taken elsewhere."""
    if bench.deeds == deeds:
        report(bench, checked)
    else:
        onward = ' "Next finding" goes there.' * bool(checked)
        bench.emit(events.Notice(f"Checked. Segments with findings: {len(checked)}.{onward}"))


def _list(bench: Workbench, checked: list[Checked]) -> None:
    rows = [(each.position, _messages(each)) for each in checked]
    if empty := sum(not (segment.target or segment.locked) for segment in bench.job.segments):
        bench.emit(events.Notice(f"Segments with no target yet: {empty}."))
    bench.emit(events.Listed("Segments with findings", rows))


def _walk(bench: Workbench, checked: list[Checked]) -> None:
    if not checked:
        bench.check.drop()
        bench.emit(events.Notice("No finding is left."))
        return
    later = (each for each in checked if each.position >= bench.ledger.position)
    found = next(later, checked[0])
    bench.check.left = [each for each in checked if each is not found]
    bench.arrive(found.position, prefill=False)
    bench.emit(events.Notice(_messages(found)))
