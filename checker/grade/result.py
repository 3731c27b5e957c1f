"""The result of grading one submission, and its JSON form."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from checker.check.comparison import Verdict
from checker.diagnosis.model import UNKNOWN, Witness
from checker.run.model import TestResult
from checker.text import get_natural_sort_key
from reference.problem import RULES

FORMAT = 2
RESULT_KEYS = """submission language verdict passed student total message diagnosis advice tests id
    entry rules witnesses score package computed_score comment feedback"""
TEST_KEYS = ("name", "verdict", "cpu_seconds", "memory_mb", "message", "output")


class Result(NamedTuple):
    submission: str
    student: str
    language: str
    verdict: Verdict
    total: int
    message: str = ""  # why no test was run, or why the first failed test failed
    tests: Sequence[TestResult] = ()
    id: str = ""  # the platform's id of the student
    entry: str = ""  # the file that was run
    rules: Mapping[str, str] = dict.fromkeys(RULES, UNKNOWN)
    witnesses: Sequence[Witness] = ()
    notes: Sequence[str] = ()  # on the failed tests that are float traps
    unwitnessed_mistakes: Mapping[str, str] = {}  # advice by name; format 1 has no witnesses
    package: str = ""  # the missing package, if that is why it is NG
    computed_score: float | None = None  # from 0 to 100; None for NG and JE
    score: float | None = None  # the same, after the teacher's override
    comment: str = ""  # the teacher's
    feedback: str = ""  # the path of the student's page in the marks directory

    @property
    def mistakes(self) -> dict[str, str]:
        """The advice on each catalogued mistake, by name."""
        pairs = (pair for w in self.witnesses for pair in zip(w.mistakes, w.advice))
        return dict(pairs) or dict(self.unwitnessed_mistakes)

    @property
    def diagnosis(self) -> list[str]:
        return list(self.mistakes)

    @property
    def advice(self) -> list[str]:
        return [*self.mistakes.values(), *self.notes]

    @property
    def passed(self) -> int:
        return sum(test.verdict is Verdict.AC for test in self.tests)

    @property
    def is_judge_error(self) -> bool:
        return Verdict.JE in (self.verdict, *(test.verdict for test in self.tests))

    @property
    def is_mark(self) -> bool:
        return self.verdict is not Verdict.NG and not self.is_judge_error

    @property
    def label(self) -> str:
        """How messages name the student."""
        return f"{self.student} ({self.id})" if self.id else self.student

    def to_json(self, **extra_fields: str) -> str:
        fields = {key: getattr(self, key) for key in RESULT_KEYS.split()}
        fields["tests"] = [{key: getattr(test, key) for key in TEST_KEYS} for test in self.tests]
        fields["witnesses"] = [witness._asdict() for witness in self.witnesses]
        fields |= {"format": FORMAT, **extra_fields}
        return json.dumps(fields, default=lambda verdict: verdict.name)


def deserialize_result(fields: dict[str, Any]) -> Result:
    """Return the result for the parsed JSON of any format up to FORMAT."""
    result = Result(**{name: fields[name] for name in Result._fields if name in fields})
    tests = [TestResult(**test | {"verdict": Verdict[test["verdict"]]}) for test in fields["tests"]]
    witnesses = [Witness(**witness) for witness in fields.get("witnesses", ())]
    return result._replace(
        verdict=Verdict[fields["verdict"]],
        tests=tests,
        witnesses=witnesses,
        notes=fields["advice"][len(fields["diagnosis"]) :],
        unwitnessed_mistakes={} if witnesses else dict(zip(fields["diagnosis"], fields["advice"])),
    )


def sort_results(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=lambda r: (get_natural_sort_key(r.student), r.submission))
