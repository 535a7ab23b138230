"""Downloads as each platform lays them out, and a grader that only reads."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass
from unittest.mock import patch

from annita.check import Fault, Report, check_class
from annita.check._exercises import Exercise

PLATFORMS = ("dodona", "moodle", "moodle-flat", "canvas", "blackboard", "github", "folders")
GRID = ":- module(grid, [query/2]).\n"


@dataclass
class Pupil:
    name: str
    id: int
    files: dict


def agent(score=100, loads=""):
    return f"{f':- [{loads}].' * bool(loads)}\nsearch(_, _) :- score({score}).\n"


def read_only_grade(file, folder, name):
    """The mark that the file asks for, if all that it loads is there."""
    text = file.read_text()
    loaded = [file.parent / f"{n.strip(chr(39))}.pl" for n in re.findall(r":- \[(.*?)\]", text)]
    score = re.search(r"score\((\d+)\)", text)
    if not score or not all(path.is_file() for path in loaded):
        fault = Fault("load-error", f"{name} does not load, see {file.name}:1.", "Mend it.")
        return Report(name, 100, 0, (fault,), skills={"all": 0.0})
    faults = (Fault("gave-up", "It gave up.", "Go on."),) * (score[1] != "100")
    return Report(name, 100, int(score[1]), faults, skills={"all": int(score[1]) / 100})


def graded(*paths, grade=read_only_grade, exercise="wumpus", **options):
    reader = Exercise(exercise, {"all": 1}, grade, lambda: 100)
    with patch("annita.check._grading.exercise_named", return_value=reader):
        return check_class(*paths, exercise=exercise, **options)


def marks(*paths, **options):
    return [(r.student, round(100 * r.mark)) for r in graded(*paths, **options).reports]


def zipped(files):
    """Each key is a name or a ZipInfo."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def written(folder, files):
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zip_file(path, files):
    path.write_bytes(zipped(files))
    return path


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def shown_name(platform, pupil):
    if platform == "canvas":
        return re.sub(r"\W", "", "".join(reversed(pupil.name.split(" ", 1))).lower())
    return f"u{pupil.id}" if platform == "github" else pupil.name


def download(platform, pupils):
    if platform == "dodona":
        return _dodona(pupils)
    files = {}
    for pupil in pupils:
        own = pupil.files
        if platform in ("moodle-flat", "canvas", "blackboard") and any("/" in n for n in own):
            own = {"work.zip": zipped(own)}
        moodle = f"{pupil.name}_{pupil.id}_assignsubmission"
        attempt = f"Lab_3_u{pupil.id}_attempt_2025-03-04-10-20-30"
        for place, (name, content) in enumerate(own.items()):
            late = "_LATE" * (pupil.id % 3 == 0)
            start = {
                "moodle": f"{moodle}_file{'_' * (pupil.id % 2)}/",
                "moodle-flat": f"{moodle}_file_",
                "canvas": f"{shown_name(platform, pupil)}{late}_{pupil.id}_{pupil.id}0{place}_",
                "blackboard": f"{attempt}_",
                "github": f"lab-3-u{pupil.id}/",
                "folders": f"{pupil.name}/",
            }[platform]
            files[start + name] = content
        if platform == "moodle" and pupil.id % 4 == 0:
            files[f"{moodle}_onlinetext/onlinetext.html"] = "<p>Here it is.</p>"
        elif platform == "blackboard":
            files[f"{attempt}.txt"] = f"Name: {pupil.name} (u{pupil.id})\r\nAssignment: Lab_3\r\n"
        elif platform == "github":
            files[f"lab-3-u{pupil.id}/.git/HEAD"] = "ref: refs/heads/main"
    return files


def _dodona(pupils):
    """Dodona takes one text a submission; the last counts."""
    files, rows = {}, [("filename", "id", "username", "full_name")]
    for place, pupil in enumerate(pupils):
        namesakes = sum(other.name == pupil.name for other in pupils[:place])
        start = f"wumpus/{pupil.name}{f'-{namesakes}' * bool(namesakes)}"
        texts = [text for text in pupil.files.values() if isinstance(text, str)]
        own = {f"{start}/{98 + n}.pl": text for n, text in enumerate(texts)} or {f"{start}.pl": ""}
        files |= own
        rows += [(name, pupil.id, f"u{pupil.id}", pupil.name) for name in own]
    return files | {"info.csv": table(rows)}
