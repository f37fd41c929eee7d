"""Actions that change a segment's state, or several segments at once."""

from collections.abc import Callable
from functools import partial

from dictate.documents import Status
from dictate.effort.work import How
from dictate.errors import DictateError
from dictate.jobs import Translation
from dictate.jobs.store import Place
from dictate.session import actions, events, navigation
from dictate.session.draft import Draft
from dictate.session.scribe import Scribe
from dictate.session.workbench import Workbench

_FINISHED = (Status.CONFIRMED, Status.REVIEWED)


def perform(bench: Workbench, action: actions.Action) -> None:
    job, ledger = bench.job, bench.ledger
    position, segment = ledger.position, job.segments[ledger.position]
    match action:
        case actions.Confirm():
            _confirm(bench)
        case actions.Undo():
            _retrace(bench, "undo")
        case actions.Redo():
            _retrace(bench, "redo")
        case actions.Mark(name):
            if not segment.target:
                raise DictateError("The target is empty: there is nothing to mark.")
            marked = Translation(segment.target, Status(name), segment.origin)
            ledger.commit({position: marked}, Place(position))
            if marked.status in _FINISHED and segment.status not in _FINISHED:
                _remember(bench, position)
            bench.emit(events.Saved(position))
            bench.emit(events.Notice(f"Segment {position + 1} is marked {name}."))
        case actions.Note() | actions.RemoveNotes():
            if isinstance(action, actions.Note):
                job.add_note(position, action.text)
            else:
                job.remove_notes(position)
            bench.emit(events.Hinted())
        case actions.Split():
            offset, _ = bench.source_pointer().span(action, "source")
            _recut(bench, partial(job.split, position, offset), 1, 2)
        case actions.Join():
            _recut(bench, partial(job.join, position), 2, 1)
        case actions.ReplaceAll(old, text):
            _replace_all(bench, old, text)
        case _:
            raise TypeError(action)


def _confirm(bench: Workbench) -> None:
    job, ledger, position = bench.job, bench.ledger, bench.ledger.position
    segment = job.segments[position]
    target = bench.scribe.phrases.finished(position, ledger.draft).text
    if not target.strip() and not segment.locked:
        raise DictateError("The target is empty: there is nothing to confirm.")
    problems = job.document.problems(job.document.segments[position], target)
    repetitions = [] if problems else navigation.repetitions(job, position)
    changes = dict.fromkeys(repetitions, Translation(target, Status.DRAFT, "repetition"))
    # A reviewer's approval of the same words is not taken away.
    status = Status.REVIEWED if segment.status is Status.REVIEWED else Status.CONFIRMED
    changes[position] = Translation(target, status, segment.origin)
    left_to_do = navigation.next_unconfirmed(job, position)
    # With nothing left to do, confirming still steps on, for reading through.
    following = navigation.unlocked_from(job, position + 1) if left_to_do is None else left_to_do
    ledger.commit(changes, Place(position if following is None else following))
    if ledger.log:
        ledger.log.confirmed(position)
    bench.scribe.doubts.forget(position)
    if target != segment.target:
        bench.emit(events.Saved(position))
    bench.emit(events.Confirmed(position, repetitions))
    try:
        _remember(bench, position)
    finally:
        if following is not None:
            bench.arrive(following)
    if left_to_do is None:
        bench.emit(events.Notice("Every segment is confirmed. Next: export."))
    if problems:
        problem = f"Segment {position + 1} cannot be exported yet: {', '.join(problems)}."
        bench.emit(events.Problem(problem))


def _remember(bench: Workbench, position: int) -> None:
    reversals = bench.ledger.history.done[-1].reversals
    heard = " ".join(bench.scribe.heard.pop(position, []))
    reversals.append(bench.adviser.teacher.teach(position, heard))
    bench.adviser.shelf.remember(position, reversals)


def _retrace(bench: Workbench, how: How) -> None:
    ledger, was = bench.ledger, bench.ledger.position
    step = ledger.retrace(how)
    recut = step.before.layout is not None
    try:
        while how == "undo" and step.reversals:
            step.reversals.pop()()
        for position, translation in step.after.translations.items():
            if how == "redo" and not recut and translation.status in _FINISHED:
                _remember(bench, position)
    finally:
        if recut:
            _begin_afresh(bench)
        elif bench.job.place.position == was:
            bench.emit(events.Saved(was))
        else:
            bench.arrive(bench.job.place.position, prefill=False)


def _recut(bench: Workbench, change: Callable[[], None], before: int, after: int) -> None:
    bench.ledger.recut(change, before, after)
    _begin_afresh(bench)


def _begin_afresh(bench: Workbench) -> None:
    """The segments have new positions."""
    bench.scribe = Scribe(bench.ledger, bench.adviser, bench.emit)
    bench.check.drop()
    bench.arrive(bench.ledger.position, prefill=False)


def _replace_all(bench: Workbench, old: str, text: str) -> None:
    changes, count = {}, 0
    for position in navigation.listed(bench.job, "all", old):
        segment = bench.job.segments[position]
        draft = Draft.ending(segment.target)
        spans = [] if segment.locked else draft.find(old, any_case=True)
        for start, end in reversed(spans):
            # "Shop" at the start of a sentence, for "shop".
            opens = draft.text[start].isupper() and not old[0].isupper()
            draft = draft.replaced((start, end), text[:opens].upper() + text[opens:], old)
        if draft.text != segment.target:
            changes[position] = Translation(draft.text, Status.DRAFT, "typed")
            count += len(spans)
    if not changes:
        raise DictateError(f'No unlocked target has "{old}".')
    bench.ledger.commit(changes, Place(bench.ledger.position))
    bench.emit(events.Saved(bench.ledger.position))
    bench.emit(events.Notice(f"Replaced: {count}. Segments changed, now drafts: {len(changes)}."))
