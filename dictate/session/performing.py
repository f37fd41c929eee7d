"""What each action does to the workbench."""

from dictate.documents import Status
from dictate.effort import erase
from dictate.effort.work import How
from dictate.errors import DictateError
from dictate.jobs.attachments import typed_path
from dictate.jobs.exporting import export_job
from dictate.jobs.hints import MT_USE
from dictate.session import actions, asking, events, navigation, revising
from dictate.session.choices import numbered, to_pick
from dictate.session.draft import Draft
from dictate.session.workbench import Workbench
from dictate.tags import MARK

#: They leave a question open.
_ASIDES = (actions.Scroll, actions.Listening, actions.Set, actions.MoveCursor)


def perform(bench: Workbench, action: actions.Action) -> None:
    ledger, emit = bench.ledger, bench.emit
    if isinstance(action, actions.Choose):
        if bench.choices is None:
            raise DictateError("There is nothing to choose from.")
        _, action = numbered(bench.choices.options, action.number, "choice")
    if not isinstance(action, _ASIDES):
        bench.drop_question()
        bench.deeds += 1
        waited, bench.deferred = bench.deferred, None
        if not bench.is_ready_for(action):
            bench.deferred = action
            if isinstance(action, actions.TakeMt) and not (waited or bench.adviser.has_mt):
                emit(events.Notice("Waiting for the MT."))
            return
    if ledger.log and not isinstance(action, actions.Splice | actions.Type | actions.MoveCursor):
        ledger.log.command(type(action).__name__)
    match action:
        case actions.Edit():
            _edit(bench, action)
        case actions.MoveCursor(offset, anchor):
            draft = ledger.draft
            ledger.point(ledger.position, Draft(draft.text, draft.at(offset).cursor, anchor))
        case actions.Literally(text):
            bench.dictate(ledger.position, text, (), "automatic")
        case actions.Cancel():
            emit(events.Dismissed())
            if bench.check.running:
                bench.check.drop()
                emit(events.Notice("The check is stopped."))
            if ledger.draft.selection:
                _edit(bench, actions.CursorToEnd())
        case actions.Move():
            if isinstance(action, actions.Find):
                bench.last_query = action.query or bench.last_query
                action = actions.Find(bench.last_query)
            bench.arrive(navigation.destination(action, bench.job, ledger.position))
            ledger.save_place()
        case actions.ListSegments(kind, query):
            rows = [(position, "") for position in navigation.listed(bench.job, kind, query)]
            having = f' with "{query}"' if query else ""
            emit(events.Listed(f"{kind.capitalize()} segments{having}", rows))
        case actions.Lookup():
            bench.adviser.shelf.do(action)
        case actions.Pick(kind):
            bench.ask(to_pick(kind, bench.job))
        case actions.Export(path):
            emit(events.Notice(str(export_job(bench.job, typed_path(path) if path else None))))
        case actions.Listening():
            _listen(bench, action)
        case actions.Set(name, value):
            _set(bench, name, value)
        case actions.EraseLog():
            erase(bench.job)
            emit(events.Notice("This job's effort log and audio are erased."))
        case actions.Scroll(direction):
            emit(events.Scrolled(-1 if direction == "up" else 1))
        case actions.Help():
            emit(events.Commands(bench.grammar.help))
        case actions.Quit():
            emit(events.Leaving())
        case _ if isinstance(action, asking.ACTIONS):
            asking.perform(bench, action, lambda edit: _edit(bench, edit))
        case _:
            revising.perform(bench, action)


def _edit(bench: Workbench, edit: actions.Edit) -> None:
    ledger, position = bench.ledger, bench.ledger.position
    old, editor = ledger.draft, bench.scribe.editor(position)
    draft, origin = editor.apply(edit)
    is_key = isinstance(edit, actions.Splice | actions.Type) and origin == "typed"
    is_whole = isinstance(edit, actions.TakeMt | actions.TakeMatch | actions.CopySource)
    how: How = "key" if is_key else "suggestion" if is_whole else "command"
    one_key = isinstance(edit, actions.Splice) and len(edit.text) == 1
    ledger.write(position, draft, origin, how, draft.before[-1] if one_key else "")
    if isinstance(edit, actions.PlaceTags | actions.TakeMt):
        ledger.auto_tagged.add(position)
    elif isinstance(edit, actions.MoveTag | actions.InsertTag | actions.TakeMatch) or (
        MARK.findall(old.text) != MARK.findall(draft.text)
    ):
        ledger.auto_tagged.discard(position)
    bench.emit(events.Saved(position))
    match edit:
        case actions.TakeMt():
            bench.job.count_use(MT_USE)
        case actions.TakeMatch(number):
            bench.job.count_use(editor.hints.offers[number - 1].use)
        case actions.TakeTerm(number):
            bench.job.count_use(editor.hints.terms[number - 1].use)
        case _:
            return
    bench.emit(events.Hinted())


def _listen(bench: Workbench, action: actions.Listening) -> None:
    listener = bench.listener
    match action:
        case actions.Sleep() | actions.Wake():
            listener.sleep(isinstance(action, actions.Sleep))
        case actions.Mute():
            listener.mute()
        case actions.UseMicrophone(name):
            listener.use_microphone(name)
            _set(bench, "microphone", name)
        case actions.ReadAloud(side):
            bench.read_aloud(side)
        case actions.Replay():
            if bench.last_phrase is None:
                raise DictateError("Nothing has been dictated yet.")
            listener.speaker.replay(bench.last_phrase)


def _set(bench: Workbench, name: str, value: str) -> None:
    settings = bench.settings.changed(name, value)
    settings.save()
    bench.settings = settings
    if name == "log":
        bench.ledger.keep_log(settings.log)
    bench.emit(events.Adjusted(name))
    segment = bench.job.segments[bench.ledger.position]
    empty = segment.status is Status.UNTRANSLATED and not (segment.target or segment.locked)
    if name == "post_editing" and settings.post_editing and empty:
        perform(bench, actions.TakeMt())
