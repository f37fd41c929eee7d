"""Everything a translator can do. Numbers count from 1, as they are shown."""

from dataclasses import dataclass
from typing import NamedTuple


class Numbered(NamedTuple):
    """Words by their numbers, both included."""

    first: int
    last: int


@dataclass(frozen=True)
class Stretch:
    """Words by their offsets in the text."""

    start: int
    end: int


@dataclass(frozen=True)
class That:
    """The selection, or else what was written last."""


class Spoken(str):
    """Words as a recogniser spelled them, which only their sound can be trusted for."""


Reference = str | Numbered | Stretch | That


@dataclass(frozen=True)
class Action:
    """A command's name in a language file is its class's name in snake case."""


class Move(Action):
    """An action that puts the focus on a segment."""


class Lookup(Action):
    """An action on the job's memories and terms, whose answer comes later."""


class Edit(Action):
    """An action that changes the current target's text, cursor or selection, and nothing else."""


@dataclass(frozen=True)
class Type(Edit):
    """Words added at the cursor as they are, with the spaces they need."""

    text: str
    origin: str = "typed"


@dataclass(frozen=True)
class Splice(Edit):
    """A key press or a paste: the target from `start` to `end` becomes `text`."""

    start: int
    end: int
    text: str
    origin: str = "typed"


@dataclass(frozen=True)
class Spell(Edit):
    letters: str


@dataclass(frozen=True)
class AtWords(Edit):
    """An edit at the place where the target has these `words`."""

    words: Reference
    text: str = ""


class Replace(AtWords): ...


class Delete(AtWords): ...


class InsertBefore(AtWords): ...


class InsertAfter(AtWords): ...


class CursorBefore(AtWords): ...


class CursorAfter(AtWords): ...


class Select(AtWords): ...


class Capitalise(AtWords): ...


class LowerCase(AtWords): ...


class UpperCase(AtWords): ...


@dataclass(frozen=True)
class MoveBefore(AtWords):
    place: Reference = ""


class MoveAfter(MoveBefore): ...


@dataclass(frozen=True)
class MoveTag(AtWords):
    """Put tag `number` round the words. A tag with no end goes before them."""

    number: int = 1


class MoveTagBefore(MoveTag):
    """Moves only the opening mark of a pair."""


class MoveTagAfter(MoveTag):
    """Moves only the closing mark of a pair."""


@dataclass(frozen=True)
class InsertTag(Edit):
    """Put a mark at the cursor: the next missing one, of tag `number` if that is given."""

    number: int | None = None


@dataclass(frozen=True)
class Respeak(Edit):
    """Words said again with a neighbour or two, in place of the stretch that they match."""

    text: str


class PlaceTags(Edit): ...


class Clear(Edit): ...


class CopySource(Edit): ...


class LineBreak(Edit): ...


class CursorToStart(Edit): ...


class CursorToEnd(Edit): ...


class TakeMt(Edit): ...


class TakePlainMt(TakeMt):
    """The MT without the changes that were learned from the translator."""


@dataclass(frozen=True)
class TakeMatch(Edit):
    number: int = 1


@dataclass(frozen=True)
class TakeTerm(Edit):
    number: int = 1


@dataclass(frozen=True)
class Accept(Action):
    """Take the completion: its first `number` words, or all of it."""

    number: int | None = None


@dataclass(frozen=True)
class AcceptWord(Accept):
    number: int | None = 1


class NextWords(Action):
    """Ask which of the likeliest next words to write."""


@dataclass(frozen=True)
class Alternatives(Action):
    """Ask which of the things that the recogniser might have heard was meant."""

    words: Reference = That()


class NextDoubt(Action): ...


@dataclass(frozen=True)
class Literally(Action):
    """Dictation that would otherwise be a command or a spoken mark."""

    text: str


@dataclass(frozen=True)
class MoveCursor(Action):
    offset: int
    #: The other end of a selection.
    anchor: int | None = None


@dataclass(frozen=True)
class Choose(Action):
    """The answer to a question."""

    number: int


class Cancel(Action):
    """Drop the question, the selection, and any page over the editor."""


class Confirm(Action): ...


@dataclass(frozen=True)
class Mark(Action):
    status: str


@dataclass(frozen=True)
class Note(Action):
    text: str


class RemoveNotes(Action): ...


@dataclass(frozen=True)
class Split(Action):
    """Begin a new segment with these words of the source."""

    source: Reference


class Join(Action): ...


@dataclass(frozen=True)
class ReplaceAll(Action):
    old: str
    text: str


class Undo(Action): ...


class Redo(Action): ...


class Next(Move): ...


class Previous(Move): ...


class NextUnconfirmed(Move): ...


class NextTagProblem(Move): ...


@dataclass(frozen=True)
class GoTo(Move):
    number: int


class Read(Move):
    """Show the current segment again."""


@dataclass(frozen=True)
class Find(Move):
    """The next segment with this text on either side; by default, the text last looked for."""

    query: str = ""


@dataclass(frozen=True)
class ListSegments(Action):
    #: A status, "unconfirmed", "locked", "noted" or "all".
    kind: str = "all"
    query: str = ""


class Check(Action):
    """Look for faults in the whole job."""


class NextFinding(Action): ...


@dataclass(frozen=True)
class Concordance(Lookup):
    query: str


@dataclass(frozen=True)
class Options(Action):
    """Ask which translation of these words of the source to write."""

    source: Reference


@dataclass(frozen=True)
class AddTerm(Lookup):
    query: str
    text: str


@dataclass(frozen=True)
class AttachMemory(Lookup):
    """`name` is a memory's name or a file."""

    name: str


@dataclass(frozen=True)
class AttachTerms(Lookup):
    name: str


@dataclass(frozen=True)
class Detach(Lookup):
    name: str


@dataclass(frozen=True)
class Pick(Action):
    """Ask which "memory", "terms" or "microphone" to use."""

    kind: str


@dataclass(frozen=True)
class Export(Action):
    #: By default, beside the original, with the target language in its name.
    path: str = ""


@dataclass(frozen=True)
class Set(Action):
    """Change one of `Settings`: turn a switch "on" or "off", or name a value."""

    name: str
    value: str


class EraseLog(Action): ...


class Listening(Action):
    """An action on the microphone or the loudspeaker."""


class Sleep(Listening):
    """Hear nothing but `Wake`."""


class Wake(Listening): ...


class Mute(Listening):
    """Release the microphone, so that only a key or a typed `Wake` brings it back."""


@dataclass(frozen=True)
class UseMicrophone(Listening):
    name: str


@dataclass(frozen=True)
class ReadAloud(Listening):
    #: "source", "target" or "mt".
    side: str


class Replay(Listening):
    """Play the last dictated phrase."""


@dataclass(frozen=True)
class Scroll(Action):
    #: "up" or "down".
    direction: str


class Help(Action): ...


class Quit(Action): ...
