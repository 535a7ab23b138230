"""A page for each student, and the zip of them that Moodle takes back."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from annita._base.files import StrPath, make_folder, write_file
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
    taken: set[str] = set()
    pages = {
        Path(folder, unused_name(encode_filename(_file_stem(report)), ".html", taken)): report
        for report in reports
        if report.error is None or report.adjustment
    }
    written: set[Path] = set()

    def content(file: Path) -> bytes:
        if file in written:
            return file.read_bytes()
        if file in pages:
            page = feedback_page(pages[file], out_of=out_of, weights=weights)
            return page.encode("utf-8", "replace")
        return _moodle_zip((r.platform_folder, content(page)) for page, r in for_moodle.items())

    for_moodle = {page: report for page, report in pages.items() if report.platform_folder}
    files = [*pages, Path(folder, MOODLE_ZIP)] if for_moodle else list(pages)
    make_folder(folder)
    # Only one page is in memory at a time. Those that may be in the way go first.
    for file in sorted(files, key=lambda file: overwrite or not file.exists()):
        write_file(file, content(file), overwrite=overwrite)
        written.add(file)
    return files


def _moodle_zip(pages: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for folder, page in pages:
            # Such an entry has a fixed date, so the same pages give the same zip.
            archive.writestr(zipfile.ZipInfo(f"{folder}/feedback.html"), page, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _file_stem(report: Report) -> str:
    """A name that every system allows, and that leaves room in a path on Windows."""
    parts = dict.fromkeys(filter(None, (label(report), report.student_id)))
    safe = (re.sub(r"[^\w .,'’-]+", "-", part).strip(" .-") for part in parts)
    short = (part.encode()[:99].decode(errors="ignore") for part in safe)
    stem = "_".join(filter(None, short))[:140] or "student"
    return f"_{stem}" if _DEVICE.match(stem) else stem
