"""The template for Python submissions. Each of its forks runs one as `python ENTRY` would.

It runs on any Python from 3.6. The template ends at `serve_forks`; the rest is a confined child.
"""

import atexit
import builtins
import gc
import posix
import sys

_, NUMPY_PATH, SHIMS_SOURCE, *PRELOADED_MODULES, LAUNCHER_SOURCE, CONTROL_FD = sys.argv
ROOT = posix.getcwd() + "/"
LIBRARY_PATH = sys.path = [path for path in sys.path if path]
PENDING_SHIMS = {"mmap", "multiprocessing.pool"} if SHIMS_SOURCE else set()
ModuleType = type(sys)


class ImportHook:
    def __init__(self, entry_name="", stop_modules=()):
        self.entry_name, self.stop_modules = entry_name, stop_modules

    def find_spec(self, name, path=None, target=None):
        if name in self.stop_modules:  # the dry run is repeated in a template that has it
            posix.write(2, f"\0{name}".encode())
            posix._exit(0)
        is_entry = name + ".py" == self.entry_name  # `import random` in random.py is not itself
        if is_entry or (name == "numpy" and NUMPY_PATH):
            from importlib.machinery import PathFinder
            from importlib.util import spec_from_file_location

            spec = PathFinder.find_spec(name, LIBRARY_PATH if is_entry else sys.path)
            if name == "numpy" and NUMPY_PATH and not (spec and spec.has_location):
                return spec_from_file_location(name, NUMPY_PATH)
            return spec
        if name in PENDING_SHIMS:
            PENDING_SHIMS.remove(name)
            namespace = {}
            exec(SHIMS_SOURCE, namespace)
            return namespace["install_shim"](name)
        return None


def report_exception(error_type, error, traceback):
    """Write the error and its innermost line in the submission, for `parse_error_report`."""
    file, line, message, category = ENTRY, 1, str(error), ""
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if path.startswith(ROOT):
            file, line = path, traceback.tb_lineno
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and str(error.filename).startswith(ROOT):
        file, line, message, category = error.filename, error.lineno or 1, error.msg, "syntax"
    elif "entry_code" not in globals():  # the entry did not compile, as with a null byte in it
        category = "syntax"
    elif isinstance(error, ModuleNotFoundError):
        category = f"missing {error.name}"
    text = f"{file}, line {line}: {error_type.__name__}" + (f": {message}" if message else "")
    text = text.replace(ROOT, "").replace("\n", " ")[:1000]
    posix.write(2, f"\n\0{category}\0{text}\n".encode(errors="replace"))


def skip_teardown():
    """As the last exit handler: exit at once, unless the interpreter's teardown could show.

    The teardown copies most of the template's pages, which takes longer than a short run.
    """
    types = set(map(type, gc.get_objects()))  # of the objects created since the last gc.freeze
    gc.unfreeze()
    has_finalizer = any(hasattr(cls, "__del__") for cls in types)  # files and generators have one
    is_complete = ImportHook in types  # or else the program has called gc.freeze itself
    if has_succeeded and is_complete and not has_finalizer and (sys.stdout, sys.stderr) == STREAMS:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError):
            return
        launcher["libc"].fflush(None)
        posix._exit(0)


STREAMS, initial_modules, launcher = (sys.stdout, sys.stderr), set(sys.modules), {}
has_succeeded, can_freeze = False, hasattr(gc, "freeze")  # PyPy and Python 3.6 cannot
if can_freeze:
    atexit.register(skip_teardown)
sys.path_importer_cache.pop(ROOT[:-1], None)  # from Python 3.13, it lists the empty directory
sys.meta_path.insert(0, ImportHook())
builtins.exit = builtins.quit = sys.exit  # -S omits the site module, which defines these
exec(compile(LAUNCHER_SOURCE, "<launcher>", "exec"), launcher)  # the first `compile` is slow
for name in PRELOADED_MODULES:
    try:  # noqa: SIM105
        __import__(name)
    except Exception:  # a program's own import fails in the same way
        pass
if can_freeze:
    gc.freeze()  # or a child's collector would copy every page

ENTRY, *stop_modules = launcher["serve_forks"](int(CONTROL_FD))
ENTRY_DIRECTORY, _, entry_name = (ROOT + ENTRY).rpartition("/")
sys.meta_path[0] = ImportHook(entry_name, stop_modules)
sys.excepthook, sys.argv = report_exception, [ENTRY]
sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # for this script and its `exec`
for name in {"random", "numpy.random"}.intersection(sys.modules):
    sys.modules[name].seed()
if not PRELOADED_MODULES:  # then the program may have modules with the names of the launcher's
    for name in set(sys.modules) - initial_modules:
        del sys.modules[name]

# The entry's directory comes first. Its ancestors allow `from package import module`.
packages = ENTRY.split("/")[:-1]
ancestors = [ROOT + "/".join(packages[:depth]) for depth in range(len(packages))]
sys.path = [ENTRY_DIRECTORY, *LIBRARY_PATH, *ancestors]
source = open(ENTRY, "rb").read()  # noqa: SIM115 (`skip_teardown` must find no file object)
if packages and f"from {packages[-1]}.".encode(errors="replace") in source:
    sys.path.insert(0, ancestors[-1])  # so that the package kmeans/ shadows its own kmeans.py

# The whole project is also a package, which allows `from . import module`.
sys.modules["__project__"] = ModuleType("__project__")
sys.modules["__project__"].__path__ = [ROOT]

# No variable holds the module, since that would change the order of the teardown.
sys.modules["__main__"] = ModuleType("__main__")
vars(sys.modules["__main__"]).update(
    __file__=ROOT + ENTRY, __builtins__=builtins, __package__=".".join(["__project__", *packages])
)
entry_code = compile(source, ROOT + ENTRY, "exec")
try:
    exec(entry_code, vars(sys.modules["__main__"]))
except SystemExit as request:
    has_succeeded = request.code is None or (isinstance(request.code, int) and request.code == 0)
    raise
has_succeeded = True
