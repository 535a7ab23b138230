"""No student's page holds anything of another, whatever they and their files are called."""

import html
import shlex
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annita.check import Fault, Report, check_class, class_tournament, save_feedback
from downloads import Pupil, agent, download, graded, written, zip_file
from tournaments import uci

# What goes before and after a word that only this student has.
ODD = st.text("'’ -.,()[]+$^&#é李_1a", max_size=4)


def tell_all(file, folder, name):
    """A grader that puts every name that it is given in every text of its report."""
    said = " ".join([name, str(file), *(path.name for path in folder.rglob("*"))])
    texts = dict.fromkeys(("knew", "output", "source", "predicate", "goal", "call"), said)
    fault = Fault("error", said, said, file=name, line=1, **texts)
    return Report(name, 1, 0, (fault,), (said,), remarks=(said,), skills={"all": 0.5})


@settings(max_examples=40)
@given(
    st.sampled_from(["moodle", "canvas", "blackboard", "folders"]),
    st.lists(st.tuples(ODD, ODD, st.sampled_from(["", "itself", "kb"])), min_size=2, max_size=4),
)
def test_no_page_holds_anything_of_another_student(tmp_path_factory, platform, people):
    words = ["qwann", "qwbob", "qwcyd", "qwdee"][: len(people)]
    pupils = []
    for number, (word, (before, after, loads)) in enumerate(zip(words, people, strict=True)):
        stem = f"x{before}{word}{after}x"
        files = {f"{stem}.pl": agent(70, "kb" if loads == "kb" else "")}
        if loads == "kb":
            files["kb.pl"] = "fact."
        elif loads == "itself":
            files[f"{stem}.pl"] += f"% {stem}.pl"
        pupils.append(Pupil(f"Al {stem}", number + 1, files))
    folder = tmp_path_factory.mktemp("class")
    reports = graded(zip_file(folder / "d.zip", download(platform, pupils)), grade=tell_all).reports
    pages = [page for page in save_feedback(reports, folder / "pages") if page.suffix == ".html"]
    assert len(pages) == len(pupils)
    for report, page in zip(reports, pages, strict=True):
        [own] = [word for word in words if word in report.student]
        text = page.read_text("utf-8") + str(report)
        assert [word for word in words if word in text] == [own]
        assert own in report.faults[0].file


@pytest.mark.parametrize("is_tournament", [False, True])
def test_two_students_with_one_walking_agent_each_get_their_own_command(tmp_path, is_tournament):
    names = ["Ann O'Hara.py", "Bo Yu.py"]
    folder = written(tmp_path / "class", dict.fromkeys(names, uci("1 // stench")))
    if is_tournament:
        board = class_tournament(folder, caves=4, audit=True, yardsticks=False)
        reports = list(board.reports.values())
        assert [standing.failure.file for standing in board.tournament] == names
    else:
        reports = check_class(folder, caves=4).reports
    pages = save_feedback(reports, tmp_path / "pages")
    for name, other, report, page in zip(names, ["Yu", "Hara"], reports, pages, strict=True):
        text = html.unescape(page.read_text("utf-8"))
        assert name in text
        assert not any(word in text for word in (f" {other}", f"'{other}", "submission.py"))
        command = shlex.split(report.faults[0].command, posix=sys.platform != "win32")
        assert command[command.index("--agent") + 1].strip('"') == str(folder / name)
