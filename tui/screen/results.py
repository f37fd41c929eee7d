"""Lists, concordance hits and help, each as a page over the editor."""

from collections.abc import Mapping

from rich.text import Text

from dictate.session import events
from dictate.session.session import Session
from tui.screen import keys, views
from tui.screen.overlay import Overlay
from tui.screen.styles import Palette

Result = events.Listed | events.Found | events.Commands
_MOST_LISTED = 500


def page_of(
    result: Result, session: Session, bound: Mapping[str, str], width: int, palette: Palette
) -> Overlay | str:
    """Where there is nothing to show, the words that say so."""
    match result:
        case events.Listed(title, []):
            return f"{title}: none."
        case events.Listed():
            return _segments(result, session, width, palette)
        case events.Found(query, []):
            return f'"{query}" is in no memory of this job.'
        case events.Found(query, hits):
            heading = palette.line(f"Concordance: {query}")
            return Overlay.of_text(heading, views.concordance(hits, palette))
    body = views.reference(result.rows, keys.help_rows(bound), palette)
    return Overlay.of_text(Text("Say it, or type it after Esc"), body)


def _segments(listed: events.Listed, session: Session, width: int, palette: Palette) -> Overlay:
    rows = listed.rows
    here = sum(position < session.position for position, _ in rows)
    start = max(0, min(here - _MOST_LISTED // 2, len(rows) - _MOST_LISTED))
    near = rows[start : start + _MOST_LISTED]
    lines = views.segment_rows(session, near, width, palette)
    part = f", {len(near)} near here shown" if len(near) < len(rows) else ""
    heading = palette.line(f"{listed.title}: {len(rows)}{part}")
    by_position = {position: line for (position, _), line in zip(near, lines, strict=True)}
    return Overlay.of_rows(heading, by_position, min(here - start, len(near) - 1))
