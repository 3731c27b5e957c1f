"""problemtools, BAPCtools, oj and DMOJ, each in its own environment under .judges/."""

import json
import time
from pathlib import Path

from tests.helpers.commands import ROOT, run_command, write_file

JUDGES = ROOT / ".judges"
VERIFYPROBLEM = JUDGES / "problemtools/bin/verifyproblem"
BT = JUDGES / "bapctools/bin/bt"
OJ = JUDGES / "online-judge-tools/bin/oj"
DMOJ = JUDGES / "dmoj/bin/dmoj-cli"


def create_private_environment(directory):
    """Return variables that put the tools' caches in `directory` and disable oj's update check."""
    directory, update_cache = Path(directory).absolute(), {}
    for package in "online-judge-tools", "online-judge-api-client":
        script = f"import importlib.metadata as m; print(m.version({package!r}))"
        version = run_command(OJ.with_name("python"), "-c", script).stdout.strip()
        update_cache[package] = {"time": int(time.time()), "version": version}
    write_file(directory / "online-judge-tools/pypi.json", json.dumps(update_cache))
    variables = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR"), str(directory))
    return variables | {"CI": "", "GITLAB_CI": ""}  # or bt colours even a pipe
