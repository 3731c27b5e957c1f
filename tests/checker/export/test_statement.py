import html
import re

import pytest

from checker.export.statement import render_html_statement, render_latex_statement
from reference.problem import TOLERANCE

LATEX = render_latex_statement(TOLERANCE, seconds=1.5, memory_mb=256, is_fair=True)


def get_visible_text(page):
    body = page.split("</style>")[1].replace("<sup>", "^")
    return " ".join(html.unescape(re.sub(r"<.*?>", "", body)).split())


def test_html_has_the_same_words_as_the_latex():
    prose = re.sub(r"\\(begin|end)\{.*?\}|\\[a-z]+", "", LATEX)
    page = get_visible_text(render_html_statement(LATEX, [])).replace("max(", "(")
    assert re.findall(r"\w+", page) == re.findall(r"\w+", prose)


def test_formulas_are_translated_to_html():
    text = get_visible_text(render_html_statement(LATEX, []))
    assert "|v − e| ≤ max(10^−6, 10^−12 · |e|)" in text
    assert "1 ≤ n ≤ 1 000" in text and "|x|, |y| ≤ 10 000" in text and "1.5 s of CPU" in text


@pytest.mark.parametrize("latex", [r"$\frac{1}{2}$", r"\texttt{x}", "a lone $"])
def test_unsupported_latex_raises_value_error(latex):
    with pytest.raises(ValueError, match="has no HTML"):
        render_html_statement(latex, [])
