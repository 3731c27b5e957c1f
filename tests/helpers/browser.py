"""Opens pages in Chromium and checks how they render, on screen and in print."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.helpers.commands import require_tool, write_file

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 700}

# JavaScript: whether the element is in the viewport, and no other element covers it.
IS_IN_VIEW_JS = """element => {
  const box = element.getClientRects()[0];
  return !!box && [box.top + 2, box.bottom - 2].every(y =>
    element.contains(document.elementFromPoint(box.left + Math.min(box.width / 2, 9), y)));
}"""

# JavaScript: the numbers and short words that wrap across lines or overflow the viewport.
FIND_BROKEN_WORDS_JS = r"""() => {
  const broken = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, range = document.createRange();
    if (node.parentElement.closest("script, svg, select")) continue;
    for (const word of node.data.matchAll(/[0-9][0-9.]*(e-?[0-9]+)?|\b[a-z]{2,9}\b/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter(box => box.width);
      if (boxes.some(box => box.top !== boxes[0].top || box.right > innerWidth))
        broken.push(word[0]);
    }
  }
  return broken;
}"""


@contextmanager
def launch_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require_tool("chromium"))


@contextmanager
def open_page(browser, html, viewport=DESKTOP, fragment="", **options):
    """Yield a Playwright page that shows `html`. Any script error or console message fails."""
    with browser.new_context(viewport=viewport, **options) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(write_file("page.html", html).absolute().as_uri() + fragment)
        yield page
        assert errors == []


def is_in_view(locator):
    locator.page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
    return locator.evaluate(IS_IN_VIEW_JS)


def assert_readable(page):
    page.add_style_tag(content=".box { content-visibility: visible !important }")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert not (broken := page.evaluate(FIND_BROKEN_WORDS_JS)), broken


def print_to_pdf(page):
    """Print `page` on A4, and return the text of each PDF page."""
    page.pdf(path="page.pdf", format="A4")
    subprocess.run([require_tool("pdftotext"), "-layout", "page.pdf", "page.txt"], check=True)
    return Path("page.txt").read_text("utf-8").split("\f")[:-1]
