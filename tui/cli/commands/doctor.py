"""`dictate doctor`: the default speech model and why, the microphones, and the folders."""

import argparse

from dictate.errors import DictateError
from tui.cli.options import Subparsers
from tui.cli.output import say


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("doctor", help="check this machine and its microphones")
    parser.add_argument(
        "--test",
        metavar="DEVICE",
        nargs="?",
        const="",
        help="listen to the default microphone, or this one, for a few seconds",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from dictate.paths import data_home, model_home

    _speech_model()
    _microphones()
    say(f"Jobs, memories and terms: {data_home()}")
    say(f"Models: {model_home()}")
    if options.test is not None:
        from dictate.audio.microphone import Microphone
        from dictate.audio.soundcheck import SECONDS, sound_check

        say(f"Say something; listening for {SECONDS} seconds.")
        say(sound_check(Microphone(options.test or None)))


def _speech_model() -> None:
    from dictate.machine import compute_threads
    from dictate.pretrained import defaults, store

    choice = defaults.choose_speech(measure_again=True)
    state = "installed" if store.find(choice.name) else "fetched on first use"
    say(f"Default speech model: {choice.name} ({state})")
    if not choice.waits:
        say("  It is the most accurate, and there is a CUDA GPU to run it.")
        return
    say(
        f"  It is the most accurate expected to answer within {defaults.PATIENCE_S} s, or else the "
        f"fastest, on {compute_threads()} cores at {choice.speed:.0f} billion operations a second:"
    )
    for name, wait in choice.waits.items():
        say(f"  {wait:4.1f} s  {name}")


def _microphones() -> None:
    from dictate.audio.devices import microphones

    try:
        devices = microphones()
    except DictateError as error:
        say(f"Microphones: none. {error}")
        return
    say("Microphones:" if devices else "Microphones: none found.")
    for device in devices:
        say(f"  {device['index']}: {device['name']} ({device['default_samplerate']:.0f} Hz)")
