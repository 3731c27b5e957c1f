"""The problem's input and output types, its limits and its rules."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

TITLE = "Lloyd's algorithm by the rules"

Point = tuple[int, int]
Centre = tuple[Fraction, Fraction]
FloatPoint = tuple[float, float]


class Instance(NamedTuple):
    points: tuple[Point, ...]
    starts: tuple[Point, ...]  # the initial centres
    cap: int  # the statement's t: the maximum number of updates


class Answer(NamedTuple):
    iterations: int
    centres: tuple[Centre, ...]
    inertia: Fraction

    @property
    def reals(self) -> list[Fraction]:
        """The centres' coordinates and the inertia, in output order."""
        return [*(value for centre in self.centres for value in centre), self.inertia]


class Limits(NamedTuple):
    n: int
    k: int
    t: int
    coordinate: int


class Tolerance(NamedTuple):
    absolute: Fraction
    relative: Fraction

    def get_allowed_error(self, exact: Fraction) -> Fraction:
        """Return the largest accepted distance from `exact`, inclusive."""
        return max(self.absolute, self.relative * abs(exact))


LIMITS = Limits(n=1000, k=10, t=100, coordinate=10**4)

# The limits under --no-limits. A label must fit in a byte, and a sum of coordinates in a double.
NO_LIMITS = Limits(n=10**6, k=100, t=10**4, coordinate=10**9)

# The relative term is needed because doubles near the largest inertia are more than 1e-6 apart.
TOLERANCE = Tolerance(absolute=Fraction(1, 10**6), relative=Fraction(1, 10**12))
DECIMALS = 6

MB = 2**20
CPU_SECONDS = {"python": 6.0, "go": 1.0, "c": 1.0, "cpp": 1.0, "java": 2.0}
MEMORY_MB = 256
OUTPUT_MB = 8


class Rule(Enum):
    """The value describes a program that keeps the rule. Results use the name in lower case."""

    FORM = "reads stdin, prints the 2k + 2 numbers and nothing else, and ends cleanly"
    NEAREST = "gives each point its nearest centre"
    TIES = "gives a tie to the lowest-numbered centre"
    MEAN = "moves a centre to the mean of its points"
    EMPTY = "leaves a centre without points where it is"
    STOP = "stops when no label changes, and only then"
    COUNT = "counts the updates"
    CAP = "makes at most t updates, and no fewer for another reason"
    INERTIA = "sums the squared distances to the nearest final centres"
    PRECISION = "computes and prints closely enough"
    LIMITS = "takes every valid input, within the time and the memory"

    def __str__(self) -> str:
        return self.name.lower()


RULES = {str(rule): rule for rule in Rule}
