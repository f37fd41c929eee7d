"""`dictate translate`: the editor, on the full screen or in line mode."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.errors import DictateError
from tui.cli.job_options import add_job
from tui.cli.options import Subparsers, add_model, add_mt
from tui.cli.output import FAILURE, progress_bar, say, warn

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine
    from dictate.session.picker import Picked
    from tui.plain.lines import TypedLines


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "translate",
        help="dictate or type a document's translation",
        description="With no file, it offers your recent jobs and this folder's documents.",
    )
    add_job(parser, optional=True)
    parser.add_argument(
        "--terms",
        metavar="F",
        action="append",
        default=[],
        help="attach terms to the job: a name or a glossary file; may be repeated",
    )
    parser.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    sound = parser.add_mutually_exclusive_group()
    sound.add_argument("--audio", metavar="F", type=Path, help="listen to this file instead")
    sound.add_argument("--device", help="the microphone's name or number")
    parser.add_argument("--no-microphone", action="store_true", help="do not use the microphone")
    add_model(parser)
    add_mt(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tui.cli.leaving import run_and_leave

    run_and_leave(lambda: _edit(options))


def _edit(options: argparse.Namespace) -> int:
    from dictate.engine import Engine
    from dictate.jobs import Job
    from dictate.jobs.attachments import attach
    from tui.plain.lines import TypedLines

    remarks: list[str] = []
    audio = _audio(options, remarks)
    engine = Engine(options.model, options.mt, lm=options.lm)
    on_screen = not options.plain and sys.stdin.isatty() and sys.stdout.isatty()
    lines = None if on_screen else TypedLines()
    path, languages = options.file, (options.source_lang, options.target_lang)
    if path is None:
        if not (picked := _pick(lines, engine, audio)):
            return 0
        path = picked.path
        languages = languages[0] or picked.source_lang, languages[1] or picked.target_lang
    with Job(_document(path, languages[0], engine), *languages, write=True) as job:
        with progress_bar() as progress:
            attach(job, options.memory, options.terms, progress, create=True)
        job.remarks += remarks
        if lines is None:
            from tui.screen.app import run_screen

            return run_screen(job, engine, audio)

        from tui.plain.loop import LineMode

        scripted, play_out = not sys.stdin.isatty(), options.audio is not None
        editor = LineMode(job, say, engine, audio, scripted=scripted, play_out=play_out)
        return 0 if editor.run(lines) else FAILURE


def _pick(
    lines: "TypedLines | None", engine: "Engine", audio: "AudioSource | None"
) -> "Picked | None":
    if lines:
        from tui.plain.picker import pick

        return pick(Path.cwd(), lines, say, engine, audio)
    from tui.screen.picker import PickerScreen

    screen = PickerScreen(Path.cwd(), engine, audio)
    try:
        return screen.run_alone()
    finally:
        screen.picker.listener.close()


def _document(path: Path, language: str | None, engine: "Engine") -> Path:
    """A recording in the source language is written down first."""
    from dictate.punctuation.recordings import document_from_speech, is_recording

    if not is_recording(path):
        return path
    if not language:
        raise DictateError(f"Say which language is spoken in {path.name}, with --from.")
    with progress_bar() as engine.progress:
        written = document_from_speech(path, language, engine)
    warn(f"Translating the transcript, {written}.")
    return written


def _audio(options: argparse.Namespace, remarks: list[str]) -> "AudioSource | None":
    if options.audio is not None:
        from dictate.audio.recording import Recording

        return Recording(options.audio)
    if options.no_microphone:
        return None
    from dictate.audio.microphone import Microphone
    from dictate.settings import Settings

    chosen = Settings.load().microphone
    if chosen and not options.device:
        from dictate.audio.devices import find_microphone, microphones

        # Whoever cannot type could not ask for another.
        try:
            find_microphone(chosen, microphones())
        except DictateError as error:
            remarks.append(f"{error} The system's default is used.")
            chosen = ""
    return Microphone(options.device or chosen or None)
