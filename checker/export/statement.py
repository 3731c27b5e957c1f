"""The problem statement: LaTeX from the template statement.tex, and HTML translated from it."""

import html
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from importlib.resources import files
from string import Template

from checker.check.testcases import TestCase
from reference.formats import format_answer
from reference.problem import DECIMALS, LIMITS, OUTPUT_MB, TITLE, Tolerance

FAIR_PRECISION_NOTE = """\
Double-precision arithmetic is enough. The tests are chosen so that its rounding changes no label,
not even at a tie, and keeps every value within this tolerance. Single precision is not enough."""
UNFAIR_PRECISION_NOTE = "Double-precision arithmetic may not be enough."

# All the LaTeX that the statement may use, and the HTML for it.
TEXT_TO_HTML = {
    r"\\problemname\{(.*?)\}": r"<h1>\1</h1>",
    r"\\section\*\{(.*?)\}": r"<h2>\1</h2>",
    r"\\textbf\{(.*?)\}": r"<b>\1</b>",
    r"\\emph\{(.*?)\}": r"<i>\1</i>",
    r"\\begin\{enumerate\}": "<ol>",
    r"\\end\{enumerate\}": "</ol>",
    r"\\item\b": "<li>",
}
MATH_TO_HTML = {
    r"\b([a-z])\b": r"<var>\1</var>",
    r"\^\{(.*?)\}": r"<sup>\1</sup>",
    r"\\le\b": "≤",
    r"\\cdot\b": "·",
    r"\\max\b": "max",
    r"\\,": "&thinsp;",
    r"\\ ": " ",
    r"-": "−",
}
SAMPLE_TEMPLATE = """\
<h2>Sample {number}</h2>
<table>
<tr><th>Input<th>Output
<tr><td><pre>{input}</pre><td><pre>{output}</pre>
</table>"""


class TemplateFile(Template):
    delimiter = "@"  # LaTeX uses $

    def __init__(self, name: str) -> None:
        super().__init__((files("checker.export") / name).read_text("utf-8"))


def render_latex_statement(
    tolerance: Tolerance, seconds: float, memory_mb: int, is_fair: bool
) -> str:
    return TemplateFile("statement.tex").substitute(
        {name: f"{limit:,}".replace(",", r"\,") for name, limit in LIMITS._asdict().items()},
        title=TITLE,
        absolute=format_scientific(tolerance.absolute),
        relative=format_scientific(tolerance.relative),
        decimals=DECIMALS,
        precision_note=FAIR_PRECISION_NOTE if is_fair else UNFAIR_PRECISION_NOTE,
        seconds=f"{seconds:g}",
        memory=memory_mb,
        output=OUTPUT_MB,
    )


def format_scientific(value: Fraction) -> str:
    r"""Return `value` in LaTeX's scientific notation.

    >>> for value in "0.000001", "0.00025", "0":
    ...     print(format_scientific(Fraction(value)))
    10^{-6}
    2.5 \cdot 10^{-4}
    0
    """
    digits, exponent = f"{(Decimal(value.numerator) / value.denominator).normalize():e}".split("e")
    if int(exponent) == 0:
        return digits
    power = f"10^{{{int(exponent)}}}"
    return power if digits == "1" else rf"{digits} \cdot {power}"


def render_html_statement(latex: str, samples: Sequence[TestCase]) -> str:
    """Return `latex` as a page, followed by `samples`, which judges add only to the LaTeX."""
    text = translate(html.escape(latex, quote=False), TEXT_TO_HTML)
    text = re.sub(
        r"\$(.*?)\$", lambda math: f"<span>{translate(math[1], MATH_TO_HTML)}</span>", text
    )
    if untranslated := re.search(r"[\\${}].*", text):
        raise ValueError(f"the statement's LaTeX has no HTML translation: {untranslated[0]}")
    blocks = [
        block if block.startswith(("<h", "<ol")) else f"<p>{block}</p>"
        for block in text.strip().split("\n\n")
    ]
    for number, case in enumerate(samples, 1):
        output = format_answer(case.answer)
        blocks.append(SAMPLE_TEMPLATE.format(number=number, input=case.text, output=output))
    page = TemplateFile("statement.html")
    return page.substitute(title=html.escape(TITLE), body="\n".join(blocks))


def translate(text: str, rules: dict[str, str]) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return text
