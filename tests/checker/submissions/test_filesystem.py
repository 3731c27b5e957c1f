import os
import stat
import struct
import tracemalloc
import zipfile

import pytest

from checker.submissions.discovery import Discovery
from reference.formats import InputError
from tests.helpers.commands import MODEL, write_file
from tests.helpers.downloads import create_notebook, create_zip, make_moodle_upload

VALID_ZIP = create_zip({"main.py": MODEL})


def discover_submissions(paths):
    return Discovery(paths).submissions


def patch_index_entry(archive, offset, layout, value):
    """With a field of its first member's entry in the index changed."""
    content = bytearray(archive)
    struct.pack_into(layout, content, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(content)


def create_zip_with_link():
    member = zipfile.ZipInfo("main.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return create_zip({member: "../other/main.py"})


def create_nested_zip(depth):
    return create_zip({"in.zip": create_nested_zip(depth - 1)}) if depth > 1 else VALID_ZIP


INVALID_ZIPS = {
    "damaged": lambda: VALID_ZIP[:60] + bytes(40) + VALID_ZIP[100:],
    "not a zip": lambda: b"",
    "encrypted": lambda: patch_index_entry(VALID_ZIP, 8, "<H", 1),
    "other than Deflate": lambda: create_zip({"main.py": MODEL}, zipfile.ZIP_BZIP2),
    "a link": create_zip_with_link,
    "more than 3 deep": lambda: create_nested_zip(4),
    "larger than 1 MB": lambda: create_zip({"main.py": "#" * (2**20 + 1)}),
    "1024 MB": lambda: patch_index_entry(create_nested_zip(2), 24, "<I", 2**31),
    "500 source files": lambda: create_zip({f"{n}.py": "" for n in range(501)}),
    "100 levels": lambda: create_zip({"a/" * 400 + "main.py": MODEL}),
    "too many files": lambda: create_zip({f"{n:060000}": "" for n in range(300)}),
    "notebook is damaged": lambda: create_zip({"a.ipynb": create_notebook("x")[:-9]}),
}


@pytest.mark.parametrize("cause", INVALID_ZIPS)
def test_invalid_zip_affects_only_its_student(cause):
    files = make_moodle_upload("Bad", 1, {"work.zip": INVALID_ZIPS[cause]()}) | make_moodle_upload(
        "Good", 2, {"a.zip": create_nested_zip(3)}
    )
    bad, good = discover_submissions([str(write_file("class.zip", create_zip(files)))])
    assert cause in bad.error and not bad.programs
    assert good.programs and not good.error


def test_damaged_download_raises_input_error():
    with pytest.raises(InputError, match=r"^class\.zip: the zip is damaged"):
        discover_submissions([str(write_file("class.zip", VALID_ZIP[:-9]))])


@pytest.mark.parametrize(
    "name", ["../../main.py", "/tmp/main.py", "..\\..\\main.py", "C:\\main.py"]
)
def test_member_name_cannot_escape(name):
    (submission,) = discover_submissions(
        [
            str(
                write_file(
                    "class.zip",
                    create_zip(make_moodle_upload("One", 1, {"a.zip": create_zip({name: MODEL})})),
                )
            )
        ]
    )
    assert list(submission.programs[0].source.files) == ["main.py"] and os.listdir() == [
        "class.zip"
    ]


@pytest.mark.parametrize(
    "name", ["Élève".encode("cp437"), "Élève".encode(), "E\u0301le\u0300ve".encode()]
)
def test_name_without_utf8_flag_is_decoded(name):
    placeholder = "x" * len(name)
    content = create_zip({f"{placeholder}.py": MODEL}).replace(placeholder.encode(), name)
    assert discover_submissions([str(write_file("class.zip", content))])[0].student == "Élève"


def test_upload_name_cannot_escape():
    files = make_moodle_upload("One", 1, {"main.py": "import km\ninput()"})
    files["One_1_assignsubmission_file_../km.py"] = "a = 1"
    (submission,) = discover_submissions([str(write_file("class.zip", create_zip(files)))])
    assert sorted(submission.programs[0].source.files) == ["km.py", "main.py"]


def test_memory_does_not_grow_with_videos():
    video = {"film.mp4": bytes(30 << 20), "main.py": MODEL}
    files = make_moodle_upload("One", 1, video) | make_moodle_upload(
        "Two", 2, {"a.zip": create_zip(video, zipfile.ZIP_STORED)}
    )
    path = str(write_file("class.zip", create_zip(files)))
    tracemalloc.start()
    try:
        assert all(submission.programs for submission in discover_submissions([path]))
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()
