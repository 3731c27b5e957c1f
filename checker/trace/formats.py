"""Formats traces as side-by-side terminal tables, or as JSON."""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from checker.terminal import CYAN, DIM, YELLOW, StyledText, TableRow, make_header, print_table
from checker.trace.model import Round, Trace, describe_divergence
from reference.formats import format_decimal
from reference.problem import Centre, Point

ParallelRounds = Sequence[tuple[Trace, Round | None]]  # the round is None if the run has ended
EMPTY_CELLS = ("", "", "")  # each run has three columns


def print_traces(traces: Sequence[Trace]) -> None:
    is_comparison = len(traces) > 1
    names = [f"start {i + 1}" for i in range(len(traces))] if is_comparison else ["start"]
    print_table(*zip(names, (trace.format_points(trace.instance.starts) for trace in traces)))
    if not traces[0].lists_all_points:
        print_table(["Only the points that changed or tied are shown; --all shows every point."])
    run_titles = [cell for name in names for cell in (name, "", "")] if is_comparison else []
    for number, rounds in enumerate(zip_longest(*(trace.rounds for trace in traces)), 1):
        runs, header = list(zip(traces, rounds)), make_header(f"Round {number}", *run_titles)
        print_table([""], header, *iter_point_rows(runs), *iter_centre_rows(runs))
    for name, trace in zip(names, traces):
        prefix = f"From {name}. " if is_comparison else ""
        print_table([""], make_header(prefix + trace.describe_termination()))
        centres, inertia = trace.format_points(trace.answer.centres), trace.answer.inertia
        rounded = f" (about {format_decimal(inertia)})" if inertia.denominator > 1 else ""
        print_table(["centres", centres], ["inertia", f"{inertia}{rounded}"])
        if trace.stale_labels:
            print_table([trace.describe_inertia()])
    if divergence := describe_divergence(traces):
        print_table([""], [divergence])


def iter_point_rows(runs: ParallelRounds) -> Iterator[TableRow]:
    first_trace, _ = runs[0]
    indices = {index for trace, round in runs if round for index in trace.get_listed_indices(round)}
    if indices:
        yield make_title_row("point", runs, ("squared distances", "label", ""))
    for index in sorted(indices):
        row: list[str | StyledText] = [first_trace.format_point_name(index)]
        for trace, round in runs:
            row += make_point_cells(trace, round, index) if round else EMPTY_CELLS
        yield row


def make_point_cells(trace: Trace, round: Round, index: int) -> TableRow:
    style = CYAN if index in round.ties else YELLOW if index in round.old_labels else ""
    label, note = f"c{round.step.labels[index] + 1}", round.describe_point(index)
    return trace.format_distances(round, index), StyledText(label, style), StyledText(note, style)


def iter_centre_rows(runs: ParallelRounds) -> Iterator[TableRow]:
    yield make_title_row("centre", runs, ("new position", "", ""))
    for label in range(max(len(round.step.updated) for _, round in runs if round)):
        row: list[str | StyledText] = [f"c{label + 1}"]
        for trace, round in runs:
            if round and label < len(round.step.updated):
                position = trace.format_point(round.step.updated[label])
                style = YELLOW if round.has_moved(label) else ""
                row += StyledText(position, style), "", round.describe_centre(label)
            else:
                row += EMPTY_CELLS
        yield row


def make_title_row(first: str, runs: ParallelRounds, per_run: Sequence[str]) -> TableRow:
    titles = (title for _, round in runs for title in (per_run if round else ("(ended)", "", "")))
    return [StyledText(title, DIM) for title in (first, *titles)]


def format_traces_json(traces: Sequence[Trace]) -> str:
    """Return the JSON object that docs/trace.md describes. It numbers from 1."""
    points = [[x] if traces[0].is_1d else [x, y] for x, y in traces[0].instance.points]
    runs = [serialize_trace(trace) for trace in traces]
    return json.dumps({"points": points, "runs": runs, "parting": describe_divergence(traces)})


def serialize_trace(trace: Trace) -> dict[str, Any]:
    return {
        "start": serialize_centres(trace, trace.instance.starts),
        "rounds": [serialize_round(trace, round) for round in trace.rounds],
        "ended_by": "labels" if trace.stopped else "cap",
        "iterations": trace.answer.iterations,
        "centres": serialize_centres(trace, trace.answer.centres),
        "inertia": str(trace.answer.inertia),
    }


def serialize_round(trace: Trace, round: Round) -> dict[str, Any]:
    return {
        "round": round.step.number,
        "centres": serialize_centres(trace, round.step.centres),
        "squared_distances": {
            index + 1: [str(distance) for distance in trace.compute_distances(round, index)]
            for index in trace.get_listed_indices(round)
        },
        "labels": [label + 1 for label in round.step.labels],
        "changed": [index + 1 for index in round.old_labels],
        "ties": {index + 1: [label + 1 for label in tied] for index, tied in round.ties.items()},
        "empty": [label + 1 for label in round.step.empty],
        "new_centres": serialize_centres(trace, round.step.updated),
        "stopped": round.step.stopped,
    }


def serialize_centres(trace: Trace, centres: Sequence[Point | Centre]) -> list[list[str]]:
    return [[str(x)] if trace.is_1d else [str(x), str(y)] for x, y in centres]
