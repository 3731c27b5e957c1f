"""Creation of a failed program's report card, from at most MAX_RUNS additional runs."""

from collections.abc import Mapping
from concurrent.futures import Executor
from functools import cache
from math import dist, isfinite

from checker.check.comparison import Verdict
from checker.check.testcases import TestCase
from checker.diagnosis.attribution import ROUND_RULES
from checker.diagnosis.form_errors import FORM_ADVICE, get_form_advice, has_malformed_answer
from checker.diagnosis.matcher import EQUAL, Matcher
from checker.diagnosis.mistake_search import NAN_LOOP, RANDOM_RESEED, MistakeSearch, RuleViolation
from checker.diagnosis.model import BROKEN, KEPT, UNKNOWN, Witness
from checker.diagnosis.observer import Observation, Observer, create_observation, get_test_case
from checker.run.model import MAX_EXCERPT_BYTES, Program, TestResult
from checker.run.runner import Runner
from reference.formats import format_answer
from reference.generator import fixed_instances, generate_tests
from reference.problem import FloatPoint, Rule
from reference.solver import iter_steps

MAX_RUNS = 40
RERUN_COUNT = 3  # to detect a nondeterministic program
BASE_TIMEOUT_SECONDS = 0.2  # for a small input

Results = Mapping[TestCase, TestResult]
get_public_tests = cache(generate_tests)


def create_report_card(
    program: Program, digest: str, tests: Results, checks: Results, runner: Runner, pool: Executor
) -> tuple[dict[str, str], list[Witness]]:
    """Return each rule's state, and a witness for each broken one. No witness is a secret test."""
    times = [test.cpu_seconds for test in tests.values() if test.verdict is not Verdict.TLE]
    timeout = round(BASE_TIMEOUT_SECONDS + 2 * min(times, default=0), 1)  # allow a slow start-up
    observer = Observer(program, runner, pool, timeout, max_runs=MAX_RUNS - len(checks))
    matcher = Matcher(runner.settings.tolerance)
    violations, kept_rules = diagnose_program(observer, matcher, digest, {**tests, **checks})
    states = dict.fromkeys(kept_rules, KEPT) | dict.fromkeys(violations, BROKEN)
    witnesses = [create_witness(r, violations[r], matcher) for r in Rule if r in violations]
    return {str(rule): states.get(rule, UNKNOWN) for rule in Rule}, witnesses


def diagnose_program(
    observer: Observer, matcher: Matcher, digest: str, results: Results
) -> tuple[dict[Rule, RuleViolation], list[Rule]]:
    """Return the rules that the program breaks, and those that it appears to keep."""
    (first,) = observer.run_probes([fixed_instances.BASELINE_PROBE])
    baseline = first
    if first.is_nonterminating:
        (capped,) = observer.run_probes([fixed_instances.ONE_UPDATE_PROBE])
        if capped.is_nonterminating:  # neither equal labels nor t end it: skip more timeouts
            return {Rule.STOP: RuleViolation(first, {}), Rule.CAP: RuleViolation(capped, {})}, []
    elif not first.values:
        baseline = observer.retry_with_input_file(first) or first

    random_probe = fixed_instances.generate_random_probe(digest)
    randomized, *others = observer.run_probes([random_probe, *fixed_instances.PROBES[1:]])
    if not baseline.values and sum(bool(run.values) for run in others) < len(others) / 2:
        return {Rule.FORM: RuleViolation(first, get_form_advice(first))}, []

    search = MistakeSearch(matcher, observer.program.language)
    search.add_observations([baseline, *others, randomized])
    if not is_running_algorithm(search, baseline, randomized):
        # Any match with a catalogued mistake is coincidental, so report only the first fault.
        if form_violation := find_form_violation(first, baseline, search):
            return {Rule.FORM: form_violation}, []
        rule, run = next(iter(search.attributor.attributed.items()), (Rule.FORM, randomized))
        return {rule: RuleViolation(run, {})}, []

    empty_violation = find_unpredictable_violation(observer, search, baseline)
    if not search.attributor.is_broken(*ROUND_RULES):
        search.add_untargeted_observations(run_public_inputs(observer, digest, results, search))
    violations = search.find_violations()
    if empty_violation:
        violations[Rule.EMPTY] = empty_violation
    if form_violation := find_form_violation(first, baseline, search):
        if Rule.FORM in violations:  # centres-sorted, the only catalogued mistake of form
            form_violation.advice.update(violations[Rule.FORM].advice)
        violations[Rule.FORM] = form_violation
    return violations, [rule for rule in Rule if search.is_rule_kept(rule)]


def is_running_algorithm(
    search: MistakeSearch, baseline: Observation, randomized: Observation
) -> bool:
    """Return False for a lookup table, which passes only `baseline`, and for a fixed guess."""
    if not randomized.values:
        return False
    if search.match(randomized).centres:
        return True
    if search.match(baseline).centres:
        return False
    if search.attributor.are_centres_means(randomized.probe.instance, randomized.values):
        return True
    # Even a wrong mean moves each centre to somewhere near its points.
    shifts = list(map(dist, randomized.values.centres, randomized.probe.instance.starts))
    return any(shifts) and all(shift < 10 for shift in shifts)


def find_form_violation(
    first: Observation, baseline: Observation, search: MistakeSearch
) -> RuleViolation | None:
    """`baseline` is `first`, unless that run was repeated with its input in a file."""
    if baseline is not first:
        advice = {"reads-a-file": FORM_ADVICE["reads-a-file"], **get_form_advice(baseline)}
        return RuleViolation(first, advice)
    malformed = next(filter(has_malformed_answer, search.observations), None)
    return RuleViolation(malformed, get_form_advice(malformed)) if malformed else None


def run_public_inputs(
    observer: Observer, digest: str, results: Results, search: MistakeSearch
) -> list[Observation]:
    """Return observations of the public tests and the rule checks, the shortest run first."""
    reusable = {} if observer.input_files else {case.instance: r for case, r in results.items()}
    # A test detects the same mistakes for every seed, so one that was passed needs no rerun.
    passed_names = {result.name for result in results.values() if result.verdict is Verdict.AC}
    may_hang = any(run.is_nonterminating for run in search.observations)
    runs, pending_probes = [], []
    public_inputs = get_public_tests() | fixed_instances.generate_rule_checks(digest)
    for name, instance in public_inputs.items():
        probe = fixed_instances.Probe(None, f"this is the public input {name}", instance)
        if instance in reusable:
            runs.append(create_observation(probe, reusable[instance]))
        elif name not in passed_names and not may_hang:
            pending_probes.append(probe)
    runs += observer.run_probes(pending_probes)
    untruncated_runs = [run for run in runs if len(run.output) < MAX_EXCERPT_BYTES]
    usable_runs = [run for run in untruncated_runs if not (may_hang and run.is_nonterminating)]
    return sorted(usable_runs, key=lambda run: run.distance_count)


def find_unpredictable_violation(
    observer: Observer, search: MistakeSearch, baseline: Observation
) -> RuleViolation | None:
    """Detect NAN_LOOP and RANDOM_RESEED, whose outputs cannot be simulated, by their symptoms."""
    probe = fixed_instances.EMPTY_CENTRE_PROBE
    empty_run = next(run for run in search.observations if run.probe == probe)
    if has_nan_loop(empty_run, baseline):
        return RuleViolation(empty_run, {NAN_LOOP.name: NAN_LOOP.advice})
    failed = search.attributor.attributed.get(Rule.EMPTY)
    if failed and failed.values and failed.values.has_finite_centres:
        reruns = observer.run_probes([failed.probe] * RERUN_COUNT)
        if any(rerun.values != failed.values for rerun in reruns):
            return RuleViolation(failed, {RANDOM_RESEED.name: RANDOM_RESEED.advice})
    return None


def has_nan_loop(empty_run: Observation, baseline: Observation) -> bool:
    if not empty_run.values or not baseline.values:
        return empty_run.is_nonterminating
    reached_cap = (empty_run.values.iterations or 0) >= empty_run.probe.instance.cap
    differs_from_baseline = baseline.values.iterations != empty_run.values.iterations
    return reached_cap and differs_from_baseline and not empty_run.values.has_finite_centres


def create_witness(rule: Rule, violation: RuleViolation, matcher: Matcher) -> Witness:
    observation, advice = violation
    target, hint, instance = observation.probe
    # The message for a moved empty centre already says what the hint would.
    message = describe_moved_empty_centre(observation, matcher) if rule is Rule.EMPTY else ""
    if not message:
        prefix = f"{hint}; " if hint and target in (rule, None) else ""
        message = prefix + describe_failure(rule, observation, matcher)
    case, output = get_test_case(instance), observation.output[:MAX_EXCERPT_BYTES]
    expected = format_answer(case.answer)
    return Witness(str(rule), case.text, expected, output, message, [*advice], [*advice.values()])


def describe_moved_empty_centre(observation: Observation, matcher: Matcher) -> str:
    """Return a message for the first wrong centre that is empty in the last round, or ""."""
    expected = observation.expected.centres
    actual = observation.values.centres if observation.values else []
    *_, last_step = iter_steps(observation.probe.instance)
    for j in last_step.empty:
        if len(actual) == len(expected) and matcher.match_point(expected[j], actual[j]) < EQUAL:
            requirement = f"has no points and must stay at {format_point(expected[j])}"
            return f"centre {j + 1} {requirement}; it went to {format_point(actual[j])}"
    return ""


def describe_failure(rule: Rule, observation: Observation, matcher: Matcher) -> str:
    """Return a message for the wrong value that is most relevant to `rule`, or for the verdict."""
    verdict, message = observation.result.verdict, observation.result.message
    expected, actual = observation.expected, observation.values
    if not actual or (rule is Rule.FORM and verdict in (Verdict.PE, Verdict.RE)):
        return message if verdict in (Verdict.PE, Verdict.WA) else f"{verdict.value}: {message}"
    match = matcher.match_values(expected, actual)
    count = centre = inertia = ""
    if match.iterations < EQUAL:
        count = describe_value("the count of updates", expected.iterations, actual.iterations)
    if match.inertia < EQUAL:
        inertia = describe_value("the inertia", expected.inertia, actual.inertia)
    if len(actual.centres) != len(expected.centres):
        k = len(expected.centres)
        centre = f"all {k} centres must be printed; there are {len(actual.centres)}"
    for number, pair in enumerate(zip(expected.centres, actual.centres), 1):
        if not centre and matcher.match_point(*pair) < EQUAL:
            expected_text, actual_text = map(format_point, pair)
            centre = f"centre {number} must end at {expected_text}; it ended at {actual_text}"
    if rule in (Rule.STOP, Rule.COUNT, Rule.CAP):
        return count or centre or inertia
    return (inertia if rule is Rule.INERTIA else centre) or count or inertia or message


def describe_value(name: str, expected: float | None, actual: float | None) -> str:
    return f"{name} must be {format_number(expected)}; it is {format_number(actual)}"


def format_point(point: FloatPoint) -> str:
    return "({}, {})".format(*map(format_number, point))


def format_number(value: float | None) -> str:
    if value is None or not isfinite(value) or abs(value) > 1e15:
        return str(value)
    return f"{value:z.6f}".rstrip("0").rstrip(".")
