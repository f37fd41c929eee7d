"""All the checks of one segment, for one pair of languages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from dictate.jobs.hints import TermHint
from dictate.jobs.known_translations import KnownTranslations
from dictate.languages import language_code
from dictate.quality.coverage import coverage_findings
from dictate.quality.finding import Finding
from dictate.quality.fluency import fluency_findings
from dictate.quality.language import language
from dictate.quality.names import name_findings
from dictate.quality.negation import negation_findings
from dictate.quality.numbers import number_findings
from dictate.quality.terms import tag_findings, term_findings
from dictate.quality.text import Sides, Text
from dictate.quality.untranslated import is_copy, untranslated_findings
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.engine import Engine
    from dictate.mt.translator import Translator
    from dictate.quality.judge import Judge

#: In characters. Comparing two texts takes the square of their length.
LONGEST_COMPARED = 5000
#: A source and a target.
Pair = tuple[str, str]


class Checker:
    """With no engine there is no MT and no score, but all findings.

    No model is asked the same thing twice.
    """

    def __init__(self, source_lang: str, target_lang: str, engine: "Engine | None" = None) -> None:
        self._pair = language_code(source_lang), language_code(target_lang)
        self._engine = engine
        self._outputs: defaultdict[str, KnownTranslations] = defaultdict(KnownTranslations)
        self._scores: dict[Pair, int | None] = {}

    def findings(
        self, source: str, target: str, mt: str = "", terms: Sequence[TermHint] = ()
    ) -> list[Finding]:
        """Errors first, then in the target's order. No model is called; `mt` sharpens them."""
        if without_marks(source).strip() and not without_marks(target).strip():
            return [Finding("empty", "error", "The target is empty.", 0, 0)]
        found = list(tag_findings(source, target))
        if max(len(source), len(target)) > LONGEST_COMPARED:
            message = f"Past {LONGEST_COMPARED:,} characters, only the tags are checked."
            return [*found, Finding("length", "warning", message, 0, 0)]
        ours, theirs = map(language, self._pair)
        sides = Sides(Text(source, ours), Text(target, theirs), Text(mt, theirs))
        found += [*term_findings(sides.target, terms), *_compared(sides)]
        distinct = dict.fromkeys(found)
        return sorted(distinct, key=lambda finding: (finding.severity != "error", finding.start))

    def scores(self, source: str, targets: Sequence[str]) -> list[int | None]:
        """From 0 to 100 for each target, or None where no model backs a score."""
        return self._scored([(source, target) for target in targets])

    def assess(self, pairs: Sequence[Pair]) -> dict[Pair, tuple[str, int | None]]:
        """The MT and the score of many sources and targets at once."""
        translator = self._engine.translator(*self._pair) if self._engine else None
        # A segment that is still empty is not worth a translation.
        sources = [source if target.strip() else "" for source, target in pairs]
        outputs = self._translated(translator, sources) if translator else [""] * len(pairs)
        return dict(zip(pairs, zip(outputs, self._scored(pairs), strict=True), strict=True))

    def _scored(self, pairs: Sequence[Pair]) -> list[int | None]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._scores and all(pair)]
        if new and (judge := self._judge):
            own = self._translated(judge.translator, [source for source, _ in new])
            self._scores.update(zip(new, judge.scores(new, own), strict=True))
        return list(map(self._scores.get, pairs))

    def _translated(self, translator: "Translator", sources: Sequence[str]) -> Sequence[str]:
        from dictate.quality.forcing import quick_translations

        assert self._engine
        translate = partial(quick_translations, translator, give_way=self._engine.priority.give_way)
        return self._outputs[translator.name].through(translate)(sources)

    @cached_property
    def _judge(self) -> "Judge | None":
        from dictate.quality.judge import load_judge

        return load_judge(self._engine, *self._pair) if self._engine else None


def _compared(sides: Sides) -> Iterator[Finding]:
    source, target, _ = sides
    if source.words and not target.words:
        yield Finding("omission", "error", "The target has no words.", 0, len(target.marked))
    elif source.words:
        yield from untranslated_findings(sides)
        if is_copy(sides):
            return
        for check in (coverage_findings, negation_findings, number_findings, name_findings):
            yield from check(sides)
    yield from fluency_findings(sides)
