"""A greedy search for the set of catalogued mistakes that best reproduces a program's outputs."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.check.comparison import Verdict
from checker.diagnosis.attribution import ROUND_RULES, RuleAttributor
from checker.diagnosis.form_errors import get_form_advice, has_malformed_answer
from checker.diagnosis.matcher import CLOSE, EQUAL, FULL_MATCH, Match, Matcher
from checker.diagnosis.observer import Observation, create_observation
from checker.diagnosis.prediction import predict_values
from checker.run.model import TestResult
from reference.fairness import find_float_trap
from reference.generator.fixed_instances import MAX_TINY_POINTS, Probe
from reference.mistakes import CATALOGUE, Variant, list_variants
from reference.mistakes.simulation import MistakeSet
from reference.problem import Instance, Rule, Tolerance

MISTAKES = {mistake.name: mistake for mistake in CATALOGUE}
# The output of these two is unpredictable, so `report_card` detects them by their symptoms.
RANDOM_RESEED, NAN_LOOP = MISTAKES["empty-reseeded-at-random"], MISTAKES["empty-nan-loops"]
VARIANTS = list_variants(m for m in CATALOGUE if m not in (RANDOM_RESEED, NAN_LOOP))

MISTAKE_PENALTY = 0.25  # subtracted from the fit score for each mistake in the set
FALSE_FAILURE_PENALTY = 4  # subtracted for predicting a failure on an input that the program passes

# Simulation is slow, so on a long run only the mistakes that require one are tried.
MAX_SHORT_RUN_DISTANCES, MAX_MEDIUM_RUN_DISTANCES = 10_000, 100_000
LARGE_N_MISTAKES = {"stops-on-small-shift", "stops-before-storing-update", "stops-on-few-moves"}
NEAR_TIE_MISTAKES = {"near-tie-taken-for-tie", "single-precision"}
LARGE_T_MISTAKES = {"cap-fixed"}


class RuleViolation(NamedTuple):
    observation: Observation  # the witness
    advice: dict[str, str]  # for each confirmed mistake, by name


class MistakeSearch:
    def __init__(self, matcher: Matcher, language: str) -> None:
        self.matcher = matcher
        self.variants = [v for v in VARIANTS if v.mistake.language in ("", language)]
        self.observations: list[Observation] = []
        self.mistake_set: MistakeSet = frozenset()
        self.visited_sets = {self.mistake_set}
        self.attributor = RuleAttributor(matcher, self.mistake_set)

    def add_observations(self, observations: Sequence[Observation]) -> None:
        """Refit the mistake set, and attribute to a rule each failure that it does not explain."""
        self.observations += observations
        while (improved_set := self.find_improvement()) is not None:
            self.mistake_set = improved_set
            self.visited_sets.add(improved_set)

    def add_untargeted_observations(self, observations: Sequence[Observation]) -> None:
        """Add observations whose inputs exercise many rules, the long runs last."""
        limit = MAX_MEDIUM_RUN_DISTANCES
        self.add_observations([run for run in observations if run.distance_count <= limit])
        long_runs = [run for run in observations if run.distance_count > limit]
        # If a rule other than CAP is already broken, only a TLE result adds information.
        if self.attributor.is_broken(*set(Rule) - {Rule.CAP}):
            long_runs = [run for run in long_runs if run.result.verdict is Verdict.TLE]
        self.add_observations(long_runs)

    def match(self, observation: Observation) -> Match:
        return self.matcher.match(self.mistake_set, observation)

    def find_improvement(self) -> MistakeSet | None:
        """Return an unvisited set that fits the first improvable observation better, or None."""
        self.attributor = RuleAttributor(self.matcher, self.mistake_set)
        for observation in self.observations:
            if self.match(observation) != FULL_MATCH:
                if (best_set := self.find_best_neighbour(observation)) not in self.visited_sets:
                    return best_set
                self.attributor.record(observation)
        return None

    def find_best_neighbour(self, observation: Observation) -> MistakeSet:
        """Return the best-scoring set with one new variant that fits `observation` better."""
        current_score = self.score_fit(self.mistake_set, [observation])
        neighbours = (add_variant(self.mistake_set, v) for v in self.list_candidates(observation))
        improved_sets = [s for s in neighbours if self.score_fit(s, [observation]) > current_score]
        if not improved_sets:
            return self.mistake_set
        # max returns the first of equal scores, so a tie keeps the current set.
        best_set = max([self.mistake_set, *improved_sets], key=self.score_fit)
        for variant in sorted(best_set, key=self.variants.index):  # drop what became redundant
            best_set = max(best_set, best_set - {variant}, key=self.score_fit)
        return best_set

    def score_fit(self, mistake_set: MistakeSet, observations: Sequence[Observation] = ()) -> float:
        """Return how well `mistake_set` explains `observations`, by default all of them."""
        score = -MISTAKE_PENALTY * len(mistake_set)
        for observation in observations or self.observations:
            match = self.matcher.match(mistake_set, observation)
            score += match.iterations + 2 * match.centres + match.inertia
            if match != FULL_MATCH and self.has_correct_values(observation):
                score -= FALSE_FAILURE_PENALTY
        return round(score, 6)

    def has_correct_values(self, observation: Observation) -> bool:
        expected, actual = observation.expected, observation.values
        return actual is not None and self.matcher.match_values(expected, actual) == FULL_MATCH

    def list_candidates(self, observation: Observation) -> list[Variant]:
        """Return the variants to try: all for a new fault, few where a known one may recur."""
        attributor, (target, _, instance) = self.attributor, observation.probe
        is_tiny = len(instance.points) <= MAX_TINY_POINTS
        rules = set(attributor.find_rules(observation)) - attributor.attributed.keys()
        if target and is_tiny and rules:
            return self.variants
        if target:
            rules.add(Rule.INERTIA)
            causes = [*attributor.list_edge_rules(observation), *(() if is_tiny else ROUND_RULES)]
            if not attributor.is_attributed(target, *causes):
                rules.add(target)
        if observation.distance_count <= MAX_SHORT_RUN_DISTANCES:
            return [variant for variant in self.variants if variant.mistake.rule in rules]
        if observation.distance_count > MAX_MEDIUM_RUN_DISTANCES:
            names = LARGE_T_MISTAKES if self.mistake_set else set()
        elif Rule.STOP in rules:
            names = LARGE_N_MISTAKES
        elif attributor.attributed.keys() <= {Rule.STOP} and observation.values:
            names = NEAR_TIE_MISTAKES
        else:
            return []
        return [variant for variant in self.variants if variant.mistake.name in names]

    def find_violations(self) -> dict[Rule, RuleViolation]:
        """Return the broken rules. One with an unexplained failure gets no mistake's name."""
        unexplained = {
            rule: RuleViolation(observation, {})
            for rule, observation in self.attributor.attributed.items()
            if not self.has_correct_values(observation)
        }
        explained: dict[Rule, RuleViolation] = {}
        for variant in sorted(self.mistake_set, key=self.variants.index):
            name, rule, advice, *_ = variant.mistake
            witnesses = [run for run in self.observations if self.is_witness(run, variant)]
            if witnesses and rule not in unexplained:
                explained.setdefault(rule, RuleViolation(min(witnesses, key=self.rank_witness), {}))
                explained[rule].advice[name] = advice
        return unexplained | explained

    def is_witness(self, observation: Observation, variant: Variant) -> bool:
        """Return whether the output is wrong, and only with `variant` is some part reproduced."""
        match = self.match(observation)
        match_without = self.matcher.match(self.mistake_set - {variant}, observation)
        is_required = any(score == EQUAL > other for score, other in zip(match, match_without))
        return is_required and match.centres != CLOSE and not self.has_correct_values(observation)

    def rank_witness(self, observation: Observation) -> tuple[int, bool, int]:
        """Return a sort key that prefers a tiny, targeted input on which few mistakes show."""
        instance, variants = observation.probe.instance, self.mistake_set
        predicted = predict_values(variants, instance)
        visible_count = sum(predict_values(variants - {v}, instance) != predicted for v in variants)
        size = max(len(instance.points), MAX_TINY_POINTS)
        return size, not observation.is_targeted, visible_count

    def is_rule_kept(self, rule: Rule) -> bool:
        """Return whether the set explains, on half of the rule's probes, the part it decides."""
        targeted = [run for run in self.observations if run.is_targeted]
        runs = [run for run in targeted if rule in (run.probe.rule, Rule.INERTIA)]
        matches = [self.match(run) for run in runs if run.values]
        if rule is Rule.FORM:
            return bool(matches)
        if rule is Rule.INERTIA:
            explained_count = sum(match.inertia >= CLOSE for match in matches)
        elif rule in (Rule.STOP, Rule.COUNT, Rule.CAP):
            explained_count = sum(match.iterations == EQUAL for match in matches)
        else:
            explained_count = sum(match.centres >= CLOSE for match in matches)
        return explained_count > 0 and 2 * explained_count >= len(runs)


def add_variant(mistake_set: MistakeSet, variant: Variant) -> MistakeSet:
    """Return `mistake_set` with `variant`, and without the variants that conflict with it."""
    return frozenset([variant, *filter(variant.is_compatible, mistake_set)])


def explain_output(instance: Instance, result: TestResult, tolerance: Tolerance) -> list[str]:
    """Return advice on one output: its errors of form, and each mistake that reproduces it."""
    observation, matcher = create_observation(Probe(None, "", instance), result), Matcher(tolerance)
    is_malformed = has_malformed_answer(observation) or not observation.values
    notes = list(get_form_advice(observation).values()) if is_malformed else []
    if not observation.values or matcher.match(frozenset(), observation) == FULL_MATCH:
        return notes
    if trap := find_float_trap(instance, tolerance):
        return [*notes, f"this test is a float trap, which a correct program can fail: {trap}"]
    matching = [v for v in VARIANTS if matcher.match(frozenset([v]), observation) == FULL_MATCH]
    advice = dict.fromkeys(v.mistake.advice for v in matching if not v.mistake.language)
    return [*notes, "it behaves as if " + " | or as if ".join(advice)] if advice else notes
