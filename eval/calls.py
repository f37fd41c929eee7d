"""How long each Python call takes, once its imports and word lists are loaded.

`python -m eval.calls` prints the median milliseconds on Python's documentation in French, for a job
of 2,000 segments with as many units and terms, and for ten times that. A call on one text is
given 1 and 10 sentences.
"""

import statistics
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from dictate import Engine, Job, Punctuator
from dictate.alignment import place_marks
from dictate.effort.measures import measure
from dictate.jobs import Translation, export
from dictate.jobs.analysis import analyse
from dictate.jobs.references import References
from dictate.learning import Adapter
from dictate.memory import Memory, TermBase, repair
from dictate.memory.tmx_writer import write_tmx
from dictate.memory.units import Unit, Variant
from dictate.mt.translations import Translations
from dictate.quality import Checker, check_job
from dictate.session import actions
from dictate.session.session import Session
from eval.corpora import python_docs
from eval.documents import build_po
from eval.memories import scratch_home

SIZE, PAIR = 2_000, ("en", "fr")


def timed(call, times=50) -> float:
    """`call` gets the number of its turn. The first turn only warms up."""
    seconds = []
    for turn in range(times + 1):
        began = time.perf_counter()
        call(turn)
        seconds.append(time.perf_counter() - began)
    return 1000 * statistics.median(seconds[1:])


def of_memories(folder: Path, known: list, new: list) -> Iterator[tuple[str, float]]:
    with (folder / "m.tmx").open("wb") as file:
        sides = ([Variant("en", "en", p.source), Variant("fr", "fr", p.target)] for p in known)
        write_tmx(file, map(Unit, sides))
    (folder / "t.tsv").write_text(
        "en\tfr\n"
        + "".join("\t".join(" ".join(s.split()[1:3]) for s in p[1:]) + "\n" for p in known),
        "utf-8",
    )
    with Memory() as memory, TermBase() as terms:
        memory.import_tmx(folder / "m.tmx")
        terms.import_file(folder / "t.tsv")
        yield "memory.search", timed(lambda n: memory.search(new[n].source, *PAIR))
        yield "memory.concordance", timed(lambda n: memory.concordance("file object", *PAIR), 9)
        near = [memory.search(f"{p.source} Or 12.", *PAIR, 1)[0] for p in known[:51]]
        yield "repair", timed(lambda n: repair(near[n]))
        yield "memory.add", timed(lambda n: memory.add(*new[n][1:], *PAIR))
        yield "terms.find", timed(lambda n: terms.find(new[n].source, *PAIR))


def of_jobs(folder: Path, pairs: list) -> Iterator[tuple[str, float]]:
    path, names = folder / "job.po", count()
    path.write_bytes(build_po([(pair.source, "") for pair in pairs]))
    with Job(path, *PAIR, write=True) as job:
        job.save({n: Translation(pair.target) for n, pair in enumerate(pairs)})
        yield "job.save", timed(lambda n: job.save({n: Translation(f"{pairs[n].target}.")}))
        yield "job.join", timed(lambda n: job.join(n), 9)
        yield (
            "job.split",
            timed(lambda n: job.split(2 * n, job.segments[2 * n].source.index(" ")), 9),
        )
        session = Session(job, lambda _: None)
        session.start()
        yield "session.do", timed(lambda _: session.do(actions.Splice(0, 0, "a")))
        session.close()
        with References(job) as references:
            yield "check_job", timed(lambda _: list(check_job(job, None, references)), 1)
    yield "Job", timed(lambda _: Job(path).close(), 3)
    yield "export", timed(lambda _: export(path, folder / f"{next(names)}.po"), 3)
    yield "analyse", timed(lambda _: analyse(path), 1)
    yield "measure", timed(lambda _: measure(path), 1)


def of_texts(pairs: list, sentences: int) -> Iterator[tuple[str, float]]:
    runs = [pairs[n * sentences : (n + 1) * sentences] for n in range(51)]
    sources, targets = ([" ".join(p[side] for p in run) for run in runs] for side in (1, 2))
    checker, punctuator, adapter = Checker(*PAIR), Punctuator(Engine(mt="none")), Adapter(*PAIR)
    yield "checker.findings", timed(lambda n: checker.findings(sources[n], targets[n]))
    bare = [target.lower().replace(",", "") for target in targets]
    yield "punctuate", timed(lambda n: punctuator.punctuate(bare[n], "fr", sources[n], "en"))
    tagged = ["‹1›" + source.replace(" ", "‹/1› ", 1) for source in sources]
    yield "place_marks", timed(lambda n: place_marks(tagged[n], targets[n]))
    yield "adapter.learn", timed(lambda n: adapter.learn(sources[n], bare[n], targets[n]))
    yield "adapter.adapt", timed(lambda n: adapter.adapt(sources[n], Translations([bare[n]])))


def main() -> None:
    pairs = [
        pair
        for pair in python_docs()
        if 20 < len(pair.source) < 150 and " " in pair.source
        if pair.source.isprintable() and pair.source == pair.source.strip()
    ]
    columns = []
    for times in (1, 10):
        # The corpus is short of the large size, so it comes round again, numbered.
        many = [
            p._replace(source=f"{p.source} {n // len(pairs)}")
            for n in range(SIZE * times + 100)
            for p in [pairs[n % len(pairs)]]
        ]
        with scratch_home() as folder:
            found = dict(of_memories(folder, many[100:], many[:100]))
            columns.append(found | dict(of_jobs(folder, many[100:])) | dict(of_texts(pairs, times)))
    print("| call | small, ms | ten times that |\n|---|---|---|")
    for name in columns[0]:
        print(f"| `{name}` | {columns[0][name]:.2f} | {columns[1][name]:.2f} |")


if __name__ == "__main__":
    main()
