"""An ICPC problem package, in the 2025-09 format or the legacy one, which DOMjudge reads too."""

import io
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from checker.check.comparison import Verdict
from checker.check.testcases import TEST_GROUPS, TestCase, generate_test_cases
from checker.diagnosis.prediction import predict_verdict
from checker.export import programs
from checker.export.statement import render_html_statement, render_latex_statement
from checker.run.languages import LANGUAGES
from reference.formats import InputError
from reference.mistakes import CATALOGUE
from reference.problem import OUTPUT_MB, TITLE, Tolerance

DIRECTORIES = {Verdict.WA: "wrong_answer", Verdict.PE: "wrong_answer", Verdict.RE: "run_time_error"}
DEFAULT_MODEL_LANGUAGES = ("python", "cpp")
FILE_NAME_PATTERN = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_.-]*")
# A judge treats every file that matches one of these as part of the package.
PACKAGE_GLOBS = (
    "data/sample/**/*.in",
    "data/secret/**/*.in",
    "submissions/*/*",
    "*statement/*.tex",
    "output_validator*/**/*.py",
)


class Package(NamedTuple):
    is_legacy: bool
    cases: Sequence[TestCase]  # as `group_test_cases` names them
    tolerance: Tolerance
    traps: dict[TestCase, str]  # the unfair tests, with the reasons
    is_fair: bool  # the statement promises that doubles are enough, and the validator enforces it
    seconds: float
    memory_mb: int
    all_models: bool
    uuid: str
    credits: dict[str, str]  # those of author, source, license and rights_owner that were given

    def render_files(self) -> dict[str, str]:
        """Return the content of every file, by its path within the package."""
        latex = render_latex_statement(self.tolerance, self.seconds, self.memory_mb, self.is_fair)
        checker = programs.bundle_checker("kattis", self.tolerance)
        validator = programs.bundle_validator("kattis", self.tolerance, not self.is_fair)
        render_layout = self.render_legacy_layout if self.is_legacy else self.render_2025_layout
        return {
            **render_layout(latex, checker),
            "input_validators/layout/validate.py": validator,
            **{f"data/{name}": text for case in self.cases for name, text in case.files.items()},
            **{f"submissions/accepted/{name}": text for name, text in self.load_models().items()},
            **self.render_wrong_submissions(),
        }

    def render_2025_layout(self, statement: str, checker: str) -> dict[str, str]:
        fields = {"credits" if key == "author" else key: text for key, text in self.credits.items()}
        fields = {"problem_format_version": "2025-09", **fields}
        limits = {"time_limit": self.seconds}
        if self.seconds % 1:  # the limit must be a multiple of the resolution, by default 1 s
            limits["time_resolution"] = self.seconds
        return {
            "problem.yaml": self.render_metadata(fields, limits),
            "statement/problem.en.tex": statement,
            "output_validator/check.py": checker,
        }

    def render_legacy_layout(self, statement: str, checker: str) -> dict[str, str]:
        samples = [case for case in self.cases if case.name.startswith("sample/")]
        return {
            "problem.yaml": self.render_metadata({**self.credits, "validation": "custom"}, {}),
            "problem_statement/problem.en.tex": statement,
            "output_validators/exact/check.py": checker,
            # For DOMjudge. The time limit is written twice, because `zip -r FILE *` omits dotfiles.
            "problem_statement/problem.html": render_html_statement(statement, samples),
            "domjudge-problem.ini": f"timelimit = {self.seconds:g}\n",
            ".timelimit": f"{self.seconds:g}\n",
        }

    def render_metadata(self, fields: dict[str, Any], limits: dict[str, float]) -> str:
        limits = {**limits, "memory": self.memory_mb, "output": OUTPUT_MB}
        fields = {"name": TITLE, "uuid": self.uuid, **fields, "limits": limits}
        # A JSON value is valid YAML, so json.dumps takes care of the quoting.
        return "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())

    def load_models(self) -> dict[str, str]:
        if self.traps:  # the model solutions use doubles, and may fail these tests
            return {"exact.py": programs.bundle_exact_solution()}
        languages = LANGUAGES if self.all_models else DEFAULT_MODEL_LANGUAGES
        names = [LANGUAGES[language].model_file for language in languages]
        directory = resources.files("reference") / "solutions"
        return {name: (directory / name).read_text("utf-8") for name in names if name}

    def render_wrong_submissions(self) -> dict[str, str]:
        """Return a program for each mistake that the tests catch, under its first verdict."""
        files = {}
        for mistake in CATALOGUE:
            verdicts = (predict_verdict(case, mistake, self.tolerance) for case in self.cases)
            if directory := next(filter(None, map(DIRECTORIES.get, verdicts)), None):
                path = f"submissions/{directory}/{mistake.name.replace('-', '_')}.py"
                files[path] = programs.bundle_wrong_solution(mistake)
        return files


def group_test_cases(cases: Sequence[TestCase]) -> list[TestCase]:
    """Return `cases` renamed to sample/NAME or secret/NAME, with at least one sample first."""
    sample = generate_test_cases()[0]
    cases_by_name: dict[str, TestCase] = {}
    for case in cases:
        if not all(map(FILE_NAME_PATTERN.fullmatch, case.name.split("/"))):
            raise InputError(f"{case.name}: a test's name may contain only a-z A-Z 0-9 _ . -")
        name = get_grouped_name(case, sample)
        if name in cases_by_name:
            raise InputError(f"{case.name}: two tests would be data/{name}.in")
        cases_by_name[name] = TestCase(name, case.instance)
    samples = [case for name, case in cases_by_name.items() if name.startswith("sample/")]
    secret = [case for name, case in cases_by_name.items() if name.startswith("secret/")]
    if not secret:
        raise InputError("a package needs a test that is not a sample")
    return (samples or [TestCase(f"sample/{sample.name}", sample.instance)]) + secret


def get_grouped_name(case: TestCase, sample: TestCase) -> str:
    if "/" in case.name and case.name.split("/")[0] in TEST_GROUPS:
        return case.name
    if case.instance == sample.instance or re.search(r"(?<![a-z])sample", case.name.lower()):
        return f"sample/{case.name.replace('/', '-')}"  # sample/ cannot have subdirectories
    return f"secret/{case.name}"


def create_zip(files: Mapping[str, str]) -> bytes:
    """Return a zip with `files` at its root. It has no timestamps, so it is reproducible."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return buffer.getvalue()


def get_uuid(path: Path) -> str:
    """Return the uuid of the package at `path`, by which judges identify it, or else a new one."""
    metadata = b""
    with suppress(OSError, BadZipFile, KeyError):
        if path.is_file():
            with ZipFile(path) as archive:
                metadata = archive.read("problem.yaml")
        else:
            metadata = (path / "problem.yaml").read_bytes()
    match = re.search(rb"^uuid: \W?([0-9a-f-]{36})", metadata, re.MULTILINE)
    return match[1].decode() if match else str(uuid4())


def find_extra_files(directory: Path, files: Mapping[str, str]) -> list[Path]:
    """Return the paths in `directory` that a judge would use, but that are not in `files`."""
    paths = (path for pattern in PACKAGE_GLOBS for path in directory.glob(pattern))
    return sorted(path for path in paths if path.relative_to(directory).as_posix() not in files)
