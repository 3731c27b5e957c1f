"""Times functions and processes, and prints each time next to a baseline."""

import statistics
import subprocess
import time


def measure_medians(functions, repeat_count):
    """Return the median seconds of each of `functions`, by name, after one warm-up call.

    The calls are interleaved, so that a period of high load affects all functions equally.
    """
    samples = {name: [] for name in functions}
    for _ in range(repeat_count + 1):
        for name, function in functions.items():
            start = time.perf_counter()
            function()
            samples[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in samples.items()}


def make_process_runner(*command, **options):
    """Return a function that runs `command`, discards its output, and raises if it fails."""

    def run():
        streams = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(list(map(str, command)), check=True, **streams, **options)

    return run


def print_comparison(title, seconds, baseline, baseline_seconds, max_ratio=None, min_speedup=None):
    """Print both times and their ratio, and whether it meets `max_ratio` or `min_speedup`."""
    ratio = baseline_seconds / seconds if min_speedup else seconds / baseline_seconds
    summary = f"{ratio:.2f} times as {'fast' if min_speedup else 'long'}"
    if target := min_speedup or max_ratio:
        is_met = ratio >= min_speedup if min_speedup else ratio <= max_ratio
        summary += f" (target {target}: {'met' if is_met else 'MISSED'})"
    times = f"{title:44}{seconds * 1000:9.2f} ms  {baseline:26}{baseline_seconds * 1000:9.2f} ms"
    print(f"{times}  {summary}", flush=True)
