"""What a walking agent looks like among all else that a student hands in.

That is often the course's whole kit: its simulator, its sample agents, and a blank template for
each of three languages.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import starmap
from pathlib import Path

from annita._base.neighbours import neighbours
from annita.check._intake.model import Files, Item, Name
from annita.check._intake.names import is_document, stem, words
from annita.check._intake.programs import Code, Facts, Language, plain_stem
from annita.check._intake.prolog_source import PROLOG
from annita.check._intake.python_source import imported_files, shape
from annita.walk._agents.forms import PROLOG_FORMS, form_of, is_course_file

# What the courses call the file, the one that a simulator starts with first.
_USUAL_STEMS = ("myai", "pyagent", "my_agent", "agent")
_SAMPLE_WORDS = frozenset({"sample", "example", "demo", "template", "skeleton", "test", "tests"})
_TOPICS = """wumpus walk ai myai pyagent py python prolog pl cpp java shell generator simulator
    wumpsim student random manual sample template navigate map maps search"""
_OTHER_LANGUAGES = {
    "java": "Java",
    "jar": "Java",
    "cpp": "C++",
    "cc": "C++",
    "c": "C",
    "pyc": "compiled Python",
}
_EXECUTABLES = ("#!", "\x7fELF")
_MOST_NEIGHBOURS, _MOST_GATHERERS = 1000, 200
_CALLS_INIT = re.compile(r"^[ \t]+init_agent,", re.MULTILINE)
_DEFINES_INIT = re.compile(r"^[ \t]*init_agent\s*:-|^init_agent\.", re.MULTILINE)
_RETURN = re.compile(r"\breturn\b([^;\n]*)")
_ONE_ACTION = re.compile(r"""(?:\w+\.)?Action\.[A-Z_]+|["']\w+["']""")


def _loads(text: str) -> Iterator[str]:
    yield from imported_files(text)
    for path in PROLOG.loads(text):
        yield from (f"{path}.pl", path)


def _shape(text: str) -> Iterable[str]:
    return PROLOG.shape(text) if form_of(text) in PROLOG_FORMS else shape(text)


def _defines(text: str) -> bool:
    return form_of(text) is not None


def _is_unfinished(_: Name, reach: Files) -> bool:
    """A course's Prolog driver has `run_agent/2`, and leaves the rest to another file."""
    text = "\n".join(item.text() for item in reach.values())
    return bool(_CALLS_INIT.search(text)) and not _DEFINES_INIT.search(text)


def _is_sample(name: Name, _: Files) -> bool:
    return not _SAMPLE_WORDS.isdisjoint(words(stem(name[-1])))


def _is_template(name: Name, reach: Files) -> bool:
    text = reach[name].text()
    form = form_of(text)
    if is_course_file(plain_stem(name[-1]), text):
        return True
    if len(reach) > 1 or form is None:
        return False
    if form in PROLOG_FORMS:
        return "This default one simply moves forward" in text and text.count(":-") < 6
    answers = {answer.strip() for answer in _RETURN.findall(re.sub("#.*", "", text))} - {""}
    return len(answers) == 1 and _ONE_ACTION.fullmatch(answers.pop()) is not None


class _WalkingCode(Code):
    def _read(self, name: str, item: Item) -> Facts:
        facts = super()._read(name, item)
        if facts.defines:
            # Holder's students write in the sample agent's own file.
            text = item.text()
            if form_of(text) != "holder-class" and is_course_file(plain_stem(name), text):
                return Facts(is_provided=True)
        elif _is_protocol_program(name, item):
            return Facts(is_source=True, defines=True)
        return facts

    def precedence(self, name: Name) -> tuple[int, ...]:
        return len(name), (*_USUAL_STEMS, plain_stem(name[-1])).index(plain_stem(name[-1]))

    def programs(self, files: Files, borrowed: Files) -> dict[Name, Files]:
        """A sample, a template or a part counts only for want of anything else."""
        found = super().programs(files, borrowed)
        if not self.has_program(files) and not any(map(self.has_program, found.values())):
            usual = [n for n, item in files.items() if _is_usual(n) and self.is_source(n, item)]
            if usual or _in_other_languages(files):
                return {name: {name: files[name]} for name in usual}
            return found
        agents = self._agents(files, borrowed)

        def is_part(name: Name, _: Files) -> bool:
            loaders = (o for o in agents if o != name and files[name] in agents[o].values())
            is_loaded = any(self.defines(loader, files[loader]) for loader in loaders)
            return is_loaded and plain_stem(name[-1]) != _USUAL_STEMS[0]

        for is_unwanted in (_is_unfinished, _is_sample, _is_template, is_part):
            agents = {
                n: reach for n, reach in agents.items() if not is_unwanted(n, reach)
            } or agents
        return agents or found

    def _agents(self, files: Files, borrowed: Files) -> dict[Name, Files]:
        """Also the Prolog files that gather an agent with parts that it does not load itself."""
        find = partial(self._find, borrowed | files)
        agents = {
            n: self.reach(n, item, find) for n, item in files.items() if self.defines(n, item)
        }
        prolog = [n for n in files if n[-1].endswith(PROLOG.suffixes) and n not in agents]
        wholes = [set(reach.values()) for reach in agents.values()]
        for name in prolog[:_MOST_GATHERERS]:
            reach = self.reach(name, files[name], find)
            loaded = set(reach.values()) - {files[name]}
            if self.is_source(name, files[name]) and any(loaded > whole for whole in wholes):
                agents[name] = reach
        return agents

    def is_worked_on(self, files: Files) -> bool:
        is_kit = any(
            self.is_provided(name, item) or plain_stem(name[-1]) == "wumpsim"
            for name, item in files.items()
        )
        return is_kit and any(
            _is_usual(name) and self.defines(name, item) and not _is_template(name, {name: item})
            for name, item in files.items()
        )

    def _find(self, files: Files, loader: Name, wanted: Name) -> Item | None:
        if wanted[-1].endswith(".py") and wanted[:-1] != loader[:-1]:
            return files.get(wanted)
        found = super()._find(files, loader, wanted)
        # The module `Agent` is not the student's "smart_agent.py": if they have none, we do.
        if found and wanted[-1] == "Agent.py" and form_of(found.text()) != "holder-class":
            return files.get(wanted)
        return found

    def with_mentioned(self, reach: Files, files: Files) -> Files:
        """Also all that lies with the agent, as code can make up a file's name."""
        home = next(iter(reach))[:-1]
        near = {
            name: item
            for name, item in files.items()
            if name[: len(home)] == home and item.disk and not is_document(name[-1])
        }
        if len(near) > _MOST_NEIGHBOURS:
            near = {name: item for name, item in near.items() if name[-1].endswith((".py", ".pl"))}
        # Canvas numbers a file that is handed in again. The highest number is the latest.
        repeats = {
            (*name[:-1], repeat[1] + repeat[2]): near[name]
            for name in sorted(near, key=lambda name: (len(name[-1]), name))
            if (repeat := re.fullmatch(r"(.+)(?:-\d+| ?\(\d+\))(\.\w+)", name[-1]))
        }
        return repeats | near | super().with_mentioned(reach, files)

    def data_among(self, files: Files, shared: Files) -> Files:
        texts = {name[:-1]: "" for name in files}
        for name, item in files.items():
            texts[name[:-1]] += item.text() if self.defines(name, item) else ""
        return {
            name: item
            for name, item in shared.items()
            if "." in name[-1] and name[-1] in texts.get(name[:-1], "")
            if item.disk and name not in files and not self.is_source(name, item)
        }

    def data_beside(self, file: Path) -> Iterable[Path]:
        return neighbours(file, file.parent)[1:_MOST_NEIGHBOURS]

    def out_of_reach(self, files: Files, programs: dict[Name, Files]) -> dict[Name, str]:
        if not all(starmap(_is_template, programs.items())):
            return {}
        return _in_other_languages(files) | {
            name: "looks like a sample and was not run"
            for name, item in files.items()
            if programs and self.defines(name, item) and not _is_template(name, {name: item})
        }


def _is_usual(name: Name) -> bool:
    return plain_stem(name[-1]) in _USUAL_STEMS


def _is_protocol_program(name: str, item: Item) -> bool:
    """A download has simulators and scripts too, so only an executable's name can tell."""
    is_named = plain_stem(name) == "agent" and not name.endswith((".o", ".so"))
    return is_named and item.text().startswith(_EXECUTABLES)


def _in_other_languages(files: Files) -> dict[Name, str]:
    found = {
        name: f"is in {language} and was not run"
        for name in files
        if (language := _OTHER_LANGUAGES.get(name[-1].lower().rpartition(".")[2]))
    }
    for wanted in (_USUAL_STEMS[:1], _USUAL_STEMS[-1:]):
        if agents := {name: why for name, why in found.items() if plain_stem(name[-1]) in wanted}:
            return agents
    return found


class _Walking(Language):
    def code(self) -> Code:
        return _WalkingCode(self)


WALKING: Language = _Walking(
    "Python or Prolog",
    (".py", *PROLOG.suffixes),
    _defines,
    _loads,
    is_course_file,
    _shape,
    frozenset(_TOPICS.split()),
)
