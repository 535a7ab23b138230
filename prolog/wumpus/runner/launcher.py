"""The Linux part of starting a student's program: limits, confinement and clearing up.

    python launcher.py scratch FOLDER limits MEMORY FILE_SIZE [confine RIGHTS...] -- COMMAND...

Python and Prolog both start programs through it. `confine.py` describes the rights. Without
arguments, it only tries the confinement out.

It stays as the parent of all that the command starts, and ends those processes when the command
ends or when it is terminated itself. If its standard input is closed first, the grader was killed,
so it removes the scratch folder too.
"""

import os
import resource
import select
import signal
import sys

import confine

KEYWORDS = ("scratch", "limits", "confine", "read", "hide", "need", "prolog")
PR_SET_CHILD_SUBREAPER = 36
MOST_GENERATIONS = 100


def grouped(words: list[str]) -> dict[str, list[str]]:
    """The words that follow each keyword."""
    groups: dict[str, list[str]] = {}
    group: list[str] = []
    for word in words:
        if word in KEYWORDS:
            group = groups.setdefault(word, [])
        else:
            group.append(word)
    return groups


def start(command: list[str], settings: dict[str, list[str]], grader: int) -> None:
    if "confine" in settings:
        confine.confine(settings, grader)
    kinds = resource.RLIMIT_CORE, resource.RLIMIT_DATA, resource.RLIMIT_FSIZE
    for kind, wanted in zip(kinds, (0, *map(int, settings["limits"]))):  # noqa: B905 - for Python 3.9
        allowed = resource.getrlimit(kind)[1]
        most = wanted if allowed == resource.RLIM_INFINITY else min(wanted, allowed)
        resource.setrlimit(kind, (most, most))
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"it cannot be started ({error.strerror}); is it for this machine?")


def children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):  # it has just ended
            pass
    return found


def end_descendants() -> None:
    """The children of each process that ends become ours."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD, signal.SIGTERM])
    for _ in range(MOST_GENERATIONS):
        if not (pids := children()):
            return
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
        for pid in pids:
            os.waitpid(pid, 0)


def end_with(status: int) -> None:
    """End as a process with that wait status did."""
    end_descendants()
    if os.WIFSIGNALED(status):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        confine.libc.signal(os.WTERMSIG(status), None)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [os.WTERMSIG(status)])
        os.kill(os.getpid(), os.WTERMSIG(status))
    os._exit(os.WEXITSTATUS(status))


def guard(child: int, scratch: str) -> None:
    def collect_ended(*_: object) -> None:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == child:
                end_with(ended[1])

    signal.signal(signal.SIGCHLD, collect_ended)
    signal.signal(signal.SIGTERM, lambda *_: end_with(0))
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    hang_up = select.poll()
    hang_up.register(0, 0)
    hang_up.poll()
    end_descendants()
    import shutil

    shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


def main(words: list[str]) -> None:
    grader = os.getppid()
    if not words:
        confine.confine({}, grader)
        return
    end = words.index("--")
    settings = grouped(words[:end])
    confine.call("prctl", PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD, signal.SIGTERM])
    if (child := os.fork()) == 0:
        start(words[end + 1 :], settings, grader)
    guard(child, settings["scratch"][0])


if __name__ == "__main__":
    main(sys.argv[1:])
