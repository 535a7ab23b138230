"""The people in a gradebook, and which of them a submission is from."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from annita.check._intake.names import words

# Moodle leaves these out of a folder's name.
_NOT_IN_A_FOLDER = re.compile(r"""[&<>"`|':\\/]""")
_NUMBER = re.compile(r"[A-Za-z]+\d{5,}")
# These number their users in a way that no other system knows.
_OWN_NUMBERS = ("moodle", "canvas", "dodona", "brightspace")


@dataclass(frozen=True, slots=True)
class Person:
    """The student in a gradebook's `row`, with the platform's own `id` for them.

    `logins` are their user names, addresses and student numbers. Under blind marking, a download
    has the `alias` in place of their name.
    """

    row: int
    id: str
    name: str
    logins: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    alias: str = ""


class Roster:
    def __init__(self, platform: str = "", people: Iterable[Person] = ()) -> None:
        self.platform, self.people = platform, tuple(people)
        self.by_id: dict[str, list[Person]] = defaultdict(list)
        self._by_login: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._groups: dict[str, dict[str, list[Person]]] = defaultdict(dict)
        for person in self.people:
            self.by_id[person.id].append(person)
            users = (login.partition("@")[0] for login in person.logins)
            for key in set(map(spelling, (*person.logins, *users))) - {""}:
                self._by_login[key].append(person)
            for key in _name_keys(person.name):
                self._by_name[key].append(person)
            for group in set(person.groups) - {""}:
                self._groups[_as_folder(group)].setdefault(group, []).append(person)

    def matches(self, name: str, id: str = "", platform: str = "") -> list[list[Person]]:
        """Each person or group that fits. Only if there is just one is a mark theirs."""
        if platform == self.platform == "moodle":
            return self._in_moodle(name, id)
        if platform == self.platform == "canvas" and id:
            return [[person] for person in self.by_id.get(id, [])]
        logins = [name] if platform in _OWN_NUMBERS else [id, name]
        # A long number in a file's name, as in "wang_20210101", is a student number.
        for key in map(spelling, (*logins, *_NUMBER.findall(name), *re.findall(r"\d{5,}", name))):
            if key in self._by_login:
                return [[person] for person in self._by_login[key]]
        named = {person for key in _name_keys(name) for person in self._by_name.get(key, [])}
        return [[person] for person in named]

    def _in_moodle(self, name: str, id: str) -> list[list[Person]]:
        """A group's folder has the group's number, which may also be some participant's."""
        own = [person for person in self.by_id.get(id, []) if _may_be_called(person, name)]
        groups = self._groups.get(_as_folder(name))
        if groups and not any(spelling(person.name) == spelling(name) for person in own):
            return list(groups.values())
        return [[person] for person in own]


def spelling(text: str) -> str:
    """Without case, accents and punctuation, or the zeros that Excel drops. 1.1 is not 11."""
    return "".join(f"{word.lstrip('0')}." if word.isdecimal() else word for word in words(text))


def _name_keys(name: str) -> set[str]:
    return {spelling(name), spelling(" ".join(sorted(words(name))))} - {""}


def _as_folder(group: str) -> str:
    return " ".join(_NOT_IN_A_FOLDER.sub("", group).replace("_", " ").split())


def _may_be_called(person: Person, name: str) -> bool:
    """The number decides, unless the names have nothing in common."""
    if person.name == person.alias + person.id and not person.groups:  # it lists no names
        return True
    listed = {word for word in words(f"{person.name} {person.alias}") if word.isalpha()}
    # A spreadsheet may have garbled every letter that is not ASCII.
    ascii_only = {_as_folder(each).encode("ascii", "replace") for each in (person.name, name)}
    is_part = spelling(person.name) in spelling(name)
    return is_part or len(ascii_only) == 1 or not listed.isdisjoint(words(name))
