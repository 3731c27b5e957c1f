"""Summaries of results: the counts that the report shares, and their display in the terminal."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.diagnosis.model import BROKEN, KEPT, UNKNOWN
from checker.grade.result import Result
from checker.terminal import GREEN, MAGENTA, RED, YELLOW, StyledText, make_header, print_table
from checker.text import get_natural_sort_key

UNNAMED = "no named mistake"
COLOURS = {Verdict.AC: GREEN, Verdict.WA: RED, Verdict.PE: RED, Verdict.JE: MAGENTA}


class Group(NamedTuple):
    """The students who share a verdict, a broken rule, a mistake or a failed test."""

    kind: str  # "verdict", "rule", "mistake" or "test"
    name: str
    size: int
    advice: str  # on a mistake


def count_groups(results: Sequence[Result]) -> list[Group]:
    """Return the groups, largest first, with that of the unnamed mistakes last."""
    sizes = Counter(key for result in results for key in get_group_keys(result))
    advice = {("mistake", name): text for r in results for name, text in r.mistakes.items()}
    groups = [Group(*key, size, advice.get(key, "")) for key, size in sizes.items()]
    return sorted(groups, key=lambda g: (g.name == UNNAMED, -g.size, get_natural_sort_key(g.name)))


def get_group_keys(result: Result) -> set[tuple[str, str]]:
    """Return the kind and the name of each group that `result` belongs to."""
    keys = {("verdict", result.verdict.value)}
    keys |= {("rule", rule) for rule, state in result.rules.items() if state == BROKEN}
    keys |= {("mistake", name) for name in result.mistakes}
    keys |= {("test", test.name) for test in result.tests if test.verdict is not Verdict.AC}
    if result.verdict is not Verdict.AC:
        keys.add(("verdict", "not accepted"))
        if result.is_mark and result.verdict is not Verdict.CE and not result.mistakes:
            keys.add(("mistake", UNNAMED))
    return keys


def count_verdicts(results: Sequence[Result]) -> list[tuple[Verdict, int]]:
    counts = Counter(result.verdict for result in results)
    return [(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]]


def list_advice(result: Result) -> list[str]:
    """The wording is cautious, since outputs show a program's behaviour and not its source."""
    return [*(f"it behaves as if {advice}" for advice in result.mistakes.values()), *result.notes]


def summarize_result(result: Result) -> str:
    """Return one line on why it failed: each mistake, and each broken rule that has none named."""
    if result.package:
        return f"needs the package {result.package}"
    if len(result.witnesses) == 1 and not result.mistakes:
        return f"rule {result.witnesses[0].rule}: {result.witnesses[0].message}"
    if result.witnesses:
        return ", ".join(", ".join(w.mistakes) or f"rule {w.rule}" for w in result.witnesses)
    if result.advice:
        return ", ".join(result.mistakes) or result.notes[0]
    lines = result.message.splitlines() or [""]
    error_lines = (line for line in lines if "error" in line.lower() or line.startswith("./"))
    return next(error_lines, lines[0]).strip()


def describe_override(result: Result) -> str:
    if result.score == result.computed_score:
        return ""
    return f"set by the teacher; computed: {format_score(result.computed_score)}"


def print_submission_summary(result: Result) -> None:
    if result.tests:
        rows = [
            (name, format_verdict(verdict), f"{seconds:5.2f} s", f"{memory:5.1f} MB", message)
            for name, verdict, seconds, memory, message, *_ in result.tests
        ]
        print_table(make_header("test", "verdict", "    CPU", "  memory", ""), *rows, [""])
    program = result.submission
    program += "" if program.endswith(result.entry) else f": {result.entry}"
    program += f" ({result.language})" if result.language else ""
    print_table([format_verdict(result.verdict), format_passed(result), program])
    if not result.tests or result.passed == result.total:  # the table above does not say why
        for line in result.message.splitlines():
            print_table(["", line])
    has_card = result.tests and result.verdict is not Verdict.AC
    if has_card:
        print_report_card(result)
    if (override := describe_override(result)) or has_card:
        print_table([f"score: {format_score(result.score)}", override])


def print_report_card(result: Result) -> None:
    for witness in result.witnesses:
        print_table([""], [StyledText(f"broken: {witness.rule}", RED)])
        for name, advice in zip(witness.mistakes, witness.advice):
            print_table(["", f"{name}: it behaves as if {advice}"])
        print_table(
            ["", "input", format_inline(witness.input)],
            ["", "expected", format_inline(witness.expected)],
            ["", "output", format_inline(witness.output) or "(nothing)"],
            ["", "why", witness.message],
        )
    print_table([""])
    for state in KEPT, UNKNOWN:
        if rules := [rule for rule in result.rules if result.rules[rule] == state]:
            print_table([f"{state}: {' '.join(rules)}"])


def print_class_summary(results: Sequence[Result]) -> None:
    table = [make_header("student", "id", "entry", "verdict", "passed", "score", "why")]
    for result in results:
        reason = "; ".join(filter(None, [describe_override(result), summarize_result(result)]))
        cells = format_verdict(result.verdict), format_passed(result), format_score(result.score)
        table.append([result.student, result.id, result.entry, *cells, reason])
    if not any(result.id for result in results):
        table = [(student, *rest) for student, _, *rest in table]
    print_table(*table, [""])
    counts = ", ".join(f"{count} {verdict.name}" for verdict, count in count_verdicts(results))
    print_table([f"{len(results)} submission{'s' if results[1:] else ''}: {counts}"])
    if packages := Counter(r.package for r in results if r.package and r.language == "python"):
        counts = ", ".join(f"{package} ({count})" for package, count in packages.most_common())
        print_table([f"not graded for want of a package: {counts}"])
        print_table(["install them in a virtual environment, and add --python VENV/bin/python"])
        print_table(["(a name that you do not know may be a file that the student left out)"])
    groups = count_groups(results)
    for kind, title in ("rule", "broken rules"), ("mistake", "commonest mistakes"):
        if rows := [(f"{g.size:4}", g.name, g.advice) for g in groups if g.kind == kind]:
            print_table([""], make_header(title))
            print_table(*rows)


def format_verdict(verdict: Verdict) -> StyledText:
    return StyledText(verdict.name, COLOURS.get(verdict, YELLOW))


def format_inline(text: str) -> str:
    return shorten(" / ".join(text.splitlines()), 300, placeholder=" ... (--json has it whole)")


def format_passed(result: Result) -> str:
    return f"{result.passed}/{result.total}" if result.is_mark else "-"


def format_score(score: float | None) -> str:
    return "-" if score is None else f"{score:g}"
