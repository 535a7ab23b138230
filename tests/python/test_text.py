"""Python and Prolog each decode files and round chances, and must agree."""

import json
import random

import pytest

from annita._base.text import decode, is_binary, percent, without_invisible
from fixtures import PROLOG, swipl

TEXT = "Zoë – €\r\nb\rc\n\r\nd"
SAVED = [
    *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    TEXT.encode("cp1252"),
    "é\n".encode() + "é\r".encode("latin-1"),
    bytes(range(128, 256)),
    b"",
]


def in_prolog(module, goal, cwd):
    child = swipl(goal, PROLOG / "wumpus" / f"{module}.pl", cwd=cwd)
    assert child.stderr == ""
    return child.stdout


@pytest.mark.parametrize("data", SAVED, ids=range(len(SAVED)))
def test_decoding(data, tmp_path):
    (tmp_path / "f").write_bytes(data)
    codes = in_prolog("text/text_file", "file_text(f, T), string_codes(T, C), print(C)", tmp_path)
    assert "".join(map(chr, json.loads(codes))) == decode(data)


def test_line_ends():
    assert decode(SAVED[0]) == "Zoë – €\nb\nc\n\nd"


def test_invisible_characters(tmp_path):
    codes = [*range(1, 0x2100), 0xFEFF]
    goal = """findall(C, ((between(1, 0x20FF, C) ; C = 0xFEFF), string_codes(S, [C]),
                          plain_text(S, P), P == ""), Cs), print(Cs)"""
    dropped = [code for code in codes if not without_invisible(chr(code))]
    assert json.loads(in_prolog("text/text_file", goal, tmp_path)) == dropped != []


def test_percentages(tmp_path):
    goal = """forall(between(0, 1000, N),
                     (P is N / 1000, pieces_text(odds(odds(P, 0, exact)), T), writeln(T)))"""
    words = (percent(n / 1000).replace("<", "under ").replace(">", "over ") for n in range(1001))
    expected = [f"pit {word}%, wumpus 0%" for word in words]
    assert in_prolog("explain/wording", goal, tmp_path).splitlines() == expected
    chances = (0, 0.0004, 0.0625, 0.9996, 1)
    assert [percent(chance, 1) for chance in chances] == ["0", "<0.1", "6.3", ">99.9", "100"]


def test_noise_is_binary_also_without_a_nul_but_a_text_with_a_slip_is_not():
    assert is_binary(random.Random(0).randbytes(5000).replace(b"\0", b"x"))
    assert not any(map(is_binary, [*SAVED, b"1\x01-1", b"\x1b[1m+\x1b[0m\t\f\r\n" * 500]))
