"""The rules, as the rest of the engine knows them."""

from importlib import import_module

import dstlint_rules
from dstlint.analysis.rule import Rule

RULES = tuple(
    Rule.of(name, import_module(f"dstlint_rules.{module}"))
    for name, module in zip(dstlint_rules.NAMES, dstlint_rules.MODULES, strict=True)
)
RULE = {rule.name: rule for rule in RULES}
RULE_NAMES = dstlint_rules.NAMES
