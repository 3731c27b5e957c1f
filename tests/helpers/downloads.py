"""Classes as the platforms hand them out, with every shape of work in them."""

import io
import json
import zipfile

from tests.corpus.catalogue import CPP, GO, JAVA
from tests.helpers.commands import MODEL, replace_checked, write_file

LIBRARY = MODEL.removesuffix("main()\n")
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
OTHER_MODEL = MODEL.replace("least", "smallest")
C = r"""#include <stdio.h>
#include <stdlib.h>
int nearest(double *p, double *c, int k, double *least) {
    int best = 0;
    for (int j = 0; j < k; j++) {
        double dx = p[0] - c[2 * j], dy = p[1] - c[2 * j + 1], new = dx * dx + dy * dy;
        if (j == 0 || new < *least) best = j, *least = new;
    }
    return best;
}
int main(void) {
    int n, k, t, done = 0;
    scanf("%d %d %d", &n, &k, &t);
    double *p = malloc(2 * (n + k) * sizeof *p), *c = p + 2 * n, least, inertia = 0;
    int *labels = calloc(n, sizeof *labels);
    for (int i = 0; i < 2 * (n + k); i++) scanf("%lf", p + i);
    for (; done < t; done++) {
        double sums[20] = {0};
        int counts[10] = {0}, changed = done == 0;
        for (int i = 0; i < n; i++) {
            int j = nearest(p + 2 * i, c, k, &least);
            changed |= j != labels[i];
            labels[i] = j, counts[j]++, sums[2 * j] += p[2 * i], sums[2 * j + 1] += p[2 * i + 1];
        }
        if (!changed) break;
        for (int j = 0; j < 2 * k; j++) if (counts[j / 2]) c[j] = sums[j] / counts[j / 2];
    }
    for (int i = 0; i < n; i++) nearest(p + 2 * i, c, k, &least), inertia += least;
    printf("%d\n", done);
    for (int j = 0; j < k; j++) printf("%.6f %.6f\n", c[2 * j], c[2 * j + 1]);
    printf("%.6f\n", inertia);
}
"""


def create_zip(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def create_notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# It's k-means"}, *code]})


def write_files(directory, files):
    for name, content in files.items():
        write_file(f"{directory}/{name}", content)
    return directory


TWO_FILES = {"main.py": "import kmeans\nkmeans.main()\n", "kmeans.py": LIBRARY}
NOTEBOOK = create_notebook("%matplotlib inline\n!pip install numpy", "%%time\n" + LIBRARY, "main()")
UNIT_TEST = "import io, sys, unittest, kmeans\nsys.stdin = io.StringIO()\nunittest.main()\n"
TOOL = "import sys\nprint(sys.stdin.read())\n"

# By name: the files, the verdict, and the file that is run or else words of the cause.
PYTHON_SHAPES = {
    "imports": (TWO_FILES, "AC", "main.py"),
    "plot": ({"kmeans.py": MODEL, "plot.py": PLOT}, "AC", "kmeans.py"),
    "tested": ({"kmeans.py": MODEL, "tests/test_kmeans.py": UNIT_TEST}, "AC", "kmeans.py"),
    "environment": (
        {"own.py": MODEL, "x/pyvenv.cfg": "", "x/bin/tool.py": OTHER_MODEL, "x/lib/a.py": TOOL},
        "AC",
        "own.py",
    ),
    "zipped": ({"work.zip": create_zip(TWO_FILES)}, "AC", "main.py"),
    "enclosed": (
        {"work.zip": create_zip({"a/b/own.py": MODEL, "__MACOSX/a.py": TOOL})},
        "AC",
        "own.py",
    ),
    "notebook": ({"own.ipynb": NOTEBOOK}, "AC", "own.ipynb"),
    "helped": ({"own.ipynb": NOTEBOOK, "plot_helper.py": PLOT}, "AC", "own.ipynb"),
    "notepad": ({"solution.py.txt": MODEL}, "AC", "solution.py.txt"),
    "numpy": ({"own.py": f"import numpy\n{MODEL}"}, "AC", "own.py"),
    "pandas": ({"own.py": f"import pandas\n{MODEL}"}, "NG", "needs the package pandas"),
    "kotlin": ({"Main.kt": "fun main() {}"}, "NG", "Kotlin"),
    "essay": ({"report.pdf": "%PDF"}, "NG", "report.pdf"),
    "undecided": ({"one.py": MODEL, "two.py": OTHER_MODEL}, "NG", "one.py, two.py"),
    "reported": ({"own.py": MODEL, "report.pdf": "%PDF"}, "AC", "own.py"),
    "damaged": ({"work.zip": create_zip(TWO_FILES)[:-30]}, "NG", "damaged"),
}
COMPILED_SHAPES = {
    "header": (
        {
            "main.cpp": '#include "kmeans.h"\nint main() { return solve(); }',
            "kmeans.h": "#pragma once\nint solve();",
            "kmeans.cpp": '#include "kmeans.h"\n'
            + replace_checked(CPP, "main()", "solve()")[:-2]
            + "return 0;}",
        },
        "AC",
        "main.cpp",
    ),
    "classes": (
        {
            "Main.java": "public class Main { public static void main(String[] a) throws Exception"
            " { Model.solve(); } }",
            "Model.java": replace_checked(JAVA, "main(String[] args)", "solve()"),
        },
        "AC",
        "Main.java",
    ),
    "package": (
        {
            "main.go": "package main\nfunc main() { solve() }",
            "kmeans.go": replace_checked(GO, "func main", "func solve"),
        },
        "AC",
        "main.go",
    ),
    "clion": (
        {"main.cpp": CPP, "cmake-build-debug/CMakeFiles/id.cpp": "int main() { scanf(); }"},
        "AC",
        "main.cpp",
    ),
    "c": ({"kmeans.c": C}, "AC", "kmeans.c"),
    "umlaut": ({"Model.java": JAVA.replace("best", "nächster").encode("cp1252")}, "AC|CE", "Model"),
}


def flatten_files(files):
    """Where a platform takes no directories, a student zips them."""
    return {"work.zip": create_zip(files)} if any("/" in name for name in files) else files


def make_moodle_upload(name, id, files):
    return {f"{name}_{id}_assignsubmission_file/{file}": text for file, text in files.items()}


def make_flat_moodle_upload(name, id, files):
    return {
        f"{name}_{id}_assignsubmission_file_{file}": text
        for file, text in flatten_files(files).items()
    }


def make_canvas_upload(name, id, files):
    numbered = enumerate(flatten_files(files).items(), 9001)
    return {f"{name}_{id}_{number}_{file}": text for number, (file, text) in numbered}


def make_blackboard_upload(name, id, files, stamp="2026-10-02-09-15-00"):
    attempt = f"K_means_{id}_attempt_{stamp}"
    receipt = {f"{attempt}.txt": f"Name: {name} ({id})\r\nAssignment: K_means\r\n"}
    return receipt | {f"{attempt}_{file}": text for file, text in flatten_files(files).items()}


def make_brightspace_upload(name, id, files, timestamp="Sep 20, 2026 935 PM"):
    directory = f"{id}-777 - {name} - {timestamp}"
    return {"index.html": ""} | {f"{directory}/{file}": text for file, text in files.items()}


def make_git_upload(name, id, files):
    repository = {".git/HEAD": "", "README.md": "", **files}
    return {f"kmeans-submissions/{name}/{file}": text for file, text in repository.items()}


PLATFORMS = (
    make_moodle_upload,
    make_flat_moodle_upload,
    make_canvas_upload,
    make_blackboard_upload,
    make_brightspace_upload,
    make_git_upload,
)


def make_download(platform, shapes):
    """Each student is named after a shape, and numbered from 101."""
    files = {}
    for id, (name, (uploaded_files, _, _)) in enumerate(shapes.items(), 101):
        files |= platform(name, id, uploaded_files)
    return files


SHEETS = {
    "moodle": "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,"
    '"Grade can be changed","Last modified (grade)","Feedback comments"\n'
    '"Participant 101","Student One",one@example.org,Submitted,,20.00,Yes,-,"Good,\n""so"" far"\n'
    '"Participant 102","Student Two",two@example.org,Submitted,7.00,20.00,Yes,-,\n',
    "moodle in German": "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
    'Teilnehmer/in101,Student One,abgegeben,,"20,00",-\n'
    'Teilnehmer/in102,Student Two,abgegeben,"7,00","20,00",-\n',
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,K-means (555),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,,20.00,(read only)\n"
    '"One, Student",101,00123,one,A,,0.00\n'
    '"Two, Student",102,00124,two,A,7.00,35.00\n',
    "blackboard": '\ufeff"Last Name","First Name","Username",'
    '"Total [Total Pts: up to 20 Score] |1",'
    '"K-means [Total Pts: 20 Score] |555"\r\n'
    '"One","Student","one","","Needs Grading"\r\n'
    '"Two","Student","two","7.00","7.00"\r\n',
}
