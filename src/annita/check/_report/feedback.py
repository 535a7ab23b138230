"""A page for each student, and the zip of them that Moodle takes back."""

import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from annita._base.files import StrPath, ensure_writable, make_folder, write_file, writing
from annita.check._intake.names import on_disk
from annita.check._report.page import feedback_page
from annita.check._report.saving import MOODLE_ZIP, unused_name
from annita.check._result import Report
from annita.check._result.marks import must_be_a_scale
from annita.check._result.report import label


def save_feedback(
    reports: Sequence[Report],
    folder: StrPath,
    *,
    out_of: float = 1,
    weights: Mapping[str, float] | None = None,
    overwrite: bool = False,
) -> list[Path]:
    """Write a page for each student who was checked, with nothing of anyone else.

    The pages of a Moodle download also go into a zip for "Upload multiple feedback files in a
    zip". `weights` are shown beside the skills. Returns the files; if one is in the way, none is
    written.
    """
    must_be_a_scale(out_of)
    pages: dict[str, Report] = {}
    for report in reports:
        if report.error is None:
            pages[unused_name(on_disk(_file_stem(report)), ".html", pages)] = report
    names = [*pages, *[MOODLE_ZIP] * any(report.platform_folder for report in pages.values())]
    make_folder(folder)
    for name in names:
        ensure_writable(Path(folder, name), overwrite=overwrite)
    for name, report in pages.items():
        html = feedback_page(report, out_of=out_of, weights=weights)
        write_file(Path(folder, name), html, overwrite=overwrite)
    if MOODLE_ZIP in names:
        with (
            writing(Path(folder, MOODLE_ZIP), overwrite=overwrite) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for name, report in pages.items():
                if report.platform_folder:
                    page = Path(folder, name).read_bytes()
                    archive.writestr(f"{report.platform_folder}/feedback.html", page)
    return [Path(folder, name) for name in names]


def _file_stem(report: Report) -> str:
    """A name that every system allows, of at most 200 bytes."""
    parts = dict.fromkeys(filter(None, (label(report), report.student_id)))
    safe = (re.sub(r"[^\w .,'’-]+", "-", part).strip(" .-") for part in parts)
    short = (part.encode()[:99].decode(errors="ignore") for part in safe)
    return "_".join(filter(None, short)) or "student"
