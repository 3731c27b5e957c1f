"""Export the problem to another judge.

lloyd export icpc DIR         a package in the ICPC format 2025-09, for BAPCtools
lloyd export icpc-legacy DIR  a package in the legacy format, for problemtools and Kattis
lloyd export domjudge ZIP     a package that is ready to upload to DOMjudge
lloyd export checker FILE     one file for Python 3.9 or PyPy, for Polygon, DMOJ, CMS and oj
lloyd export validator FILE   the same for inputs: it checks the limits, the layout and fairness"""

import os
import re
from argparse import Namespace
from pathlib import Path

from checker.check.arguments import ArgumentParser, get_tolerance
from checker.check.protocols import PROTOCOLS
from checker.check.testcases import select_test_cases
from checker.check.validator import VALIDATOR_EXIT_STATUSES, add_fairness_options
from checker.cli import FAILED, OK, print_error
from checker.cli.options import add_test_options, parse_memory_mb, parse_seconds
from checker.export.package import Package, create_zip, find_extra_files, get_uuid, group_test_cases
from checker.export.programs import bundle_checker, bundle_validator
from checker.files import write_files
from checker.text import escape_unprintable
from reference.fairness import find_float_trap
from reference.formats import InputError
from reference.mistakes import CATALOGUE
from reference.problem import CPU_SECONDS, DECIMALS, MEMORY_MB

PACKAGE_KINDS = ("icpc", "icpc-legacy", "domjudge")
LICENCES = ("unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission")
CREDIT_OPTIONS = ("author", "source", "license", "rights_owner")
PACKAGE_OPTIONS = ("tests", "seed", "time_limit", "memory_limit", "all_models", *CREDIT_OPTIONS)
INAPPLICABLE_OPTIONS = {  # by kind of export
    **dict.fromkeys(PACKAGE_KINDS, ("protocol",)),
    "checker": (*PACKAGE_OPTIONS, "allow_traps"),
    "validator": PACKAGE_OPTIONS,
}
DEFAULT_SECONDS = max(CPU_SECONDS.values())  # a package has one time limit for all languages
EXTRA_MODELS_HELP = (
    "the Go and Java model solutions; under verifyproblem and bt, Go starts only with "
    "--memory-limit 1024, and verifyproblem needs JDK 21"
)


def main(arguments: list[str]) -> int:
    options = parse_arguments(arguments)
    check_output_name(options.kind, Path(options.path))
    return export_package(options) if options.kind in PACKAGE_KINDS else export_program(options)


def parse_arguments(arguments: list[str]) -> Namespace:
    parser = ArgumentParser("lloyd export", __doc__)
    add = parser.add_argument
    add("kind", choices=(*PACKAGE_KINDS, "checker", "validator"))
    add("path", metavar="DIR|ZIP|FILE")
    add("--force", action="store_true", help="overwrite files that differ")
    add("--protocol", choices=PROTOCOLS, help="for a checker or a validator (default: testlib)")
    add_test_options(parser)
    add = parser.add_argument_group("for a package (one limit for all languages)").add_argument
    add("--time-limit", type=parse_seconds, metavar="S", help=f"default: {DEFAULT_SECONDS:g}")
    add("--memory-limit", type=parse_memory_mb, metavar="MB", help=f"default: {MEMORY_MB}")
    add("--all-models", action="store_true", help=f"add {EXTRA_MODELS_HELP}")
    add("--author", metavar="NAME")
    add("--source", metavar="CONTEST")
    add("--license", "--licence", choices=LICENCES, type=str.lower, metavar="L", help="%(choices)s")
    add("--rights-owner", metavar="NAME", help="default: the author, or else the source")
    add_fairness_options(parser)
    parser.set_defaults(all_models=None, allow_traps=None)  # None always means "not given"
    options = parser.parse_args(arguments)

    for name in INAPPLICABLE_OPTIONS[options.kind]:
        if getattr(options, name) is not None:
            parser.error(f"--{name.replace('_', '-')} does not apply to {options.kind}")
    if options.kind == "validator" and options.protocol not in (None, *VALIDATOR_EXIT_STATUSES):
        parser.error(f"a validator's --protocol is {' or '.join(VALIDATOR_EXIT_STATUSES)}")
    if options.abs_tol * 2 * 10**DECIMALS < 1:  # judges run the checker on the .ans files too
        parser.error("an answer at six decimals needs a wider --abs-tol: at least 5e-7")
    has_owner = options.author or options.source or options.rights_owner
    if options.license not in (None, "unknown", "public domain") and not has_owner:
        parser.error(f"--license {options.license!r} needs --author, --source or --rights-owner")
    if options.license == "public domain" and options.rights_owner:
        parser.error("--license 'public domain' excludes --rights-owner")
    return options


def check_output_name(kind: str, path: Path) -> None:
    """Raise InputError if a judge would reject the name of `path` for this `kind` of export."""
    if kind not in PACKAGE_KINDS:
        if path.suffix.lower() not in ("", ".py", ".py3"):
            raise InputError(f"{path}: the {kind} is written in Python; use .py or no suffix")
    elif kind == "domjudge":
        if not re.fullmatch(r"[a-zA-Z0-9_-]+\.zip", path.name):
            raise InputError(f"{path}: DOMjudge needs NAME.zip, with only a-z A-Z 0-9 _ - in NAME")
    elif not re.fullmatch(r"[a-z0-9]+", Path(os.path.realpath(path)).name):
        raise InputError(f"{path}: a package's directory name may contain only a-z and 0-9")


def export_program(options: Namespace) -> int:
    protocol, tolerance = options.protocol or "testlib", get_tolerance(options)
    if options.kind == "checker":
        program = bundle_checker(protocol, tolerance)
    else:
        program = bundle_validator(protocol, tolerance, options.allow_traps)
    write_files("", {options.path: program}, options.force)
    print(escape_unprintable(f"{options.path}: a {options.kind} in the {protocol} protocol"))
    return OK


def export_package(options: Namespace) -> int:
    path, tolerance = Path(options.path), get_tolerance(options)
    cases = group_test_cases(select_test_cases(options.tests, options.seed))
    traps = {case: trap for case in cases if (trap := find_float_trap(case.instance, tolerance))}
    for case, trap in traps.items():
        # A test that is unfair only under the setter's narrower tolerance gets a warning instead.
        if not options.allow_traps and find_float_trap(case.instance):
            return print_error(f"{case.name} is a float trap (see --allow-traps): {trap}", FAILED)
    credits = {name: getattr(options, name) for name in CREDIT_OPTIONS}
    package = Package(
        is_legacy=options.kind != "icpc",
        cases=cases,
        tolerance=tolerance,
        traps=traps,
        is_fair=not (traps or options.allow_traps),
        seconds=options.time_limit or DEFAULT_SECONDS,
        memory_mb=options.memory_limit or MEMORY_MB,
        all_models=options.all_models,
        uuid=get_uuid(path),
        credits={name: escape_unprintable(text) for name, text in credits.items() if text},
    )
    files = package.render_files()
    if options.kind == "domjudge":
        write_files("", {options.path: create_zip(files)}, options.force)
    else:
        write_files(options.path, files, options.force)
    print_package_summary(path, package, files)
    return OK


def print_package_summary(path: Path, package: Package, files: dict[str, str]) -> None:
    for extra_path in find_extra_files(path, files):
        print_error(f"warning: {extra_path} is not from this export, and was not deleted")
    for case, trap in package.traps.items():
        print_error(f"warning: correct programs may fail {case.name}: {trap}")
    wrong_count = sum(bool(re.match("submissions/(?!accepted/)", name)) for name in files)
    if missed := len(CATALOGUE) - wrong_count:
        print_error(f"warning: these tests miss {missed} of the known mistakes: see lloyd audit")
    contents = f"{len(package.cases)} tests and {wrong_count} wrong submissions"
    print(escape_unprintable(f"{path}: a package with {contents}"))
    if not package.is_fair:
        print("the statement does not promise that doubles are enough")
    if package.traps:
        print("the only accepted solution is an exact one")
    elif not package.all_models:
        print(f"--all-models adds {EXTRA_MODELS_HELP}")
