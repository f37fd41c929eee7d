"""`dictate demo`: a short German text to translate into English."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from dictate.errors import DictateError
from tui.cli.options import Subparsers, add_model, add_mt
from tui.cli.output import print_table, progress_bar, say


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("demo", help="try it on a short text")
    parser.add_argument(
        "--no-microphone", action="store_true", help="watch synthesized dictation instead"
    )
    add_model(parser)
    add_mt(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tui.cli.leaving import run_and_leave

    run_and_leave(lambda: _demonstrate(options))


def _demonstrate(options: argparse.Namespace) -> int:
    from tempfile import TemporaryDirectory

    from dictate import demo
    from dictate.audio.microphone import Microphone
    from dictate.engine import Engine
    from tui.screen.app import run_screen

    with TemporaryDirectory(prefix="dictate-demo-", ignore_cleanup_errors=True) as folder:
        # The demo starts afresh each time, and leaves nothing among the user's jobs.
        os.environ["DICTATE_HOME"] = str(Path(folder, "home"))
        with demo.open_job(Path(folder)) as job:
            with progress_bar() as progress:
                engine = Engine(options.model, options.mt, progress, options.lm)
                speech, mt = engine.recogniser(), engine.translator(*job.languages())
                if not (sys.stdin.isatty() and sys.stdout.isatty()):
                    rows = [vars(row).values() for row in demo.compare(job, engine)]
                    say(f"Synthesized speech; {speech.name}; MT: {mt.name if mt else 'none'}.")
                    print_table(["Source", "Said", "Plain", "Steered"], map(list, rows))
                    return 0
                speaks = not options.no_microphone and _has_microphone()
                audio = Microphone() if speaks else demo.dictation(job, engine)
            job.remarks.append(
                "Speak your English translation. The demo keeps nothing."
                if speaks
                else "Synthesized dictation is being played to the recogniser."
            )
            return run_screen(job, engine, audio, confirm_phrases=not speaks)


def _has_microphone() -> bool:
    from dictate.audio.devices import microphones

    with suppress(DictateError):
        return bool(microphones())
    return False
