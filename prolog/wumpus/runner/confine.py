"""Runs a command that can read and write only the given paths, and has no network.

    python confine.py read PATH... hide PATH... show PATH... write PATH... -- COMMAND...

It can also read the system's programs and libraries. What lies under a `hide` path cannot be
read, unless it is a `show` path. Without a command, it only tries the confinement out. Landlock
guards the files, and seccomp the rest; both need Linux and no root. SWI-Prolog cannot make these
system calls itself.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1, 2, 4, 8, 1 << 14
MAKE_DEVICES = 1 << 6 | 1 << 11

# For each processor: its mark, and the calls that open a socket, leave the process group, or
# change a file in a way that Landlock may not see (its mode, its owner, its length).
IO_URING, FCHMODAT2 = 425, 452
_GENERIC = [198, 154, 157, 45, 52, 53, 54, 55, IO_URING, FCHMODAT2]
REFUSED_CALLS = {
    "x86_64": (0xC000003E, [41, 109, 112, 76, 90, 91, 92, 93, 94, 260, 268, IO_URING, FCHMODAT2]),
    "aarch64": (0xC00000B7, _GENERIC),
    "riscv64": (0xC00000F3, _GENERIC),
}

SYSTEM = b"""
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/locale
    /usr/share/terminfo /usr/share/zoneinfo /etc/alternatives /etc/ld.so.cache /etc/localtime
    /etc/terminfo /dev/random /dev/urandom /proc/self /sys/devices/system/cpu /nix/store /gnu/store
    /etc/ssl/openssl.cnf
"""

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
    rules += [(path, everything & ~MAKE_DEVICES) for path in paths["write"]]
    for path, rights in rules:
        if os.path.exists(path):
            if not os.path.isdir(path):
                rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
            handle = os.open(path, os.O_PATH)
            call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, handle), 0)
            os.close(handle)
    call("syscall", RESTRICT_SELF, ruleset, 0)


def refuse_calls(processor: int, numbers: list[int], errno: int) -> None:
    """A seccomp filter. Calls by another processor's numbers are refused too."""
    load, if_equal, if_at_least, give = 0x20, 0x15, 0x35, 0x06
    count = len(numbers)
    steps = [
        (load, 0, 0, 4),
        (if_equal, 0, count + 3, processor),
        (load, 0, 0, 0),
        (if_at_least, count + 1, 0, 0x40000000),
        *((if_equal, count - place, 0, number) for place, number in enumerate(numbers)),
        (give, 0, 0, 0x7FFF0000),
        (give, 0, 0, 0x50000 | errno),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    call("prctl", 22, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)


def renounce_privileges() -> None:
    call("prctl", 38, 1, 0, 0, 0)


def real_path(word: str) -> bytes:
    """A byte that is not UTF-8 comes as \\xNN, since Prolog cannot pass it."""
    path = os.fsencode(word)
    if b"\\x" in path and not os.path.exists(path):
        path = path.decode("unicode_escape", "replace").encode("latin-1", "replace")
    return os.path.realpath(path)


def main(words: list[str]) -> None:
    end = words.index("--")
    libraries = filter(os.path.isabs, os.environb.get(b"LD_LIBRARY_PATH", b"").split(b":"))
    system = list(map(os.path.realpath, (*SYSTEM.split(), *libraries)))
    paths = {"read": system, "hide": [], "show": [], "write": [b"/dev/null"]}
    chosen = paths["read"]
    for word in words[:end]:
        if word in paths:
            chosen = paths[word]
        else:
            chosen.append(real_path(word))
    processor = os.uname().machine
    if processor not in REFUSED_CALLS:
        sys.exit(f"the processor {processor} is not supported")
    try:
        renounce_privileges()
        restrict_files(paths)
        refuse_calls(*REFUSED_CALLS[processor], errno=13)
    except OSError as error:
        sys.exit(f"the kernel does not offer Landlock ({error.strerror})")
    if command := words[end + 1 :]:
        for broken_pipe_or_file_size in (13, 25):  # which Python ignores, and would pass on so
            libc.signal(broken_pipe_or_file_size, None)
        try:
            os.execv(command[0], command)
        except OSError as error:
            sys.exit(f"it cannot be started ({error.strerror}); is it for this machine?")


if __name__ == "__main__":
    main(sys.argv[1:])
