"""One command on each platform's download gives each student one row, with the right verdict."""

import pytest

from tests.helpers.commands import grade, require_tool, write_file, write_test_cases
from tests.helpers.downloads import (
    COMPILED_SHAPES,
    PLATFORMS,
    PYTHON_SHAPES,
    create_zip,
    make_canvas_upload,
    make_download,
    make_git_upload,
    make_moodle_upload,
)


def check_rows(platform, shapes, *options):
    results = grade(
        write_file("download.zip", create_zip(make_download(platform, shapes))), *options
    )
    rows = {result["student"]: result for result in results.values()}
    assert len(results) == len(shapes)
    for id, (name, (_, verdict, expected_text)) in enumerate(shapes.items(), 101):
        row = rows[name]
        assert row["verdict"] in verdict.split("|"), row
        assert row["id"] == ("" if platform is make_git_upload else str(id))
        assert expected_text in row["message" if verdict == "NG" else "entry"]
        assert row["score"] == {"AC": 100, "NG": None, "CE": 0}[row["verdict"]]
        assert row["verdict"] != "CE" or "UTF-8" in row["message"]


def test_every_python_layout_gets_its_verdict():
    check_rows(make_moodle_upload, PYTHON_SHAPES, "--tests", write_test_cases("A"))


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_layout_gets_its_verdict_on_every_platform(platform):
    for language in "go", "cpp", "java":
        require_tool(language)
    tests = () if platform is make_canvas_upload else ("--tests", write_test_cases("A"))
    check_rows(platform, PYTHON_SHAPES | COMPILED_SHAPES, *tests)
