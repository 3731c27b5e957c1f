"""Attribution of a failure to a rule, where no catalogued mistake reproduces the output.

Observations arrive simplest first. A rule that is already attributed may cause the failure on any
later input that exercises it, so on such an input only unambiguous evidence implicates another.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from checker.diagnosis.matcher import CLOSE, DIFFERENT, EQUAL, FULL_MATCH, Match, Matcher
from checker.diagnosis.observer import Observation
from checker.diagnosis.output_parser import OutputValues
from checker.diagnosis.prediction import predict_values
from reference.coverage import iter_steps_with_ties
from reference.filters.hamerly import HamerlyFilter
from reference.generator.fixed_instances import BASELINE_PROBE, EMPTY_CENTRE_PROBE, MAX_TINY_POINTS
from reference.mistakes.simulation import CRASH_ERRORS, MistakeSet, PredictedError, create_program
from reference.problem import FloatPoint, Instance, Rule
from reference.solver import iter_steps

NEAR_TIE_MARGIN = 0.01  # distances that differ by at most this are a near tie
ROUND_RULES = (Rule.NEAREST, Rule.MEAN)  # every round applies these, so any input can fail by them
EMPTY_CENTRE_START = EMPTY_CENTRE_PROBE.instance.starts[1]


class RuleAttributor:
    def __init__(self, matcher: Matcher, mistake_set: MistakeSet) -> None:
        self.matcher, self.mistake_set = matcher, mistake_set
        self.attributed: dict[Rule, Observation] = {}  # with the first observation for each rule
        self.failure_signatures: dict[Rule, object] = {}  # of the runs that printed no answer

    def record(self, observation: Observation) -> None:
        for rule in self.find_rules(observation):
            self.attributed.setdefault(rule, observation)
            if not observation.values:
                self.failure_signatures[rule] = observation.failure_signature

    def find_rules(self, observation: Observation) -> list[Rule]:
        """Return the rules that explain where `observation` differs from the prediction."""
        probe, actual = observation.probe, observation.values
        match = self.matcher.match(self.mistake_set, observation)
        predicted = predict_values(self.mistake_set, probe.instance)
        if match == FULL_MATCH:
            return []
        if not actual:
            rules = [self.attribute_missing_answer(observation)]
        elif isinstance(predicted, PredictedError):  # it answered despite the predicted error
            rules = []
        elif match.centres == DIFFERENT:
            rules = [self.attribute_centres(observation, actual, predicted)]
            if match.inertia == DIFFERENT and probe == BASELINE_PROBE and rules != [Rule.NEAREST]:
                rules.append(Rule.INERTIA)
        else:
            has_wrong_count = match.iterations < EQUAL
            rules = [
                self.attribute_count(observation, actual, predicted) if has_wrong_count else None,
                self.attribute_imprecision(observation, match) if CLOSE in match else None,
                self.attribute_inertia(observation) if match.inertia == DIFFERENT else None,
            ]
        return [rule for rule in rules if rule]

    def is_attributed(self, *rules: Rule) -> bool:
        return any(rule in self.attributed for rule in rules)

    def is_broken(self, *rules: Rule) -> bool:
        """Return whether any of `rules` is attributed, or is the rule of a mistake in the set."""
        return self.is_attributed(*rules) or any(v.mistake.rule in rules for v in self.mistake_set)

    def list_edge_rules(self, observation: Observation) -> list[Rule]:
        """Return those of the edge-case rules, EMPTY and TIES, that the input exercises."""
        affected_labels = {
            Rule.EMPTY: trace_centres(self.mistake_set, observation.probe.instance).empty_labels,
            Rule.TIES: find_tied_labels(observation.probe.instance),
        }
        return [rule for rule, labels in affected_labels.items() if labels]

    def attribute_missing_answer(self, observation: Observation) -> Rule | None:
        target, edge_rules = observation.probe.rule, self.list_edge_rules(observation)
        known = [self.failure_signatures.get(r) for r in (*edge_rules, Rule.FORM, Rule.LIMITS)]
        if observation.failure_signature in known or self.is_attributed(*ROUND_RULES):
            return None
        if any(known) and (target is not Rule.LIMITS or observation.is_nonterminating):
            return None  # only a rejected input is certain to be a second fault
        if target in (None, Rule.LIMITS):
            return Rule.LIMITS
        if edge_rules:
            return edge_rules[0]
        if observation.is_nonterminating:
            return Rule.STOP
        return target if target in (Rule.FORM, Rule.NEAREST) else Rule.LIMITS

    def attribute_centres(
        self, observation: Observation, actual: OutputValues, predicted: OutputValues
    ) -> Rule | None:
        target, _, instance = probe = observation.probe
        edge_rules = self.list_edge_rules(observation)
        max_count = instance.cap + 1 if self.is_broken(Rule.COUNT) else instance.cap
        if (actual.iterations or 0) > max_count and not self.is_broken(Rule.CAP):
            return Rule.CAP  # regardless of the centres
        if probe == EMPTY_CENTRE_PROBE and not actual.has_finite_centres:
            return Rule.EMPTY
        if self.is_attributed(*edge_rules, Rule.NEAREST, Rule.FORM):
            return None
        if probe == EMPTY_CENTRE_PROBE and EMPTY_CENTRE_START not in actual.centres:
            return Rule.EMPTY
        if self.is_attributed(Rule.MEAN) or (not observation.is_targeted and self.attributed):
            return None
        broken_rules = [rule for rule in edge_rules if self.is_broken(rule)]
        if broken_rules and target in (*broken_rules, Rule.LIMITS):
            return broken_rules[0]  # in a form other than the predicted one
        history = trace_centres(self.mistake_set, instance).centres
        scores = [self.matcher.match_centres(centres, actual.centres) for centres in history]
        if any(scores):
            return self.attribute_termination(observation, actual, scores.index(max(scores)))
        if not observation.is_targeted:
            # On such an input, a slightly different form of a known mistake may be the only cause.
            return None if self.mistake_set else self.attribute_round(instance, actual, predicted)
        if target in edge_rules:
            return target
        is_permuted = self.matcher.match_centres(sorted(predicted.centres), sorted(actual.centres))
        if is_permuted and target is not Rule.NEAREST:
            return Rule.FORM
        return self.attribute_round(instance, actual, predicted)

    def attribute_round(
        self, instance: Instance, actual: OutputValues, predicted: OutputValues
    ) -> Rule:
        """Return the rule that some round broke, inferred from which final centres differ."""
        scores = map(self.matcher.match_point, predicted.centres, actual.centres)
        wrong_labels = {label for label, score in enumerate(scores) if score == DIFFERENT}
        if wrong_labels <= find_nearly_tied_labels(instance):
            return Rule.PRECISION if wrong_labels else Rule.EMPTY  # else a centre is missing
        if wrong_labels <= trace_centres(self.mistake_set, instance).empty_labels:
            return Rule.EMPTY
        if wrong_labels & find_tied_labels(instance):
            return Rule.TIES
        if len(instance.points) > MAX_TINY_POINTS:
            return Rule.LIMITS
        return Rule.NEAREST if self.are_centres_means(instance, actual) else Rule.MEAN

    def attribute_termination(
        self, observation: Observation, actual: OutputValues, update_count: int
    ) -> Rule | None:
        """Return the rule for a run of correct rounds that wrongly ended after `update_count`."""
        target, _, instance = observation.probe
        if update_count > instance.cap:
            return Rule.CAP
        if self.is_attributed(Rule.STOP) or (self.is_broken(Rule.STOP) and target is None):
            return Rule.STOP
        if update_count == 0 and actual.iterations and not self.is_broken(Rule.COUNT):
            return Rule.MEAN  # it counts an update that moved nothing
        is_capped = observation.expected.iterations == instance.cap
        return Rule.CAP if is_capped and update_count == instance.cap - 1 else Rule.STOP

    def attribute_count(
        self, observation: Observation, actual: OutputValues, predicted: OutputValues
    ) -> Rule | None:
        """Return the rule for a wrong count with correct centres: an overrun, or a miscount."""
        target = observation.probe.rule
        if actual.iterations == observation.expected.iterations:
            return None
        is_overrun = (actual.iterations or 0) > (predicted.iterations or 0) + 2
        if observation.probe == BASELINE_PROBE:
            return Rule.STOP if is_overrun else Rule.COUNT
        edge_rules = self.list_edge_rules(observation)
        if self.is_attributed(*edge_rules, *ROUND_RULES, Rule.STOP, Rule.COUNT, Rule.CAP):
            return None
        if not observation.is_targeted and self.is_broken(*Rule):
            return None
        if target in (Rule.TIES, Rule.EMPTY) and not self.is_broken(Rule.STOP):
            return target
        if self.is_broken(Rule.COUNT):
            return Rule.COUNT
        involves_stop = target is Rule.STOP or self.is_broken(Rule.STOP)
        return Rule.STOP if is_overrun or involves_stop else Rule.COUNT

    def attribute_imprecision(self, observation: Observation, match: Match) -> Rule | None:
        """Return the rule for a value that is near the prediction, but outside the tolerance."""
        edge_rules, is_targeted = self.list_edge_rules(observation), observation.is_targeted
        if self.is_attributed(*ROUND_RULES, Rule.STOP, Rule.INERTIA, *edge_rules):
            return None
        if self.is_broken(Rule.MEAN if is_targeted else Rule.STOP):
            return None
        if self.is_broken(Rule.PRECISION) and (match.centres == EQUAL or not is_targeted):
            return None  # sums of imprecise values deviate from any prediction
        return Rule.PRECISION

    def attribute_inertia(self, observation: Observation) -> Rule | None:
        """Return the rule for a wrong inertia with correct centres."""
        if self.is_broken(Rule.NEAREST) and observation.probe.rule not in (Rule.FORM, Rule.MEAN):
            return None  # the inertia may use the same faulty search for the nearest centre
        if self.is_attributed(Rule.STOP, *self.list_edge_rules(observation)):
            return None
        is_conclusive = observation.is_targeted or not self.is_broken(Rule.PRECISION)
        return Rule.INERTIA if is_conclusive else None

    def are_centres_means(self, instance: Instance, actual: OutputValues) -> bool:
        """Return whether the centres are the means of some partition of the points."""
        program, points = create_program(self.mistake_set, instance), instance.points
        indices = frozenset(range(len(points)))
        groups = [frozenset(group) for size in indices for group in combinations(indices, size + 1)]
        means = {group: program.compute_mean([points[i] for i in group]) for group in groups}
        unions: set[frozenset[int]] = {frozenset()}  # of disjoint groups for the centres so far
        for centre in actual.centres:
            matching = [group for group in groups if self.matcher.match_point(means[group], centre)]
            unions |= {union | group for union in unions for group in matching if not union & group}
        return indices in unions


class Trajectory(NamedTuple):
    centres: list[list[FloatPoint]]  # by the number of updates made
    empty_labels: set[int]  # of the centres that are empty in some round


@lru_cache(maxsize=2000)
def trace_centres(mistake_set: MistakeSet, instance: Instance) -> Trajectory:
    """Return a faulty program's trajectory until its labels repeat, at most 3 updates past t."""
    program = create_program(mistake_set, instance)
    trajectory = Trajectory([program.centres], set())
    with suppress(*CRASH_ERRORS):
        while program.iterations < instance.cap + 3:
            old_labels, program.labels = program.labels, program.assign_labels()
            if program.labels == old_labels:
                break
            trajectory.empty_labels.update(set(range(len(program.centres))) - set(program.labels))
            program.centres, program.iterations = program.compute_centres(), program.iterations + 1
            trajectory.centres.append(program.centres)
    return trajectory


@lru_cache(maxsize=256)
def find_tied_labels(instance: Instance) -> set[int]:
    return {j for _, ties in iter_steps_with_ties(instance) for tied in ties.values() for j in tied}


def find_nearly_tied_labels(instance: Instance) -> set[int]:
    point_filter = HamerlyFilter(instance.points, NEAR_TIE_MARGIN)
    labels: set[int] = set()
    for _, (_, ties) in zip(iter_steps(instance, point_filter), iter_steps_with_ties(instance)):
        labels.update(*(near for i, _, near in point_filter.ambiguous_points if i not in ties))
    return labels
