import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita.flip import read_table
from annita.flip._text import parse_table
from flip.oracles import pairs, random_table

TABLE = [[1, -1, 1], [-1, -1, -1], [1, 1, -1]]
PLAIN = "1 -1 1\n-1 -1 -1\n1 1 -1\n"
MARKDOWN = "|1|-1|1|\n|-1|-1|-1|\n|1|1|-1|\n"

pytestmark = pytest.mark.filterwarnings("error:.*a second table")


@pytest.fixture
def read(tmp_path):
    def read_content(content):
        path = tmp_path / "a.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path).tolist()

    return read_content


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def npy_header(shape):
    file = io.BytesIO()
    header = {"descr": "|i1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *[
            PLAIN.replace(" ", gap)
            for gap in [" ", "   ", "\t", ",", ", ", ",\t", ";", "|", "\xa0"]
        ],
        *[PLAIN.replace("\n", end) for end in ["\r\n", "\r", "\n\n \n", " \t\n", "  # note\n"]],
        *[PLAIN.replace("-", minus) for minus in "−–－"],
        *[PLAIN.replace("1", one) for one in ["1.0", "1.", "1.000000e+00", "1,0", "１"]],
        *[PLAIN.encode(encoding) for encoding in ["utf-8-sig", "utf-16"]],
        *[
            f"{title}\n{PLAIN}"
            for title in [
                *["Table", "Table 1", "Table [1]", "Table 1 - start", "a =", "A (3 x 3)", "3 3"],
                *["# 1 1 1", "% note", "sep=;", "x y z", "0 1 2", "1 2 3", "2024-01-05", "2024"],
                *["Tabel\n=====", "Tabel\n-----\n\nA B C", "Values are +1 or -1", "(3 x 3)"],
                *[
                    "1. Exercise",
                    "[table]",
                    "[3 x 3]",
                    "Cells in {-1, 1}",
                    "Annita's table",
                    "My table 1",
                ],
            ]
        ],
        "Privé\n".encode("cp1252") + PLAIN.encode(),
        "+1 -1 +1\n- - -\n1.0 + -1",
        "+-+\n---\n++-\n",
        "Signs\n+-+\n---\n++-\n",
        "1,0;-1,0;1,0\n-1,0;-1,0;-1,0\n1,0;1,0;-1,0\n",
        '"1","-1","1"\n"-1,0","-1,0","-1,0"\n"+1","+1","-1"\n',
        "Title,,,,\n,,,,\n,1,-1,1,\n,-1,-1,-1,\n,1,1,-1,\n,,,,\n",
        "\t1\t-1\t1\n\t-1\t-1\t-1\n\t1\t1\t-1\n",
        ",0,1,2\n0,1,-1,1\n1,-1,-1,-1\n2,1,1,-1\n",
        "   0  1  2\n0  1 -1  1\n1 -1 -1 -1\n2  1  1 -1\n",
        '"","V1","V2","V3"\n"1",1,-1,1\n"2",-1,-1,-1\n"3",1,1,-1\n',
        "     [,1] [,2] [,3]\n[1,]    1   -1    1\n[2,]   -1   -1   -1\n[3,]    1    1   -1\n",
        "name,a,b,c\nfirst,1,-1,1\nsecond,-1,-1,-1\nthird,1,1,-1\n",
        "| a | b | c |\n|---|:-:|---|\n| 1 | -1 | 1 |\n| -1 | -1 | -1 |\n| 1 | 1 | -1 |\n",
        f"```text\n{PLAIN}```\n",
        *[f"{header}\n|-|-|-|\n{MARKDOWN}" for header in ["| | | |", "|a|b|c|"]],
        MARKDOWN.replace("\n", "\n| - | - | - |\n", 1),
        "|+|-|+|\n|-|-|-|\n|+|+|-|\n",
        "+-+\n---\n++-\nAutomorphisms: 1\n\nFrom a library of matrices\n",
        "[ 1 -1| 1]\n[-1 -1|-1]\n[-----+--]\n[ 1  1|-1]\n",
        "1 -1 1; -1 -1 -1; 1 1 -1",
        "A = [1 -1 1; -1 -1 -1; 1 1 -1];",
        "A = [1, -1, 1;\n     -1, -1, -1;\n     1, 1, -1]",
        f"Table 1\n{TABLE}",
        f"a0 = np.array({TABLE}, dtype=np.int8)",
        f"np.array({TABLE}, int)",
        repr(np.array(TABLE, np.float32)),
        str(np.array(TABLE)),
        json.dumps(TABLE, indent=2),
        json.dumps({"a": TABLE}),
        str(tuple(map(tuple, TABLE))),
        str(TABLE).replace("[", "{").replace("]", "}"),
        "[1, -1, 1],\n[-1, -1, -1],\n[1, 1, -1],\n",
        "[['+', '-', '+'], ['-', '-', '-'], ['+', '+', '-']]",
        npy(np.array(TABLE)),
        npy(np.asfortranarray(np.array(TABLE, ">f4"))),
    ],
)
def test_tables_as_people_have_them(read, content):
    assert read(content) == TABLE


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("-1", [[-1]]),
        ("1;-1", [[1, -1]]),
        ("1,0;-1,0", [[1, -1]]),
        ("[1, -1]", [[1, -1]]),
        ("[\n  1,\n  -1\n]", [[1], [-1]]),
        ("1\n-1\n", [[1], [-1]]),
        ("Table 1\n1\n-1\n", [[1], [-1]]),
        ("Table 1\n1 1\n-1 1\n", [[1, 1], [-1, 1]]),
        ("1 1\n1 1\n", [[1, 1], [1, 1]]),
        ("a b\n- -\n+ +\n", [[-1, -1], [1, 1]]),
        ("1 - 1\n1 1 -\n", [[1, -1, 1], [1, 1, -1]]),
        ("Table\n+---\n", [[1, -1, -1, -1]]),
        ("+---\n+-+-\n====\n", [[1, -1, -1, -1], [1, -1, 1, -1]]),
        ("+---+----+\n| 1 | -1 |\n+---+----+\n", [[1, -1]]),
        ("---\n---\n", [[-1] * 3] * 2),
        (",0,1\n0,1,-1\n1,1,1\n", [[1, -1], [1, 1]]),
    ],
)
def test_small_tables(read, text, table):
    assert read(text) == table


@pytest.mark.parametrize("between", ["\n", "# b\n", "-----\n"])
@pytest.mark.parametrize("table", [PLAIN, "[1 -1 1]\n[1 1 1]\n[1 1 1]\n"])
def test_rows_in_two_blocks_are_warned_of(read, table, between):
    if table != PLAIN and between.startswith("-"):
        between = "[-----]\n"
    with pytest.warns(UserWarning, match="a.txt:5: a second table may start here"):
        assert len(read(table + between + table)) == 6


def test_rows_that_numpy_wraps_over_lines(read):
    table = random_table(3, 60)
    assert read(str(table)) == read(repr(table)) == table.tolist()


@given(pairs(4, 4), st.sampled_from([" ", ",", ";", "\t"]), st.sampled_from(["", "Table 1\n"]))
def test_any_shape_reads_back(pair, separator, title):
    table = pair[0].tolist()
    for text in (str(table), "\n".join(separator.join(map(str, row)) for row in table)):
        assert parse_table(title + text).tolist() == table


@pytest.mark.parametrize(
    "slip", ["x", "0", "2", "11", "nan", "?", "1-1", "l", "#N/A", "1.5", "one"]
)
def test_a_slip_in_any_cell_is_named_and_never_taken_for_a_title(read, slip):
    for row, column in np.ndindex(3, 3):
        cells = [line.split() for line in PLAIN.splitlines()]
        cells[row][column] = slip
        with pytest.raises(InputError) as raised:
            read("\n".join(map(",".join, cells)))
        assert f"a.txt:{row + 1}: cell {column + 1} is {slip!r}" in str(raised.value)


@pytest.mark.filterwarnings("ignore:.*a second table")
@given(st.text('1-+0 ,;\t\n[]()x"|#.=', max_size=20))
def test_any_text_is_a_table_or_an_input_error(text):
    try:
        table = parse_table(text)
    except InputError:
        return
    assert table.ndim == 2
    assert set(table.flat) in ({1}, {-1}, {1, -1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "a.txt: holds no table"),
        ("Only a title\n", "a.txt: holds no table"),
        ("Title\n\n1 1\n1\n", "a.txt:4: the row has 1 cell, but the first row has 2"),
        ("1,1,1\n1,,1\n", "a.txt:2: cell 2 is empty"),
        ("1\t\t1\n\t1\t1\n", "a.txt:1: cell 2 is empty"),
        (",1,1\n1,1,\n", "a.txt:1: cell 1 is empty"),
        ("0 1\n1 1\n", "a.txt:1: cell 1 is '0', but every cell must be +1 or -1; in a table of 0"),
        ("0 1\n1 1\n0 0\n", "a.txt:1: cell 1 is '0'"),
        ("0 0 0\n1 1 1\n", "a.txt:1: cell 1 is '0'"),
        ("0\n1\n1\n", "a.txt:1: cell 1 is '0'"),
        ("1,0\n1,0\n", "a.txt:1: cell 2 is '0'"),
        ("1,5;1\n1;1\n", "a.txt:1: cell 1 is '1.5'"),
        ("1 1.0000000000000000001\n", "a.txt:1: cell 2 is"),
        ("+-x+\n++++\n", "a.txt:1: cell 3 is 'x'"),
        ("1 1\n1 1\nTotal 2 2\n", "a.txt:3: cell 1 is 'Total'"),
        ("1 1\nB\n1 1\n", "a.txt:2: cell 1 is 'B'"),
        ("[[1, 1],\n [1, 1]", "a.txt:1: this '[' is never closed"),
        ("[[1, 1),\n [1, 1]]", "a.txt:1: this ')' closes nothing"),
        ("[[1, 1],\n 1, [1, 1]]", "a.txt:2: '1' stands outside the rows"),
        ("1 1\n[1 1]", "a.txt:1: this row stands outside"),
        ("[x, 1]\n[1, 1]", "a.txt:1: cell 1 is 'x'"),
        ("1 1 is the first row\n1 1\n", "a.txt:1: cell 3 is 'is'"),
        ("1,,1\n1,,1\n", "a.txt:1: cell 2 is empty"),
        ("a,b\n-,-\n1,-1\n", "a.txt:2: this may be a row of -1 or part of the heading"),
        ("1 - 1\n- 1 1\n", "a.txt:1: a sign, a space and a 1 may be one cell or two"),
        ("x y\n0 1\n1 1\n", "a.txt:2: cell 1 is '0'"),
        ("+xx+\n++++\n", "a.txt:1: cell 2 is 'x'"),
        ("1100\n0101\n", "a.txt:1: every cell must be +1 or -1; in a table of 0 and 1, write -1"),
        ("On\nxx0\n0x0\nxx0\n0x0", "a.txt:2: every cell must be +1 or -1; in a table of 0 and x"),
        ("2. 1.\n1. 1.\n1. 1.\n", "a.txt:1: cell 1 is '2.'"),
        ("a,b,c\n1,-1,\n1,1,\n", "a.txt:2: cell 3 is empty"),
        (",0,1,2\n0,1,-1,\n1,1,1,\n2,1,1,\n", "a.txt:2: cell 4 is empty"),
        ("|a|b|c|\n|--|--|--|\n|1|1| |\n", "a.txt:3: cell 3 is empty"),
        ("|a|b|\n|-|-|\n|+|-|\n", "a.txt:2: this may be a row of -1 or Markdown's rule"),
        ("1 1 1\n1 -1 1\none 1\n", "a.txt:3: cell 1 is 'one'"),
        ("[[]]", "a.txt:1: the row has 0 cells"),
        ("[[[1]], [[1]]]", "a.txt:1: a second table starts here"),
        ("a = [[1]]\nb = [[1]]", "a.txt:2: a second table starts here"),
        ("[" * 99, "nested too deeply"),
        (str(np.ones((40, 40), int)), "NumPy shortens a large table"),
        (b"PK\x03\x04\0\0", "save the table as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "is neither text nor a .npy file"),
        (npy(np.array([[1, None]])), "holds pickled objects"),
        (npy(np.array([["1"]])), "has dtype <U1"),
        (npy(np.array([[1, 0]])), "a.txt: table[0, 1] is 0"),
        (npy(np.ones(3)), "has shape (3,)"),
        (npy(np.ones((3, 3)))[:-1], "it ends before its 9 cells do"),
        (npy(np.ones((3, 3)))[:20], "its header cannot be read"),
        (npy_header((10**5, 10**5)), "more than the limit of 25,000,000 cells"),
        pytest.param("+" * 6000 + "\n+" * 6000, "limit of 25,000,000 cells", id="cells"),
        pytest.param("+" * 1_000_001, "limit of 1,000,000 columns", id="columns"),
        pytest.param("1\n" * 1_100_000, "limit of 1,000,000 rows", id="rows"),
        pytest.param("1\n" * 4_000_000, "limit of 3,000,000 lines", id="lines"),
    ],
)
def test_bad_files_are_refused_with_place_and_cause(read, content, message):
    with pytest.raises(InputError) as raised:
        read(content)
    assert message in str(raised.value)
