import os
import subprocess
import sys

import pytest

from dictate.audio.devices import find_microphone
from dictate.errors import DictateError
from eval.durability import DICTATE

NAMES = ["Jabra Evolve: USB Audio (hw:2,0)", "HDA Intel PCH: Analog (hw:0,0)", "Array", "Array"]
DEVICES = [{"index": index, "name": name} for index, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    ("wanted", "index"),
    [("1", 1), ("jabra usb", 0), ("Jabra Evolve: USB Audio (hw:1,0)", 0), ("Array", 2)],
)
def test_a_microphone_is_found_on_another_card_or_under_several_host_apis(wanted, index):
    assert find_microphone(wanted, DEVICES)["index"] == index


@pytest.mark.parametrize(("wanted", "cause"), [("7", "not plugged in"), ("a", "could be Jabra")])
def test_a_missing_or_unclear_microphone_is_named(wanted, cause):
    with pytest.raises(DictateError, match=cause):
        find_microphone(wanted, DEVICES)


@pytest.fixture
def alsa(tmp_path):
    """An environment in which PortAudio finds the silent devices that its file names."""
    if sys.platform != "linux":
        pytest.skip("needs ALSA")
    path = tmp_path / "alsa.conf"
    path.write_text("".join(f"pcm.{name} {{ type null }}\n" for name in ("headset", "default")))
    return os.environ | {"ALSA_CONFIG_PATH": str(path)}


def test_no_other_device_is_heard_in_place_of_an_unplugged_one(alsa):
    script = """
import os, pathlib, threading
from dictate.audio.microphone import Microphone
def first():
    blocks = microphone.blocks(threading.Event())
    print(block if isinstance(block := next(blocks), str) else "sound")
    blocks.close()
microphone, config = Microphone(0), pathlib.Path(os.environ["ALSA_CONFIG_PATH"])
both = config.read_text()
for devices in (both, both.replace("headset", "webcam"), both):
    config.write_text(devices)
    first()
"""
    done = subprocess.run([sys.executable, "-c", script], env=alsa, capture_output=True, text=True)
    unplugged = 'The microphone "headset" is not plugged in.'
    assert done.stdout.splitlines() == ["sound", unplugged, "sound"], done.stderr


def test_a_saved_microphone_that_is_gone_gives_way_to_the_default(alsa, home, tmp_path):
    home.mkdir()
    (home / "settings.toml").write_text('microphone = "Jabra"')
    (tmp_path / "a.txt").write_text("Hello.")
    job = [tmp_path / "a.txt", "--from", "en", "--to", "de", "--mt", "none"]
    command = [*DICTATE, "translate", *job, "--model", "openai/whisper-base"]
    done = subprocess.run(command, env=alsa, input="", capture_output=True, text=True)
    assert '"Jabra" is not plugged in. The system\'s default is used.' in done.stdout
