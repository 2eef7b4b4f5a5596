"""The ways in which a template can spell a value."""

import re
from collections.abc import Sequence

from dstlint.model.schedule import Mentions


def mentions_of(keys: Sequence[str], templates: Sequence[str]) -> Mentions:
    """By its whole path, by the end of it below `with` or a variable, or within a parent."""
    steps = [rf"\.{re.escape(key)}" for key in keys]
    endings = "|".join("".join(steps[start:]) for start in range(len(steps)))
    parents = "|".join("".join(steps[:end]) for end in range(len(steps)))
    return Mentions(
        rf"\.Values{''.join(steps)}(?![\w.])"
        rf"|(?<=[\s({{])(?:\$\w*)?(?:{endings})(?![\w.])(?=[^{{}}\n]*\}}\}})"
        rf'|(?:index|get|hasKey|dig|pluck) [^{{}}\n]*"{re.escape(keys[-1])}"'
        rf"|to(?:Yaml|Json) \$?\.Values(?:{parents})(?![\w.])|\.Values(?:{parents}) *\| *to[YJ]",
        tuple(templates),
    )
