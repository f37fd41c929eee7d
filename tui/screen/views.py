"""What each area of the screen shows, drawn from the session."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from textwrap import wrap

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from dictate.documents import Segment, Status
from dictate.jobs.hints import Offer, Span
from dictate.live.events import Status as Listening
from dictate.session.differences import changed_words
from dictate.session.draft import word_spans
from dictate.session.navigation import is_done
from dictate.session.session import Session
from dictate.tags import among_marks
from dictate.voice.grammar import HelpRow
from tui import labels
from tui.screen.styles import Palette, clickable

METER = "▁▂▃▄▅▆"
_BAR_WIDTH = 10
_WIDEST_PAGE = 120
_SIGNS = {Status.CONFIRMED: "✓", Status.REVIEWED: "✓", Status.DRAFT: "~", Status.REJECTED: "✗"}


def title(session: Session, palette: Palette) -> RenderableType:
    segments = session.job.segments
    done = sum(map(is_done, segments))
    filled = _BAR_WIDTH * done // len(segments)
    progress = Text.assemble(
        palette.line(" → ".join(session.job.languages()) + "  ", palette.muted),
        ("━" * filled, palette.good),
        ("─" * (_BAR_WIDTH - filled), palette.muted),
        (f" {done}/{len(segments)}", palette.muted),
    )
    row = Table.grid(Column(ratio=1), Column(no_wrap=True), padding=(0, 2), expand=True)
    row.add_row(palette.line(session.job.path.name, "bold"), progress)
    return row


def microphone(status: Listening | None, bars: int, palette: Palette) -> Text:
    if status is None:
        return Text("○ typing only", palette.muted)
    if status.state in ("listening", "hearing"):
        meter = ((METER[:bars], palette.good), ("·" * (len(METER) - bars), palette.muted))
        return Text.assemble((f"● {status.state:<10}", palette.good), *meter)
    words, colour = {
        "loading": ("◌ loading", palette.muted),
        "asleep": ('○ say "wake up"', palette.changed),
        "paused": ("○ microphone off", palette.changed),
        "no signal": ("✗ no signal", palette.bad),
        "ended": ("○ audio ended", palette.muted),
        "failed": ("✗ no dictation", palette.bad),
    }[status.state]
    return Text(words, colour)


def neighbours(segments: Sequence[Segment], positions: range, palette: Palette) -> RenderableType:
    """One line each. Positions outside the document are blank, so that nothing jumps."""
    number = Column(justify="right", width=max(3, len(str(len(segments)))))
    columns = (number, Column(width=1), Column(ratio=1), Column(ratio=1))
    table = Table.grid(*columns, padding=(0, 1), expand=True)
    for position in positions:
        if not 0 <= position < len(segments):
            table.add_row("")
            continue
        segment = segments[position]
        sign = _sign(segment)
        cells = (
            Text(str(position + 1), palette.muted),
            Text(sign, palette.good if sign == "✓" else palette.muted),
            palette.line(segment.source, palette.muted),
            palette.line(segment.target, palette.muted),
        )
        table.add_row(*(clickable(cell, f"go to {position + 1}") for cell in cells))
    return table


def heading(session: Session, palette: Palette) -> Text:
    state = " · ".join(labels.state_of(session.segment, session.position))
    if (score := session.assessment.score) is not None and session.settings.explanations:
        state += f" · about {score}%"
    return Text.assemble(
        (f"Segment {session.position + 1}", f"bold {palette.accent}"),
        palette.line(f" · {state}", palette.muted),
    )


def tag_state(session: Session, palette: Palette) -> Text:
    segment, came = session.segment, session.job.document.segments[session.position]
    problems = [] if segment is came else session.job.document.problems(came, segment.target)
    return palette.line(", ".join(problems), palette.changed)


def source(session: Session, palette: Palette) -> Text:
    spans, source = [term.span for term in session.hints.terms], session.segment.source
    text = palette.text(source, "bold", spans, palette.accent)
    text.stylize(f"not bold {palette.muted}", *among_marks(source, (0, session.assessment.covered)))
    return text


def target_styles(session: Session, palette: Palette) -> list[tuple[Span, str]]:
    """Post-edits are bold, doubtful words underlined, and findings both."""
    target, suggestion = session.segment.target, session.suggestion
    edits = changed_words(suggestion, target)[1] if suggestion else []
    return [
        *((span, f"bold {palette.good}") for span in edits),
        *((span, f"underline {palette.changed}") for span in session.doubtful),
        *(((f.start, f.end), f"bold underline {palette.bad}") for f in session.assessment.findings),
    ]


def numbered(target: str, palette: Palette) -> Text:
    return Text("  ").join(
        Text.assemble((f"{number}·", palette.accent), palette.text(target[start:end]))
        for number, (start, end) in enumerate(word_spans(target), 1)
    )


def completion(session: Session, palette: Palette) -> Text:
    found = session.assessment.completion
    if not found or not found.text.strip() or session.draft.after:
        return Text()
    begun = "" if found.text[0].isspace() else session.draft.text.rpartition(" ")[2]
    line = palette.line(f"→ {begun}{found.text.strip()}", palette.muted)
    if session.settings.explanations:
        line.append(f"  {found.origin.replace('mt', 'MT')}", f"italic {palette.muted}")
    return clickable(line, "accept word")


def segment_rows(
    session: Session, rows: Iterable[tuple[int, str]], width: int, palette: Palette
) -> list[Text]:
    lines = []
    for position, remark in rows:
        segment = session.job.segments[position]
        sides = [palette.line(segment.source), palette.line(segment.target)]
        for side in sides:
            side.truncate((min(width, _WIDEST_PAGE) - 16) // 2, overflow="ellipsis", pad=True)
        number = Text(f"{position + 1:>5} {_sign(segment):1}", palette.accent)
        line = Text(" ").join([number, *sides])
        wrapped = "".join(f"\n{'':8}{part}" for part in wrap(remark, max(line.cell_len - 8, 20)))
        lines.append(line + palette.text(wrapped, palette.changed))
    return lines


def _sign(segment: Segment) -> str:
    return "#" if segment.locked else _SIGNS.get(segment.status, "")


def concordance(hits: Iterable[Offer], palette: Palette) -> RenderableType:
    sides = (Column(ratio=1, overflow="fold") for _ in range(2))
    table = Table.grid(*sides, Column(max_width=12), padding=(0, 2, 1, 0), expand=True)
    for hit in hits:
        table.add_row(
            palette.text(hit.source, "", hit.source_spans, palette.accent),
            palette.text(hit.target, "", hit.target_spans, palette.good),
            palette.line(hit.origin, palette.muted),
        )
    return table


def reference(
    commands: Iterable[HelpRow], keys: Iterable[tuple[str, str]], palette: Palette
) -> RenderableType:
    table = Table.grid(Column(max_width=36), Column(ratio=1), padding=(0, 2))
    rows = [(c.group, "\n  ".join(filter(None, (c.english, c.local))), c.does) for c in commands]
    for group, members in groupby([*rows, *(("Keys", *key) for key in keys)], itemgetter(0)):
        if table.rows:
            table.add_row()
        table.add_row(Text(group, "bold"))
        for _, how, does in members:
            table.add_row(palette.text(how, palette.accent), palette.text(does))
    return table
