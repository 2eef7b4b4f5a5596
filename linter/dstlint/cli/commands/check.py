from dstlint.cli.linting import lint
from dstlint.cli.options import Asked, Paths


def check(report_settings: Asked, paths: Paths = None) -> int:
    """Report the schedules that a clock change disturbs."""
    return lint(paths, report_settings)
