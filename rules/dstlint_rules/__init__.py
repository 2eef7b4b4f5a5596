"""The rules: one module each, with its manual as its docstring."""

MODULES = (
    "dst_gap",
    "dst_overlap",
    "missing_overlap_policy",
    "rate_days_local_intent",
    "missing_concurrency_policy",
    "policy_mismatch",
    "invalid_schedule",
    "invalid_zone",
    "unknown_zone",
    "bad_directive",
    "unreadable_file",
    "utc_drift",
    "intent_mismatch",
    "ignored_zone",
    "fixed_offset_zone",
    "legacy_zone",
    "suspicious_schedule",
    "unescaped_percent",
    "seasonal_edit",
)
NAMES = tuple(module.replace("_", "-") for module in MODULES)
