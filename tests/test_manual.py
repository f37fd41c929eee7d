import re
import shutil
from pathlib import Path

import docx

from dictate import demo
from dictate.jobs import Job
from dictate.memory import Memory
from dictate.pretrained import defaults

ROOT = Path(__file__).parents[1]


def test_the_python_examples_run_in_order(tmp_path, monkeypatch):
    small = defaults.SpeechChoice("openai/whisper-base", {}, 0)
    monkeypatch.setattr(defaults, "choose_speech", lambda: small)
    monkeypatch.chdir(tmp_path)
    for name in ("clip.ogg", "walk.m4a"):
        shutil.copy(next(Path(demo.__file__).parent.glob("*.ogg")), name)
    Path("clips.tsv").write_text("audio\ttarget_lang\ttarget\nclip.ogg\tde\tDie Fähre.\n", "utf-8")
    Path("letter.txt").write_text("The shop opens at nine.")
    for name in ("letter.docx", "manual.docx"):
        document = docx.Document()
        document.add_paragraph("The shop opens at nine. It closes at six.")
        document.save(name)
    Memory("acme").close()

    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for example in re.findall(r"(?s)```python\n(.*?)```", page):
        exec(example, {})
    assert "neun" in docx.Document("Brief.docx").paragraphs[0].text
    with Job("letter.txt") as job:
        assert job.segments[0].target == "Der Laden öffnet um neun."


def test_every_link_leads_to_a_page_and_heading():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            text = (page.parent / name if name else page).read_text("utf-8")
            headings = re.findall(r"(?m)^#+ (.*)", text.lower())
            assert not anchor or anchor in [each.replace(" ", "-") for each in headings], page
