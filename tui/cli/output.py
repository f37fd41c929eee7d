"""Results to stdout, everything else to stderr."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from dictate.callbacks import Progress
from dictate.errors import DictateError
from dictate.reports.table import Table
from tui.text import printable

FAILURE = 2
_PIPE_SIZE = 160, 24


def say(text: str) -> None:
    print(printable(text), flush=True)


def warn(message: str) -> None:
    print(f"dictate: {printable(' '.join(message.split()))}", file=sys.stderr, flush=True)


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column
    from rich.table import Table as Grid
    from rich.text import Text

    columns = (Column(Text(printable(heading)), overflow="fold") for heading in headings)
    table = Grid(*columns, box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else _PIPE_SIZE[0]).print(table)


def print_tables(tables: Iterable[Table]) -> None:
    for table in tables:
        say(table.title)
        for headings, *rows in table.within(shutil.get_terminal_size(_PIPE_SIZE).columns):
            print_table(list(map(str, headings)), rows)
        say(f"{table.note}\n" if table.note else "")


def check_report_files(by_suffix: Mapping[str, Path | None], inputs: Iterable[Path | None]) -> None:
    """A report may replace an earlier one, but no input and no file of another kind."""
    taken = [path.resolve() for path in inputs if path]
    for suffix, path in by_suffix.items():
        if path is None:
            continue
        if path == Path("-") or path.is_dir() or not path.parent.is_dir():
            raise DictateError(f"Cannot write {path}: name a file in a folder that exists.")
        is_other_file = path.is_file() and path.stat().st_size and path.suffix.lower() != suffix
        if is_other_file or path.resolve() in taken:
            raise DictateError(f"The report would replace {path}: choose another name.")
        taken.append(path.resolve())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, one line as each task begins."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    )
    shown: dict[str, bars.TaskID] = {}

    def report(task: str, done: float, total: float | None) -> None:
        if task not in shown:
            shown[task] = display.add_task(printable(task), total=total)
            if display.disable:
                print(printable(task), file=sys.stderr, flush=True)
            else:
                display.start()
        finished = total is not None and done >= total
        display.update(shown[task], completed=done, total=total, visible=not finished)

    try:
        yield report
    finally:
        if not display.disable:
            display.stop()
