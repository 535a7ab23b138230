"""A class gives one row for each student."""

import pytest

from annita import InputError
from annita.check import check_all
from annita.check._submissions import find_submissions


def kinds(report):
    return [fault.kind for fault in report.faults]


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
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    skipped = []
    found = [str(p.relative_to(tmp_path)) for p in find_submissions(tmp_path, skipped.append)]
    assert [path.name for path in skipped] == ["copier.pl", "kees.zip", "notes.txt"]
    assert found == [
        *("ann.pl", "empty.pl", "piet.pl.txt", "bob/src/rest.pl", "cas/a.pl", "dee", "eve/try.pl"),
        *("fay/agent.pl", "gus/all.pl", "ida/grid.pl"),
        *("unzipped/uma/a.pl", "unzipped/vic/a.pl", "unzipped/wim"),
    ]


def test_a_batch_goes_on_past_bad_paths(tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "bob.pl").write_bytes(bytes(range(256)))
    errors = []
    reports = check_all(tmp_path / "none.pl", tmp_path, tmp_path / "ann", on_error=errors.append)
    assert [kinds(report) for report in reports] == [["load-error"], ["load-error"]]
    assert [error.cause for error in errors] == [
        "no such file",
        "the folder has no Prolog files (.pl)",
    ]
    with pytest.raises(InputError, match="no such file"):
        check_all(tmp_path / "none.pl")
