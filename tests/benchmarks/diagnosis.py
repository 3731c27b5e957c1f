"""Measure the accuracy of report cards: diagnosis PART..., for example holdout/mixed."""

import sys
import tempfile

from tests.corpus import load_corpus
from tests.helpers.commands import grade, write_file


def measure_accuracy(part):
    programs = {program.name: program for program in load_corpus(part)}
    with tempfile.TemporaryDirectory() as directory:
        for program in programs.values():
            write_file(f"{directory}/{program.name}{program.suffix}", program.source)
        results = list(grade(directory, "--time-limit", "python=2").values())
    complete_count = false_positive_count = named_count = 0
    for result in results:
        expected = programs[result["student"]].rules
        reported = {rule for rule, state in result["rules"].items() if state == "broken"}
        missed, false_positives = expected - reported, reported - expected
        complete_count += not missed
        false_positive_count += bool(false_positives)
        named_count += bool(result["diagnosis"])
        if missed or false_positives:
            print(result["student"], "missed:", *missed, "| false positives:", *false_positives)
    print(
        f"{part}: of {len(results)} programs, {complete_count} have every broken rule found, "
        f"{false_positive_count} have a false positive, and {named_count} have a named mistake"
    )


if __name__ == "__main__":
    for part in sys.argv[1:]:
        measure_accuracy(part)
