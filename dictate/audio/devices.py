"""PortAudio, and finding a microphone among its devices."""

import re
import threading
from typing import Any

from dictate.errors import DictateError

#: PortAudio's description of one.
Device = dict[str, Any]
#: Restarting PortAudio frees every stream and description, so it waits for whoever holds this.
IN_USE = threading.Lock()
# ALSA numbers cards in the order they were plugged in.
_CARD = re.compile(r" \(hw:\d+,\d+\)$")


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise DictateError(
            "The microphone needs the PortAudio library, which is missing "
            "(Debian and Ubuntu: apt install libportaudio2)."
        ) from error
    except Exception as error:
        raise DictateError(f"PortAudio cannot start: {error}") from error
    return sounddevice


def look_again() -> None:
    """PortAudio lists the devices only as it starts. No input stream may be open."""
    with IN_USE:
        portaudio()._terminate()
        portaudio()._initialize()


def microphones() -> list[Device]:
    """Windows lists each under several host APIs; the default API comes first."""
    sounddevice = portaudio()
    with IN_USE:
        inputs = [each for each in sounddevice.query_devices() if each["max_input_channels"]]
        return sorted(inputs, key=lambda each: each["hostapi"] != sounddevice.default.hostapi)


def find_microphone(wanted: str, among: list[Device]) -> Device:
    """`wanted` is a number, a name, or words from a name."""
    name = _CARD.sub("", wanted)
    words = re.compile(".*".join(map(re.escape, name.split())), re.IGNORECASE)
    found = (
        [each for each in among if wanted in (str(each["index"]), each["name"])]
        or [each for each in among if _CARD.sub("", each["name"]).lower() == name.lower()]
        or [each for each in among if words.search(each["name"]) and not wanted.isdecimal()]
    )
    names = dict.fromkeys(each["name"] for each in found)
    if len(names) != 1:
        cause = f"could be {' or '.join(names)}" if names else "is not plugged in"
        raise DictateError(f'The microphone "{wanted}" {cause}.')
    return found[0]
