"""The rules, as the rest of the engine knows them."""

from importlib import import_module

import dstlint_rules
from dstlint.analysis.rule import Rule

RULES = tuple(Rule.of(import_module(f"dstlint_rules.{name}")) for name in dstlint_rules.MODULES)
RULE = {rule.name: rule for rule in RULES}
RULE_NAMES = dstlint_rules.NAMES
