"""How each command grows with its input: `python -m eval.scale`.

The job is an SDLXLIFF of man pages' sentences, and the memory is made of other man pages. The large
input is ten times the small in segments, units, terms, rows and speech alike.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from dictate.audio.samples import read_audio
from dictate.audio.wav import wav_bytes
from eval.corpora import news
from eval.documents import build_sdlxliff
from eval.memories import save_tmx, scratch_home, split_man_pages
from eval.speech import manifest

SEGMENTS, UNITS, TERMS, QUERIES, ROWS, CLIPS = 2_000, 4_000, 2_000, 100, 50, 4
SPEECH = "--from en --to fr --model openai/whisper-small --mt none"
#: After "<" stands the file to read as standard input.
COMMANDS = (
    "memory import memory.tmx",
    "terms import terms.csv",
    "segments job.sdlxliff --jsonl",
    "analyse job.sdlxliff",
    "pretranslate job.sdlxliff --mt none",
    "translate job.sdlxliff --no-microphone --mt none < typed",
    "check job.sdlxliff --mt none",
    "report job.sdlxliff --html report.html",
    "export job.sdlxliff",
    "memory search - --jsonl < queries",
    "memory concordance file",
    "memory export out.tmx",
    "terms find file",
    "terms extract",
    "terms export out.tbx",
    "terms export out.xlsx",
    "lm build --to de -o out.arpa",
    "pretranslate news.txt --from en --to de",
    "check --manifest rows.tsv",
    "punctuate --manifest rows.tsv",
    "eval rows.tsv --text-only --document --mt none",
    f"transcribe speech.wav {SPEECH}",
    f"draft spoken.txt speech.wav {SPEECH}",
)


def write_inputs(folder: Path, pairs: list, times: int) -> None:
    def write(name: str, lines) -> None:
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    known, new = pairs[: UNITS * times], pairs[len(pairs) // 2 :]
    save_tmx(folder / "memory.tmx", known)
    sources = [pair.source for pair in new if pair.source.isprintable()][: SEGMENTS * times]
    (folder / "job.sdlxliff").write_bytes(build_sdlxliff([(source, "") for source in sources]))
    write("queries", sources[: QUERIES * times])
    write("typed", ["/clear\n/copy source\nDatei\n/confirm"] * QUERIES * times)
    phrases = {" ".join(p.source.split()[:2]): " ".join(p.target.split()[:2]) for p in pairs}
    with (folder / "terms.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("en", "de"), *list(phrases.items())[: TERMS * times]])

    rows = news("en", "de")[: ROWS * times]
    write("news.txt", (row.source for row in rows))
    cells = (f"en\tde\t{row.source}\t{row.target}" for row in rows)
    write("rows.tsv", ["source_lang\ttarget_lang\tsource\ttext", *cells])
    clips = manifest("unverified", lambda row: row.target_lang == "fr").rows[: CLIPS * times]
    write("spoken.txt", (f"{clip.source}\n" for clip in clips))
    sound = np.concatenate([read_audio(clip.audio) for clip in clips])
    (folder / "speech.wav").write_bytes(wav_bytes(sound))


def measure(command: str, folder: Path) -> str:
    program = Path(sys.executable).with_name("dictate")
    words, _, given = command.partition(" < ")
    with Path(folder, given or os.devnull).open("rb") as lines:
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen([program, *words.split()], cwd=folder, stdin=lines, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), command
    return f"{usage.ru_utime + usage.ru_stime:.2f} | {usage.ru_maxrss // 1024}"


def main() -> None:
    columns = []
    for times in (1, 10):
        with scratch_home() as folder:
            # A child's peak memory starts at its parent's, so the corpus is loaded elsewhere.
            if (child := os.fork()) == 0:
                write_inputs(folder, split_man_pages()["memory"], times)
                os._exit(0)
            os.waitpid(child, 0)
            columns.append([measure(command, folder) for command in COMMANDS])
    print("| command | CPU s | MB | ten times: CPU s | MB |\n|---|---|---|---|---|")
    for command, *cells in zip(COMMANDS, *columns, strict=True):
        print(f"| `{command}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
