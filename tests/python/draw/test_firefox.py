"""The pages in Firefox, driven through WebDriver BiDi: Playwright needs a build of its own."""

import base64
import io
import json
import re
import subprocess

import pytest
from PIL import Image

from annita._views.palette import LIGHT
from annita.check import Report
from annita.draw import replay_page, report_page
from annita.walk import Cave, walk
from browsing import assert_sheets_are_named, colours_in, program, sheets

END, HOME, RIGHT = "\ue010", "\ue011", "\ue014"


class Firefox:
    def __init__(self, socket, folder):
        self.socket, self.folder, self.errors = socket, folder, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.do("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, method, **params):
        return self.send(method, context=self.context, **params)

    def visit(self, name, html):
        (self.folder / name).write_text(html, "utf-8")
        self.do("browsingContext.navigate", url=(self.folder / name).as_uri(), wait="complete")

    def ask(self, selector, question):
        """Asks it of the element, after the page has had two frames to paint."""
        script = f"""new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
            .then(() => JSON.stringify(document.querySelector({selector!r})?.{question} ?? null))"""
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        return json.loads(reply["result"]["value"])

    def text(self, selector):
        return self.ask(selector, "innerText")

    def act(self, device, *actions):
        self.do(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    def press(self, key):
        self.act("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector, down=0.5, across=0.5):
        box = self.ask(selector, "getBoundingClientRect()")
        x, y = int(box["x"] + across * box["width"]), int(box["y"] + down * box["height"])
        presses = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self.act("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def colours(self, selector):
        box = self.ask(selector, "getBoundingClientRect()")
        png = base64.b64decode(self.do("browsingContext.captureScreenshot")["data"])
        area = [box[side] for side in ("left", "top", "right", "bottom")]
        return colours_in(Image.open(io.BytesIO(png)), area)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = program("firefox-esr", "firefox-esr", "firefox")
    websocket = pytest.importorskip("websocket")
    folder = tmp_path_factory.mktemp("firefox")
    # With no names to look up, it calls nobody.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env={"HOME": folder}
    ) as process:
        try:
            found = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            socket = websocket.create_connection(f"{found[0]}/session", 90, suppress_origin=True)
            driver = Firefox(socket, folder)
            yield driver
            socket.close()
            assert driver.errors == []
        finally:
            process.kill()


def test_a_replay_paints_answers_obeys_its_keys_and_survives_a_reload(firefox, run):
    firefox.visit("replay.html", replay_page(run, after=6))
    firefox.click("[data-do=forward]")
    assert firefox.text(".count") == "After 7 of 12 steps"
    firefox.click(".board", down=0.9, across=0.4)
    assert firefox.text(".why") == run.why((3, 1), after=7).text
    assert {LIGHT["safe"], LIGHT["beast"], LIGHT["breeze"]} <= firefox.colours(".board")
    assert LIGHT["black"] in firefox.colours(".supposed")
    firefox.click("[data-do=last]")
    firefox.press(HOME)
    firefox.press(" ")
    assert (firefox.text(".count"), firefox.ask(".playing", "id")) == ("The end", None)
    firefox.click("[data-do=first]")
    firefox.click(".headline")
    for expected in (True, False):
        firefox.press(" ")
        assert firefox.ask(".replay", "matches('.playing')") is expected
    for key in (HOME, RIGHT, "2"):
        firefox.press(key)
    firefox.do("browsingContext.reload", wait="complete")
    assert firefox.text(".count") == "After 1 of 12 steps"
    assert LIGHT["gold"] in firefox.colours(".board")


def test_a_report_steps_and_prints(firefox, unsafe):
    reports = [Report(f"student-{n}.pl", 9, 7, (unsafe,), ("Singleton",)) for n in range(4)]
    firefox.visit("class.html", report_page(reports))
    _, *printed = sheets(base64.b64decode(firefox.do("browsingContext.print")["data"]))
    assert_sheets_are_named(printed, reports)
    assert sum("Singleton" in words for words, _ in printed) == len(reports)
    assert sum(LIGHT["unknown"] in seen for _, seen in printed) == len(reports)
    firefox.visit("one.html", report_page(reports[:1]))
    firefox.click("[data-do=first]")
    firefox.press(END)
    assert firefox.text(".headline") == "Found the gold at (0,3) in 4 steps."
    printed = sheets(base64.b64decode(firefox.do("browsingContext.print")["data"]))
    assert "Next: query (2,1)" in " ".join(words for words, _ in printed)
    assert firefox.text(".count") == "The end"


def test_a_walk_that_crashed_fits_a_phone_on_its_side(firefox, tmp_path):
    (tmp_path / "crash.py").write_text(
        "plan = ['forward', 'right', 'shoot']\ndef act(percept): print(plan); return plan.pop()"
    )
    run = walk(Cave((4, 4), wumpus=(3, 1), gold=(2, 3)), tmp_path / "crash.py")
    firefox.do("browsingContext.setViewport", viewport={"width": 844, "height": 390})
    firefox.visit("crash.html", replay_page(run, after=3))
    for text in ("crash.py:2", "return plan.pop()", "[]", "Score -1013"):
        assert text in firefox.text(".at-fault")
    for part in (".board canvas", ".views", ".controls"):
        assert firefox.ask(part, "getBoundingClientRect().bottom") <= 390
    assert LIGHT["alarm"] in firefox.colours(".board")
    assert "bump" in firefox.text(".legend")
    firefox.do("browsingContext.setViewport", viewport={"width": 1280, "height": 800})


def test_every_sheet_has_its_students_name(firefox, class_on_paper):
    firefox.visit("sheets.html", report_page(class_on_paper))
    _, *printed = sheets(base64.b64decode(firefox.do("browsingContext.print")["data"]))
    assert_sheets_are_named(printed, class_on_paper)
    assert sum(words.count("Next: query (2,1)") for words, _ in printed) == 4
    assert len(printed) > len(class_on_paper)


def test_a_leaderboard_fits_a_phone(firefox, leaderboard):
    firefox.do("browsingContext.setViewport", viewport={"width": 360, "height": 700})
    firefox.visit("board.html", leaderboard)
    widths = [firefox.ask(".leaderboard", width) for width in ("scrollWidth", "clientWidth")]
    firefox.do("browsingContext.setViewport", viewport={"width": 1280, "height": 800})
    assert widths[0] <= widths[1]
