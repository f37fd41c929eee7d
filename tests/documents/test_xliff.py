import pytest

from dictate.documents import Change, Proposal, Status
from dictate.errors import DictateError
from dictate.jobs import export
from dictate.jobs.pretranslation import pretranslate

SDL = 'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'


def version1(units, root="", head="", language="de-DE"):
    return (
        f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" {root} version="1.2">{head}'
        f'<file source-language="en-US" target-language="{language}"><body>{units}</body></file>'
        "</xliff>"
    )


def version2(unit):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">'
        f'<file id="f"><unit id="u">{unit}</unit></file></xliff>'
    )


def trados(target="", head="", language="de-DE"):
    unit = (
        '<trans-unit id="a"><source><g id="5">One. Two.</g></source><seg-source><g id="5">'
        '<mrk mtype="seg" mid="1">One.</mrk> <mrk mtype="seg" mid="2">Two.</mrk></g></seg-source>'
        f'{target}<sdl:seg-defs><sdl:seg id="1" conf="Draft" origin="tm" percent="85"/>'
        '<sdl:seg id="2" locked="true"/></sdl:seg-defs></trans-unit>'
    )
    return version1(unit, SDL, head, language)


def test_trados_targets_go_inside_their_markers(load):
    document = load(trados(), "sdlxliff")
    assert [(s.id, s.source, s.locked) for s in document.segments] == [
        ("1", "One.", False),
        ("2", "Two.", True),
    ]
    target = (
        '<target><g id="5"><mrk mtype="seg" mid="1">Eins.</mrk> <mrk mtype="seg" mid="2"></mrk></g>'
        "</target>"
    )
    old, new = 'conf="Draft" origin="tm" percent="85"', 'conf="Translated" origin="interactive"'
    assert document.render({"1": Change("Eins.")}).decode() == trados(target).replace(old, new)


def test_a_trados_unit_of_tags_with_no_segment_is_not_shown(load):
    rule = '<x id="rule"/>'
    unit = f'<trans-unit id="r"><source>{rule}</source><seg-source>{rule}</seg-source></trans-unit>'
    document = load(trados().replace("<body>", f"<body>{unit}"), "sdlxliff")
    assert [segment.id for segment in document.segments] == ["1", "2"]


def test_confirming_a_match_changes_only_its_level(load):
    text = trados('<target><g id="5"><mrk mtype="seg" mid="1">&#69;ins.</mrk></g></target>')
    document = load(text, "sdlxliff")
    assert (document.segments[0].origin, document.segments[0].match) == ("tm", 85)
    assert document.render({"1": Change("Eins.")}).decode() == text.replace("Draft", "Translated")


def test_a_trados_comment_outlives_a_new_translation(load):
    head = (
        '<sdl:doc-info><sdl:cmt-defs><sdl:cmt-def id="c"><sdl:Comments><sdl:Comment>Check'
        "</sdl:Comment></sdl:Comments></sdl:cmt-def></sdl:cmt-defs></sdl:doc-info>"
    )
    target = (
        '<target><mrk mtype="seg" mid="1"><mrk mtype="x-sdl-comment" sdl:cid="c">Ein</mrk>'
        '<mrk mtype="x-sdl-deleted">er</mrk>.</mrk></target>'
    )
    document = load(trados(target, head), "sdlxliff")
    assert document.segments[0].target == "Ein."
    again = load(document.render({"1": Change("Eins.")}), "sdlxliff").segments[0]
    assert (again.target, again.notes) == ("Eins.", ("Check",))


def test_trados_locked_text_gets_a_unit_of_its_own_in_the_target(load):
    units = (
        '<trans-unit translate="no" id="lockTU_a"><source>ACME</source></trans-unit>'
        '<trans-unit id="u"><source>x</source><seg-source><mrk mtype="seg" mid="1">Buy '
        '<x id="locked4" xid="lockTU_a"/></mrk></seg-source></trans-unit>'
    )
    document = load(version1(units, SDL), "sdlxliff")
    for target in ("‹1/› kaufen", "Kauft ‹1/›"):
        data = document.render({"1": Change(target)})
        document = load(data, "sdlxliff")
        assert document.segments[0].target == target
        assert document.segments[0].tags == {"‹1/›": "locked: ACME"}
        assert [data.count(part) for part in (b"ACME", b'xid="lockTU_a"', b"locked5")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("key", "target", "cause"),
    [("2", "Zwei.", "locked"), ("9", "x", "not in"), ("1", "a\x0bb", r"U\+000B")],
)
def test_an_impossible_change_is_refused(load, key, target, cause):
    with pytest.raises(DictateError, match=f"segment {key} .*{cause}"):
        load(trados(), "sdlxliff").render({key: Change(target)})


def test_native_code_keeps_its_escaping_and_look_alikes_stay_text(load):
    source = "<source><ph id='1'>&lt;br&#47;></ph>See ‹1›</source>"
    document = load(version1(f'<trans-unit id="a">{source}</trans-unit>'), "XLF")
    (segment,) = document.segments
    assert segment.tags == {"‹1/›": "<br/>"}
    target = '<target state="needs-review-translation">' + source[8:].replace("source", "target")
    expected = version1(f'<trans-unit id="a">{source}{target}</trans-unit>')
    assert document.render({"a": Change(segment.source, Status.DRAFT)}).decode() == expected


def test_renumbered_tags_are_known_by_their_code(load):
    unit = (
        '<trans-unit id="a"><source><ph id="1">A</ph>x<ph id="2">B</ph></source>'
        '<target><ph id="1">B</ph>y<ph id="2">A</ph><ph id="3">C</ph></target>'
        '<alt-trans match-quality="80%" origin="tm"><source>z</source>'
        '<target><ph id="7">B</ph>w<ph id="8">D</ph></target></alt-trans></trans-unit>'
    )
    document = load(version1(unit), "xlf")
    assert document.segments[0].target == "‹2/›y‹1/›‹3/›"
    assert document.segments[0].proposals == (Proposal("z", "‹2/›w", 80, "tm"),)
    for target in ("‹1/›v‹2/›‹3/›", "‹1/›v‹2/›"):
        assert load(document.render({"a": Change(target)}), "xlf").segments[0].target == target


def test_repeated_ids_are_told_apart_and_groups_lock(load):
    unit = '<trans-unit id="a"><source>x</source></trans-unit>'
    segments = load(version1(f'{unit}<group translate="no">{unit}</group>'), "xlf").segments
    assert [(s.id, s.locked) for s in segments] == [("a", False), ("a#2", True)]


def test_a_marker_that_the_target_lacks_is_added_in_order(load):
    markers = [f'<mrk mtype="seg" mid="{n}">{n}</mrk>' for n in "abc"]
    unit = (
        f'<trans-unit id="u"><source>a b c</source><seg-source>{" ".join(markers)}</seg-source>'
        f"<target>{markers[1]}</target></trans-unit>"
    )
    data = load(version1(unit), "xlf").render({"u/c": Change("c"), "u/a": Change("a")})
    assert f'<target state="needs-review-translation">{" ".join(markers)}<' in data.decode()


def test_version_2_cdata_states_and_control_characters(load):
    unit = "<segment><source>One. </source><target><![CDATA[<Eins>]]></target></segment>"
    document = load(version2(unit), "xlf", "en", "de")
    assert (document.segments[0].target, document.segments[0].status) == ("<Eins>", Status.DRAFT)
    data = document.render({"u": Change("A\x07")}).decode()
    assert 'trgLang="de"' in data
    assert '<segment state="translated">' in data
    assert '<target>A<cp hex="0007"/> </target>' in data
    assert load(data, "xlf").segments[0].target == "A\x07 "


def test_phrase_tags_and_workflow_step(load):
    unit = '<trans-unit id="a" m:confirmed="1"><source>{b>Go&lt;b}{1}</source><target>x</target>'
    root = 'xmlns:m="http://www.memsource.com/mxlf/2.0" m:level="2"'
    document = load(version1(unit + "</trans-unit>", root), "mxliff")
    assert (document.segments[0].source, document.segments[0].status) == ("‹1›Go‹/1›‹2/›", "draft")
    data = document.render({"a": Change("‹2/›‹1›Los‹/1›")}).decode()
    assert 'm:confirmed="2"' in data
    assert "<target>{1}{b&gt;Los&lt;b}</target>" in data


def test_zipped_memoq_keeps_its_skeleton(load, zipped, members):
    unit = '<trans-unit id="1" mq:status="NotStarted"><source>Go</source><target/></trans-unit>'
    text = version1(unit, 'xmlns:mq="MQXliff"')
    document = load(zipped({"document.mqxliff": text, "skeleton.xml": b"\0"}), "mqxlz")
    done = text.replace("NotStarted", "ManuallyConfirmed")
    assert members(document.render({"1": Change("Los")})) == {
        "document.mqxliff": done.replace("<target/>", "<target>Los</target>").encode(),
        "skeleton.xml": b"\0",
    }


@pytest.fixture
def package(zipped):
    project = (
        '<PackageProject PackageType="ProjectPackage"><LanguageDirections>'
        '<LanguageDirection SourceLanguageCode="en-US" TargetLanguageCode="de-DE"/>'
        "</LanguageDirections></PackageProject>"
    )
    files = {
        f"{language}/{name}.sdlxliff": trados(language=language)
        for language in ("en-US", "de-DE", "fr-FR")
        for name in "ab"
    }
    return zipped({"job.sdlproj": project, **files})


def test_a_project_package_goes_back_as_a_return_package(load, package, members):
    document = load(package, "sdlppx", None, "de")
    assert [segment.id for segment in document.segments] == ["a/1", "a/2", "b/1", "b/2"]
    assert document.render({}) == package
    changes = {"b/1": Change("Eins.")}
    before, after = members(package), members(data := document.render(changes))
    assert [n for n in before if before[n] != after[n]] == ["job.sdlproj", "de-DE/b.sdlxliff"]
    assert b'PackageType="ReturnPackage"' in after["job.sdlproj"]
    assert load(data, "sdlrpx", None, "de").segments[2].target == "Eins."
    assert members(document.render(changes, ".sdlppx"))["job.sdlproj"] == before["job.sdlproj"]


def test_a_package_of_several_languages_asks_for_one(load, package):
    with pytest.raises(DictateError, match="de-de, fr-fr: choose one with --to"):
        load(package, "sdlppx")


def test_an_exported_package_is_named_for_its_kind(package, members, tmp_path):
    (path := tmp_path / "job.sdlppx").write_bytes(package)
    pretranslate(path, None, "de", copy_source=True)
    returned, project = export(path).path, export(path, tmp_path / "next.sdlppx").path
    assert returned.name == "job.de.sdlrpx"
    assert b"ReturnPackage" in members(returned.read_bytes())["job.sdlproj"]
    assert b"ProjectPackage" in members(project.read_bytes())["job.sdlproj"]


def test_rejected_proposals_and_those_in_a_third_language_are_no_matches(load):
    unit = (
        '<trans-unit id="1"><source>Yes</source>'
        '<alt-trans><target xml:lang="fr">Oui</target><target xml:lang="de">Ja</target></alt-trans>'
        '<alt-trans alttranstype="rejected"><target>Jo</target></alt-trans></trans-unit>'
    )
    [segment] = load(version1(unit), "xlf").segments
    assert [proposal.target for proposal in segment.proposals] == ["Ja"]


def test_codes_that_cannot_be_reordered_keep_their_order(load):
    codes = '<ph id="1" canReorder="firstNo"/> of <ph id="2" canReorder="no"/> in <ph id="3"/>'
    document = load(version2(f"<segment><source>{codes}</source></segment>"), "xlf")
    assert document.problems(document.segments[0], "In ‹3/›: ‹1/› von ‹2/›") == []
    with pytest.raises(DictateError, match="‹2/› must be the next tag after ‹1/›"):
        document.render({"u": Change("Von ‹2/› ‹1/› in ‹3/›")})


def test_a_language_given_by_name_is_exported_as_its_tag(tmp_path):
    (path := tmp_path / "job.xlf").write_text(version2("<segment><source>A</source></segment>"))
    pretranslate(path, "English", "German", copy_source=True)
    assert 'trgLang="de"' in export(path).path.read_text()
