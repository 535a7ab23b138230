import pytest

from annita.check import Report
from annita.check._intake.python_source import defined_names, imported_files, shape
from downloads import graded, written


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("def f(a):\n    def inner(): pass\ng = lambda: 1\nh = 1", {"f", "g"}),
        ("class A(B):\n\tdef m(self):\n\t\tdef inner(): pass\ndef f(): pass", {"A", "A.m", "f"}),
        ("if True:\n    def f(): pass", {"f"}),
        ('# def f():\n"""\ndef g():\n"""\nx = "def h():"', set()),
        ("def f(a:\n    print 'old', (1\ndef g(b)\n    return 'open\ndef h(): ]", {"f", "g", "h"}),
        ('"""never closed\ndef f(): pass', {"f"}),
        ("x = sorted(y,\nkey = lambda v: v)", set()),
    ],
)
def test_names_are_found_also_in_text_that_does_not_parse(text, names):
    assert defined_names(text) == names


def test_libraries_comments_and_texts_name_no_file():
    text = "import os.path, numpy as np\nfrom time import time\n# import a\nprint('import b')"
    assert list(imported_files(text)) == []


def test_a_program_gets_the_modules_and_packages_that_it_imports(tmp_path):
    needed = {
        "main.py": "import a as x, os\nfrom p.b import (\n c,\n)\ndef corners():\n from q import e",
        "a.py": "",
        "p/__init__.py": "",
        "p/b.py": "from . import near\nfrom p.far import y",
        "p/near.py": "",
        "p/far.py": "",
        "q/e.py": "",
    }
    written(tmp_path / "Ann Lee", needed | {"unused.py": "", "run_os.py": ""})

    def grade(file, folder, name):
        assert {path.relative_to(folder).as_posix() for path in folder.rglob("*.py")} == set(needed)
        return Report(name, 1, 1, ())

    [report] = graded(tmp_path / "Ann Lee", grade=grade, exercise="tiles").reports
    assert report.passed


def test_a_shape_ignores_names_layout_and_comments_but_not_structure():
    one = "def f(a):\n    for x in a:\n        a.pop('k')\n    return a\n"
    same = (
        'import os\ndef g(t):\n\t"""Doc."""\n\tfor y in t:  # each\n\t\tt.pop(\n"k")\n\n\treturn t'
    )
    assert list(shape(one)) == list(shape(same))
    for other in (one.replace("    return", "        return"), one.replace("pop", "add")):
        assert list(shape(one)) != list(shape(other))


def test_a_file_that_gathers_the_functions_is_tried_too(tmp_path):
    files = {
        "all.py": "from one import score\nfrom two import volgende",
        "one.py": "def score(a, b): pass",
        "two.py": "def volgende(a, b): pass",
    }

    def grade(file, folder, name):
        return Report(name, 1, 1, (), skills={"all": float("import" in file.read_text())})

    folder = written(tmp_path, files)
    [report] = graded(folder, grade=grade, exercise="flip", layout="student").reports
    assert (report.mark, report.agent[-6:]) == (1, "all.py")
