"""What the tests of the pages share: programs that may be missing, boards on screen, and paper."""

import io
import os
import shutil
import subprocess

import pytest
from PIL import Image

AXIS = 24


def give_up(reason):
    (pytest.fail if os.environ.get("ANNITA_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def program(package, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or give_up(f"{names[0]} is not on PATH (Debian: apt-get install {package})")


def spot(page, cell, size=4, part=".board", down=0.5, across=0.5):
    box = page.locator(f"{part} canvas").first.bounding_box()
    side = (box["width"] - AXIS) / size
    return box["x"] + AXIS + (cell[1] + across) * side, box["y"] + AXIS + (cell[0] + down) * side


def colours_in(image, area=None):
    counts = image.convert("RGB").crop(area).getcolors(2**24)
    return {"#{:02x}{:02x}{:02x}".format(*rgb) for count, rgb in counts if count > 30}


def colours(page, part=".board"):
    """The colours seen in a cell of a 4x4 board, by cell."""
    screen = Image.open(io.BytesIO(page.screenshot()))

    def in_cell(*cell):
        corners = (spot(page, cell, part=part, down=at, across=at) for at in (0, 1))
        return colours_in(screen, sum(corners, ()))

    return in_cell


def point(page):
    return int(page.get_by_role("slider").input_value())


def sheets(pdf):
    """The words on each sheet of a PDF, and the colours that cover more than a legend's key."""

    def poppler(name, *arguments):
        command = [program("poppler-utils", name), *arguments]
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    def large_colours(number):
        png = poppler("pdftoppm", "-png", "-r", "50", "-f", number, "-l", number, "-")
        counts = Image.open(io.BytesIO(png)).convert("RGB").getcolors(2**24)
        return {"#{:02x}{:02x}{:02x}".format(*rgb) for count, rgb in counts if count > 300}

    texts = poppler("pdftotext", "-raw", "-", "-").decode().split("\f")[:-1]
    return [(" ".join(text.split()), large_colours(str(n))) for n, text in enumerate(texts, 1)]


def assert_sheets_are_named(printed, reports):
    names = [words.split()[0] for words, _ in printed]
    assert list(dict.fromkeys(names)) == [report.agent.split()[0] for report in reports]
