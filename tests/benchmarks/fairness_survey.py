"""Count the false negatives and false positives of the float trap audit on random small inputs."""

import random
import sys
from collections import Counter
from multiprocessing import Pool

from reference import Instance
from reference.fairness import find_float_trap
from tests.helpers import float_programs, oracle

# By (the audit accepts the input, every floating-point spelling passes it).
OUTCOMES = {
    (True, True): "fair",
    (True, False): "CALLED FAIR, BUT A SPELLING FAILS",
    (False, False): "refused, and a spelling fails",
    (False, True): "refused needlessly",
}


def classify_instance(seed):
    instance = Instance(*float_programs.generate_small_grid(random.Random(seed)))
    exact_answer = oracle.solve(instance)
    all_pass = all(
        float_programs.is_accepted(instance, exact_answer, spelling)
        for spelling in float_programs.FORMULA_COMBINATIONS
    )
    return OUTCOMES[find_float_trap(instance) is None, all_pass]


if __name__ == "__main__":
    with Pool() as pool:
        counts = Counter(pool.imap_unordered(classify_instance, range(20_000), 500))
    for name in OUTCOMES.values():
        print(f"{counts[name]:6} {name}")
    sys.exit(counts[OUTCOMES[True, False]] > 0)
