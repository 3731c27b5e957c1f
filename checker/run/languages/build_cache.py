"""Files that speed up builds. They come from the kit's own source, and builds only read them."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from checker.run.model import CompileError
from checker.run.sandbox.protocol import SandboxError


class BuildCache:
    """A directory that is created atomically, however many graders need it at once."""

    def __init__(self, name: str, key: object, fill: Callable[[str], None], fallback: str) -> None:
        """`key` is all that its files depend on. `fallback` replaces an unwritable user cache."""
        user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        parent = os.path.join(os.path.abspath(user_cache), "lloyd")
        with suppress(OSError):
            os.makedirs(parent, exist_ok=True)
        parent = parent if os.access(parent, os.W_OK) else fallback
        self.path = os.path.join(parent, f"{name}-{crc32(ascii(key).encode()):08x}")
        self.fill = fill
        self.planned_uses = 0  # by this grader's upcoming builds

    def record_use(self, min_uses: int) -> bool:
        """Return whether the cache exists. Create it once `min_uses` are planned or were missed."""
        with suppress(OSError, CompileError, SandboxError):  # the build works without it
            if not os.path.isdir(self.path):
                with open(f"{self.path}.misses", "ab", buffering=0) as misses:
                    misses.write(b".")
                    if max(misses.tell(), self.planned_uses) >= min_uses:
                        misses.truncate(0)  # so that a failure is not retried at once
                        self.planned_uses = 0
                        self.ensure_exists(blocking=False)
        return os.path.isdir(self.path)

    def ensure_exists(self, blocking: bool = True) -> None:
        """If another grader is creating the cache, wait if `blocking`, else raise OSError."""
        import fcntl  # not on Windows

        if os.path.isdir(self.path):
            return
        with open(f"{self.path}.lock", "wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX if blocking else fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.isdir(self.path):
                return
            staging_path = f"{self.path}.staging"
            shutil.rmtree(staging_path, ignore_errors=True)  # left by a grader that was killed
            os.mkdir(staging_path)
            try:
                self.fill(staging_path)
                os.rename(staging_path, self.path)
            finally:
                shutil.rmtree(staging_path, ignore_errors=True)
