"""A recording made away from the desk, turned into drafts of a job's empty segments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from dictate.alignment import place_marks
from dictate.audio.samples import read_audio
from dictate.callbacks import do_nothing
from dictate.engine import Engine
from dictate.errors import DictateError
from dictate.jobs.attachments import attach
from dictate.jobs.job import Job, Translation
from dictate.jobs.known_translations import KnownTranslations, terms_first
from dictate.jobs.references import References
from dictate.punctuation.following import Follower
from dictate.punctuation.languages import language_of
from dictate.punctuation.numbers import in_target_format
from dictate.punctuation.punctuator import Punctuator
from dictate.tags import disguise
from punct.heard import has_marks
from punct.spoken import MarkReader
from punct.typography import written


@dataclass(frozen=True)
class Drafted:
    #: The new targets, by segment index.
    drafts: dict[int, str]
    #: What was said for segments that are locked or already translated, and so was not written.
    unwritten: dict[int, str]
    #: Empty segments that the speaker passed over.
    skipped: list[int]


def draft(
    path: Path | str,
    audio: Path | str,
    source_lang: str | None = None,
    target_lang: str | None = None,
    *,
    engine: Engine | None = None,
    memories: Sequence[str | Path] = (),
    start: int = 0,
    on_remark: Callable[[str], object] = do_nothing,
) -> Drafted:
    """The speaker goes through the segments in order, from index `start`, and may leave some out.

    The drafts are saved together, once the whole recording has been heard.
    """
    engine = engine or Engine()
    with Job(path, source_lang, target_lang, write=True) as job:
        if not 0 <= start < len(job.segments):
            raise DictateError(f"{job.path.name} has no segment {start + 1}.")
        if all(segment.target or segment.locked for segment in job.segments[start:]):
            raise DictateError(f"{job.path.name} has no empty segment to draft.")
        engine.recogniser().language(job.languages()[1])
        phrases = list(engine.phrase_cutter().phrases_of(read_audio(audio)))
        attach(job, memories, progress=engine.progress)
        for remark in job.remarks:
            on_remark(remark)
        with References(job) as references:
            punctuator = Punctuator(engine)
            follower = Follower(job, references, engine, punctuator, start)
            for number, phrase in enumerate(phrases):
                engine.progress(f"Drafting from {Path(audio).name}", number, len(phrases))
                follower.hear(phrase)
            texts = _texts(job, follower, punctuator)
            if not texts:
                raise DictateError(f"No speech was heard in {Path(audio).name}.")
            drafts = {
                position: _tagged(job, position, text, references, engine)
                for position, text in texts.items()
                if follower.is_empty(position)
            }
        job.save({p: Translation(text, origin="dictated") for p, text in drafts.items()})
        engine.progress(f"Drafting from {Path(audio).name}", 1, 1)
        unwritten = {position: text for position, text in texts.items() if position not in drafts}
        return Drafted(drafts, unwritten, list(filter(follower.is_empty, range(start, max(texts)))))


def _texts(job: Job, follower: Follower, punctuator: Punctuator) -> dict[int, str]:
    source_lang, target_lang = job.languages()
    language = language_of(target_lang)
    shares = follower.shares()
    marked = has_marks(token for tokens in shares.values() for token in tokens)
    # One sentence said for two segments is cut in two, and stays one sentence.
    merged = [
        (left[-1], left[-1].trail, right[0], right[0].word)
        for left, right in pairwise(shares.values())
        if marked and not (left[-1].paused or left[-1].ends_sentence or right[0].word[:1].isupper())
    ]
    for position, heard in shares.items():
        evidence = follower.evidence(position)
        edge, *tokens = MarkReader(language.code, "", evidence, always=False).read(heard)
        shares[position] = tokens = tokens if tokens and not edge.trail else heard
        punctuator.restore(tokens, target_lang, evidence.source, source_lang)
    for last, trail, first, word in merged:
        last.trail, first.word = trail, word
    return {
        position: in_target_format(
            written(tokens, language.habits), follower.evidence(position).source, *job.languages()
        )
        for position, tokens in shares.items()
    }


def _tagged(job: Job, position: int, text: str, references: References, engine: Engine) -> str:
    source = job.segments[position].source
    translator = engine.translator(*job.languages())
    translate = KnownTranslations().through(translator.translate) if translator else None
    known = terms_first(references.terms(source), translate)
    return place_marks(source, disguise(text), references.aligner(), known)
