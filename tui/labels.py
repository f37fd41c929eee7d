"""The words that the screen and line mode both use."""

from textwrap import shorten

from dictate.documents import Segment
from dictate.jobs.hints import MT_USE, Offer, TermHint
from dictate.session.session import Session

_LONGEST_NOTE = 60


def state_of(segment: Segment, position: int) -> list[str]:
    """Such as `draft`, `from tm 85%`, `locked`; and the file's id, by which an export names it."""
    words = [segment.status.value]
    if segment.target and segment.origin not in ("", "typed", "dictated"):
        score = f" {segment.match}%" if segment.match else ""
        words.append(f"from {'MT' if segment.origin == 'mt' else segment.origin}{score}")
    if segment.locked:
        words.append("locked")
    if segment.id != str(position + 1):
        words.append(f"id {segment.id}")
    return words


def merit_of(offer: Offer, session: Session) -> str:
    """Such as `85% acme, repaired, about 91%, used 2×`."""
    score = "" if offer.score is None else f"{offer.score}% "
    repaired = "repaired" if offer.repaired else ""
    return _merit(session, offer.use, score + offer.origin, repaired, _about(offer.estimate))


def merit_of_mt(session: Session) -> str:
    hints = session.hints
    adapted = "adapted" if hints.mt != hints.plain_mt else ""
    return _merit(session, MT_USE, hints.mt_name, adapted, _about(hints.mt_estimate))


def merit_of_term(term: TermHint, session: Session) -> str:
    note = shorten(term.note, _LONGEST_NOTE, placeholder="…")
    return _merit(session, term.use, term.origin, note and f"“{note}”")


def _about(estimate: int | None) -> str:
    return "" if estimate is None else f"about {estimate}%"


def _merit(session: Session, use: str, *parts: str) -> str:
    uses = session.job.uses(use)
    return ", ".join(filter(None, (*parts, f"used {uses}×" if uses else "")))


def doubts(session: Session) -> str:
    """Each doubtful word of the target, with the reason."""
    text = session.segment.target
    return "; ".join(f"{text[a:b]} ({word.why})" for (a, b), word in session.doubtful.items())


def setting(name: str, session: Session) -> str:
    value = getattr(session.settings, name)
    shown = {True: "on", False: "off"}.get(value, value)
    return f"{name.replace('_', ' ').capitalize()}: {shown}."


def confirmation(position: int, repetitions: int) -> str:
    filled = f" Repetitions filled in: {repetitions}." if repetitions else ""
    return f"Segment {position + 1} is confirmed.{filled}"
