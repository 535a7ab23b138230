"""Lets harmless Python work under confinement, inside the student's process on Linux.

Confinement must deny every `chmod`, and the folder of semaphores that all programs share.
"""

import os
from typing import Any


def allow_copying_files() -> None:
    """`shutil.copy` ends with a `chmod`, which does not matter in the scratch folder."""
    chmod, scratch = os.chmod, os.getcwd() + os.sep

    def lenient_chmod(path: Any, *arguments: Any, **options: Any) -> None:
        try:
            chmod(path, *arguments, **options)
        except PermissionError:
            if isinstance(path, int) or not os.fsdecode(os.path.realpath(path)).startswith(scratch):
                raise

    os.chmod = lenient_chmod


def allow_process_pools() -> None:
    """Forked processes can share a semaphore in memory, without a name in that folder."""
    import ctypes
    import mmap
    import multiprocessing.heap

    native = __import__("_multiprocessing")
    lock_type = native.SemLock
    if not hasattr(lock_type, "_rebuild"):  # this has been done
        return
    pages = []

    def nameless_lock(kind: int, value: int, most: int, *_: object) -> object:
        pages.append(mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return lock_type._rebuild(address, kind, most, None)

    vars(nameless_lock).update(SEM_VALUE_MAX=lock_type.SEM_VALUE_MAX)
    vars(native).update(SemLock=nameless_lock)
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    multiprocessing.context._default_context._default_context = (  # type: ignore[attr-defined]
        multiprocessing.get_context("fork")
    )
