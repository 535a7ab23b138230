"""A printed command, pasted into this system's terminal, gives the program the same words."""

import json
import subprocess
import sys

import pytest

from annita._base.shell import command_line

SHOW = "import json, sys; print(json.dumps(sys.argv[1:]))"


def test_the_words_arrive_whole():
    words = [
        "a.pl",
        "my work\\",
        "it's",
        "a&b",
        "(1,2),[3]",
        "é 日本",
        "a;b",
        "@x",
        "#1",
        "50%",
        "",
    ]
    line = command_line([sys.executable, "-c", SHOW, *words])
    assert json.loads(subprocess.check_output(line, shell=True)) == words


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\lab\Zoë-1.pl", r"C:\lab\Zoë-1.pl"),
        (r"C:\my lab\it's.pl", '"C:\\my lab\\it\'s.pl"'),
        ("$it's", "'$it''s'"),
    ],
)
def test_on_windows(monkeypatch, word, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["annita", word]) == f"annita {quoted}"
