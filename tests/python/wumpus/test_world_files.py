"""Every ordinary way to type or save a world reads alike, and nothing is misread."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita.walk import Cave
from annita.wumpus import World, read_worlds
from fixtures import PROLOG, swipl

EXAMPLE = World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))
CLEAN = ". . . G\n. . W .\n. . P .\n. . . .\n"
BLANK_CSV = ",,,G\n,,W,\n,,P,\n,,,\n"
HOLDER = "size 4\nwumpus 3 2\ngold 4 1\npit 3 3\n"
PIPED = "".join(f"| {row.replace(' ', ' | ')} |\n" for row in CLEAN.splitlines())
NUMBERED = "".join(f"{number} {row}\n" for number, row in enumerate(CLEAN.splitlines()))
TERM = "world(4,(1,2),(0,3),[(2,2)])"
UCI = "4\t4\r\n2\t1\r\n3\t0\r\n1\r\n2\t2"

TEXTS = {
    **{f"split by {s!r}": CLEAN.replace(" ", s) for s in [*"\t,;|", ", ", " | ", "  ", ""]},
    **{f"{mark} for empty": CLEAN.replace(".", mark) for mark in "-_·–"},
    **{f"start as {mark}": mark + CLEAN[1:] for mark in "ASas"},
    **{f"blank cells by {s!r}": BLANK_CSV.replace(",", s) for s in [",", ";", "\t", "|", " , "]},
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", " \t\n"]},
    **{
        f"title {title!r}": f"{title}\n{CLEAN}"
        for title in ["My world", "Map\n===\n", "Gap", "Size 4", "4", "4 4", "A B C D", "sep=;",
                      "Wêreld één", "--- my map ---", "Wumpus world, v1.2\n-------"]
    },
    "lower case": CLEAN.lower(),
    "no last newline": CLEAN.strip(),
    "comments": "% a map\n" + CLEAN.replace("G\n", "G  # the gold, W P\n"),
    "indented": "".join(f"\t{row}\n" for row in CLEAN.splitlines()),
    "indented and unsplit": "".join(f"\t{row}\n" for row in CLEAN.replace(" ", "").split()),
    "aligned by tabs": ".\t.\t\t.\tG\n.\t.\tW\t.\n\t.\t.\tP\t.\n.\t.\t.\t.\n",
    "unsplit dashes below a title": "My map\n" + CLEAN.replace(" ", "").replace(".", "-"),
    "unsplit with a start": "S..G\n..W.\n..P.\n....\n",
    "autocorrected dots": "…G\n..W.\n..P.\n….\n",
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "trailing commas": CLEAN.replace(" ", ",").replace("\n", ",\n"),
    "quoted": "".join(",".join(f'"{c}"' for c in row.split()) + "\n" for row in CLEAN.splitlines()),
    "spreadsheet title": "My world,,,\n" + BLANK_CSV,
    "spreadsheet margins": ",,,,\n,.,.,.,G\n,.,.,W,.\n,.,.,P,.\n,.,.,.,.\n,,,,\n",
    "blank cells with a start": "S" + BLANK_CSV,
    "markdown": "|.|.|.|G|\n|---|---|---|---|\n|.|.|W|.|\n|.|.|P|.|\n|.|.|.|.|",
    **{
        f"markdown {header} {rule} {mark!r}": f"{header}\n{rule}\n{PIPED.replace('.', mark)}"
        for header in ["| | | | |", "|a|b|c|d|"]
        for rule in ["|-|-|-|-|", "| :-: | --- | --- | --- |"]
        for mark in ".- "
    },
    **{
        f"markdown header as a row {mark!r}":
            PIPED.replace(".", mark).replace("\n", "\n|-|-|-|-|\n", 1)
        for mark in ".- "
    },
    "dashes between bars": PIPED.replace(".", "-"),
    "box lines": "┌───┬───┐\n" + PIPED.replace("|", "│") + "└───┴───┘",
    "joined by dots": "4\n" + CLEAN.replace(".", "-").replace(" ", "."),
    "numbered": "  0 1 2 3\n" + NUMBERED,
    "numbered by pandas": ",0,1,2,3\n" + NUMBERED.replace(" ", ","),
    "numbered with blanks": ",0,1,2,3\n" + NUMBERED.replace(" ", ",").replace(".", ""),
    "numbered markdown": "| |0|1|2|3|\n|-|-|-|-|-|\n"
        + "".join(f"|{row.replace(' ', '|')}|\n" for row in NUMBERED.splitlines()),
    "term": f"% {TERM.replace('4', '5')}\n{TERM}.",
    "term as a title": f"{TERM.replace('4', '5')}\n{CLEAN}",
    "boxed": "+-+-+-+-+\n| | | |G|\n+-+-+-+-+\n| | |W| |\n| | |P| |\n| | | | |\n+-+-+-+-+\n",
    "underlined title": "Cave\n----\n" + CLEAN.replace(" ", ""),
    "fenced": f"```text\n{CLEAN}```\n",
    "holder": HOLDER,
    "holder reordered": "A world\nPIT 3 3 # deep\n\nGold 4 1\nSize 4\nWumpus 3 2\n",
    "uci": UCI,
    "uci with spaces": "Tournament\n" + UCI.replace("\t", " ") + "\n\n",
}  # fmt: skip

PIECES = ["size 3", "pit 3 3", "3 3", "0 1\n0 ", "\n1 ", "world(2,", "(1,1),", "[", "])", "{", "}"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "latin-1"]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_forms(text):
    assert World.parse(text) == EXAMPLE


def test_encodings_in_both_languages(tmp_path):
    for number, text in enumerate(["Café\r\n" + CLEAN.replace(" ", "\u00a0"), HOLDER, UCI]):
        for encoding in ENCODINGS:
            (tmp_path / f"{number}-{encoding}").write_bytes(text.encode(encoding))
    (tmp_path / "windows").write_bytes("…G\n..W.\n––P–\n….".encode("cp1252"))
    count = 3 * len(ENCODINGS) + 1
    assert list(read_worlds(tmp_path)) == [EXAMPLE] * count
    goal = "expand_file_name('*', Fs), forall(member(F, Fs), (read_world(F, W), print(W), nl))"
    plain = swipl(goal, PROLOG / "wumpus.pl", cwd=tmp_path)
    assert (plain.stdout, plain.stderr) == ("world(4,(1,2),(0,3),[(2,2)])\n" * count, "")


@pytest.mark.parametrize("height", [2, 3, 5, 6])
@pytest.mark.parametrize(
    ("top", "row"),
    [("", "{},"), ("", "| {} |"), ("| | | | |\n|-|-|-|-|\n", "| {} |"), ("+---+\n", "|{}|")],
)
def test_a_border_never_makes_a_cave_square(top, row, height):
    rows = [". . . G", *[". . . ."] * (height - 2), "A . W ."]
    text = "\n".join(row.format(cells.replace(" ", row[-1])) for cells in rows)
    assert Cave.parse(top + text) == Cave((4, height), wumpus=(3, 1), gold=(4, height))


def test_shared_cells_in_any_order():
    assert World.parse(". .\n. gPw") == World(2, wumpus=(1, 1), pits=[(1, 1)], gold=(1, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLANK_CSV + ",,,\n", "line 5: not square: 5 rows of 4 cells, counting the blank ones"),
        ("Cave\n" + CLEAN.replace(".", "0"), "line 2: no map found"),
        (CLEAN.replace("W", "X").replace("P", "O"), 'line 2: unknown letter "X"'),
        (",,,G,,\n,,W,,,\n,,P,,,\n,,,,,\n", "line 4: not square: 4 rows of 6 cells"),
        (".,.,G,\n,.,W,.\n,,,\n,.,P\n", "line 4: not square"),
        ("..X.\n..W.\n..P.\n...G\n", 'line 1: unknown letter "X" in column 2'),
        (",,X,\n,,W,\n,,P,\n,,,G\n", 'line 1: unknown letter "X" in column 2'),
        (CLEAN + "The end\n", 'line 5: unknown letter "T"'),
        (CLEAN.replace("W", "WW"), 'line 2: "WW" in column 2 is not one cell'),
        (CLEAN.replace("W", "\U0001f479"), "line 2: unknown letter"),
        ("pitt 4 4\n" + HOLDER, 'line 1: expected "size N"'),
        ("pit (4,4)\n" + HOLDER, 'line 1: expected "size N"'),
        (HOLDER + "size 5\n", 'expected one line "size N", found 2'),
        ("4 4\n2 1\n", "line 1: expected lines for the size"),
        (("." * 2001 + "\n") * 2, "line 1: the size is 2001, outside the limit"),
        (". .\n" * 2001, "line 1: the size is 2001, outside the limit"),
        ("pit(3,3).\nwumpus(3,2).\ngold(4,1).\n", "known form; expected a map (rows of cells"),
        ("####\n#.G#\n#PW#\n####\n", '"#" starts a comment, so leave out any wall'),
        (",,,G\n,,W,\n,,P,\n", 'drops an empty last row or column, so write "." in it'),
        (f"{TERM}\n{TERM.replace('4', '5')}", "line 2: a second world starts here"),
        (f"0 1 2 3\n{NUMBERED}\n" * 2, "line 7: a second world starts here"),
        ("0 1 2 3\n" + NUMBERED.replace("3", "E"), "line 5: expected a row of the board"),
        ("0 1 2 3\n" + NUMBERED.replace("3", "4"), "line 1: expected the rows of this board"),
        ("0 1 2 3\n" + NUMBERED.replace(" W", ""), "line 3: not square: this row has 3 cells"),
        (TERM.replace("(1,2)", "[(1,2),(3,3)]"), "a second wumpus at (3,3)"),
        (NUMBERED, "rows may have numbers if the columns have theirs above them"),
        ("| | | | |\n|-|-|-|-|\n| | |P|G|\n| | |W| |", "not square: 3 rows of 4 cells; a spread"),
        ("|-|W|\n|-|-|\n|P|G|", "3 rows of 2 cells, counting the dashes under the first"),
        (TERM[:-3], "line 1: this world cannot be read"),
        ('{"size": 4, "wumpus": [1, 2], "golds": [[0, 3]]}', 'unknown key "golds"'),
        ('{"world": "a.grid", "outcome": "found"}', "this JSON holds no world"),
        ("PK\x03\x04\0\0", "is not a text file"),
        ("some log\n" * 5001, "line 5001: the file is longer than the limit of 5,000 lines"),
        (HOLDER + "\n" * 10**6, "line 1000001: the file is longer than the limit of 1,000,000"),
        ("." * 50_001, "line 1: the line is longer than the limit"),
    ],
    ids=range(35),
)
def test_refusals(text, message):
    with pytest.raises(InputError) as caught:
        World.parse(text)
    assert message in str(caught.value)


@given(st.lists(st.sampled_from([*". . . PWGS-,;|\t\n\n\n#\"x0\0\\'é", *PIECES])))
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(InputError):
        world = World.parse("".join(pieces))
        assert World.parse(str(world)) == world


@given(
    st.integers(2, 9),
    st.integers(0, 10**6),
    st.sampled_from([0.05, 0.5, 0.95]),
    st.sampled_from(",;\t|"),
)
def test_random_worlds_read_back_from_a_spreadsheet(size, seed, p, separator):
    world = World.random(size, seed=seed, pit_probability=p)
    rows = [row.split() for row in str(world).splitlines()]
    assert World.parse("\n".join(separator.join(row).replace(".", "") for row in rows)) == world
    if all(len(cell) == 1 for row in rows for cell in row):
        assert World.parse("\n".join(map("".join, rows))) == world


def test_an_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.grid"
    with path.open("wb") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(InputError, match="larger than the limit of 64 MiB"):
        World.read(path)
    plain = swipl("load_world('huge.grid')", PROLOG / "wumpus.pl", cwd=tmp_path)
    assert "huge.grid: is larger than the limit of 64 MiB" in plain.stderr


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (b"log\n" * 5001, "5,000 lines"),
        (b"." * 2001 + b"\n", "size is 2001"),
        (b"\0", "not a text"),
    ],
    ids=range(3),
)
def test_a_long_file_is_refused(start, message, tmp_path):
    (tmp_path / "long").write_bytes(start + (b" " * 1000 + b"\n") * 2200)
    with pytest.raises(InputError, match=message):
        World.read(tmp_path / "long")


def test_a_map_too_wide_for_a_cave_is_refused_by_its_first_row():
    with pytest.raises(InputError, match=r"line 1: a side is 501 cells long; .* at most 500x500"):
        Cave.parse(". " * 501 + "\nX")


def test_a_numbered_row_of_blanks_starts_no_second_board():
    world = World.parse(",0,1,2\n0,,,\n1,,W,\n2,P,,G")
    assert world == World(3, wumpus=(1, 1), gold=(2, 2), pits=[(2, 0)])


def test_a_long_holder_file_is_read_whole():
    assert World.parse("pit 3 3\n" * 5 + "size 4\n" + "pit 3 3\n" * 5000 + HOLDER[7:]) == EXAMPLE


def test_a_long_file_is_read_whole(tmp_path):
    (tmp_path / "long").write_text(CLEAN.replace("W .\n", "W .\n" + (" " * 1000 + "\n") * 2200))
    assert World.read(tmp_path / "long") == EXAMPLE


def test_a_folder_stands_for_its_files(tmp_path):
    for name in ["w10.grid", "w9.txt", ".hidden", "w9.txt~"]:
        (tmp_path / name).write_text(CLEAN)
    (tmp_path / "bad").write_text("")
    (tmp_path / "inner").mkdir()
    errors = []
    worlds = list(read_worlds(tmp_path, tmp_path / "inner", on_error=errors.append))
    assert [world.name for world in worlds] == [str(tmp_path / n) for n in ["w9.txt", "w10.grid"]]
    assert [error.source for error in errors] == [str(tmp_path / n) for n in ["bad", "inner"]]
    with pytest.raises(InputError, match="no map found"):
        list(read_worlds(tmp_path))


@pytest.mark.parametrize("corner", ["top-left", "top-right", "bottom-left", "bottom-right"])
def test_a_map_is_mirrored_to_its_start(corner):
    rows = [row.split() for row in ("S" + CLEAN[1:]).splitlines()]
    down, across = (-1 if side in corner else 1 for side in ("bottom", "right"))
    marked = "\n".join(" ".join(row[::across]) for row in rows[::down])
    assert World.parse(marked, start="top-right") == EXAMPLE
    assert World.parse(marked.replace("S", "."), start=corner) == EXAMPLE


def test_a_folder_of_folders_names_one(tmp_path):
    (tmp_path / "worlds").mkdir()
    with pytest.raises(InputError) as caught:
        list(read_worlds(tmp_path))
    assert caught.value.cause.endswith(f"name its subfolder {tmp_path / 'worlds'}")
