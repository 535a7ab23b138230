"""A student's own walking agent, among the samples and blank templates of the course's kit.

Running them cannot tell: a template that climbs out at once beats a poor agent.
"""

import re

from annita.check._intake.model import Files, Name
from annita.check._intake.names import plain_stem, stem, words
from annita.check._intake.programs import Candidates
from annita.check._intake.sources import Code
from annita.walk._agents.forms import PROLOG_FORMS, form_of, is_course_file

# What the courses call the file, the one that a simulator starts with first.
USUAL_STEMS = ("myai", "pyagent", "my_agent", "agent")

_SAMPLE_WORDS = frozenset({"sample", "example", "demo", "template", "skeleton", "test", "tests"})
_RETURN = re.compile(r"\breturn\b([^;\n]*)")
_ONE_ACTION = re.compile(r"""(?:\w+\.)?Action\.[A-Z_]+|["']\w+["']""")


def own_agents(found: Candidates, code: Code) -> Candidates:
    """A sample, a template or a part counts only for want of anything else."""
    if not any(map(code.has_program, found.values())):
        return {name: found[name] for name in found if _is_usual(name)} or found

    def is_sample(name: Name, loaded: Files) -> bool:
        own_words = words(stem(name[-1]))
        return code.defines(name, loaded[name]) and not _SAMPLE_WORDS.isdisjoint(own_words)

    def is_part(name: Name, loaded: Files) -> bool:
        agents = (other for other in found if code.defines(other, found[other][other]))
        is_loaded = any(loaded[name] in found[other].values() for other in agents if other != name)
        return is_loaded and plain_stem(name[-1]) != USUAL_STEMS[0]

    for is_unwanted in (is_sample, is_template, is_part):
        unwanted = [name for name, loaded in found.items() if is_unwanted(name, loaded)]
        # A file that only gathers an unwanted agent goes with it.
        kept = {
            name: loaded
            for name, loaded in found.items()
            if any(code.defines(*file) and file[0] not in unwanted for file in loaded.items())
            if name not in unwanted
        }
        found = kept or found
    return dict(sorted(found.items(), key=lambda pair: not _is_usual(pair[0])))


def is_template(name: Name, files: Files) -> bool:
    """Whether the agent is as the course handed it out, or gives one action whatever it senses."""
    text = files[name].text()
    form = form_of(text)
    if is_course_file(plain_stem(name[-1]), text):
        return True
    if form in PROLOG_FORMS:
        return "This default one simply moves forward" in text and text.count(":-") < 6
    answers = {answer.strip() for answer in _RETURN.findall(re.sub("#.*", "", text))} - {""}
    return bool(form and len(answers) == 1 and _ONE_ACTION.fullmatch(answers.pop()))


def is_worked_on(files: Files, code: Code) -> bool:
    """Whether these files are the course's kit, with someone's work in the place for it."""
    facts = {name: code.facts(name[-1], item) for name, item in files.items()}
    is_kit = any("walk" in facts[n].provided_by or plain_stem(n[-1]) == "wumpsim" for n in files)
    agents = (name for name in files if "walk" in facts[name].answers and _is_usual(name))
    return is_kit and not all(is_template(name, files) for name in agents)


def _is_usual(name: Name) -> bool:
    return plain_stem(name[-1]) in USUAL_STEMS
