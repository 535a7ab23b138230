"""The gradebook, the platform's ids and the teacher's pattern say who is a student."""

import zipfile

import pytest

from annita import InputError
from annita.check import Gradebook
from downloads import agent, graded, marks, table, written, zip_file, zipped


def people(path, **options):
    return [(r.student, r.student_id, r.mark) for r in graded(path, **options).reports]


def gradebook(tmp_path, logins):
    header = "Username", "Wumpus Points Grade <Numeric MaxPoints:20>", "End-of-Line Indicator"
    text = table([header, *((f"#{login}", "", "#") for login in logins.split("|"))])
    return Gradebook(written(tmp_path, {"g.csv": text}) / "g.csv")


@pytest.mark.parametrize(
    "files",
    [
        "20210101/wumpus.pl|20210102/wumpus.pl",
        "20210101.pl|20210102.pl|20210103.pl",
        "wang_20210101.pl|wang_20210102.pl|li_20210104.pl",
        "li_v00123.pl|li_v00124.pl",
        "A/202101011230/w.pl|A/202101011231/w.pl|B/202101011232/w.pl",
    ],
)
def test_a_student_number_is_no_date(tmp_path, files):
    written(tmp_path, dict.fromkeys(files.split("|"), agent()))
    assert len(marks(tmp_path)) == len(files.split("|"))


@pytest.mark.parametrize(
    ("files", "logins"),
    [
        ("main/w.pl|test/w.pl|v2/w.pl", "main|test|v2"),
        ("ann.pl|ann_v2.pl|ann_old.pl", "ann|ann_old|ann_v2"),
        ("ann/w.pl|bob/w.pl|red/cy.pl|red/di.pl", "ann|bob|cy|di"),
        ("ann/fast/w.pl|ann/slow/w.pl|bob/w.pl", "ann|bob"),
        ("Ann Li/a.pl|Ann Li/b.pl", "a|b"),
        ("ann/w.pl|data/report.pdf", "ann|data"),
        ("ann/one.pl|ann/two.pl|ann/three.pl|ann/four.pl|ann/five.pl", "ann"),
    ],
)
def test_the_gradebooks_rows_overrule_what_names_suggest(tmp_path, files, logins):
    folder = written(tmp_path / "top", {n: agent() * n.endswith("pl") for n in files.split("|")})
    found = marks(folder, gradebook=gradebook(tmp_path, logins))
    assert "|".join(name for name, _ in found) == logins


def test_canvass_ids_tell_a_groups_name_from_its_number(tmp_path):
    book = 'Student,ID,Wumpus (5)\nPoints Possible,,20\nA,12,\nB,13,\nC,1,\n"Li, An",14,\n'
    written(tmp_path, {"g.csv": book})
    names = ["red_1_12_9001_w.pl", "blue_1_LATE_13_9002_w.pl", "lian_14_12_2024_w.pl"]
    path = zip_file(tmp_path / "d.zip", dict.fromkeys(names, agent()))
    assert people(path, gradebook=Gradebook(tmp_path / "g.csv")) == [
        *(("blue_1", "13", 1), ("Li, An", "14", 1), ("red_1", "12", 1))
    ]


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize("dash", [" - ", "- "])
def test_brightspace_counts_the_latest_hand_in(tmp_path, joint, dash):
    handed_in = [
        (1, "Ann Li", "Dec 3, 2024 926 AM", "w.pl", agent(100)),
        (1, "Ann Li", "Mar 4, 2025 1205 AM", "w.pl", agent(90)),
        (1, "Ann Li", "Mar 4, 2025 105 PM", "my - w.pl", agent(60)),
        (1, "Ann Li", "Mar 4, 2025 1130 AM", "w.pl", agent(80)),
        (2, "Ann Li", "Mar 4, 2025 1000 AM", "w.pl", agent(70, "kb")),
        (2, "Ann Li", "Mar 4, 2025 1000 AM", "kb.pl", "k."),
        (2, "Ann Li", "Mar 5, 2025 1000 AM", "report.pdf", "%"),
        (3, "Jo-Bo Yu", "Mar 4, 2025 1000 AM", "work.zip", zipped({"w.pl": agent(50)})),
    ]
    files = {
        f"{id}-5001{dash}{name}{dash}{date}{joint}{file}": content
        for id, name, date, file, content in handed_in
    }
    result = graded(zip_file(tmp_path / "d.zip", files | {"index.html": ""}))
    assert [(r.student, r.student_id, r.mark) for r in result.reports] == [
        *(("Ann Li", "1", 0.6), ("Ann Li", "2", 0.7), ("Jo-Bo Yu", "3", 0.5))
    ]
    assert result.reports[0].notes == ("The latest of 4 attempts counts (Mar 4, 2025 105 PM).",)
    assert result.strays == ()


@pytest.mark.parametrize(("hours", "mark"), [((9, 8), 0.6), ((8, 9), 0.9), ((8, 8), 0.9)])
def test_the_archives_times_order_dates_that_we_cannot_read(tmp_path, hours, mark):
    dates = {"3 mrt 2025 0900": agent(60), "28 feb 2025 0900": agent(90)}
    files = {
        zipfile.ZipInfo(f"1-5 - Ann Li - {date}/w.pl", (2025, 3, 3, hour, 0, 0)): text
        for hour, (date, text) in zip(hours, dates.items(), strict=True)
    }
    [ann] = graded(zip_file(tmp_path / "d.zip", files)).reports
    assert (ann.mark, "cannot be told" in ann.review) == (mark, hours[0] == hours[1])


def test_gradescope_gives_each_partner_a_row(tmp_path):
    listed = """---
submission_1:
  :submitters:
  - {":name": Ann Li, ":sid": 0041, ":email": ann@example.org}
  - :name: 'Bo: Yu'
    :sid:
    :email: bo@example.org
  :created_at: !ruby/object:Time 2025-03-04 10:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Cy Ng
    :sid: '0043'
"""
    files = {"submission_1/w.pl": agent(70), "submission_9/w.pl": agent(80)}
    export = {f"assignment_7_export/{n}": t for n, t in files.items()}
    export["assignment_7_export/submission_metadata.yml"] = listed
    result = graded(zip_file(tmp_path / "d.zip", export))
    assert [(r.student, r.student_id, r.mark) for r in result.reports] == [
        *(("Ann Li", "0041", 0.7), ("Bo: Yu", "bo@example.org", 0.7), ("Cy Ng", "0043", 0)),
        ("submission_9", "", 0.8),
    ]
    assert result.strays == ()
    export["assignment_7_export/submission_metadata.yml"] = "a: [b"
    [error] = graded(zip_file(tmp_path / "d.zip", export)).errors
    assert "submission_metadata.yml" in str(error)


@pytest.mark.parametrize(
    ("pattern", "files", "students"),
    [
        (
            "{id}_{version}_*",
            "a_n@x.be_9_w.pl|a_n@x.be_10_w.pl|b+c@x.be_1_w.pl",
            "a_n@x.be|b+c@x.be",
        ),
        (
            "{id}_*_submission{version}",
            "1_f_submission1|1_f_submission2|2+3_f_submission1",
            "1|2|3",
        ),
        ("{name} ({id})/v{version}", "A B (1)/v9/w.pl|A B (1)/v10/w.pl|A B (2)/v1/w.pl", "A B|A B"),
        ("{id}_{version}", "a.b_1.pl|a.b_2.prolog|a.b_2.docx|c_1.PL", "a.b|c"),
        ("lab3-{name}-{version}", "lab3-ann-1.pl|lab3-ann-2.pl|lab3-bo-yu-1.pl", "ann|bo-yu"),
    ],
)
def test_a_pattern_for_the_names(tmp_path, pattern, files, students):
    first, *others = files.split("|")
    own = {first: agent(100)} | dict.fromkeys(others, agent(60))
    path = zip_file(tmp_path / "lab_3_all.zip", {f"x_1_y/{n}": text for n, text in own.items()})
    assert marks(path, layout=pattern) == [(name, 60) for name in students.split("|")]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{version}_*", "needs {id} or {name}"),
        ("{id}_{when}", "unknown field 'when'"),
        ("{id}_{id}", "twice"),
        ("{id}@{version}", "nothing in it is named like"),
        ("moodel", "unknown layout"),
    ],
)
def test_a_bad_pattern(tmp_path, pattern, message):
    with pytest.raises(InputError, match=message):
        raise graded(written(tmp_path, {"ann_1.pl": agent()}), layout=pattern).errors[0]


def test_a_line_break_in_a_name_hides_no_id(tmp_path):
    path = zip_file(tmp_path / "d.zip", {"A\nB_5_assignsubmission_file/w.pl": agent()})
    assert [id for _, id, _ in people(path)] == ["5"]
