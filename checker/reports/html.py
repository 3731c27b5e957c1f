"""Renders the self-contained HTML pages: the class report, a student's feedback, and a trace."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.diagnosis.model import Witness
from checker.grade.result import Result, sort_results
from checker.reports import summary
from checker.reports.output_diff import OutputDiff, compute_diff
from checker.reports.plot.figure import Figure, Picture
from checker.reports.plot.frame import fit_overview, is_finite, to_floats
from checker.reports.plot.view import Clustering
from checker.text import escape_unprintable
from checker.trace.model import MAX_LISTED_POINTS, Round, Trace, describe_divergence
from reference.coverage import assign_labels
from reference.formats import format_answer, format_decimal, parse
from reference.problem import RULES, TITLE, FloatPoint, Tolerance

MAX_WORKED_ITERATIONS = 10
CACHE_SIZE = 2048  # students share the inputs, and equal mistakes give equal outputs
WHITESPACE_CONTROL = re.compile(r"(\r?\n|\t)")
NEGATIVE_EXPONENT = re.compile(r"[0-9.]{1,20}[eE]-[0-9]{1,3}")


def render_report(
    results: Sequence[Result], cases: Sequence[TestCase], tolerance: Tolerance, seed: str = ""
) -> str:
    """Return the teacher's page, which compares the outputs in `results` with `cases`."""
    groups = summary.count_groups(results)
    group_ids = {(group.kind, group.name): f"g{index}" for index, group in enumerate(groups)}
    case_names = [case.name for case in cases]
    rows = []
    for result in sort_results(results):
        group_classes = " ".join(sorted(group_ids[key] for key in summary.get_group_keys(result)))
        has_same_tests = [test.name for test in result.tests] == case_names
        rows.append((result, group_classes, has_same_tests))
    return render_template(
        "report.html",
        rows=rows,
        groups=groups,
        group_ids=group_ids,
        cases=cases,
        tolerance=tolerance,
        seed=seed,
        verdict_counts=summary.count_verdicts(results),
        summary=summary,
        compare_test=compare_test,
        compare_witness=compare_witness,
    )


def render_feedback(result: Result, tolerance: Tolerance) -> str:
    """Return the student's page. Tests may be secret: the template gets only their verdicts."""
    never_ran = result.verdict in (Verdict.CE, Verdict.NG) and not result.tests
    return render_template(
        "feedback.html",
        student=result.student,
        student_id=result.id,
        entry=result.entry,
        verdict=result.verdict,
        score=result.score,
        computed_score=result.computed_score,
        comment=result.comment,
        message=result.message if never_ran else "",
        test_verdicts=[test.verdict for test in result.tests],
        report_card=result.rules,
        witnesses=[
            (witness, compare_witness(witness, tolerance), render_worked_example(witness.input))
            for witness in result.witnesses
        ],
    )


@lru_cache(maxsize=256)
def render_worked_example(input_text: str) -> Markup:
    """Return the rounds of the correct run on a witness, or nothing if the run is long."""
    case = parse_witness_input(input_text)
    has_many_points = len(case.instance.points) > MAX_LISTED_POINTS
    if has_many_points or case.answer.iterations > MAX_WORKED_ITERATIONS:
        return Markup()
    return Markup(render_template("worked_example.html", trace=Trace(case.instance)))


def render_trace(traces: Sequence[Trace], input_name: str) -> str:
    """Return the page that steps through `traces`, which all have the same points."""
    points = to_floats(traces[0].instance.points)
    steps = [round.step for trace in traces for round in trace.rounds]
    centres = to_floats({centre for step in steps for centre in (*step.centres, *step.updated)})
    frame = fit_overview(points, sorted(centres))  # one frame for all rounds

    def draw_round(round: Round) -> Picture:
        before, after = to_floats(round.step.centres), to_floats(round.step.updated)
        highlights = {"tied": round.ties.keys(), "changed": round.old_labels.keys()}
        clustering = Clustering(points, round.step.labels, after, before, highlights)
        return Figure(frame, clustering).draw()

    needs_point_data = traces[0].lists_all_points and not traces[0].has_few_points
    return render_template(
        "trace.html",
        input_name=input_name,
        traces=traces,
        divergence=describe_divergence(traces),
        draw_round=draw_round,
        point_data=serialize_point_data(traces) if needs_point_data else None,
    )


def serialize_point_data(traces: Sequence[Trace]) -> dict[str, Any]:
    """Return the JSON data from which trace.js computes a round's table of all points."""

    def serialize_round(round: Round) -> dict[str, Any]:
        centres = [(x.as_integer_ratio(), y.as_integer_ratio()) for x, y in round.step.centres]
        return {"centres": centres, "labels": "".join(map(str, round.step.labels))}

    points = traces[0].instance.points
    return {
        "points": points,
        "names": [traces[0].format_point_name(index) for index in range(len(points))],
        "runs": [[serialize_round(round) for round in trace.rounds] for trace in traces],
    }


class Comparison(NamedTuple):
    expected_output: str
    diff: OutputDiff
    picture: Picture


@lru_cache(CACHE_SIZE)
def compare_test(case: TestCase, output: str, tolerance: Tolerance) -> Comparison:
    diff = compute_diff(output, case.answer, tolerance)
    return Comparison(format_answer(case.answer), diff, build_figure(case).draw(diff.wrong_centres))


def compare_witness(witness: Witness, tolerance: Tolerance) -> Comparison:
    """Like `compare_test`, but the frame also covers the starts and the wrong centres."""
    case = parse_witness_input(witness.input)
    diff = compute_diff(witness.output, case.answer, tolerance)
    finite_centres = tuple(filter(is_finite, diff.wrong_centres.values()))
    figure = build_figure(case, tuple(to_floats(case.instance.starts)), finite_centres)
    return Comparison(witness.expected, diff, figure.draw(diff.wrong_centres))


@lru_cache(CACHE_SIZE)
def parse_witness_input(input_text: str) -> TestCase:
    return TestCase("witness", parse(input_text))


@lru_cache(CACHE_SIZE)
def build_figure(
    case: TestCase, starts: tuple[FloatPoint, ...] = (), wrong_centres: tuple[FloatPoint, ...] = ()
) -> Figure:
    """Return the figure of the answer to `case`, with room for `starts` and `wrong_centres`."""
    points, centres = to_floats(case.instance.points), to_floats(case.answer.centres)
    labels = assign_labels(case.instance.points, case.answer.centres)
    frame = fit_overview(points, [*centres, *starts, *wrong_centres])
    return Figure(frame, Clustering(points, labels, centres, origins=starts or centres))


def escape_controls(value: Any) -> Any:
    """Escape control characters other than newlines and tabs. Autoescape handles markup."""
    if type(value) is not str or value.isprintable():
        return value
    parts = WHITESPACE_CONTROL.split(value)  # the separators are at the odd indices
    return "".join(part if i % 2 else escape_unprintable(part) for i, part in enumerate(parts))


def format_message(text: str) -> Markup:
    """Return `text` as HTML in which no line breaks inside a number such as 1e-06."""
    html = str(escape(escape_controls(text)))
    return Markup(NEGATIVE_EXPONENT.sub(r'<span class="number">\g<0></span>', html))


def make_id_table(prefix: str) -> dict[Hashable, str]:
    """Return a dict that assigns an id on first lookup, so that an SVG element is defined once."""
    ids: dict[Hashable, str] = defaultdict(lambda: f"{prefix}{len(ids)}")
    return ids


TEMPLATES = Environment(
    loader=PackageLoader("checker.reports"),
    autoescape=True,
    finalize=escape_controls,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(TITLE=TITLE, RULES=RULES, enumerate=enumerate)
TEMPLATES.filters.update(format_message=format_message, format_decimal=format_decimal)


def render_template(name: str, **context: Any) -> str:
    svg_ids = {"views": make_id_table("view"), "tags": make_id_table("tags")}
    return TEMPLATES.get_template(name).render(context, svg_ids=svg_ids)
