"""Keeps this process, and all that it starts, from other files and from the network.

    read PATH...    it may read these, and the system's programs and libraries,
    hide PATH...    but not what lies under these, nor Annita's Prolog and worlds,
    need PATH...    except for these files; a folder here counts as `read`
    prolog          it may also read the shared libraries that the grader has loaded

It may write only in the scratch folder. Landlock guards the files, and seccomp the rest; both need
Linux and no root. SWI-Prolog cannot make these system calls itself.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1, 2, 4, 8, 1 << 14
MAKE_DEVICES, MAKE_SYMLINK = 1 << 6 | 1 << 11, 1 << 12
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 22, 38

# The calls that open a socket, leave the process group, or change a file in a way that Landlock
# may not see: its mode, its owner, its length or its extended attributes.
NEWER_CALLS = [425, 437, 452, 463, 466]  # io_uring, openat2, fchmodat2, setxattrat, removexattrat
X86_CALLS = [41, 109, 112, 76, 90, 91, 92, 93, 94, 260, 268, 188, 189, 190, 197, 198, 199]
GENERIC_CALLS = [198, 154, 157, 45, 52, 53, 54, 55, 5, 6, 7, 14, 15, 16]

# For each processor: its mark, those calls, socketpair, and each open with the place of its flags.
PROCESSORS = {
    "x86_64": (0xC000003E, X86_CALLS, 53, [(2, 1), (257, 2)]),
    "aarch64": (0xC00000B7, GENERIC_CALLS, 199, [(56, 2)]),
    "riscv64": (0xC00000F3, GENERIC_CALLS, 199, [(56, 2)]),
}

# A call's number, the place of an argument, a mask, and the value under it that is refused.
Refusal = tuple[int, int, int, int]

SYSTEM = b"""
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/locale
    /usr/share/terminfo /usr/share/zoneinfo /etc/alternatives /etc/ld.so.cache /etc/localtime
    /etc/terminfo /dev/random /dev/urandom /proc/self /sys/devices/system/cpu /nix/store /gnu/store
    /etc/ssl/openssl.cnf
"""

OUR_FOLDERS = ("../..", "../../../grids")

libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: int | bytes | None) -> int:
    values = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    result: int = getattr(libc, name)(*values)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def is_within(path: bytes, folder: bytes) -> bool:
    return (path + b"/").startswith(folder.rstrip(b"/") + b"/")


def readable_parts(path: bytes, hidden: list[bytes]) -> Iterator[tuple[bytes, int]]:
    """Landlock has no exceptions to a rule, so a folder with a hidden part is granted piecemeal."""
    if any(is_within(path, other) for other in hidden):
        return
    inside = [other for other in hidden if is_within(other, path)]
    if not inside:
        yield path, EXECUTE | READ_FILE | READ_DIR
    elif os.access(path, os.R_OK) and os.path.isdir(path):
        yield path, READ_DIR
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from readable_parts(entry.path, inside)


def restrict_files(paths: dict[str, list[bytes]]) -> None:
    version = call("syscall", CREATE_RULESET, None, 0, 1)
    everything = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
    # From version 6 on, it can also signal no process outside.
    attributes = struct.pack("QQQ", everything, 0, 3 if version >= 6 else 0)
    ruleset = call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    rules = [part for path in paths["read"] for part in readable_parts(path, paths["hide"])]
    rules += [(path, EXECUTE | READ_FILE) for path in paths["show"]]
    # The grader writes there too, unconfined, and a link would lead it elsewhere.
    rules += [(path, everything & ~(MAKE_DEVICES | MAKE_SYMLINK)) for path in paths["write"]]
    for path, rights in rules:
        if os.path.exists(path):
            if not os.path.isdir(path):
                rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
            handle = os.open(path, os.O_PATH)
            call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, handle), 0)
            os.close(handle)
    call("syscall", RESTRICT_SELF, ruleset, 0)


def refusals(numbers: list[int], socketpair: int, opens: list[tuple[int, int]]) -> list[Refusal]:
    always = [(number, 0, 0, 0) for number in (*numbers, *NEWER_CALLS)]
    # A pair of datagram sockets could still send to any other socket.
    datagrams = [(socketpair, 1, 2, 2)]
    # Before Linux 6.2, Landlock lets a file be emptied while it is opened only for reading.
    emptying = [
        (number, place, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode)
        for number, place in opens
        for mode in (os.O_RDONLY, os.O_ACCMODE)
    ]
    return always + datagrams + emptying


def refuse_calls(processor: int, refused: list[Refusal], errno: int) -> None:
    """A seccomp filter. Calls by another processor's numbers are refused too."""
    load, mask_with, if_equal, if_at_least, give = 0x20, 0x54, 0x15, 0x35, 0x06
    refuse, allow = (give, 0, 0, 0x50000 | errno), (give, 0, 0, 0x7FFF0000)
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, processor), refuse]
    steps += [(load, 0, 0, 0), (if_at_least, 0, 1, 0x40000000), refuse]
    for number, place, mask, value in refused:
        steps += [(load, 0, 0, 0), (if_equal, 0, 4, number), (load, 0, 0, 16 + 8 * place)]
        steps += [(mask_with, 0, 0, mask), (if_equal, 0, 1, value), refuse]
    steps.append(allow)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    call("prctl", PR_SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)


def renounce_privileges() -> None:
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def real_path(word: str) -> bytes:
    """A byte that is not UTF-8 comes as \\xNN, since Prolog cannot pass it."""
    path = os.fsencode(word)
    if b"\\x" in path and not os.path.exists(path):
        path = path.decode("unicode_escape", "replace").encode("latin-1", "replace")
    return os.path.realpath(path)


def loaded_libraries(pid: int) -> set[bytes]:
    """Wherever Prolog is installed, a process that runs it has what another one needs."""
    with open(f"/proc/{pid}/maps", "rb") as maps:
        return {line[line.index(b"/") : -1] for line in maps if b".so." in line}


def confine(settings: dict[str, list[str]], grader: int) -> None:
    read, hide, need, scratch = (
        list(map(real_path, settings.get(keyword, [])))
        for keyword in ("read", "hide", "need", "scratch")
    )
    libraries = filter(os.path.isabs, os.environb.get(b"LD_LIBRARY_PATH", b"").split(b":"))
    read += map(os.path.realpath, (*SYSTEM.split(), *libraries))
    if "prolog" in settings:
        read += loaded_libraries(grader)
    hide += (real_path(f"{os.path.dirname(__file__)}/{ours}") for ours in OUR_FOLDERS)
    paths = {
        "read": read + need,
        "hide": hide,
        "show": list(filter(os.path.isfile, need)),
        "write": [b"/dev/null", *scratch],
    }
    processor = os.uname().machine
    if processor not in PROCESSORS:
        sys.exit(f"the processor {processor} is not supported")
    mark, numbers, socketpair, opens = PROCESSORS[processor]
    try:
        renounce_privileges()
        restrict_files(paths)
        refuse_calls(mark, refusals(numbers, socketpair, opens), errno=13)
    except OSError as error:
        sys.exit(f"the kernel does not offer Landlock ({error.strerror})")
