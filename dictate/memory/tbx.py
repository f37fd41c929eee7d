"""TBX 2 (`martif`) and TBX 3 (ISO 30042:2019), in and out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from dictate.files.disk import open_file
from dictate.files.xml import NOT_XML, XML_LANG, Element, all_text, local_name, stream_xml
from dictate.memory.concepts import Concept, Status, Term, status_named
from dictate.memory.database import Skipped, file_language

_NAMESPACE = "urn:iso:std:iso:30042:ed-2"
_ELEMENTS = {
    2: ("martif", "martifHeader", "termEntry", "langSet", "tig"),
    3: ("tbx", "tbxHeader", "conceptEntry", "langSec", "termSec"),
}
#: A concept keeps one note: the first of these that it has.
_NOTES = ("definition", "usagenote", "note")
_STATUS_NAMES = {"preferred": "preferredTerm-admn-sts", "forbidden": "deprecatedTerm-admn-sts"}


def read_tbx(path: Path) -> Iterator[Concept | Skipped]:
    with open_file(path) as file:
        for entry in stream_xml(file, path.name, "termEntry", "conceptEntry"):
            terms = tuple(
                Term(*file_language(tag), text, _status(term))
                for language in entry.iter("{*}langSet", "{*}langSec")
                if (tag := language.get(XML_LANG) or language.get("lang"))
                for term in language.iter("{*}term")
                if (text := _text(term))
            )
            remarks = {_category(e): e for e in reversed(list(entry.iter("{*}*")))}
            notes = (_text(remarks[category]) for category in _NOTES if category in remarks)
            if terms:
                yield Concept(terms, next(notes, ""))
            else:
                yield Skipped(f"line {entry.sourceline}", "it has no term with a language")


def _text(element: Element) -> str:
    return " ".join(all_text(element).split())


def _category(element: Element) -> str:
    """The data category, which TBX gives as a `type` or as the element's own name."""
    return (element.get("type") or local_name(element)).lower()


def _status(term: Element) -> Status:
    group = term.getparent()
    if group is not None and local_name(group) == "termGrp":
        group = group.getparent()
    found = set()
    for note in () if group is None else group.iter("{*}*"):
        category = _category(note)
        if category.endswith("status") or category == "normativeauthorization":
            found.add(status_named(_text(note)))
        elif _text(note).lower() in ("true", "yes"):
            found.add(status_named(category))
    return (
        "forbidden" if "forbidden" in found else "preferred" if "preferred" in found else "admitted"
    )


def tbx_bytes(concepts: Iterable[Concept], version: int) -> bytes:
    root_name, header, entry_name, language_name, term_name = _ELEMENTS[version]
    root = etree.Element(root_name, {"type": "TBX-Basic", XML_LANG: "en"})
    if version == 3:
        root.attrib.update({"style": "dca", "xmlns": _NAMESPACE})
    _add(root, header, "fileDesc", "sourceDesc", "p").text = "Exported by Dictate"
    body = _add(root, "text", "body")
    for number, concept in enumerate(concepts, 1):
        entry = etree.SubElement(body, entry_name, id=f"c{number}")
        if concept.note:
            etree.SubElement(entry, "descrip", type="definition").text = NOT_XML.sub(
                " ", concept.note
            )
        languages: dict[str, Element] = {}
        for term in concept.terms:
            if term.tag not in languages:
                languages[term.tag] = etree.SubElement(entry, language_name, {XML_LANG: term.tag})
            group = _add(languages[term.tag], term_name)
            _add(group, "term").text = NOT_XML.sub(" ", term.text)
            if status := _STATUS_NAMES.get(term.status):
                etree.SubElement(group, "termNote", type="administrativeStatus").text = status
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: Element, *path: str) -> Element:
    for name in path:
        parent = etree.SubElement(parent, name)
    return parent
