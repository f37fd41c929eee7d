"""An ARPA model from the user's memories and texts. It needs no extra."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from dictate.callbacks import Progress, do_nothing
from dictate.documents.sentences import sentence_spans
from dictate.errors import DictateError
from dictate.files.disk import MEGABYTE, atomic_writer, read_file
from dictate.files.text import decode
from dictate.languages import language_code, language_name
from dictate.memory import Memory
from dictate.tags import without_marks
from lm_adapt.arpa_training import KneserNey
from lm_adapt.words import History, split_words

#: KenLM reads no others, as it is usually compiled.
ORDERS = range(2, 7)
#: In characters, once repeats are gone. All the counting is done in memory.
MOST_TEXT = 200 * MEGABYTE
_LINES_AT_ONCE = 50_000


def build_ngrams(
    output: Path,
    language: str,
    memories: Sequence[str] = (),
    texts: Sequence[Path] = (),
    order: int = 3,
    progress: Progress = do_nothing,
) -> KneserNey:
    """Write the model. With neither memories nor texts named, all the memories are read."""
    code = language_code(language)
    if order not in ORDERS:
        raise DictateError(f"The order must be from {ORDERS[0]} to {ORDERS[-1]}.")
    if output.resolve() in map(Path.resolve, texts):
        raise DictateError(f"The model would replace the text {output}: choose another name.")
    names = memories if memories or texts else Memory.names()
    sources = [*(_memory_texts(name, code) for name in names), *map(_lines, texts)]
    # Opened first, so that a folder that is not there is found before the work.
    with atomic_writer(output) as file:
        model = KneserNey(_sentences(chain(*sources), code, progress), order)
        if not model.words:
            raise DictateError(
                f"There is no {language_name(code)} text to learn from: "
                "name text files, or import a memory."
            )
        task, total, lines = f"Writing {output.name}", sum(model.sizes), model.arpa_lines()
        done = 0
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            file.write("".join(batch).encode())
            progress(task, done := min(done + len(batch), total), total)
    return model


def _sentences(paragraphs: Iterator[str], language: str, progress: Progress) -> Iterator[History]:
    """Each paragraph counts once: boilerplate would drown the rest, and spoil the discounts."""
    different: dict[str, None] = {}
    size = 0
    for text in paragraphs:
        size += len(text) * (text not in different)
        different[text] = None
        if size > MOST_TEXT:
            raise DictateError(
                f"There is more text than the limit of {MOST_TEXT // MEGABYTE} MB: "
                "use KenLM's lmplz for so much."
            )
    for done, text in enumerate(different, 1):
        if done % 5000 == 0 or done == len(different):
            progress("Counting words", done, len(different))
        yield from (split_words(text[start:end]) for start, end in sentence_spans(text, language))


def _lines(path: Path) -> Iterator[str]:
    data = read_file(path, MOST_TEXT)
    text = decode(data, str(path)).text if data else ""
    if text.lstrip().startswith(("<?xml", "<tmx", "<xliff", "{\\rtf", "%PDF")):
        raise DictateError(
            f"{path} is not plain text. For a TMX file, use `dictate memory import` first."
        )
    yield from map(str.strip, text.splitlines())


def _memory_texts(name: str, language: str) -> Iterator[str]:
    with Memory(name, create=False) as memory:
        yield from [without_marks(text) for text in memory.texts(language)]
