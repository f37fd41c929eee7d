"""An evaluation from its manifest to its results."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path

from dictate.callbacks import Progress, do_nothing
from dictate.engine import Engine
from dictate.errors import DictateError
from dictate.evaluation.conditions import (
    HYPOTHESIS,
    OVERRIDE,
    PROMPT,
    STEERED,
    Condition,
    resolve,
    with_changes,
)
from dictate.evaluation.journal import Journal
from dictate.evaluation.manifest import Manifest, Problem, read_manifest
from dictate.evaluation.outcomes import ScoredRow
from dictate.evaluation.plan import Plan, digest
from dictate.evaluation.results import Results
from dictate.evaluation.scoring import RowScorer
from dictate.paths import data_home
from dictate.steering.weights import Weights

#: Enough for several hundred trials on 50 rows.
PLANTS = 8


def evaluate(
    manifest: Manifest | str | PathLike[str],
    conditions: Iterable[str | Condition] | None = None,
    *,
    engine: Engine | None = None,
    weights: Weights | Mapping[str, float | str] | None = None,
    document: bool = False,
    text_only: bool = False,
    plants: int = PLANTS,
    seed: int = 0,
    shard: tuple[int, int] = (1, 1),
    save: str | PathLike[str] | None = None,
    resumable: bool = False,
    restart: bool = False,
    progress: Progress = do_nothing,
    on_row: Callable[[ScoredRow | Problem], None] = do_nothing,
) -> Results:
    """Score every row under every condition. A bad row becomes a problem, and the run goes on.

    The default condition is `steered`, or none if the manifest has a `hypothesis` column.
    `weights` replaces the engine's, or maps some of them to new values.
    `document` confirms each reference once its row is scored. `save` keeps the run in a file, and
    resumes from that file unless told to `restart`; `resumable` does so in the data folder, until
    the run ends. `shard` is a number from 1, and the count of shards.
    """
    if not isinstance(manifest, Manifest):
        manifest = read_manifest(manifest, required=["target"])
    if not 1 <= shard[0] <= shard[1]:
        raise DictateError(f"There is no shard {shard[0]} of {shard[1]}: they count from 1.")
    if seed < 0 or plants < 1:
        raise DictateError("The seed must be 0 or more, and the plants for each row 1 or more.")
    engine, wanted = engine or Engine(progress=progress), _wanted(manifest, conditions)
    if not isinstance(weights, Weights):
        # The engine may load its model to tell its weights, and hypotheses need neither.
        usual = Weights.shipped() if wanted == [HYPOTHESIS] else engine.weights()
        weights = with_changes(usual, weights or {})
    plan = _plan(manifest, wanted, weights, document, text_only, plants, seed)
    rows, settings = plan.shard(*shard), plan.settings(engine)
    # One shard speaks for the lines that could not be read.
    unread = manifest.problems if shard[0] == 1 else ()

    journal = None
    if save or (resumable and plan.conditions):
        path = Path(save or data_home() / f"evaluation-{digest([settings, shard])}.jsonl")
        journal = Journal(path, manifest.name, settings, shard, len(rows) + len(unread))
        journal.begin(restart=restart)
    earlier = journal.entries if journal else {}
    entries: list[ScoredRow | Problem] = []

    def finish(entry: ScoredRow | Problem) -> None:
        if journal and entry.line not in earlier:
            journal.add(entry)
        entries.append(entry)
        on_row(entry)

    for problem in unread:
        finish(problem)
    scorer = RowScorer(plan, engine)
    task = f"Scoring {len(rows):,} rows" + f", resuming after {len(earlier):,}" * bool(earlier)
    for done, row in enumerate(rows):
        progress(task, done, len(rows))
        try:
            entry = earlier.get(row.line) or scorer.score(row)
        except DictateError as error:
            entry = Problem(row.line, str(error))
        finish(entry)
        if document:
            scorer.confirm(row, entry if isinstance(entry, ScoredRow) else None)
    progress(task, len(rows), len(rows))
    if journal and not save:
        journal.path.unlink(missing_ok=True)
    results = Results.of(manifest.name, settings, entries, shard)
    if rows and not results.rows:
        raise _nothing_to_score(manifest.name, results.problems)
    return results


def _wanted(manifest: Manifest, wanted: Iterable[str | Condition] | None) -> list[str | Condition]:
    if not manifest.rows:
        raise _nothing_to_score(manifest.name, manifest.problems)
    has_hypotheses = any(row.hypothesis is not None for row in manifest.rows)
    named: list[str | Condition] = [wanted] if isinstance(wanted, str) else list(wanted or ())
    named = named or [HYPOTHESIS if has_hypotheses else STEERED]
    if HYPOTHESIS in named and not has_hypotheses:
        raise DictateError(f"{manifest.name} has no hypothesis column.")
    return named


def _plan(
    manifest: Manifest,
    wanted: list[str | Condition],
    weights: Weights,
    document: bool,
    text_only: bool,
    plants: int,
    seed: int,
) -> Plan:
    conditions, plant = resolve(wanted, weights, manifest.rows, document=document)
    sourced = [row for row in manifest.rows if row.source]
    uses_source = plant or any(each.weights or each.prompt for each in conditions)
    if uses_source and sourced and not any(row.source_lang for row in sourced):
        raise DictateError(f"{manifest.name} has no source_lang: give the sources' language.")
    listens = bool(conditions) and not text_only and any(row.audio for row in manifest.rows)
    if not listens:
        if {PROMPT, OVERRIDE}.intersection(wanted):
            raise DictateError("The prompt and override conditions need audio.")
        conditions = [condition for condition in conditions if not condition.prompt]
    return Plan(
        manifest, conditions, weights, listens, document, plants * (plant and listens), seed
    )


def _nothing_to_score(name: str, problems: Iterable[Problem]) -> DictateError:
    first = "".join(f" The first is {problem}" for problem in sorted(problems)[:1])
    return DictateError(f"No row of {name} could be scored.{first}")
