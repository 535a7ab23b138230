"""`./run bench [NAME...]` runs the named benchmarks, or all; the status is 1 after a miss."""

import sys
from importlib import import_module

NAMES = (
    "scale",
    "bridge",
    "strategies",
    "evaluate",
    "check",
    "repair",
    "marks",
    "mutants",
    "replay",
    "walk",
    "agents",
    "audit",
    "gym",
    "tiles",
    "flip",
)


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in NAMES]:
        print(f"no benchmark {unknown[0]!r}; choose from {', '.join(NAMES)}", file=sys.stderr)
        return 2
    missed = 0
    for name in names or NAMES:
        print(name, flush=True)
        for figure in import_module(f"bench.{name}").figures():
            print(figure, flush=True)
            missed += figure.missed
    print(f"targets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
