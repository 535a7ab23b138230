"""The script that starts a host for a student's Python.

    python start.py ROOT MODULES PACKAGE_FOLDERS ARGUMENT...

It loads those modules of ours from under ROOT, and calls `serve(ARGUMENT...)` of the last. They use
only each other and the standard library. The rest of Annita cannot be imported here.
"""

import os
import site
import sys
from types import ModuleType


def main(root: str, modules: str, packages: str, *arguments: str) -> None:
    sys.path[:] = [*sys.path[1:], *filter(None, packages.split(os.pathsep))]
    site.setquit()
    sys.modules["annita"] = None  # type: ignore[assignment]
    for name in modules.split():
        module = sys.modules[name] = ModuleType(name)
        with open(os.path.join(root, *name.split(".")) + ".py", "rb") as file:
            exec(compile(file.read(), file.name, "exec"), vars(module))
    module.serve(*arguments)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
