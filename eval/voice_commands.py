"""Are spoken commands carried out, how soon, and is dictation ever taken for one?

`python -m eval.voice_commands [--model M] [--paced] [--every N] [PART ...]`, of:

- english: synthesized commands in Piper's three voices, in an English job and a German one.
- espeak: German and French commands in espeak-ng's voices, beside plain Whisper and our parser.
- pico: the same in SVOX Pico's more natural voices, from Debian's `libttspico-utils` (non-free).
- every: each command with no words to name, in Pico's four languages, through the recogniser alone.
- speech: the real recordings, whole and cut at quiet points into pieces of one to three words.

A command is right if the job and the session end up as they do when it is typed.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from itertools import count, pairwise
from pathlib import Path

import numpy as np

from dictate import Context, Engine, Job
from dictate.audio.recording import Recording
from dictate.audio.samples import RATE, read_audio
from dictate.jobs import Translation
from dictate.jobs.attachments import attach
from dictate.jobs.store import Place
from dictate.memory import Memory, TermBase
from dictate.mt.translations import Translations
from dictate.session import events
from dictate.session.session import Session
from dictate.voice.grammar import Grammar
from dictate.voice.menu import Menu
from dictate.voice.spotting import spot
from dictate.voice.wordings import key
from eval.speech import manifest
from eval.synthesis import PIPER, speak, with_pauses

TEXTS = {
    "en": "The museum opens at ten on Sunday and closes before dinner.",
    "de": "Das Museum öffnet am Sonntag um zehn und schließt vor dem Abendessen.",
    "fr": "Le musée ouvre à dix heures le dimanche et ferme avant le dîner.",
}
# After "|" stands what is typed first, to give the command something to do.
ANY_JOB = """confirm; next; next segment; previous; go to segment five; go to one; take MT;
take machine translation; take match one; take term one; copy source; undo | clear;
scratch that | clear; redo | clear, undo; clear target; show numbers; delete word three;
select words two to four; mark as reviewed; join segments; list drafts; what can I say; export;
go to sleep; wake up | sleep; next unconfirmed; go to the start;
number two | replace museum with x x, delete x;
hide suggestions; page down; new line; where am I; capitalize word four; spell kilo india mike"""
CASES = {
    "en": """replace ten with nine; replace Sunday with Monday; change dinner to lunch;
    insert usually before opens; insert early after closes; delete on Sunday; select museum;
    move on Sunday before at ten; insert comma after Sunday; capitalize museum;
    replace all museum with gallery; search for ticket; cursor before closes;
    literally next segment""",
    "de": """bestätigen; nächstes Segment; vorheriges Segment; gehe zu Segment fünf;
    Maschinenübersetzung übernehmen; Treffer eins übernehmen; Ausgangstext kopieren;
    rückgängig | clear; ersetze zehn durch neun; ersetze Sonntag durch Montag; lösche am Sonntag;
    füge immer vor öffnet ein; markiere Museum; Nummern zeigen; lösche Wort drei; geh schlafen;
    wach auf | sleep; was kann ich sagen; Datei exportieren; Zieltext leeren""",
    "fr": """confirmer; segment suivant; segment précédent; aller au segment cinq;
    prendre la traduction automatique; correspondance un; copier la source; annuler ça | clear;
    remplacer dimanche par lundi; remplacer dix par neuf; supprimer le dimanche;
    insérer toujours après ouvre; sélectionner musée; afficher les numéros; supprimer le mot trois;
    au repos; réveille-toi | sleep; que puis-je dire; exporter le fichier; vider la cible""",
}
_NUMBERS = count()
_TOLD = (events.Listed, events.Commands, events.Scrolled, events.Problem, events.Leaving)


class Hurried(Recording):
    """Delivers its sound at once."""

    def blocks(self, stop):
        self.exhausted = True
        yield np.pad(self._samples, (0, RATE))


class Cued(Recording):
    """Waits for its cue, and notes when its last sample went by."""

    ended_at, cue = None, False

    def blocks(self, stop):
        while not self.cue:
            yield np.zeros(0, np.float32)
            time.sleep(0.002)
        for block in super().blocks(stop):
            self.ended_at = self.ended_at or (self.exhausted and time.monotonic())
            yield block


class CuedHurried(Cued, Hurried): ...


@contextmanager
def new_job(lines, source_lang, target_lang):
    home = Path(os.environ["DICTATE_HOME"])
    (home / "settings.toml").unlink(missing_ok=True)
    path = home / str(next(_NUMBERS)) / "job.txt"
    path.parent.mkdir()
    path.write_text("\n".join(lines), "utf-8")
    with Job(path, source_lang, target_lang, write=True) as job:
        yield job


def settle(session, until=lambda: True):
    while session.busy or not until():
        session.pump(0.01)


def outcome(engine, language, typed, samples, paced=False):
    """The state after the `typed` commands and then the sound; and the seconds that it took."""
    other = "de" if language == "en" else "en"
    lines = ["Ticket.", TEXTS[other], "Info.", "Café.", "Shop.", "Foyer."]
    audio = (Cued if paced else CuedHurried)(with_pauses([samples], 0.3))
    told = []
    with Memory("m") as memory, TermBase("t") as terms:
        memory.add(TEXTS[other], TEXTS[language].upper(), other, language)
        terms.add("Museum", "MUSEUM", other, language)
    with new_job(lines, other, language) as job:
        attach(job, ["m"], ["t"])
        job.save({1: Translation(TEXTS[language], origin="typed")}, Place(1))
        session = Session(
            job, lambda e: told.append((e, time.monotonic())), engine=engine, audio=audio
        )
        with closing(session):
            session.start()
            settle(session, lambda: session.listener.status.state != "loading" and session.hints.mt)
            for command in typed:
                session.command(command)
                settle(session)
            time.sleep(0.6 * paced)
            audio.cue = True
            settle(session, lambda: not session.listener.active)
            state = (
                [(segment.target, segment.status) for segment in job.segments],
                (session.position, session.draft.selection, session.draft.cursor == 0),
                (session.settings, session.listener.asleep, len(list(job.path.parent.iterdir()))),
                [type(event) for event, _ in told if isinstance(event, _TOLD)],
            )
    done = [at for event, at in told if isinstance(event, events.Obeying)]
    return state, done[-1] - audio.ended_at if done else None


def cases(text):
    for case in " ".join(text.split()).split("; "):
        words, _, first = case.partition(" | ")
        yield words, first.split(", ") if first else []


def as_typed(engine, language, words, first):
    words = words.replace("comma", ",")
    return outcome(engine, language, [*first, words], np.zeros(1, np.float32))[0]


def english(engine, options):
    for language, text in (("en", f"{ANY_JOB}; {CASES['en']}"), ("de", ANY_JOB)):
        right, waits = [], []
        for words, first in list(cases(text))[:: options.every]:
            wanted = as_typed(engine, language, words, first)
            for voice in PIPER:
                state, wait = outcome(
                    engine, language, first, speak(f"{words}.", voice), options.paced
                )
                right.append(state == wanted)
                waits += [wait] * right[-1]
                if not right[-1]:
                    print(f"  wrong: {words} ({voice})", flush=True)
        print(f"English commands, job into {language}: {sum(right)} of {len(right)} right")
        if options.paced:
            waits = np.array([wait for wait in waits if wait is not None])
            median, high, most = np.percentile(waits, [50, 95, 100])
            print(f"  seconds: median {median:.2f}, 95th {high:.2f}, most {most:.2f};", end=" ")
            print(f"within 0.7: {(waits <= 0.7).sum()} of {len(waits)}")


def espeak(engine, options):
    beside_plain_whisper(engine, options, "espeak-ng", ("de", "fr"))


def pico(engine, options):
    beside_plain_whisper(engine, options, "Pico", ("de-DE", "fr-FR"))


def beside_plain_whisper(engine, options, name, voices):
    for voice in voices:
        language, ours, plain, total = voice[:2], 0, 0, 0
        for words, first in list(cases(CASES[language]))[:: options.every]:
            wanted, samples = as_typed(engine, language, words, first), speak(words, voice)
            heard = engine.transcribe(with_pauses([samples], 0.3), Context(language), steer=False)
            plain += as_typed(engine, language, heard.text.strip(".!? "), first) != wanted
            if outcome(engine, language, first, samples)[0] != wanted:
                print(f"  wrong: {words}; plain Whisper heard {heard.text!r}", flush=True)
                ours += 1
            total += 1
        print(f"{name} {language}: {ours} of {total} fail; with plain Whisper, {plain}")


def every(engine, options):
    for voice in ("de-DE", "fr-FR", "es-ES", "it-IT"):
        grammar, right = Grammar(voice[:2]), []
        model = engine.steering().sentence(Context(grammar.language), Translations())
        spoken = {w.name: w for w in reversed(grammar.languages[0].commands) if w.spoken}
        for name, wording in spoken.items():
            words = str(wording).replace("NUMBER", "3")
            if all(part[0] != "{" or part == "{number}" for part in wording.parts):
                samples = np.pad(speak(words, voice), RATE // 2)
                [phrase] = engine.phrase_cutter().cut_recording(samples)
                heard = engine.recogniser().hear(phrase, grammar.language)
                menu = Menu(grammar, asking=name == "choose", asleep=name == "wake")
                dictation = partial(model.decode, heard)
                found = spot(heard, phrase.voiced_seconds, menu, model.scorer, dictation).command
                right.append(
                    grammar.readings(found, spoken=True)[:1] == grammar.readings(words)[:1]
                )
        print(f"Pico {grammar.language}: {sum(right)} of {len(right)} right", flush=True)


def pieces(samples, random):
    """Cut at the quietest hundredth of a second within 0.35 to 1.2 s of the last cut."""
    step = RATE // 100
    loudness = samples[: len(samples) // step * step].reshape(-1, step).std(axis=1)
    cuts = [0]
    while cuts[-1] + 120 < len(loudness):
        first = cuts[-1] + random.integers(35, 85)
        cuts.append(first + int(loudness[first : first + 35].argmin()))
    return [samples[a * step : b * step] for a, b in pairwise([*cuts, len(loudness)])]


def listen_to(engine, row, clips, asleep):
    """The commands obeyed and the targets written."""
    told, audio = [], CuedHurried(with_pauses(clips, 0.8))
    with new_job([row.source or "-", "End."], row.source_lang or "en", row.target_lang) as job:
        session = Session(job, told.append, engine=engine, audio=audio)
        with closing(session):
            session.start()
            settle(session, lambda: session.listener.status.state != "loading")
            session.command("sleep" if asleep else "read")
            audio.cue = True
            settle(session, lambda: not session.listener.active)
        obeyed = [event.words for event in told if isinstance(event, events.Obeying)]
        return obeyed, "".join(segment.target for segment in job.segments)


def speech(engine, options):
    engine, random = Engine(options.model, "none"), np.random.default_rng(0)
    for name in options.manifests:
        phrases = false = written = 0
        rows = manifest(name).rows[:: options.every]
        for row in rows:
            samples = read_audio(row.audio)
            clips = [samples, *pieces(samples, random)]
            phrases += len(clips)
            for words in listen_to(engine, row, clips, asleep=False)[0]:
                if key(words) not in key(row.target):
                    false += 1
                    print(f"  {words!r} in {row.id}: {row.target}", flush=True)
            written += any(listen_to(engine, row, clips, asleep=True))
        print(f"{name}: {len(rows)} clips, {phrases} phrases; commands not said: {false};", end=" ")
        print(f"clips that wrote or woke while asleep: {written}", flush=True)


def main():
    parts = {part.__name__: part for part in (english, espeak, pico, every, speech)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--paced", action="store_true", help="at speaking pace, with times")
    parser.add_argument("--every", type=int, default=1, help="take only each Nth case")
    parser.add_argument(
        "--manifests", nargs="+", default=["from-english", "into-english", "other-languages"]
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["DICTATE_HOME"] = home
        engine = Engine(options.model)
        for name in options.parts or parts:
            parts[name](engine, options)


if __name__ == "__main__":
    main()
