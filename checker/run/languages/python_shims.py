"""Shims for two standard modules that use shared memory, which the sandbox denies.

A confined program has one process, so private memory is equivalent.
"""

import sys
from importlib import import_module
from importlib.util import spec_from_loader


def install_shim(name):
    """Return the spec for python_bootstrap.py to import `name` with, or None for the default."""
    if name == "mmap":
        return spec_from_loader(name, PrivateMmapLoader())
    # ThreadPool would create a lock in /dev/shm.
    context = import_module("multiprocessing.context")
    context.BaseContext.Lock = lambda self: import_module("threading").Lock()
    return None


class PrivateMmapLoader:
    """Loads a copy of the mmap module in which `mmap(-1, length)` is private."""

    def __init__(self):
        self.original = import_module("mmap")
        del sys.modules["mmap"]

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        class mmap(self.original.mmap):
            def __new__(cls, fileno, length, *arguments, **options):
                if fileno == -1:
                    return super().__new__(cls, -1, length, self.original.MAP_PRIVATE)
                return super().__new__(cls, fileno, length, *arguments, **options)

        vars(module).update(vars(self.original), mmap=mmap)
