"""The screen: keys and clicks become a session's actions, and its events redraw the areas."""

import gc
import sys
from typing import TYPE_CHECKING

from textual import events as terminal
from textual.app import ComposeResult

from dictate.jobs import Job
from dictate.live.events import Level, Partial, Status
from dictate.session import actions, events
from dictate.session.differences import changed_words
from dictate.session.session import Session
from tui import labels
from tui.cli.output import warn
from tui.screen import keys, results, suggestions
from tui.screen.base import ThemedApp, Woken
from tui.screen.footer import Footer
from tui.screen.overlay import Overlay
from tui.screen.page import Page

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine

#: A problem outlasts the keys that were being typed when it came.
_READING_TIME_S = 5


class TranslationScreen(ThemedApp[None]):
    AUTO_FOCUS = "TargetEditor"

    def __init__(
        self,
        job: Job,
        engine: "Engine | None" = None,
        audio: "AudioSource | None" = None,
        *,
        confirm_phrases: bool = False,
    ) -> None:
        super().__init__()
        self.session = Session(
            job,
            self._show,
            engine=engine,
            audio=audio,
            confirm_phrases=confirm_phrases,
            completing=True,
            wake=lambda: self.post_message(Woken()),
        )
        self._keys = keys.load(self.session.grammar)
        self._page, self._footer = Page(self.session), Footer()
        self._question: events.Question | None = None
        self._followed: object = None
        self._open = False

    def compose(self) -> ComposeResult:
        yield from (self._page, self._footer)

    def on_mount(self) -> None:
        self._open = True
        self._draw()
        self.session.start()

    def on_unmount(self) -> None:
        self._open = False

    def on_resize(self) -> None:
        if self._open:
            self.call_after_refresh(self._draw)

    def on_woken(self) -> None:
        self.session.pump()

    def on_input_changed(self) -> None:
        self._draw_lower()

    def on_click(self, event: terminal.Click) -> None:
        if command := event.style.meta.get("command"):
            self._prompt(None)
            self._run(command)

    async def on_event(self, event: terminal.Event) -> None:
        """Keys are carried out here, in order. Through the widgets' queues, a burst of text
        could overtake the Enter before it, and land in the wrong segment."""
        typed = isinstance(event, terminal.Key | terminal.Paste) and not event.is_forwarded
        if not typed or not self._open or isinstance(self.screen, Overlay):
            await super().on_event(event)
            return
        self.app_focus = True
        self._footer.clear_read()
        if isinstance(event, terminal.Paste):
            self._type(event.text)
        elif isinstance(event, terminal.Key):
            await self._press(event)

    async def _press(self, key: terminal.Key) -> None:
        footer, session = self._footer, self.session
        words = footer.command.value.strip().removeprefix("/")
        if footer.prompting and key.key in ("enter", "escape"):
            self._prompt(None)
            if words and key.key == "enter":
                session.command(words)
            elif self._question:
                session.do(actions.Cancel())
        elif footer.prompting and key.key == "tab":
            if found := session.grammar.search(words):
                self._prompt(suggestions.opening(found[0]).removesuffix(keys.UNFINISHED))
        elif key.key == "ctrl+c" and not self._page.editor.selected_text:
            self._tell('Ctrl+Q, or the command "quit", leaves. Everything is saved.')
        elif key.key in self._keys:
            self._run(self._keys[key.key])
        elif active := self.screen.active_bindings.get(key.key):
            await self.run_action(active.binding.action, active.node)
        elif key.character and key.is_printable:
            self._type(key.character)

    def _run(self, command: str) -> None:
        session, selected = self.session, self._page.editor.selected_text.strip()
        match command:
            case "@concordance" if selected:
                session.do(actions.Concordance(selected))
            case "@concordance":
                self._prompt("concordance ")
            case "@term" if len(session.hints.terms) > 1:
                self._prompt("take term ")
            case "@term":
                session.do(actions.TakeTerm())
            case "@microphone":
                status = session.listener.status
                off = status and status.state in ("paused", "asleep")
                session.do(actions.Wake() if off else actions.Mute())
            case "@theme":
                session.do(actions.Set("theme", "light" if self.current_theme.dark else "dark"))
            case _ if command.endswith(keys.UNFINISHED):
                self._prompt(command.removesuffix(keys.UNFINISHED))
            case _:
                session.command(command)

    def _type(self, text: str) -> None:
        line = self._footer.command
        if self._footer.prompting:
            line.replace(" ".join(text.splitlines()), *line.selection)
        else:
            self._page.editor.type_in(text)

    def _prompt(self, start: str | None) -> None:
        footer = self._footer
        footer.prompt(start)
        footer.screen.set_focus(self._page.editor if start is None else footer.command)
        footer.show_keys(
            keys.on_show(self._keys) if start is None else keys.COMMANDING, self.palette
        )
        self._draw_lower()

    def _show(self, event: events.Event) -> None:
        if not self._open:
            if isinstance(event, events.Problem):
                warn(event.text)
            return
        page, palette = self._page, self.palette
        match event:
            case events.Arrived():
                self._close_overlay()
                page.begin_segment()
                self._followed = None
                self._draw()
            case events.Saved(position) if position == self.session.position:
                self._close_overlay()
                page.draw_target()
                self._follow_target()
            case events.Saved():
                self._draw()
            case events.Adjusted(name):
                self.use_theme(self.session.settings.theme)
                self._draw()
                self._tell(labels.setting(name, self.session))
            case events.Confirmed(position, propagated):
                self._draw()
                if propagated:
                    self._tell(labels.confirmation(position, len(propagated)), palette.good)
            case events.Hinted():
                page.draw_assessment()
                self._draw_lower()
            case events.Assessed():
                page.draw_assessment()
                self._follow_target()
            case events.Obeying(words):
                self._footer.clear_read()
                self._tell(f"» {words}")
            case events.Working(task, percent):
                share = "" if percent is None else f" {percent}%"
                page.show_passing("" if percent == 100 else task + share)
            case events.Notice(text):
                self._tell(text)
            case events.Problem(text):
                self._tell(text, palette.bad, _READING_TIME_S)
            case events.Question():
                self._close_overlay()
                self._question = event
                self._prompt("number ")
            case events.Dismissed():
                self._close_overlay()
                self._question = None
                self._prompt(None)
            case events.Scrolled(pages):
                (self.screen if isinstance(self.screen, Overlay) else page).turn(pages)
            case events.Listed() | events.Found() | events.Commands():
                self._show_page(event)
            case events.Leaving():
                self.exit()
            case Partial() | Level() | Status():
                page.show_speech(event)
                if isinstance(event, Partial) and event.text:
                    self._footer.clear_read()
                elif isinstance(event, Status) and event.state in ("failed", "no signal"):
                    self._tell(f"{event.detail} You can still type.", palette.bad, _READING_TIME_S)

    def _show_page(self, result: results.Result) -> None:
        def go_to(position: int | None) -> None:
            if position is not None:
                self.session.do(actions.GoTo(position + 1))

        self._close_overlay()
        page = results.page_of(result, self.session, self._keys, self.size.width, self.palette)
        if isinstance(page, str):
            self._tell(page)
        else:
            self.push_screen(page, go_to)

    def _close_overlay(self) -> None:
        if isinstance(self.screen, Overlay):
            self.pop_screen()

    def _tell(self, text: str, colour: str = "", at_least_s: float = 0) -> None:
        self._footer.tell(self.palette.text(text, colour or self.palette.muted), at_least_s)

    def _draw(self) -> None:
        self._page.draw(self.palette)
        self._prompt(self._footer.command.value if self._footer.prompting else None)

    def _follow_target(self) -> None:
        """Most keys change nothing in the lower half."""
        session = self.session
        struck = session.suggestion and changed_words(session.suggestion, session.draft.text)[0]
        shown = session.assessment.findings, session.doubtful, struck
        if shown != self._followed:
            self._followed = shown
            self._draw_lower()

    def _draw_lower(self) -> None:
        session, palette, words = self.session, self.palette, self._footer.command.value
        # Whoever is about to take a suggestion needs to see its number.
        listing = self._footer.prompting and not words.startswith("take ")
        if self._question:
            self._page.show_lower(suggestions.question(self._question, palette))
        elif listing and (found := session.grammar.search(words)):
            self._page.show_lower(suggestions.commands(found, palette))
        else:
            self._page.show_lower(suggestions.hints(session, palette))


def run_screen(
    job: Job,
    engine: "Engine | None" = None,
    audio: "AudioSource | None" = None,
    *,
    confirm_phrases: bool = False,
) -> int:
    """Edit a job that is open for writing until the translator quits; returns the exit status.

    With `confirm_phrases`, each finished phrase confirms its segment, as a demonstration needs.
    """
    app = TranslationScreen(job, engine, audio, confirm_phrases=confirm_phrases)
    # A key's echo waits for the search's thread several times, by default 5 ms each.
    sys.setswitchinterval(0.001)
    # Nor should it wait for the cycle collector to go through a long job.
    gc.freeze()
    try:
        app.run_alone()
    finally:
        app.session.close()
    return app.return_code or 0
