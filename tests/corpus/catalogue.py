"""Named test programs: the model solutions, and edits of them that fail in known ways.

WRONG_PYTHON and WRONG_GO are keyed by the mistake that the diagnosis should name. They are
written independently of reference.mistakes, so that they can test it.
"""

from tests.helpers.commands import MODEL, SOLUTIONS, replace_checked

GO = (SOLUTIONS / "model.go").read_text()
CPP = (SOLUTIONS / "model.cpp").read_text()
JAVA = (SOLUTIONS / "Model.java").read_text()
# (suffix, source) by language.
MODELS = {"python": ("py", MODEL), "go": ("go", GO), "cpp": ("cpp", CPP), "java": ("java", JAVA)}

# Two lines of the Python model that edits refer to, and a helper that rounds to float32.
MEAN_LINE = "centres[j] = (sum_x[j] / count[j], sum_y[j] / count[j])"
COUNT_LINE = "        iterations += 1\n"
FLOAT32_HELPER = "import struct\ndef single(v): return struct.unpack('f', struct.pack('f', v))[0]\n"


def edit_python_model(*edits):
    """Return the Python model with replacements; `edits` is old, new, old, new, and so on."""
    source = MODEL
    for old, new in zip(edits[::2], edits[1::2]):
        source = replace_checked(source, old, new)
    return source


def edit_empty_centre_branch(statement):
    """Return the Python model, executing `statement` for each empty centre `j`."""
    return edit_python_model(
        MEAN_LINE, f"{MEAN_LINE}\n            else:\n                {statement}"
    )


def add_stop_condition(condition):
    """Return the Python model, stopping after an update if `condition`, which may use `old`."""
    return edit_python_model(
        "        for j in range(k):",
        "        old = list(centres)\n        for j in range(k):",
        COUNT_LINE,
        f"{COUNT_LINE}        if {condition}:\n            break\n",
    )


WRONG_PYTHON = {
    "empty-reset-to-origin": edit_empty_centre_branch("centres[j] = (0, 0)"),
    "empty-deleted": edit_python_model(
        COUNT_LINE,
        f"{COUNT_LINE}        centres = [c for c, m in zip(centres, count) if m]\n"
        "        k = len(centres)\n",
    ),
    "empty-divides-by-zero": edit_python_model("count[j] > 0", "True"),
    "empty-moved-to-point": edit_empty_centre_branch("centres[j] = points[0]"),
    "empty-back-to-start": edit_empty_centre_branch("centres[j] = pairs[n + j]"),
    "empty-retired": edit_python_model(
        "[nearest(x, y, centres)[0] for",
        "[nearest(x, y, [c if not previous or j in alive else (inf, inf)"
        " for j, c in enumerate(centres)])[0] for",
        "previous = labels",
        "previous, alive = labels, set(labels)",
    ),
    "confirming-round-counted": edit_python_model(
        "            break", "            iterations += 1; break"
    ),
    "still-update-uncounted": edit_python_model(
        "        for j in range(k):",
        "        old = list(centres)\n        for j in range(k):",
        COUNT_LINE,
        f"        if old == centres: break\n{COUNT_LINE}",
    ),
    "inertia-from-old-labels": edit_python_model(
        "for x, y in points:\n        inertia += nearest(x, y, centres)[1]",
        "for (x, y), j in zip(points, labels):\n        inertia += nearest(x, y, [centres[j]])[1]",
    ),
    "inertia-unsquared": edit_python_model("centres)[1]", "centres)[1] ** 0.5"),
    "inertia-overflows": edit_python_model("{inertia:", "{(inertia + 2**31) % 2**32 - 2**31:"),
    "tie-to-higher-centre": edit_python_model("distance < least", "distance <= least"),
    "tie-stays-put": edit_python_model(
        "        if labels == previous:",
        "        for i, old in enumerate(previous or []):\n"
        "            p = points[i]\n"
        "            if nearest(*p, [centres[old]])[1] <= nearest(*p, centres)[1]:\n"
        "                labels[i] = old\n"
        "        if labels == previous:",
    ),
    "near-tie-taken-for-tie": edit_python_model(
        "distance < least", "distance**0.5 < least**0.5 - 1e-6"
    ),
    "never-stops": edit_python_model("labels == previous", "False"),
    "stops-on-small-shift": add_stop_condition(
        "all(abs(a - b) < 1e-4 for p, q in zip(old, centres) for a, b in zip(p, q))"
    ),
    "stops-on-one-still-centre": add_stop_condition("any(p == q for p, q in zip(old, centres))"),
    "stops-on-few-moves": edit_python_model(
        "labels == previous", "previous and sum(map(int.__ne__, labels, previous)) <= n / 100"
    ),
    "stops-after-one-update": edit_python_model(
        "previous = None", "previous, labels = None, []", "labels = [n", "labels[:] = [n"
    ),
    "labels-start-as-zeros": edit_python_model("previous = None", "previous = [0] * n"),
    "cap-ignored": edit_python_model("iterations < t", "True"),
    "cap-fixed": edit_python_model("iterations < t", "iterations < 100"),
    "one-update-too-many": edit_python_model("iterations < t", "iterations <= t"),
    "manhattan-distance": edit_python_model("dx * dx + dy * dy", "abs(dx) + abs(dy)"),
    "best-distance-in-int": edit_python_model("j, distance", "j, int(distance)"),
    "infinity-too-small": edit_python_model("0, inf", "0, 999999"),
    "integer-division": edit_python_model("] / count", "] // count"),
    "single-precision": FLOAT32_HELPER
    + edit_python_model(
        MEAN_LINE, "centres[j] = single(sum_x[j] / count[j]), single(sum_y[j] / count[j])"
    ),
    "centres-moved-after-each-point": edit_python_model(
        "labels = [nearest(x, y, centres)[0] for x, y in points]",
        "labels, moving, sums = [], list(centres), [(0, 0, 0)] * k\n"
        "        for x, y in points:\n"
        "            labels.append(j := nearest(x, y, moving)[0])\n"
        "            a, b, m = sums[j] = sums[j][0] + x, sums[j][1] + y, sums[j][2] + 1\n"
        "            moving[j] = a / m, b / m",
    ),
    "repeated-points-dropped": edit_python_model("pairs[:n]", "list(set(pairs[:n]))"),
    "six-significant-digits": edit_python_model(":.6f", ":g"),
    "too-few-decimals": edit_python_model(":.6f", ":.4f"),
    "empty-nan-loops": edit_python_model(
        MEAN_LINE,
        f"{MEAN_LINE}\n            else:\n                centres[j] = inf - inf, inf - inf",
        "labels == previous",
        "labels == previous and all(x == x for x, _ in centres)",
    ),
    "empty-key-error": edit_python_model("count[j] > 0", "{label: 1 for label in labels}[j]"),
    "empty-reseeded-at-random": "from random import random\n"
    + edit_empty_centre_branch("centres[j] = random(), random()"),
    "count-off-by-one": edit_python_model("print(iterations)", "print(iterations - 1)"),
    "inertia-averaged": edit_python_model("{inertia:", "{inertia / n:"),
    "inertia-in-integer": edit_python_model(
        "inertia += nearest(x, y, centres)[1]", "inertia += int(nearest(x, y, centres)[1])"
    ),
    "stops-before-storing-update": edit_python_model(
        "        for j in range(k):",
        "        old = list(centres)\n        for j in range(k):",
        COUNT_LINE,
        "        if numpy.allclose(centres, old):\n"
        f"            centres = old\n            break\n{COUNT_LINE}",
        "import sys",
        "import sys, numpy",
    ),
    "stops-on-signed-change": add_stop_condition(
        "max(b - a for p, q in zip(old, centres) for a, b in zip(p, q)) < 1e-6"
    ),
    "stops-on-coordinate-sum": add_stop_condition("sum(map(sum, old)) == sum(map(sum, centres))"),
    "stops-on-equal-sizes": edit_python_model(
        "labels == previous",
        "previous and all(labels.count(j) == previous.count(j) for j in range(k))",
    ),
    "change-check-misses-last-point": edit_python_model(
        "labels == previous", "previous and all(labels[i] == previous[i] for i in range(n - 1))"
    ),
    "one-update-too-few": edit_python_model("iterations < t", "iterations + 1 < t"),
    "starts-ignored": edit_python_model(
        "in pairs[n:]",
        "in points[:k]",
        "    previous = None",
        "    previous, k = None, len(centres)",
    ),
    "centres-in-integer-array": edit_python_model(
        "import sys",
        "import sys, numpy",
        "[(float(x), float(y)) for x, y in pairs[n:]]",
        "numpy.array(pairs[n:])",
        "enumerate(centres)",
        "enumerate(centres.tolist())",
    ),
    "farthest-centre": edit_python_model("0, inf", "0, -1", "distance < least", "distance > least"),
    "divided-by-n": edit_python_model("/ count[j]", "/ n"),
    "mean-over-both-axes": edit_python_model(
        MEAN_LINE, "centres[j] = ((sum_x[j] + sum_y[j]) / (2 * count[j]),) * 2"
    ),
    "divisor-padded": edit_python_model("/ count[j]", "/ (count[j] + 1)"),
    "clusters-not-cleared": edit_python_model(
        "        sum_x, sum_y, count = [0] * k, [0] * k, [0] * k\n",
        "",
        "    previous = None",
        "    previous, sum_x, sum_y, count = None, [0] * k, [0] * k, [0] * k",
    ),
    "centres-rounded": edit_python_model(
        MEAN_LINE, "centres[j] = round(sum_x[j] / count[j], 3), round(sum_y[j] / count[j], 3)"
    ),
    "one-centre-refused": edit_python_model("    points =", "    assert k > 1\n    points ="),
    "centres-sorted": edit_python_model("cy in centres:", "cy in sorted(centres):"),
    "more-centres-than-points-refused": edit_python_model(
        "    points =", "    assert k <= n\n    points ="
    ),
}
WRONG_GO = {
    "empty-divides-by-zero": replace_checked(GO, "count > 0", "count >= 0"),
    "tie-to-higher-centre": replace_checked(GO, "distance < least", "distance <= least"),
    "labels-start-as-zeros": replace_checked(GO, "iterations == 0", "false"),
    "single-precision": replace_checked(
        replace_checked(GO, "float64", "float32"), "math.Inf(1)", "float32(math.Inf(1))"
    ).replace("inertia := 0.0", "var inertia float32"),
    "integer-division": replace_checked(
        GO,
        "sums[j].x / count, sums[j].y / count",
        "math.Trunc(sums[j].x / count), math.Trunc(sums[j].y / count)",
    ),
}

# A source for each failing verdict, by language.
FAILING = {
    "python": {
        "WA": WRONG_PYTHON["confirming-round-counted"],
        "RE": "raise KeyError('boom')",
        "TLE": "while True: pass",
        "OLE": "while True: print('9' * 9999)",
        "MLE": "kept = b'x' * (300 << 20)",
        "CE": "print('a'",
    },
    "go": {
        "WA": WRONG_GO["tie-to-higher-centre"],
        "RE": 'package main\nfunc main() { panic("boom") }',
        "TLE": "package main\nfunc main() { for {} }",
        "OLE": 'package main\nimport "os"\n'
        "func main() { for { os.Stdout.Write(make([]byte, 9999)) } }",
        "MLE": "package main\nvar a [300 << 20]byte\nfunc main() { for i := range a { a[i] = 1 } }",
        "CE": "package main\nfunc main() { unused := 1 }",
    },
    "cpp": {
        "WA": replace_checked(CPP, ") < distance", ") <= distance"),
        "RE": '#include <stdexcept>\nint main() { throw std::runtime_error("boom"); }',
        "TLE": "int main() { for (volatile int i = 0;;) i = 1; }",
        "OLE": '#include <cstdio>\nint main() { for (;;) printf("%9999d", 1); }',
        "MLE": "volatile char a[300 << 20];\n"
        "int main() { for (int i = 0; i < 300 << 20; i += 99) a[i] = 1; }",
        "CE": "int main() { return undeclared; }",
    },
    "java": {
        verdict: f"public class A {{ public static void main(String[] a) {{ {body} }} }}"
        for verdict, body in {
            "RE": 'throw new Error("boom");',
            "TLE": "for (;;);",
            "OLE": 'for (;;) System.out.print("9".repeat(9999));',
            "MLE": "java.util.Arrays.fill(new byte[300 << 20], (byte) 1);",
            "CE": "int x = true;",
        }.items()
    }
    | {"WA": replace_checked(JAVA, ") < distance", ") <= distance")},
}
