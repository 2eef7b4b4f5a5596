"""The names of the rules, which settings and directives are checked against."""

RULE_NAMES = (
    "dst-gap",
    "dst-overlap",
    "missing-overlap-policy",
    "rate-days-local-intent",
    "missing-concurrency-policy",
    "policy-mismatch",
    "invalid-schedule",
    "invalid-zone",
    "unknown-zone",
    "bad-directive",
    "unreadable-file",
    "utc-drift",
    "intent-mismatch",
    "ignored-zone",
    "fixed-offset-zone",
    "legacy-zone",
    "suspicious-schedule",
)
