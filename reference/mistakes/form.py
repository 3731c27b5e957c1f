"""Mistakes of form that still parse. checker.diagnosis.form_errors detects the others."""

from reference.mistakes.base import MistakeTable, Program


def format_sorted_centres(program: Program) -> str:
    count, *centre_lines, inertia = Program.format_output(program).splitlines()
    sorted_lines = [line for _, line in sorted(zip(program.centres, centre_lines))]
    return "\n".join([count, *sorted_lines, inertia])


MISTAKES: MistakeTable = {
    "centres-sorted": (
        "the centres are printed sorted; keep the order of the input",
        [{"format_output": format_sorted_centres}],
    ),
}
