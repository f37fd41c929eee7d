"""The picker in line mode."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.callbacks import do_nothing
from dictate.session import events
from dictate.session.picker import Picked, Picker
from tui.plain.lines import PATIENCE_S, TypedLines
from tui.plain.printer import Printer

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine


def pick(
    folder: Path,
    lines: TypedLines,
    say: Callable[[str], None],
    engine: "Engine | None",
    audio: "AudioSource | None",
) -> Picked | None:
    printer, leaving = Printer(say), False

    def show(event: events.Event) -> None:
        nonlocal leaving
        leaving = leaving or isinstance(event, events.Leaving)
        printer.show(event)

    picker = Picker(folder, show, engine, audio)
    lines.wake = lambda: picker.inbox.post(do_nothing)
    picker.start()
    try:
        while not leaving:
            if not lines.waiting:
                picker.pump(PATIENCE_S)
            elif (line := lines.waiting.popleft()) is None:
                return None
            elif line.strip():
                picker.answer(line)
    finally:
        picker.listener.close()
    return picker.picked
