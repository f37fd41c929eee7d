"""Pages over the editor: help, concordance results, and lists of segments."""

from collections.abc import Mapping

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option


class Overlay(ModalScreen[int | None]):
    AUTO_FOCUS = "*"
    BINDINGS = [Binding("escape,enter,f1,f12,q", "dismiss")]  # noqa: RUF012

    def __init__(self, heading: Text, page: Widget, hint: str) -> None:
        super().__init__()
        self._page = page
        page.border_title, page.border_subtitle = heading, hint

    @classmethod
    def of_text(cls, heading: Text, body: RenderableType) -> "Overlay":
        hint = 'Up and Down, or say "page down" · Esc, or say "close that"'
        return cls(heading, VerticalScroll(Static(body)), hint)

    @classmethod
    def of_rows(cls, heading: Text, rows: Mapping[int, Text], first: int) -> "Overlay":
        """Dismissed with the key of the row that is chosen."""
        options = OptionList(*(Option(row, str(key)) for key, row in rows.items()), markup=False)
        options.highlighted = first
        return cls(heading, options, 'Enter, or say "go to" and a number · Esc closes')

    def compose(self) -> ComposeResult:
        yield self._page

    def turn(self, pages: int) -> None:
        self._page.scroll_relative(y=pages * max(1, self._page.size.height - 1), animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(int(event.option_id or 0))
