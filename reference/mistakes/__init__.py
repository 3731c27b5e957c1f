"""The catalogue of contestants' mistakes. Each rule has a module of its name, with a table."""

from importlib import import_module

from reference.mistakes.base import Mistake
from reference.mistakes.simulation import Variant, list_variants, predict_output
from reference.problem import RULES

__all__ = ["CATALOGUE", "Mistake", "Variant", "list_variants", "predict_output"]

# Of mistakes that explain an output equally well, the diagnosis reports the first in this order.
RULE_ORDER = "empty count inertia ties stop cap nearest mean precision limits form"
REQUIRED_LANGUAGES = {"centres-in-integer-array": "python"}
CATALOGUE = [
    Mistake(name, RULES[rule], advice, forms, REQUIRED_LANGUAGES.get(name, ""))
    for rule in RULE_ORDER.split()
    for name, (advice, forms) in import_module(f"reference.mistakes.{rule}").MISTAKES.items()
]
