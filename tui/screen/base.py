"""What the editor and the picker share."""

import os
import sys
from contextlib import redirect_stderr
from pathlib import Path
from typing import TypeVar

from textual.app import App
from textual.message import Message

from dictate.settings import Settings
from tui.screen.styles import DARK, LIGHT, Palette

Result = TypeVar("Result")


class Woken(Message):
    """Another thread has left something to pump."""


class ThemedApp(App[Result]):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        if "TEXTUAL_THEME" not in os.environ:
            # Terminals that say so give their background as the last of two colour numbers.
            light = os.environ.get("COLORFGBG", "").endswith((";7", ";15"))
            self.use_theme(Settings.load().theme or ("light" if light else ""))

    @property
    def palette(self) -> Palette:
        return DARK if self.current_theme.dark else LIGHT

    def run_alone(self) -> Result | None:
        """Textual draws on standard error, which PortAudio shuts as it starts and ALSA writes to.

        So the screen is drawn on standard output, and native code's complaints are dropped.
        """
        with (
            os.fdopen(os.dup(2), "w", errors="backslashreplace") as errors,
            Path(os.devnull).open("w") as nowhere,
            redirect_stderr(errors),
        ):
            drawn_on, sys.__stderr__ = sys.__stderr__, sys.__stdout__  # type: ignore[misc]
            os.dup2(nowhere.fileno(), 2)
            try:
                return self.run()
            finally:
                os.dup2(errors.fileno(), 2)
                sys.__stderr__ = drawn_on  # type: ignore[misc]

    def use_theme(self, name: str) -> None:
        if name:
            self.theme = f"textual-{name}"
