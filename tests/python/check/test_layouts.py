"""Every student gets one row, with their own work in it."""

import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from downloads import (
    GRID,
    PLATFORMS,
    Pupil,
    agent,
    download,
    graded,
    marks,
    shown_name,
    table,
    written,
    zip_file,
    zipped,
)

# What a student with a given score may hand in, and whether it earns that score.
STYLES = {
    "one file": (lambda n: {"wumpus.pl": agent(n)}, True),
    "odd name": (lambda n: {"mijn versie.PL": agent(n), "grid.pl": GRID}, True),
    "as text": (lambda n: {"wumpus.pl.txt": agent(n)}, True),
    "helpers": (lambda n: {"main.pl": agent(n, "kb"), "kb.pl": "k.", "report.pdf": b"%"}, True),
    "renamed": (lambda n: {"a-1.pl": agent(n, "kb"), "kb-2.pl": "k.", "grid-1.pl": GRID}, True),
    "project": (lambda n: {"src/a.pl": agent(n), "test/t.pl": ":- ['../src/a']."}, True),
    "versions": (lambda n: {"v1.pl": agent(n), "v2.pl": agent(n - 1)}, True),
    "zipped": (lambda n: {"x.zip": zipped({"y.zip": zipped({"y/w.pl": agent(n)})})}, True),
    "a pdf": (lambda n: {"report.pdf": b"%PDF"}, False),
    "empty": (lambda n: {"wumpus.pl": ""}, False),
    "damaged": (lambda n: {"work.zip": b"PK\x03\x04"}, False),
    "rar": (lambda n: {"work.rar": b"Rar!\x1a\x07"}, False),
    "climbs": (lambda n: {"work.zip": zipped({"../../w.pl": agent(n)})}, False),
}
FIRST = ("Ann", "Zoë", "Ørjan", "Jean-Luc", "明", "Max", "Late")
LAST = ("Peeters", "O'Neil", "van der Berg", "Nguyễn", "Old", "Hunt", "Li Jr.")


@given(
    st.sampled_from(PLATFORMS),
    st.lists(
        st.tuples(st.sampled_from(FIRST), st.sampled_from(LAST), st.sampled_from(sorted(STYLES))),
        min_size=2,
        max_size=8,
    ),
    st.sampled_from(["", "export/", "2025/Lab 3/all/", "cs1_2024_25_lab/"]),
    st.sampled_from(["folder", "zip", "zip in a zip"]),
)
@pytest.mark.filterwarnings("error")
def test_every_student_appears_exactly_once(platform, drawn, above, packing):
    pupils, expected = [], []
    for place, (first, last, style) in enumerate(drawn):
        name, score = f"{first} {last}", 50 + place
        if sys.platform == "win32" and packing == "folder":
            name = name.rstrip(".")  # as no folder there ends in a dot
        if platform == "folders" and name in [pupil.name for pupil in pupils]:
            continue
        if platform == "dodona":
            style = style if style in ("a pdf", "empty") else "one file"
        files, earns = STYLES[style]
        pupils.append(Pupil(name, 100 + place, files(score)))
        expected.append((shown_name(platform, pupils[-1]), score * earns))
    files = {above + name: content for name, content in download(platform, pupils).items()}
    with tempfile.TemporaryDirectory() as folder:
        if packing == "folder":
            path = written(Path(folder, "download"), files)
        else:
            files = files if packing == "zip" else {"inner.zip": zipped(files)}
            path = zip_file(Path(folder, "download.zip"), files)
        assert sorted(marks(path)) == sorted(expected)


@pytest.mark.parametrize("platform", ["moodle", "github", "folders"])
def test_one_students_folder_gives_the_same_as_the_class(tmp_path, platform):
    pupils = [Pupil(f"Ann {s.title()}x", 1 + 4 * n, STYLES[s][0](60)) for n, s in enumerate(STYLES)]
    written(tmp_path, download(platform, pupils))

    def results(*paths):
        return sorted((r.agent, r.mark, r.faults, r.notes) for r in graded(*paths).reports)

    alone = [result for folder in tmp_path.iterdir() for result in results(folder)]
    assert sorted(alone) == results(tmp_path) == results(*tmp_path.iterdir())
    assert len(alone) == len(STYLES)


@pytest.mark.parametrize("platform", ["moodle", "moodle-flat", "canvas", "blackboard"])
def test_a_download_spread_over_the_arguments(tmp_path, platform):
    pupils = [Pupil("Ann Li", 4, STYLES["renamed"][0](70)), Pupil("Bo Yu", 5, {"w.pl": agent()})]
    written(tmp_path, download(platform, pupils))
    assert [mark for _, mark in marks(*tmp_path.iterdir())] == [m for _, m in marks(tmp_path)]
    assert sorted(mark for _, mark in marks(tmp_path)) == [70, 100]


def plain(tmp_path, names, **options):
    files = {name: agent() if name.endswith(".pl") else "" for name in names.split("|")}
    return "|".join(name for name, _ in marks(written(tmp_path / "top", files), **options))


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("ann.pl|bob.pl|kees.pdf|notes.txt|marks.csv", "ann|bob|kees"),
        ("a.pl|b.pl", "a|b"),
        ("101.pl|102.pl", "101|102"),
        ("s1.pl|s2.pl|s10.pl", "s1|s2|s10"),
        ("1.pl|2.pl|3.pl|4.pl|5.pl", "1|2|3|4|5"),
        ("wumpus_ann.pl|wumpus_bob.pl", "wumpus_ann|wumpus_bob"),
        ("ann.pl|ann_v2.pl|ann_report.pdf|ann_smith.pdf|bob.pl", "ann|ann_smith|bob"),
        ("Jan Peeters.pl|Jan Peeters-1.pl", "Jan Peeters|Jan Peeters-1"),
        ("ann/src/wumpus.pl|ann/test/wumpus.pl|bob/wumpus.pl|cy/", "ann|bob|cy"),
        ("ann/fast.pl|ann/slow.pl|bob/wumpus.pl|cy/wumpus.pl", "ann|bob|cy"),
        ("ann/fast.pl|ann/slow.pl|bob/fast.pl|bob/slow.pl", "ann|bob"),
        ("ann/v1/a.pl|ann/v2/a.pl|ann/v3/a.pl|ann/v4/a.pl|ann/v5/a.pl|bob/a.pl", "ann|bob"),
        ("red/ann.pl|red/bob.pl|blue/cy.pl|blue/di.pl", "ann|bob|cy|di"),
        ("red/ann/w.pl|red/bob/w.pl|blue/cy/w.pl|blue/di/x.pdf", "ann|bob|cy|di"),
        ("group A/101.pl|group A/102.pl|group B/103.pl", "101|102|103"),
        ("group1/wumpus.pl|group2/wumpus.pl|group3/fast.pl", "group1|group2|group3"),
        ("ann/w.pl|bob/w.pl|late/cy/w.pl|late/di.pl", "ann|bob|cy|di"),
        ("2024/x/ann/w.pl|2024/x/bob/w.pl|2025/y/cy/w.pl|2025/y/di/w.pl", "ann|bob|cy|di"),
        ("README.md|all/wumpus/ann.pl|all/wumpus/bob.pl", "ann|bob"),
        ("ann/hw_1_2_final.pl|bob/hw_1_2_final.pl", "ann|bob"),
        ("ann_2024_10_x.pl|bob_2024_11_x.pl", "ann_2024_10_x|bob_2024_11_x"),
        (".git/HEAD|ann/w.pl|bob/w.pl|__MACOSX/ann/._w.pl", "ann|bob"),
        ("ann/wumpus.pl|bob/report.pdf", "ann|bob"),
        ("wumpus.pl|wumpus (1).pl|wumpus_old.pl|report.pdf|pics/a.png", "top"),
        ("Logic Programming/ann.pl|Logic Programming/bob.pl", "ann|bob"),
        ("Logic Programming/101.pl|Logic Programming/102.pl", "101|102"),
        ("agent1.pl|agent2.pl", "agent1|agent2"),
        ("mine.pl|solution.pl", "mine|solution"),
        ("A/ann/w.pl|A/bob/w.pl|B/cy/w.pl", "ann|bob|cy"),
        ("ann/w.pl|bob/w.pl|extra/cy/w.pl|extra/di/w.pl", "ann|bob|cy|di"),
        ("A/ann.pl|A/day/w.pl|B/hunt/w.pl|B/los/x.pdf", "ann|day|hunt|los"),
        ("Ann Li/smart.pl|Ann Li/naive.pl", "Ann Li"),
        ("Émile.pl|eva.pl|Zoë.pl|Øre.pl|de Wit.pl|Dirk.pl", "de Wit|Dirk|Émile|eva|Øre|Zoë"),
    ],
)
def test_plain_folders(tmp_path, files, students):
    assert plain(tmp_path, files) == students


@pytest.mark.parametrize(
    ("layout", "students"),
    [
        ("folders", "blue|red"),
        ("files", "ann|bob|cy|di"),
        ("student", "top"),
        ("dodona", "ann|bob|cy|di"),
    ],
)
def test_the_teacher_overrules_the_layout(tmp_path, layout, students):
    assert plain(tmp_path, "red/ann.pl|red/bob.pl|blue/cy.pl|blue/di.pl", layout=layout) == students
    with pytest.raises(InputError, match="nothing in it is named as in a download from Moodle"):
        raise graded(tmp_path, layout="moodle").errors[0]


def test_a_folder_that_may_hold_several_students_is_named(tmp_path):
    files = dict.fromkeys(["ann/w.pl", "bob/w.pl", "red/cy.pl", "red/di.pl"], agent())
    [found] = graded(written(tmp_path, files)).found
    assert "3 students. Several programs count as one student's versions in red;" in found


def test_named_files_are_known_by_what_tells_them_apart(tmp_path):
    files = {"ann/src/w.pl": agent(70), "bob/w.pl": agent(), "cy.pl": agent(60), "di.pdf": "%"}
    written(tmp_path, files)
    assert marks(*(tmp_path / name for name in files)) == [
        ("ann", 70),
        ("bob", 100),
        ("cy", 60),
        ("di", 0),
    ]


def test_a_class_folder(tmp_path):
    files = {
        "ann.pl": ":- [helpers].\nsearch(_, _).",
        "helpers.pl": "help.",
        "copier.pl": ":- consult(ann).",
        "empty.pl": "",
        "grid.pl": "",
        "notes.txt": "search(",
        "._ann.pl": "",
        "bob/src/main.pl": ':- use_module("rest.pl", [search/2]).',
        "bob/src/rest.pl": "search(_, _).",
        "bob/scratch.pl": "test.",
        "cas/a.pl": ":- ensure_loaded(b).\nsearch(_, _).",
        "cas/b.pl": ":- ensure_loaded(a).",
        "dee/report.pdf": "",
        "eve/try.pl": "zoek(_, _).",
        "fay/agent.pl": "search(_, _).",
        "fay/run.pl": ":- [agent].\nmain :-\n    search(4, _),\n    halt.",
        "gus/all.pl": ":- [search, rules].",
        "gus/search.pl": "search(N, P) :-\n    rule(N, P).",
        "gus/rules.pl": "rule(_, _).",
        "ida/grid.pl": "search(_, _).",
        "kees.zip": "",
        "piet.pl.txt": "search(_, _).",
        "unzipped/uma/a.pl": "search(_, _).",
        "unzipped/vic/a.pl": "zoek(_, _).",
        "unzipped/wim/a.pdf": "",
    }
    result = graded(written(tmp_path, files))
    assert [Path(path).name for path, _ in result.strays] == ["notes.txt"]
    assert [Path(report.agent).relative_to(tmp_path).as_posix() for report in result.reports] == [
        *("ann.pl", "bob/src/rest.pl", "cas/a.pl", "copier.pl", "dee", "empty.pl", "eve/try.pl"),
        *("fay/agent.pl", "gus/all.pl", "ida/grid.pl", "kees.zip", "piet.pl.txt"),
        *("unzipped/uma/a.pl", "unzipped/vic/a.pl", "unzipped/wim"),
    ]


def test_each_row_says_what_was_handed_in(tmp_path):
    styles = ("a pdf", "empty", "damaged", "rar", "versions", "helpers")
    pupils = [Pupil(f"S {n}", 1 + 4 * n, STYLES[style][0](80)) for n, style in enumerate(styles)]
    files = download("moodle", pupils) | {
        "T_9_assignsubmission_onlinetext/onlinetext.html": "<p>search(N, P) :-<br>&nbsp;x.</p>",
        "U.pl": agent(),
        "index.html": "",
    }
    result = graded(zip_file(tmp_path / "d.zip", files))
    *lacking, versions, helpers, pasted, added = result.reports
    assert result.found == (f"{tmp_path / 'd.zip'}: a Moodle download, 8 students.",)
    assert [(r.faults[0].message, not r.mark_stands) for r in lacking] == [
        ("No Prolog program was handed in, only report.pdf.", False),
        ("Nothing was handed in but an empty file: wumpus.pl.", False),
        (
            "Nothing could be graded: work.zip cannot be opened: it is damaged, or no zip or tar.",
            True,
        ),
        (
            "Nothing could be graded: work.rar is a kind of archive that cannot be opened "
            "(zip and tar can).",
            True,
        ),
    ]
    assert versions.notes == ("The best of 2 versions counts: v1.pl.",)
    assert [(Path(f).name, why) for r in (versions, helpers) for f, why in r.not_graded] == [
        ("v2.pl", "is another version, which did no better"),
        ("report.pdf", "is not a Prolog file"),
    ]
    assert (pasted.student_id, "pasted" in pasted.review, added.mark) == ("9", True, 1)
    assert result.strays == ((f"{tmp_path / 'd.zip'}/index.html", "belongs to no student"),)


def test_blackboard_counts_the_latest_attempt(tmp_path):
    first, second = (f"Taak 1_s_1_poging_2025-03-0{day}-10-20-30" for day in (4, 5))
    receipt = "Naam: Zoë Li (s_1)\n\nBestanden:\n\tOorspronkelijk: k b.pl\n\tBestand: {}_k20b.pl\n"
    files = {
        f"{first}_w.pl": agent(100),
        f"{second}_w.pl": agent(60, "'k b'"),
        f"{second}_k20b.pl": "k.",
        f"{second}.txt": receipt.format(second),
        "Taak 1_t2_poging_2025-03-04-10-20-30_w.pl": agent(),
        "Taak 1_t2_poging_2025-03-04-10-25-00_notes.txt": "",
    }
    forgot, zoe = graded(written(tmp_path, files)).reports
    assert (zoe.student, zoe.student_id, zoe.mark) == ("Zoë Li", "s_1", 0.6)
    assert zoe.notes == ("The latest of 2 attempts counts (2025-03-05 10:20:30).",)
    assert (forgot.student, forgot.review) == ("t2", "only an earlier attempt has a program")


@pytest.mark.parametrize("order", ["{exercise}/{name}", "{name}/series/{exercise}"])
def test_dodona_counts_the_last_submission_to_our_exercise(tmp_path, order):
    handed_in = [
        ("Ann Li", 1, "wumpus", "/99.pl", agent(100)),
        ("Ann Li", 1, "wumpus", "/100.pl", agent(60)),
        ("Ann Li", 1, "lists", "/101.pl", "last([X], X)."),
        ("Ann Li-1", 2, "wumpus", ".pl", ""),
        ("Ann Li-1", 2, "lists", "/7.pl", "last([X], X)."),
        ("Bo", 3, "lists", "/8.pl", "last([X], X)."),
    ]
    files, rows = {}, [("filename", "id", "full_name")]
    for name, id, exercise, ending, text in handed_in:
        files[order.format(exercise=exercise, name=name) + ending] = text
        rows.append((list(files)[-1], id, name.removesuffix("-1")))
    written(tmp_path, files | {"info.csv": table(rows)})
    reports = graded(tmp_path).reports
    assert [(r.student, r.student_id, r.mark) for r in reports] == [
        *(("Ann Li", "1", 0.6), ("Ann Li", "2", 0), ("Bo", "3", 0))
    ]
    [alone] = graded(Path(reports[0].agent).parent).reports
    assert (alone.student_id, alone.mark, alone.notes) == ("1", 0.6, reports[0].notes)


@pytest.mark.parametrize("place", ["w/{}", "{}/w"])
def test_dodona_without_its_list(tmp_path, place):
    ann, bo = place.format("Ann Li"), place.format("Bo Yu")
    files = {f"{ann}/9.pl": agent(100), f"{ann}/10.pl": agent(60), f"{bo}.pl": ""}
    assert marks(written(tmp_path, files)) == [("Ann Li", 60), ("Bo Yu", 0)]


def test_of_dated_versions_the_latest_counts(tmp_path):
    files = {"ann/2025-03-09/w.pl": agent(100), "ann/2025-03-10/w.pl": agent(60), "bo.pl": agent()}
    assert marks(written(tmp_path, files)) == [("ann", 60), ("bo", 100)]


def test_canvas_names(tmp_path):
    files = {
        "lian_LATE_12_501_my_1_2_wumpus.pl": agent(70, "'lib/board'"),
        "lian_LATE_12_502_Board-1.pl": "board.",
        "lian_13_503_wumpus.pl": agent(80),
        "anon_aB3x9_504_wumpus.pl": agent(90),
        "yubo_14_text.html": "",
    }
    reports = graded(written(tmp_path, files)).reports
    assert [(r.student, r.student_id, r.mark, r.notes) for r in reports] == [
        ("anon_aB3x9", "", 0.9, ()),
        ("lian", "12", 0.7, ("Canvas marks it as late.",)),
        ("lian", "13", 0.8, ()),
        ("yubo", "14", 0, ()),
    ]
