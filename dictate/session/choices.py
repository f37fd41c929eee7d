"""Questions, whose answers are actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from dictate.errors import DictateError
from dictate.jobs import Job
from dictate.jobs.attachments import MEMORY, label
from dictate.session import actions

Item = TypeVar("Item")
_MOST = 9
_SUFFIXES = {MEMORY: (".tmx",), "terms": (".tbx", ".csv", ".tsv", ".xlsx")}


@dataclass(frozen=True)
class Choices:
    text: str
    options: Sequence[tuple[str, actions.Action]]

    @classmethod
    def among(
        cls, text: str, options: Iterable[tuple[str, actions.Action]], otherwise: str
    ) -> "Choices":
        """The first few distinct options; `otherwise` is the error if there are none."""
        distinct: dict[str, actions.Action] = {}
        for shown, action in options:
            distinct.setdefault(shown, action)
        if not distinct:
            raise DictateError(otherwise)
        return cls(text, list(distinct.items())[:_MOST])


class Ambiguous(DictateError):
    """The action can be done in several ways."""

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices.text)
        self.choices = choices


def numbered(items: Sequence[Item], number: int, name: str) -> Item:
    if not 1 <= number <= len(items):
        raise DictateError(f"There is no {name} {number}.")
    return items[number - 1]


def to_pick(kind: str, job: Job) -> Choices:
    """The microphones, or the memories or terms that are attached, named, or beside the job."""
    options: list[tuple[str, actions.Action]]
    if kind == "microphone":
        from dictate.audio.devices import microphones

        names = dict.fromkeys(each["name"] for each in microphones())
        options = [(name, actions.UseMicrophone(name)) for name in names]
    else:
        from dictate.memory import Memory, TermBase

        attach = actions.AttachMemory if kind == MEMORY else actions.AttachTerms
        attached = [label(item) for item in job.attachments if item.kind == kind]
        files = (f for f in job.path.parent.iterdir() if f.suffix.lower() in _SUFFIXES[kind])
        at_hand = {name: name for name in (Memory if kind == MEMORY else TermBase).names()}
        at_hand |= {file.name: str(file) for file in sorted(files) if file != job.path}
        options = [(f"detach {name}", actions.Detach(name)) for name in attached]
        options += [(name, attach(what)) for name, what in at_hand.items() if name not in attached]
    if not options:
        raise DictateError(f"There is no {kind} to choose.")
    return Choices(f"Which {kind}?", options)
