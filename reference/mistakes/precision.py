"""Mistakes that compute or print with too little precision."""

from array import array

from reference.mistakes.base import MistakeTable, Program, list_forms
from reference.problem import FloatPoint


def to_float32(value: float) -> float:
    (rounded,) = array("f", [value])
    return rounded


def update_in_float32(program: Program) -> list[FloatPoint]:
    return [(to_float32(x), to_float32(y)) for x, y in Program.compute_centres(program)]


def measure_in_float32(program: Program, a: FloatPoint, b: FloatPoint) -> float:
    dx, dy = to_float32(a[0] - b[0]), to_float32(a[1] - b[1])
    return to_float32(to_float32(dx * dx) + to_float32(dy * dy))


def update_with_rounding(program: Program, decimals: int) -> list[FloatPoint]:
    return [(round(x, decimals), round(y, decimals)) for x, y in Program.compute_centres(program)]


def choose_within(program: Program, epsilon: float, index: int, distances: list[float]) -> int:
    bound = min(distances) + epsilon
    return next((label for label, distance in enumerate(distances) if distance < bound), 0)


def format_with_spec(program: Program, spec: str, value: float) -> str:
    return format(value, spec)


MISTAKES: MistakeTable = {
    "six-significant-digits": (
        "values are printed with six significant digits; print six decimals",
        list_forms("format_value", format_with_spec, "g"),
    ),
    "too-few-decimals": (
        "values are printed with too few decimals; print six",
        list_forms("format_value", format_with_spec, ".5f", ".4f", ".3f", ".2f", ".1f"),
    ),
    "single-precision": (
        "the centres are kept in 32-bit floats, which hold only 7 digits; use doubles",
        [
            {"compute_centres": update_in_float32},
            {"compute_centres": update_in_float32, "measure_distance": measure_in_float32},
        ],
    ),
    "centres-rounded": (
        "the centres are rounded in every round; round only when printing",
        list_forms("compute_centres", update_with_rounding, 2, 3, 4, 5, 1),
    ),
    "near-tie-taken-for-tie": (
        "a wide epsilon, rounding or a float makes close distances equal; compare doubles with <",
        list_forms("choose_label", choose_within, 1e-5, 5e-4, 5e-3, 0.05),
    ),
}
