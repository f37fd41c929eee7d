"""The search index of one direction of a memory: shards on disk, and the newest units in RAM.

Everything here can be made again from the units, and is when a file is missing or out of date.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dictate.alignment.aligner import Matrix
from dictate.alignment.words import RUN, STEMMER_VERSION, is_number, is_word, stemmer
from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.files.disk import atomic_writer
from dictate.memory import units
from dictate.memory.database import transaction
from dictate.memory.postings import Postings, PostingsBuilder, Words, features_of
from dictate.memory.units import Direction, Pair
from dictate.tags import without_marks

SCHEMA = (
    "CREATE TABLE shards (direction TEXT, after INTEGER, last INTEGER, version TEXT, file TEXT)",
)
_VERSION = f"2 {STEMMER_VERSION}"

# "literal" is the source split at spaces; "source" and "target" are the stems of either side.
View = Literal["literal", "source", "target"]
_VIEWS: tuple[View, ...] = ("literal", "source", "target")

# A shard is built in RAM, so its words are bounded. The other sizes count variant ids.
_SHARD_WORDS = 3_000_000
_LONGEST_TAIL = 400
_ALWAYS_MERGED = 4_000
_NEVER_MERGED = 100_000
_SAMPLED_UNITS = 500
# Enough round a phrase to show its use, and little enough to read and align well.
_CONTEXT_WORDS = 7


class Shard(NamedTuple):
    #: It covers the ids above `after`, up to `last`.
    after: int
    last: int
    ids: Words
    views: dict[View, Postings]


class Index:
    def __init__(self, db: sqlite3.Connection, folder: Path, source: str, target: str) -> None:
        self._db, self._folder = db, folder
        self._direction = Direction(source, target)
        self.languages = (source, target)
        self._name = f"{source}>{target}"
        self._shards: list[Shard] = []
        self._newest = 0

    def __len__(self) -> int:
        return sum(len(shard.ids) for shard in self._shards)

    def is_stored(self) -> bool:
        """Whether `refresh` has next to nothing to do."""
        return units.newest_id(self._db) - _end(self._load()) <= _LONGEST_TAIL

    def refresh(self, progress: Progress = do_nothing) -> None:
        """Take in what this process or another has added."""
        newest = units.newest_id(self._db)
        if newest == self._newest:
            return
        shards = self._load()
        if newest - _end(shards) > _LONGEST_TAIL:
            shards = self._extend(shards, newest, progress)
        while _end(shards) < newest:
            shards.append(_shard(_end(shards), *self._build(_end(shards), newest)))
        self._shards, self._newest = [shard for shard in shards if len(shard.ids)], newest

    def candidates(self, view: View, text: str, floor: float) -> tuple[Words, Matrix]:
        """Ids of the units whose similarity may reach `floor`, and the most it can be.

        The highest come first, and of those the newest.
        """
        features = features_of(self._hashes(view, text))
        needed = max(1, int(np.ceil(floor * len(features) - 1e-9)))
        ids, bounds = [np.empty(0, np.uint32)], [np.empty(0)]
        for shard in self._shards:
            postings = shard.views[view]
            found, counts = postings.sharing(features, needed)
            if not len(found):
                continue
            bound = counts / np.maximum(postings.lengths[found], len(features))
            kept = bound >= floor - 1e-9
            ids.append(shard.ids[found[kept]])
            bounds.append(bound[kept])
        all_bounds = np.concatenate(bounds)
        order = all_bounds.argsort(kind="stable")[::-1]
        return np.concatenate(ids)[order], all_bounds[order]

    def containing(self, view: View, text: str) -> Words:
        """Ids of the units that may have every word of `text`, short sentences first."""
        features = features_of(self._hashes(view, text))
        ids, lengths = [np.empty(0, np.uint32)], [np.empty(0, np.uint32)]
        for shard in self._shards:
            found, _ = shard.views[view].sharing(features, max(len(features), 1))
            ids.append(shard.ids[found])
            lengths.append(shard.views[view].lengths[found])
        unwieldy = np.abs(np.concatenate(lengths).astype(np.intp) - len(features) - _CONTEXT_WORDS)
        return np.concatenate(ids)[::-1][unwieldy[::-1].argsort(kind="stable")]

    def association(self, sources: Sequence[str], targets: Sequence[str]) -> Matrix:
        """The correlation, over the units, of each source word with each target word."""
        left, rows = self._vocabulary(sources, self._direction.source)
        right, columns = self._vocabulary(targets, self._direction.target)
        both = np.zeros((len(left), len(right)))
        with_source, with_target = np.zeros((len(left), 1)), np.zeros(len(right))
        for shard in self._shards:
            has_target = shard.views["target"].presence(right)
            with_target += [np.count_nonzero(row) for row in has_target]
            for i, row in enumerate(shard.views["source"].presence(left)):
                if len(found := row.nonzero()[0]):
                    sample = found[:: len(found) // _SAMPLED_UNITS + 1]
                    both[i] += has_target[:, sample].sum(axis=1) * (len(found) / len(sample))
                    with_source[i] += len(found)
        # A few imagined units keep a tiny memory from looking certain.
        total = len(self) + 10
        spread = with_source * (total - with_source) * with_target * (total - with_target)
        # Meeting once says nothing: every word of a unit meets every other.
        phi = ((both - 1) * total - with_source * with_target) / np.sqrt(spread + 1)
        scores: Matrix = np.pad(phi.clip(0, 0.95), (0, 1))[np.ix_(rows, columns)]
        return scores

    @staticmethod
    def _vocabulary(tokens: Sequence[str], lang: str) -> tuple[Words, NDArray[np.intp]]:
        """The distinct features, and each token's place among them: -1 if it is not a word."""
        places: dict[int, int] = {}
        indices = [
            places.setdefault(_stem_hasher(lang)(token), len(places))
            if is_word(token) and not is_number(token)
            else -1
            for token in tokens
        ]
        return np.array(list(places), np.uint32), np.array(indices, np.intp)

    def _hashes(self, view: View, text: str) -> Iterable[int]:
        if view == "literal":
            return map(crc32, map(str.encode, text.split()))
        lang = self._direction.source if view == "source" else self._direction.target
        return map(_stem_hasher(lang), RUN.findall(text))

    def _load(self) -> list[Shard]:
        """The stored shards, as far as they follow on from each other and can be read."""
        shards: list[Shard] = []
        rows = self._db.execute(
            "SELECT after, last, file FROM shards WHERE direction = ? AND version = ? ORDER BY 1",
            (self._name, _VERSION),
        )
        with suppress(OSError, ValueError, EOFError):
            for after, last, file in rows.fetchall():
                if after != _end(shards):
                    break
                shards.append(_shard(after, last, self._map(file)))
        return shards

    def _map(self, file: str) -> Words:
        return np.asarray(np.load(self._folder / file, mmap_mode="r"))

    def _extend(self, shards: list[Shard], newest: int, progress: Progress) -> list[Shard]:
        """Store shards up to `newest`, taking in the last ones if they are smaller."""
        while shards and shards[-1].last - shards[-1].after <= min(
            max(_ALWAYS_MERGED, newest - _end(shards)), _NEVER_MERGED
        ):
            shards.pop()
        first = _end(shards)
        report = progress if newest - first > 2 * _ALWAYS_MERGED else do_nothing

        def watch(pairs: Iterator[Pair]) -> Iterator[Pair]:
            for count, pair in enumerate(pairs):
                if count % 2000 == 0:
                    report("Indexing", pair.id - first - 1, newest - first)
                yield pair

        while (after := _end(shards)) < newest:
            last, data = self._build(after, newest, watch)
            # On a full disk the search still works, from RAM.
            with suppress(DictateError, OSError, sqlite3.OperationalError):
                data = self._store(after, last, data)
            shards.append(_shard(after, last, data))
        report("Indexing", newest - first, newest - first)
        return shards

    def _build(
        self, after: int, last: int, watch: Callable[[Iterator[Pair]], Iterator[Pair]] = iter
    ) -> tuple[int, Words]:
        """A shard's data, and the id at which it stopped."""
        ids = []
        literal, source, target = builders = [PostingsBuilder() for _ in _VIEWS]
        for pair in watch(units.pairs_between(self._db, self._direction, after, last)):
            ids.append(pair.id)
            plain = without_marks(pair.source)
            literal.add(self._hashes("literal", plain))
            source.add(self._hashes("source", plain))
            target.add(self._hashes("target", without_marks(pair.target)))
            if max(len(source), len(target)) > _SHARD_WORDS:
                last = pair.id
                break
        parts = [np.array(ids, np.uint32), *(builder.build() for builder in builders)]
        return last, np.concatenate([np.array(list(map(len, parts)), np.uint32), *parts])

    def _store(self, after: int, last: int, data: Words) -> Words:
        file = f"{secrets.token_hex(8)}.npy"
        # The write lock also keeps another process from sweeping the new file away.
        with transaction(self._db):
            self._folder.mkdir(exist_ok=True)
            with atomic_writer(self._folder / file) as output:
                np.save(output, data)
            self._db.execute(
                "DELETE FROM shards WHERE direction = ? AND last > ?", (self._name, after)
            )
            self._db.execute(
                "INSERT INTO shards VALUES (?, ?, ?, ?, ?)",
                (self._name, after, last, _VERSION, file),
            )
            in_use = {name for (name,) in self._db.execute("SELECT file FROM shards")}
            for path in self._folder.iterdir():
                if path.name not in in_use:
                    # Windows keeps a file that is mapped; a later sweep gets it.
                    with suppress(OSError):
                        path.unlink()
            return self._map(file)


def _shard(after: int, last: int, data: Words) -> Shard:
    header = len(_VIEWS) + 1
    ids, *views = np.split(data[header:], data[: header - 1].cumsum())
    return Shard(after, last, ids, dict(zip(_VIEWS, map(Postings, views), strict=True)))


def _end(shards: list[Shard]) -> int:
    return shards[-1].last if shards else 0


@cache
def _stem_hasher(lang: str) -> Callable[[str], int]:
    stem = stemmer(lang)
    return lru_cache(maxsize=1 << 17)(lambda word: crc32(stem(word).encode()))
