"""A page for each student, and the zip of them that Moodle takes back."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from annita._base.files import StrPath, make_folder, write_files
from annita.check._intake import encode_filename
from annita.check._report.page import feedback_page
from annita.check._report.saving import MOODLE_ZIP, unused_name
from annita.check._result import Report
from annita.check._result.marks import must_be_a_scale
from annita.check._result.report import label

# Windows keeps these names for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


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
            pages[unused_name(encode_filename(_file_stem(report)), ".html", pages)] = report
    texts = {
        name: feedback_page(report, out_of=out_of, weights=weights)
        for name, report in pages.items()
    }
    for_moodle = {r.platform_folder: texts[name] for name, r in pages.items() if r.platform_folder}
    contents: dict[str, str | bytes] = dict(texts)
    if for_moodle:
        contents[MOODLE_ZIP] = _moodle_zip(for_moodle)
    make_folder(folder)
    write_files(folder, contents, overwrite=overwrite)
    return [Path(folder, name) for name in contents]


def _moodle_zip(pages: Mapping[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for folder, page in pages.items():
            # Such an entry has a fixed date, so the same pages give the same zip.
            entry = zipfile.ZipInfo(f"{folder}/feedback.html")
            archive.writestr(entry, page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _file_stem(report: Report) -> str:
    """A name that every system allows, and that leaves room in a path on Windows."""
    parts = dict.fromkeys(filter(None, (label(report), report.student_id)))
    safe = (re.sub(r"[^\w .,'’-]+", "-", part).strip(" .-") for part in parts)
    short = (part.encode()[:99].decode(errors="ignore") for part in safe)
    stem = "_".join(filter(None, short))[:140] or "student"
    return f"_{stem}" if _DEVICE.match(stem) else stem
