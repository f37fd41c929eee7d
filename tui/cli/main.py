"""The entry point: parse, run one command, and turn failures into one line."""

import argparse
import os
import sys
from collections.abc import Sequence

from dictate.errors import DictateError
from tui.cli import commands
from tui.cli.output import FAILURE, say, warn

INTERRUPTED = 130


class _Version(argparse.Action):
    """Looking the version up would slow every other command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        say(f"dictate {version('dictate')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dictate",
        description="Speak your translation; the source steers the recogniser.",
        epilog="With no command, it offers your recent jobs and this folder's documents.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in commands.modules():
        command.register(subparsers)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "translate")
    options = build_parser().parse_args(words)
    try:
        return int(options.run(options) or 0)
    except BrokenPipeError:
        # The reader left, as `head` does; keep Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (DictateError, OSError) as error:
        warn(str(error))
        return FAILURE
    except KeyboardInterrupt:
        return INTERRUPTED
