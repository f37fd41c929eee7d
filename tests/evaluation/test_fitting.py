from dataclasses import replace

import pytest

from dictate import DictateError, Engine
from dictate.asr.transcript import Transcript, Word
from dictate.callbacks import do_nothing
from dictate.evaluation.fitting import fit_to_voice
from dictate.evaluation.manifest import Manifest, Row
from dictate.steering.weights import Weights, fitted_path, save_fitted
from tui.cli.main import main

SHIPPED = Weights.shipped()


class Clip:
    """Heard rightly only under the one strength that is in its name, or under any."""

    def __init__(self, audio, language):
        self.needs = audio.stem

    def decode(self, model, before=""):
        right = self.needs in ("any", str(model.mixture.strength))
        return Transcript((Word("Boot" if right else "Brot", 1.0, False),))


@pytest.fixture
def fit(engine, tmp_path):
    engine.listen, engine.weights, engine.progress = Clip, Weights.of_user, do_nothing

    def fit(needs):
        sounds = (tmp_path / f"{need}.wav" for need in needs)
        rows = [Row("", at, "de", audio=path, target="Boot") for at, path in enumerate(sounds)]
        return fit_to_voice(Manifest("voice.tsv", tuple(rows)), engine)

    return fit


@pytest.fixture
def other():
    return next(strength for strength in (0.2, 0.4) if strength != SHIPPED.strength)


def test_weights_that_help_unseen_clips_reach_every_later_engine(fit, other):
    assert fit([other, "any"] * 10).helps
    assert Engine(mt="none").steering().weights == replace(SHIPPED, strength=other)
    assert main(["fit", "--reset"]) == 0
    assert Engine(mt="none").steering().weights == SHIPPED


def test_a_gain_in_one_fold_alone_is_not_believed(fit, other):
    save_fitted(replace(SHIPPED, lexicon=9.0))
    found = fit([other] * 4 + ["any"] * 16)
    assert found.best.weights.strength == other
    assert not found.helps
    assert Weights.of_user() == SHIPPED


def test_too_few_clips_are_refused(fit):
    with pytest.raises(DictateError, match="needs 20 usable clips"):
        fit(["any"] * 19)


@pytest.mark.parametrize("text", ["strength = ", "strength = 0.3", "strength = nan\nlexicon = 2"])
def test_damaged_weights_say_how_to_mend_them(text):
    fitted_path().write_text(text)
    with pytest.raises(DictateError, match="fit --reset"):
        Weights.of_user()
