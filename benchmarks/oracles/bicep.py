"""`bicep build-params`, which works out the expressions of a parameter file without Azure."""

import json
from collections.abc import Sequence
from pathlib import Path

from oracles import output_of


def values_of(variables: str, expressions: Sequence[str], scratch: Path) -> list[str] | None:
    (scratch / "main.bicep").write_text("param out array\noutput same array = out\n")
    listed = "\n".join(expressions)
    text = f"using 'main.bicep'\n{variables}\nparam out = [\n{listed}\n]\n"
    (scratch / "a.bicepparam").write_text(text)
    command = ("bicep", "build-params", "a.bicepparam", "--stdout", "--no-restore")
    built = output_of(*command, folder=scratch)
    if built is None:
        return None
    return list(json.loads(json.loads(built)["parametersJson"])["parameters"]["out"]["value"])
