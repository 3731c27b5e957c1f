"""The Landlock rulesets with which `launcher` confines a process."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import cache

from landlockpy import AccessFS, Ruleset, abi_version

from checker.run.sandbox.launcher import call_libc
from checker.run.sandbox.protocol import PROC_SELF_MAPS, PROJECT_ROOT, Access, Job
from checker.run.sandbox.seccomp_filter import compile_filter

SYSTEM_PATHS = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64"),
    *("/usr/libexec", "/etc/ld.so.cache", "/dev/random", "/dev/urandom"),
    *("/usr/share/zoneinfo", "/etc/mime.types"),  # libraries fail if these exist but are unreadable
)
KIT_PATHS = (os.path.join(PROJECT_ROOT, "checker"), os.path.join(PROJECT_ROOT, "reference"))

PathRule = tuple[str, AccessFS]  # a path, and the rights beneath it
READ = AccessFS.READ_FILE | AccessFS.EXECUTE
WRITE = READ | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
LIST = AccessFS.READ_DIR
MANAGE = LIST | AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
MANAGE |= AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

PR_SET_CHILD_SUBREAPER = 36


class Confinement:
    def __init__(self, root: str) -> None:
        if abi_version() < 1:
            raise OSError("this kernel has no Landlock")
        self.root = root
        self.get_rules, self.get_ruleset = cache(self.compute_rules), cache(create_ruleset)
        self.get_filter = compile_filter
        self.get_filter(False)  # cached before the supervisors are forked

    def adopt_orphans(self) -> None:
        call_libc("prctl", PR_SET_CHILD_SUBREAPER, 1)

    def open_ruleset(self, job: Job, directory: str, maps_path: str, stack: ExitStack) -> int:
        """Return the descriptor of a ruleset in which `maps_path` stands for PROC_SELF_MAPS."""
        rules = self.get_rules(job.access, directory)
        # A ruleset refers to inodes, not paths. So it is not reusable if it has a build cache,
        # which may be recreated, or a file in /proc, which keeps its inode only while it is open.
        if maps_path and PROC_SELF_MAPS in job.access.readable:
            with suppress(OSError):
                stack.callback(os.close, os.open(maps_path, os.O_PATH))
            rules += ((maps_path, READ),)
        elif not job.is_build:
            return self.get_ruleset(rules).fileno()
        return stack.enter_context(create_ruleset(rules)).fileno()

    def compute_rules(self, access: Access, directory: str) -> tuple[PathRule, ...]:
        hidden = resolve_paths((*access.hidden, *KIT_PATHS, self.root))
        readable = resolve_paths({*SYSTEM_PATHS, *access.readable} - {PROC_SELF_MAPS})
        rules = [rule for path in readable for rule in iter_read_rules(path, hidden)]
        rules += [(path, WRITE | MANAGE) for path in (directory, *access.writable)]
        return (*rules, (os.devnull, WRITE))


def create_ruleset(rules: tuple[PathRule, ...]) -> Ruleset:
    ruleset = Ruleset()
    for path, rights in rules:
        with suppress(FileNotFoundError, PermissionError):
            ruleset.allow_path(path, rights)
    return ruleset


def iter_read_rules(path: str, hidden: set[str]) -> Iterator[PathRule]:
    """Landlock has no deny rules, so each sibling of a `hidden` path gets a rule of its own."""
    if path in hidden:
        return
    if not any(hidden_path.startswith(path + os.sep) for hidden_path in hidden):
        yield path, READ | LIST if os.path.isdir(path) else READ
        return
    yield path, LIST
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from iter_read_rules(entry.path, hidden)


def resolve_paths(paths: Iterable[str]) -> set[str]:
    return {os.path.realpath(path) for path in paths if os.path.exists(path)}
