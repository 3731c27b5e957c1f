"""Detection of errors of form, in how a program reads, prints and exits, with advice for each."""

import re

from checker.check.comparison import Verdict
from checker.diagnosis import output_parser
from checker.diagnosis.observer import Observation
from checker.diagnosis.output_parser import NUMBER, parse_reordered_output
from checker.run.model import FailureKind

FORM_ADVICE = {
    "reads-a-file": "the input is read from a file; read it from stdin, as with input() or cin",
    "no-output": "nothing is printed; see that main is called, and that it prints to stdout",
    "waits-for-a-key": "it waits for more input after its answer; remove the last input()",
    "exit-status-not-zero": "it ends with a status other than 0; return 0 from main",
    "prints-prompts": 'it asks for its input, as input("n: ") does; read without a prompt',
    "prints-labels": "words are printed beside the numbers; print the numbers alone",
    "prints-extra-lines": "it prints more lines than the answer; remove them, or print to stderr",
    "prints-brackets": "a pair is printed whole; print x and y with a space between them",
    "decimal-comma": "the numbers have a decimal comma; print a point, in Java with Locale.US",
    "values-out-of-order": "the order is wrong; print the count, the centres and then the inertia",
    "count-not-an-integer": "the count is printed with a decimal point; print it as an integer",
    "value-left-out": "the count or the inertia is missing; one comes first, the other last",
}
LETTER = re.compile(r"[^\W\d_]")
NUMPY_WRAPPER = re.compile(r"np\.\w+|array")
PROMPT = re.compile(r"\b(enter|input|please|n|k|t|points?|x)\b[^\n]*[:?>]", re.IGNORECASE)


def has_malformed_answer(observation: Observation) -> bool:
    """Return whether the output holds all k centres, but in a form that a judge rejects."""
    k = len(observation.probe.instance.starts)
    if not observation.values or len(observation.values.centres) != k:
        return False
    tokens = observation.output.split()
    return (
        observation.result.verdict is Verdict.RE
        or len(tokens) != 2 * k + 2
        or not all(map(NUMBER.fullmatch, tokens))
        or "." in tokens[0]
        or parse_reordered_output(observation.output, k) is not None
    )


def get_form_advice(observation: Observation) -> dict[str, str]:
    """Return the advice for each error of form in `observation`, by the error's name."""
    return {name: FORM_ADVICE[name] for name in list_form_errors(observation)}


def list_form_errors(observation: Observation) -> list[str]:
    probe, _, result, output, values = observation
    if not values and observation.failure_kind is FailureKind.MISSING_FILE:
        return ["reads-a-file"]
    if not values:
        return ["no-output"] if result.verdict is Verdict.PE and not output.strip() else []
    text = NUMPY_WRAPPER.sub("", output)
    line_count = sum(bool(line.strip()) for line in text.splitlines())
    answer_lines = output_parser.list_numeric_lines(text)[-len(values.centres) - 2 :]
    words = [NUMBER.sub("", line) for line in answer_lines]
    # A prompt has no trailing newline, so it shares the first line of the answer.
    has_prompt = bool(words and PROMPT.search(words[0]))
    reads_past_end = bool(result.failure) and observation.failure_kind is FailureKind.END_OF_INPUT
    is_reordered = parse_reordered_output(output, len(probe.instance.starts)) is not None
    has_decimal_count = bool(answer_lines and re.fullmatch(r"\s*\d+\.0*\s*", answer_lines[0]))
    errors = {
        "waits-for-a-key": reads_past_end,
        "exit-status-not-zero": observation.has_silent_error_exit,
        "prints-prompts": has_prompt,
        "prints-labels": any(map(LETTER.search, words[1:] if has_prompt else words)),
        # A final input() may print a prompt too.
        "prints-extra-lines": line_count > len(answer_lines) + reads_past_end,
        "prints-brackets": any(re.search(r"[(\[]|\d, ", line) for line in answer_lines[1:]),
        "decimal-comma": bool(output_parser.DECIMAL_COMMA.search(output)),
        "values-out-of-order": is_reordered,
        "count-not-an-integer": has_decimal_count and not is_reordered,
        "value-left-out": None in values,
    }
    return [name for name, is_present in errors.items() if is_present]
