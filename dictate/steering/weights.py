"""How much each kind of knowledge steers."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

from dictate.errors import DictateError
from dictate.files.disk import write_atomically
from dictate.files.toml import read_toml
from dictate.paths import data_home

_FITTED = ("strength", "lexicon")


@dataclass(frozen=True)
class Weights:
    """Zero turns any of them off."""

    #: Nats of bonus for each nat by which a word is likelier here than in the language at large.
    strength: float = 0.0
    #: The part of that which English goes without, since Whisper hears it best.
    less_in_english: float = 0.0
    #: Shares of the mixture, where the general model's is 1.
    mt: float = 0.0
    suggestions: float = 0.0
    cache: float = 0.0
    #: The words of the suggestions and terms in any inflection.
    stems: float = 0.0
    #: The share of each name or number of the source, each term, and each of the user's words.
    names: float = 0.0
    terms: float = 0.0
    own_words: float = 0.0
    #: Nats that a word costs if neither the language nor any model knows it.
    lexicon: float = 0.0
    #: How far an unknown word may sound from a name and still take its spelling, from 0 to 1.
    respelling: float = 0.0

    @classmethod
    def shipped(cls) -> "Weights":
        text = files("dictate.steering").joinpath("weights.toml").read_text("utf-8")
        return cls(**tomllib.loads(text))

    @classmethod
    def of_user(cls) -> "Weights":
        """The shipped weights, but for those that were fitted to the user's voice."""
        if not (path := fitted_path()).exists():
            return cls.shipped()
        with suppress(DictateError, KeyError, TypeError, ValueError):
            saved = read_toml(path)
            fitted = {name: float(saved[name]) for name in _FITTED}
            if all(0 <= weight < float("inf") for weight in fitted.values()):
                return replace(cls.shipped(), **fitted)
        raise DictateError(f"{path} is damaged: run `dictate fit --reset`.")


def fitted_path() -> Path:
    return data_home() / "steering.toml"


def save_fitted(weights: Weights | None) -> None:
    """None goes back to the shipped weights."""
    if weights is None:
        fitted_path().unlink(missing_ok=True)
    else:
        lines = (f"{name} = {getattr(weights, name)}\n" for name in _FITTED)
        write_atomically(fitted_path(), "".join(lines).encode())
