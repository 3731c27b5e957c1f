"""Write the 8 tests, as 01-sample.in, 01-sample.ans and so on. All are fair, for every seed.

Another seed changes every test but the sample. A larger count adds tests of varied sizes."""

from checker.check.arguments import ArgumentParser
from checker.check.testcases import TestCase
from checker.cli import OK
from checker.cli.options import make_range_parser, parse_seed
from checker.files import write_files
from checker.text import escape_unprintable
from reference.generator import DEFAULT_COUNT, DEFAULT_SEED, generate_tests

MAX_TESTS = 500
parse_count = make_range_parser(int, DEFAULT_COUNT, MAX_TESTS)


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("lloyd generate", __doc__)
    add = parser.add_argument
    add("path", metavar="DIR")
    add("--seed", type=parse_seed, metavar="TEXT", help="any text (default: %(default)s)")
    add("--count", type=parse_count, metavar="N", help="the number of tests (default: %(default)s)")
    add("--force", action="store_true", help="overwrite files that differ")
    parser.set_defaults(seed=DEFAULT_SEED, count=DEFAULT_COUNT)
    options = parser.parse_args(arguments)
    files: dict[str, str] = {}
    for name, instance in generate_tests(options.seed, options.count).items():
        files |= TestCase(name, instance).files
    write_files(options.path, files, options.force)
    print(escape_unprintable(f"{options.path}: {options.count} tests from seed {options.seed}"))
    return OK
