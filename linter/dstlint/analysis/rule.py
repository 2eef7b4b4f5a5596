"""What a rule is."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import NamedTuple

from dstlint.analysis.edits import Edit
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.model.schedule import Flaw


class Rule(NamedTuple):
    name: str
    manual: str  # Markdown; the first line is the summary
    check_job: Callable[[Job], Iterable[Verdict]] | None
    check_flaw: Callable[[Flaw], Iterable[Verdict]] | None
    check_edit: Callable[[Edit], Iterable[Verdict]] | None
    covers_disabled: bool
    covers_windows: bool
    once_a_file: bool
    is_about_surroundings: bool  # so a new expression need not cure it
    shares_annotation_with: str  # the rule whose finding on the same job says much the same

    @staticmethod
    def of(name: str, module: ModuleType) -> "Rule":
        """A rule is a module, named like the rule, with its manual as its docstring."""
        return Rule(
            name,
            (module.__doc__ or "").strip(),
            getattr(module, "check_job", None),
            getattr(module, "check_flaw", None),
            getattr(module, "check_edit", None),
            getattr(module, "COVERS_DISABLED", False),
            getattr(module, "COVERS_WINDOWS", False),
            getattr(module, "ONCE_A_FILE", False),
            getattr(module, "IS_ABOUT_SURROUNDINGS", False),
            getattr(module, "SHARES_ANNOTATION_WITH", ""),
        )

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]
