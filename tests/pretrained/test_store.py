import http.server
import subprocess
import sys
import threading
from functools import partial

import pytest
import soundfile

from dictate import DictateError
from dictate.callbacks import do_nothing
from dictate.pretrained import conversion, defaults, store


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTATE_MODELS", str(tmp_path / "models"))


@pytest.fixture
def checkpoint(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text('{"model_type": "t5"}')
    return tmp_path / "mine"


@pytest.fixture
def empty_hub(empty_store, monkeypatch):
    """A hub on this machine that has no models. Yields the paths it was asked for."""
    from huggingface_hub import HfApi

    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            stale = "Authorization" in self.headers
            self.send_response(401 if stale else 404)
            if stale:
                self.send_header("X-Error-Message", "Invalid credentials in Authorization header")
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        api = HfApi(f"http://127.0.0.1:{server.server_port}", token=False)
        monkeypatch.setattr("huggingface_hub.model_info", api.model_info)
        yield asked
        server.shutdown()


def test_an_interrupted_conversion_installs_nothing_and_the_next_try_works(
    empty_store, checkpoint, monkeypatch
):
    def interrupted(name, family, checkpoint, folder, gpu):
        (folder / "half").touch()
        raise KeyboardInterrupt

    monkeypatch.setattr(conversion, "convert", interrupted)
    with pytest.raises(KeyboardInterrupt):
        store.fetch(str(checkpoint))
    assert store.installed() == []
    monkeypatch.setattr(conversion, "convert", lambda *_, gpu: None)
    model = store.fetch(str(checkpoint))
    assert store.installed() == [model] and not list(model.folder.parent.rglob("half"))

    with pytest.raises(DictateError, match="is an MT model, not a speech model"):
        store.fetch(str(checkpoint), role="speech")
    store.remove(str(checkpoint))
    assert store.installed() == [] and (checkpoint / "config.json").exists()


def test_a_checkpoint_without_weights_gives_one_line(empty_store, checkpoint):
    with pytest.raises(DictateError, match=r"^Cannot convert .*mine: .*model\.safetensors.*$"):
        store.fetch(str(checkpoint))


def test_a_missing_model_is_named(empty_hub):
    with pytest.raises(DictateError, match=r"No model nobody/nothing.*404"):
        store.fetch("nobody/nothing")
    with pytest.raises(DictateError, match="neither a folder nor a Hub name"):
        store.fetch("/no/such/folder")


def test_a_stale_token_is_not_remembered_as_a_lack_of_mt(empty_hub, monkeypatch):
    import huggingface_hub as hub

    monkeypatch.setattr(hub, "model_info", partial(hub.model_info, token="stale"))
    for _ in range(2):
        with pytest.raises(DictateError, match=r"cannot be downloaded.*401"):
            defaults.default_mt("en", "nl", do_nothing)


def test_mt_candidates_are_tried_in_order_and_only_once(empty_hub):
    assert defaults.default_mt("en", "nl", do_nothing) is None
    assert defaults.default_mt("en", "nl", do_nothing) is None
    assert [path.rpartition("/")[2] for path in empty_hub] == ["opus-mt-en-nl", "m2m100_418M"]


@pytest.mark.parametrize(("speed", "model"), [(5000, "turbo"), (400, "small"), (1, "tiny")])
def test_the_default_speech_model_suits_the_machine(empty_store, monkeypatch, speed, model):
    monkeypatch.setattr(defaults, "compute_threads", lambda: 2)
    monkeypatch.setattr(defaults, "core_speed", lambda: speed)
    assert defaults.choose_speech().name.endswith(model)


def test_no_connection_is_opened_once_the_models_are_on_disk(tmp_path, clips):
    for name in ("openai/whisper-base", "google-t5/t5-small"):
        store.fetch(name)
    soundfile.write(tmp_path / "clip.wav", clips[3][0], 16_000)
    watched = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo')"
        " and os._exit(9))\n"
        "from tui.cli.main import main; sys.exit(main())"
    )
    (tmp_path / "a.txt").write_text("Tickets cost 14 euros.\nThe shop is closed.\n")
    speech, pair = "--model openai/whisper-base", "--from en --to de"
    for command in (
        f"transcribe clip.wav {speech} --from en --to fr --source Tickets",
        f"translate a.txt {pair} {speech} --audio clip.wav",
        "pretranslate a.txt",
        "check a.txt",
        f"punctuate hallo {pair} --source Hello",
        "report a.txt",
        "models",
    ):
        done = subprocess.run(
            [sys.executable, "-c", watched, *command.split()],
            cwd=tmp_path,
            input="/take MT\n/confirm\n/check job\n",
            capture_output=True,
            text=True,
        )
        assert done.returncode in (0, 1) and done.stdout.strip(), (command, done.stderr)


def test_a_model_fetched_as_a_judge_does_not_displace_better_mt(empty_store, monkeypatch):
    monkeypatch.setattr("dictate.pretrained.hub.download", lambda *_: "apache-2.0")
    monkeypatch.setattr(conversion, "family_of", lambda *_: "marian")
    monkeypatch.setattr(conversion, "convert", lambda *_, **__: None)
    defaults.fetch_judge("google-t5/t5-small", do_nothing)
    assert defaults.default_mt("en", "fr", do_nothing).name == "Helsinki-NLP/opus-mt-en-fr"
