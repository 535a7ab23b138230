"""A bad archive costs its own student a mark, and nobody else anything."""

import io
import os
import stat
import sys
import tarfile
import tempfile
import zipfile

import pytest

from annita import InputError
from annita.check._intake import listing
from downloads import agent, graded, marks, written, zip_file, zipped
from fixtures import windows_lacks

ANN, BOB = "Ann_1_assignsubmission_file", "Bob_2_assignsubmission_file"


def zip_link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def tarred(files, mode="w:gz", kind=tarfile.REGTYPE):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size, info.type = len(text), kind
            archive.addfile(info, io.BytesIO(text.encode()))
    return data.getvalue()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"w.pl": agent()})


def with_password(data):
    start = data.index(b"PK\x01\x02") + 8
    return data[:start] + b"\x01" + data[start + 1 :]


BAD = {
    "climbs": (zipped({"w.pl": agent(), "../../x.pl": ""}), "leaves its archive"),
    "climbs on Windows": (zipped({"..\\x.pl": agent()}), "leaves its archive"),
    "absolute": (zipped({"/x.pl": agent()}), "leaves its archive"),
    "link": (zipped({zip_link("w.pl"): f"../{BOB}/w.pl"}), "is a link"),
    "tar link": (tarred({"w.pl": ""}, kind=tarfile.SYMTYPE), "is a link"),
    "tar climbs": (tarred({"../w.pl": agent()}), "leaves its archive"),
    "large": (zipped({"w.pl": agent(), "x": "0" * 2**21}), "limit of 1 MiB"),
    "large in all": (zipped({f"{n}.zip": zipped({"x": "0" * 2**19}) for n in range(3)}), "1 MiB"),
    "large tar header": (tarred({"x" * 2**21: ""}), "limit of 1 MiB"),
    "many": (zipped({f"{n}.pl": agent() for n in range(51)}), "limit of 50 files"),
    "deep": (nested(5), "limit of 4 archives"),
    "long name": (zipped({"x" * 300 + ".pl": agent()}), "a name that no file can have"),
    "password": (with_password(zipped({"w.pl": agent()})), "without a password"),
    "cut short": (zipped({"w.pl": agent()})[:-30], "damaged"),
}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_bad_archive_is_refused_for_its_student_alone(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(listing, "MAX_ARCHIVE_BYTES", 2**20)
    monkeypatch.setattr(listing, "MAX_ARCHIVE_FILES", 50)
    monkeypatch.setattr(tempfile, "tempdir", str(written(tmp_path, {"a/b/": ""}) / "a" / "b"))
    path = zip_file(tmp_path / "d.zip", {f"{ANN}/work.zip": content, f"{BOB}/w.pl": agent()})
    ann, bob = graded(path).reports
    assert (ann.mark, bob.mark) == (0, 1)
    assert cause in ann.faults[0].message
    assert cause in ann.review
    assert sorted(found.name for found in tmp_path.rglob("*")) == ["a", "b", "d.zip"]


def test_an_archive_past_a_limit_is_set_aside_beside_a_program(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_ARCHIVE_FILES", 50)
    work = zipped({"w.pl": agent(70), "old.zip": BAD["many"][0]})
    ann, _ = graded(written(tmp_path, {f"{ANN}/work.zip": work, f"{BOB}/w.pl": agent()})).reports
    assert (ann.mark, ann.review) == (0.7, "old.zip holds more than the limit of 50 files")


def test_a_courses_ten_thousand_worlds_do_no_harm(tmp_path):
    worlds = [f"Worlds/TournamentWorld4x4_{number}.txt" for number in range(10_000)]
    work = zipped({**dict.fromkeys(worlds, ""), "w.pl": agent(70)})
    files = {f"{ANN}/work.zip": work, f"{BOB}/w.pl": agent(80)}
    written(tmp_path, files | {f"{BOB}/{name}": "" for name in worlds[:120]})
    reports = graded(tmp_path).reports
    assert [(r.mark, len(r.not_graded), r.review) for r in reports] == [
        *((0.7, 100, ""), (0.8, 100, ""))
    ]


def test_a_bad_name_in_the_download_itself(tmp_path):
    files = {f"{ANN}/../../x.pl": agent(), f"{BOB}/w.pl": agent()}
    assert marks(zip_file(tmp_path / "d.zip", files)) == [("Ann", 0), ("Bob", 100)]


def test_archives_that_open(tmp_path):
    work = {"./w/wumpus.pl": agent(70)}
    files = {
        "a.tar": tarred(work, "w"),
        "b.tar.gz": tarred(work),
        "c.tar.xz": tarred(work, "w:xz"),
        "d.tar.bz2": tarred(work, "w:bz2"),
        "e.ZIP": zipped({"w\\wumpus.pl": agent(70), "w/": "", zip_link("env/python"): "/x"}),
        "f.zip": nested(4),
        "g.zip": zipped({}),
        "h.zip": zipped({"main.pl": agent(70), "main.pl/main": "", "film.avi": "0" * 2**24}),
    }
    expected = list(zip("abcdefgh", [70, 70, 70, 70, 70, 100, 0, 70], strict=True))
    assert marks(written(tmp_path, files)) == expected


def test_a_download_that_does_not_open_is_an_error(tmp_path):
    path = written(tmp_path, {"d.zip": "<html>Log in</html>"}) / "d.zip"
    with pytest.raises(InputError, match=r"d\.zip: cannot be opened: it is damaged"):
        raise graded(path).errors[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Zoë Müller", encoding) for encoding in ("utf-8", "cp437", "cp1252")),
        ("Émile Nuñez", "cp437"),
        ("Émile André", "cp1252"),
        ("Søren Sjöström", "cp850"),
        ("François Noël", "cp850"),
    ],
)
def test_names_in_old_encodings(tmp_path, name, encoding):
    raw = name.encode(encoding)
    stand_in = "#" * len(raw)
    packed = zipped({f"{stand_in}/w.pl": agent(), "A/w.pl": agent()})
    (tmp_path / "d.zip").write_bytes(packed.replace(stand_in.encode(), raw))
    on_disk = name if sys.platform == "win32" else os.fsdecode(raw)
    unpacked = written(tmp_path / "d", {f"{on_disk}/w.pl": agent(), "A/w.pl": agent()})
    assert marks(tmp_path / "d.zip") == marks(unpacked) == [("A", 100), (name, 100)]


@pytest.mark.parametrize(
    "name",
    [
        "{0}_{1}_7_{2}",
        "Lab_{0}_attempt_2024-10-01-12-00-00_{2}",
        "{1}-7 - {0} - Oct 1, 2024 1200 PM - {2}",
    ],
    ids=["canvas", "blackboard", "brightspace"],
)
def test_dots_after_a_platforms_prefix_reach_no_classmates_file(tmp_path, name):
    """The first file of a download is unpacked as 0, in the folder above each program's."""
    files = {
        name.format("bob", 2, "w.pl"): agent(90),
        name.format("ann", 1, "w.pl"): agent(50) + "data('..').",
        name.format("ann", 1, "../0"): agent(10),
    }
    path = zip_file(tmp_path / "d.zip", files)
    assert marks(path, workers=1) == [("ann", 50), ("bob", 90)]


@windows_lacks("symbolic links for ordinary users")
def test_a_link_in_a_students_folder_leads_to_no_classmate(tmp_path):
    written(tmp_path, {"class/ann/": "", "class/bob/w.pl": agent(), "cy.pl": agent(70)})
    (tmp_path / "class/ann/w.pl").symlink_to("../bob/w.pl")
    (tmp_path / "class/ann/loop").symlink_to("..")
    (tmp_path / "class/cy.pl").symlink_to("../cy.pl")
    assert marks(tmp_path / "class") == [("ann", 0), ("bob", 100), ("cy", 70)]


TOOLS = {
    **{f"node_modules/p{n}/index.js": "x" for n in range(60)},
    ".venv/lib/big.so": "0" * 2**21,
    "env/pyvenv.cfg": "home = /usr/bin",
    "env/bin/activate_this.py": "",
    "env/lib/python3.12/site-packages/p/w.pl": agent(100),
    "miniconda/conda-meta/history": "",
    "miniconda/share/w.pl": agent(100),
}


@pytest.mark.parametrize(
    "pack", [dict, lambda f: {"w.zip": zipped(f)}, lambda f: {"w.tgz": tarred(f)}]
)
def test_what_tools_leave_is_not_seen(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(listing, "MAX_ARCHIVE_BYTES", 2**20)
    monkeypatch.setattr(listing, "MAX_ARCHIVE_FILES", 50)
    written(tmp_path / ANN, pack(TOOLS | {"w.pl": agent(70)}))
    [ann] = graded(tmp_path).reports
    assert (ann.mark, ann.review, ann.not_graded) == (0.7, "", ())


@pytest.mark.parametrize("name", ["é" * 200 + ".pdf", "x" * 300 + ".txt", "film.mkv", "data.bin"])
def test_no_other_file_costs_a_program_its_mark(tmp_path, monkeypatch, name):
    monkeypatch.setattr(listing, "MAX_ARCHIVE_BYTES", 2**20)
    monkeypatch.setattr(listing, "MAX_FILE_BYTES", 2**20)
    work = zipped({name: "0" * 2**21, "w.pl": agent()})
    assert marks(zip_file(tmp_path / "d.zip", {f"{ANN}/w.zip": work})) == [("Ann", 100)]
