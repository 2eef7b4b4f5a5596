"""`tofu console`, on a copy that needs no provider.

In the copy, each scheduled resource is an output, and every other resource is an unknown value.
"""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import tree_sitter
import tree_sitter_hcl

from oracles import Rendered, output_of

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_hcl.language()))
_KEYS = {  # of the expression and the zone
    "aws_scheduler_schedule": ("schedule_expression", "schedule_expression_timezone"),
    "aws_cloudwatch_event_rule": ("schedule_expression", ""),
    "aws_autoscaling_schedule": ("recurrence", "time_zone"),
    "aws_appautoscaling_scheduled_action": ("schedule", "timezone"),
    "aws_ssm_maintenance_window": ("schedule", "schedule_timezone"),
    "aws_glue_trigger": ("schedule", ""),
    "google_cloud_scheduler_job": ("schedule", "time_zone"),
}
_SWITCHES = {"state": '!= "DISABLED"', "is_enabled": "!= false", "enabled": "!= false"}
_SWITCHES["paused"] = "!= true"
_UNKNOWN = "terraform_data.unknown.output"
_REFERENCE = r"(?<![\w./-])(?:data\.\w+\.[\w-]+|module\.[\w-]+|(?:{})\.[\w-]+)"
Block = tuple[list[str], dict[str, str]]  # its type and labels, and its attributes as written


def _text(node: tree_sitter.Node) -> str:
    return (node.text or b"").decode()


def _blocks(file: Path) -> Iterator[Block]:
    for body in _PARSER.parse(file.read_bytes()).root_node.children:
        for block in (child for child in body.children if child.type == "block"):
            parts = block.named_children
            heading = [_text(p).strip('"') for p in parts if p.type in ("identifier", "string_lit")]
            inner = (each for part in parts if part.type == "body" for each in part.children)
            attributes = (each.named_children for each in inner if each.type == "attribute")
            yield heading, {_text(pair[0]): _text(pair[-1]) for pair in attributes}


def _job(kind: str, given: dict[str, str], file: str) -> str:
    expression, zone = (f"({given.get(key, 'null')}\n)" for key in _KEYS[kind])
    tests = [f"(({given[key]}\n) {test})" for key, test in _SWITCHES.items() if key in given]
    parts = (f'({part} == null ? "" : {part})' for part in (expression, zone))
    job = f'join("|", ["JOB", {", ".join(parts)}, {" && ".join(tests) or "true"}, "{file}"])'
    if "for_each" in given:
        return f"[for each in [for k, v in {given['for_each']}\n: {{key = k, value = v}}] : {job}]"
    if "count" in given:
        return f"[for count in [for i in range({given['count']}\n) : {{index = i}}] : {job}]"
    return job


class Copy:
    def __init__(self, top: Path, scratch: Path) -> None:
        self._top = top.resolve()
        self._copy = scratch.resolve() / "copy"
        shutil.copytree(top, self._copy, symlinks=True, ignore=shutil.ignore_patterns(".*", "*.tf"))
        self._modules: dict[Path, dict[str, list[Block]]] = defaultdict(dict)
        for file in self._top.rglob("*.tf"):
            self._modules[file.parent][file.name] = list(_blocks(file))
        self._has_jobs: dict[Path, bool] = {}
        called = {inner for folder in self._modules for inner in self._calls(folder).values()}
        self.roots = sorted(f for f in set(self._modules) - called if self._rewrite(f))

    def _calls(self, folder: Path) -> dict[str, Path]:
        blocks = (block for blocks in self._modules[folder].values() for block in blocks)
        sources = {
            h[1]: a["source"].strip('"') for h, a in blocks if h[0] == "module" and "source" in a
        }
        paths = {name: (folder / s).resolve() for name, s in sources.items() if s.startswith(".")}
        return {name: path for name, path in paths.items() if path in self._modules}

    def _rewrite(self, folder: Path) -> bool:
        if folder in self._has_jobs:
            return self._has_jobs[folder]
        self._has_jobs[folder] = False
        files, target = self._modules[folder], self._copy / folder.relative_to(self._top)
        calls = [name for name, inner in self._calls(folder).items() if self._rewrite(inner)]
        kinds = {h[1] for blocks in files.values() for h, _ in blocks if h[0] == "resource"}
        reference = re.compile(_REFERENCE.format("|".join(kinds | {"self"})))
        jobs = [f"module.{name}" for name in calls]
        target.mkdir(parents=True, exist_ok=True)
        for name, blocks in files.items():
            kept = []
            for (kind, *labels), written in blocks:
                given = {key: reference.sub(_UNKNOWN, text) for key, text in written.items()}
                if kind == "resource" and _KEYS.get(labels[0], ("",))[0] in given:
                    jobs.append(_job(labels[0], given, str((folder / name).relative_to(self._top))))
                elif kind in ("variable", "locals") or (kind == "module" and labels[0] in calls):
                    idle = () if kind == "locals" else ("providers", "depends_on", "sensitive")
                    body = "".join(f"{k} = {text}\n" for k, text in given.items() if k not in idle)
                    kept.append(f"{kind} {' '.join(labels)} {{\n{body}}}\n")
            (target / name).write_text("".join(kept))
        listed = ",\n".join(jobs)
        (target / "_jobs.tf").write_text(
            f'resource "terraform_data" "unknown" {{}}\nlocals {{\n_jobs = [{listed}]\n}}\n'
            'output "jobs" { value = local._jobs }\n'
        )
        self._has_jobs[folder] = bool(jobs)
        return bool(jobs)

    def console(self, root: Path, variables: Sequence[Path] = ()) -> list[Rendered] | None:
        folder = self._copy / root.resolve().relative_to(self._top)
        output_of("tofu", "get", folder=folder)
        options = [f"-var-file={path}" for path in variables]
        text = output_of("tofu", "console", *options, folder=folder, stdin="local._jobs")
        jobs = re.findall(r'"JOB\|(.+)\|(.*)\|(\w+)\|(.*)"', text or "")
        found = [Rendered(when, zone or None, on == "true", file) for when, zone, on, file in jobs]
        return None if text is None else found


def renderings(top: Path) -> Iterator[tuple[Path, list[Rendered] | None]]:
    """Each root module, under each variable file below it, or else in a folder beside it."""
    if next(top.rglob("*.tf"), None) is None:
        return
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy(top, Path(scratch))
        for root in copy.roots:
            near = {*root.rglob("*.tfvars")} or {*root.parent.glob("*/*.tfvars")}
            files = (p for p in sorted(near) if not re.search(r"^terraform\.|\.auto\.", p.name))
            own = [[p] for p in files if p.parent == root or not any(p.parent.glob("*.tf"))]
            for variables in own or [[]]:
                yield (*variables, root)[0], copy.console(root, variables)
