"""Python and Prolog each decode files and round chances, and must agree."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita._base.files import must_be_text
from annita._base.text import decode, percent, without_invisible
from annita.wumpus import Agent, World
from fixtures import PROLOG, swipl

TEXT = "Zoë – €\r\nb\rc\n\r\nd"
SAVED = [
    *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")),
    f"\ufeff{TEXT}".encode("utf-16-be"),
    "% Zoë\r\nf(één, Coördinaat). % é".encode("cp1252"),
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


@given(
    st.text("a1 \n\x1b#.é€…–│\u200b\u0301łИ山\xa0"), st.sampled_from(["utf-8", "utf-16", "cp1252"])
)
def test_no_text_is_too_odd_to_decode(text, encoding):
    data = f"{text} é.".encode(encoding, "ignore")
    assert decode(data) == data.decode(encoding)


def test_a_comment_in_another_code_page_spoils_only_itself(tmp_path):
    data = b"% \x81\x40\xf7\xbf\xbf\xbf\xed\xa0\x80\r\nsearch(_, _)."
    (tmp_path / "f").write_bytes(data)
    goal = 'file_text(f, T), split_string(T, "\\n", "", [_, Code]), write(Code)'
    assert in_prolog("text/text_file", goal, tmp_path) == decode(data).split("\n")[1]
    assert decode(data).endswith("\nsearch(_, _).")


def test_a_binary_file_is_refused_but_a_text_with_a_slip_is_not():
    with pytest.raises(InputError, match="f: is no table"):
        must_be_text(bytes(range(256)), "is no table", "f")
    assert must_be_text(b"1\x01-1", "is no table") == "1\x01-1"


def test_an_emoji_shifts_no_line_of_a_source(tmp_path):
    (tmp_path / "mine.pl").write_bytes("% één 😀\nsearch(_, _) :- nothing.\n".encode())
    [misstep] = Agent(tmp_path / "mine.pl").search(World.random(seed=0)).missteps
    assert (misstep.line, misstep.source) == (2, "search(_, _) :- nothing.")
