"""A page for each student, and the zip of them that Moodle takes back."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from annita._base.files import StrPath, make_folder, unused_name, write_file
from annita.check._intake.names import encode_filename
from annita.check._report.page import feedback_page
from annita.check._result import Report
from annita.check._result.marks import must_be_a_scale
from annita.check._result.report import label

MOODLE_ZIP = "moodle-feedback.zip"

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
    for_moodle = {file: r.platform_folder for file, r in pages.items() if r.platform_folder}
    files = [*pages, Path(folder, MOODLE_ZIP)] if for_moodle else list(pages)
    written: set[Path] = set()

    def page(file: Path) -> bytes:
        if file in written:
            return file.read_bytes()
        return feedback_page(pages[file], out_of=out_of, weights=weights).encode("utf-8", "replace")

    def write_zip(file: Path) -> None:
        with TemporaryFile(dir=folder) as packed:
            with ZipFile(packed, "w") as archive:
                for each, inside in for_moodle.items():
                    # Such an entry has a fixed date, so the same pages give the same zip.
                    archive.writestr(ZipInfo(f"{inside}/feedback.html"), page(each), ZIP_DEFLATED)
            packed.seek(0)
            write_file(file, packed, overwrite=overwrite)

    make_folder(folder)
    # Only one page is in memory at a time. Those that may be in the way go first.
    for file in sorted(files, key=lambda file: overwrite or not file.exists()):
        if file in pages:
            write_file(file, page(file), overwrite=overwrite)
        else:
            write_zip(file)
        written.add(file)
    return files


def _file_stem(report: Report) -> str:
    """A name that every system allows, and that leaves room in a path on Windows."""
    parts = dict.fromkeys(filter(None, (label(report), report.student_id)))
    safe = (re.sub(r"[^\w .,'’-]+", "-", part).strip(" .-") for part in parts)
    short = (part.encode()[:99].decode(errors="ignore") for part in safe)
    stem = "_".join(filter(None, short))[:140] or "student"
    return f"_{stem}" if _DEVICE.match(stem) else stem
