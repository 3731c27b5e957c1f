"""Time the solver and the commands against baselines: speed [solver] [scale] [commands]"""

import os
import random
import sys
import tempfile
import tracemalloc
import warnings

import numpy as np
from scipy.cluster.vq import kmeans2
from sklearn.cluster import KMeans

from reference import NO_LIMITS, Instance, parse, solve
from reference.formats import format_instance
from tests.benchmarks.timing import make_process_runner, measure_medians, print_comparison
from tests.helpers.commands import LLOYD, TESTDATA, run_lloyd, write_file

rng = random.Random()  # fresh inputs on every run, so nothing can be tuned to them


def make_strip():
    points = [(19 * i + rng.randint(-5, 5), rng.randint(-50, 50)) for i in range(-500, 500)]
    return Instance(tuple(points), tuple(points[:10]), 100)


def make_even_strip():
    """Return evenly spaced collinear points, which give an exact tie in most rounds."""
    step, y = rng.randint(10, 19), rng.randint(-99, 99)
    points = [(step * i, y) for i in range(-500, 500)]
    return Instance(tuple(points), tuple(points[:10]), 100)


def make_uniform(n=1000, cap=100):
    points = tuple((rng.randint(-9999, 9999), rng.randint(-9999, 9999)) for _ in range(n + 10))
    return Instance(points[:n], points[n:], cap)


def make_tied_instances():
    grid = tuple((x, y) for x in range(-15, 16) for y in range(-15, 16))
    sparse_strip = make_strip().points[::40]
    return {
        "equal starts": make_uniform()._replace(starts=((0, 0),) * 10),
        "one point, repeated": Instance(((7, 7),) * 1000, ((7, 7),) * 10, 100),
        "25 points, repeated": Instance(sparse_strip * 40, sparse_strip[:1] * 10, 100),
        "symmetric grid": Instance(grid, ((1, 0), (-1, 0), (0, 1), (0, -1), (0, 0)) * 2, 100),
        "all on a bisector": Instance(
            tuple((0, y) for y in range(1000)), ((-1, 0), (1, 0)) * 5, 100
        ),
    }


def make_solve_runner(instance, repeat_count, limits=NO_LIMITS):
    """Return a function that solves a newly parsed copy of `instance` on each call."""
    copies = iter([parse(format_instance(instance), limits) for _ in range(repeat_count + 1)])
    return lambda: solve(next(copies))


def measure_solver():
    warnings.simplefilter("ignore")  # the peers warn of empty clusters
    shapes = {"strip": make_strip, "even strip": make_even_strip, "uniform": make_uniform}
    for shape, make_instance in shapes.items():
        totals = dict.fromkeys(("lloyd", "kmeans2", "KMeans"), 0)
        for instance in (make_instance() for _ in range(8)):
            for name, seconds in measure_medians(make_solver_runners(instance), 15).items():
                totals[name] += seconds / 8
        peer = min(("kmeans2", "KMeans"), key=totals.get)
        print_comparison(f"solve, {shape}", totals["lloyd"], peer, totals[peer], min_speedup=0.8)
    for name, instance in make_tied_instances().items():
        times = measure_medians(
            {"tied": make_solve_runner(instance, 15), "strip": make_solve_runner(make_strip(), 15)},
            15,
        )
        print_comparison(f"solve, {name}", times["tied"], "the strip", times["strip"], max_ratio=10)
    times = measure_medians(make_solver_runners(make_uniform(100_000, cap=30)), 15)
    print_comparison("solve, n = 100,000", times["lloyd"], "KMeans", times["KMeans"], min_speedup=1)


def make_solver_runners(instance):
    """Return a function per solver. The peers get prebuilt arrays; `solve` starts from tuples."""
    points, starts = np.array(instance.points, float), np.array(instance.starts, float)
    count = solve(instance).iterations
    return {
        "lloyd": make_solve_runner(instance, 15),
        "kmeans2": lambda: kmeans2(points, starts, count, minit="matrix", check_finite=False),
        "KMeans": lambda: KMeans(10, init=starts, n_init=1, max_iter=count, tol=0).fit(points),
    }


def measure_scaling():
    for n in 1000, 10_000, 100_000:
        instance = make_uniform(n, cap=10)
        text = write_file("big.in", format_instance(instance)).read_text()
        command = make_process_runner(LLOYD, "solve", "--no-limits", "big.in")
        times = measure_medians({"solve": make_solve_runner(instance, 5), "command": command}, 5)
        tracemalloc.start()
        iterations = solve(parse(text, NO_LIMITS)).iterations
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"solve --no-limits, n = {n:6}: {times['solve'] / iterations / n * 1e9:.0f} ns a point "
            f"and iteration, {peak / n:.0f} bytes a point, "
            f"{times['command'] * 1000:.0f} ms as a command"
        )


def measure_commands():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has cached bytecode
    run_lloyd("generate", "fresh", "--seed", rng.randrange(10**6))
    run_lloyd("export", "checker", "check.py")
    small, large = (
        [f"fresh/{stem}.in", *[f"fresh/{stem}.ans"] * 2]
        for stem in ("01-sample", "08-hundred-iterations")
    )
    targets = {
        "check, the sample": (5, LLOYD, "check", *small),
        "check, the largest test": (6, LLOYD, "check", *large),
        "exported checker, the sample": (4, sys.executable, "check.py", *small),
        "exported checker, the largest test": (8, sys.executable, "check.py", *large),
        "generate": (100, LLOYD, "generate", "--force", "--seed", rng.randrange(10**6), "out"),
        "audit testdata": (300, LLOYD, "audit", TESTDATA),
        "trace, the largest test": (50, LLOYD, "trace", large[0]),
    }
    for title, (max_ratio, *command) in targets.items():
        times = measure_medians(
            {
                "lloyd": make_process_runner(*command),
                "bare": make_process_runner(sys.executable, "-c", "pass"),
            },
            15,
        )
        print_comparison(
            title, times["lloyd"], "python -c pass", times["bare"], max_ratio=max_ratio
        )


if __name__ == "__main__":
    benchmarks = {"solver": measure_solver, "scale": measure_scaling, "commands": measure_commands}
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        for name in sys.argv[1:] or benchmarks:
            benchmarks[name]()
