"""Time dstlint side by side with its references: `python benchmarks/run.py [FOLDER...]`."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import dstlint
import dstlint_rules
import editor
import trees

BIN = Path(sys.executable).parent
REFERENCE = (sys.executable, str(Path(__file__).with_name("reference.py")))
DSTLINT = (str(BIN / "dstlint"),)
Command = Sequence[str]
Generator = Callable[[Path, float], None]
GROWING = (
    trees.overlays,
    trees.module_calls,
    trees.values_files,
    trees.override_tables,
    trees.source_files,
)
INTERFACES = (
    *(
        ("check", "--format", form)
        for form in ("text", "json", "sarif", "github", "gitlab", "junit", "markdown")
    ),
    ("check", "--diff-base", "HEAD"),
    ("audit", "--format", "html"),
    ("fix",),
    ("tzdiff", "--against", "system"),
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(commands: Sequence[tuple[Command, Path]], repeats: int) -> list[Cost]:
    """The best of several turns each, taken alternately so that noise hits all alike."""
    turns = [[_once(*command) for command in commands] for _ in range(repeats)]
    return [min(costs) for costs in zip(*turns, strict=True)]


def _once(command: Command, folder: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed in {folder}")
    return Cost(
        time.perf_counter() - started,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def report(name: str, ours: Cost, reference: Cost, target: float) -> None:
    ratio = ours.seconds / reference.seconds
    print(
        f"{name:44} {ours.seconds:7.3f} s {ours.megabytes:5.0f} MB   against"
        f" {reference.seconds:7.3f} s"
        f" {reference.megabytes:5.0f} MB   {ratio:5.2f}x (target"
        f" {target}x){' MISSED' * (ratio > target)}",
        flush=True,
    )


def generated(root: Path, generate: Generator, scale: float) -> Path:
    generate(root, scale)
    return committed(root)


def committed(root: Path) -> Path:
    git = (
        "git",
        "-c",
        "user.name=benchmark",
        "-c",
        "user.email=benchmark@example.org",
        "-c",
        "gc.auto=0",
    )
    for arguments in (("init", "-q"), ("add", "."), ("commit", "-qm", "tree")):
        subprocess.run((*git, *arguments), cwd=root, check=True)
    return root


def single_files(root: Path) -> Cost:
    """Gives yamllint's time."""
    trees.single_files(root)
    files = sorted(root.glob("*/*"))
    commands = [
        ((str(BIN / "yamllint"), "cronjob.yaml"), next(root.glob("*/cronjob.yaml")).parent),
        *(((*DSTLINT, "check", file.name), committed(file.parent)) for file in files),
    ]
    yamllint, *costs = measure(commands, 25)
    for file, cost in zip(files, costs, strict=True):
        report(f"one file: {file.name}", cost, yamllint, 1.25)
    return yamllint


def whole_tree(root: Path, reference: str, target: float) -> list[Cost]:
    costs = measure([((*DSTLINT, "check"), root), ((*REFERENCE, reference, "."), root)], 5)
    report(root.resolve().name, costs[0], costs[1], target)
    return costs


def real_trees(folders: list[Path]) -> None:
    costs = zip(*(whole_tree(folder, "read", 6) for folder in folders), strict=True)
    ours, theirs = (
        Cost(sum(c.seconds for c in own), max(c.megabytes for c in own)) for own in costs
    )
    report("summed", ours, theirs, 2.5)


def changed_files(root: Path, yamllint: Cost) -> None:
    names = (
        "cluster-1/namespace-1/cronjob.yaml",
        "cluster-1/namespace-1/prod/kustomization.yaml",
        "cluster-0/namespace-0/live/main.tf",
    )
    for name in names:
        [cost] = measure([((*DSTLINT, "check", name), root)], 10)
        report(f"one changed file: {Path(name).name}", cost, yamllint, 3)
        typing = editor.typing_in((*DSTLINT, "lsp"), root, root / name, 1000)
        label = f"  an edit of it (from {typing.early_megabytes:.0f} MB)"
        report(label, Cost(typing.seconds, typing.megabytes), cost, 1)


def growth(scratch: Path) -> None:
    def compare(name: str, command: Command, small: Path, large: Path) -> None:
        ours, base = measure([((*DSTLINT, *command), root) for root in (large, small)], 2)
        report(f"{name} x10: {' '.join(command)}", ours, base, 11)

    for generate in (*GROWING, trees.schedules):
        name, scale = generate.__name__, 1 if generate in GROWING else 0.1
        small, large = (generated(scratch / f"{name}-{n}", generate, n * scale) for n in (1, 10))
        for interface in [("check",)] if generate in GROWING else INTERFACES:
            compare(name, interface, small, large)
    for count in (5, 50):
        for number in range(count):
            generated(scratch / f"checkouts-{count}" / str(number), trees.schedules, 0.02)
    compare("checkouts", ("audit",), scratch / "checkouts-5", scratch / "checkouts-50")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="*", type=Path, help="real trees, in place of generated ones"
    )
    parser.add_argument("--growth", action="store_true", help="compare with ten times the input")
    options = parser.parse_args()
    for package in (dstlint, dstlint_rules):  # as pip does for a normal install
        compileall.compile_dir(package.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        if options.folders:
            real_trees(options.folders)
        elif options.growth:
            growth(scratch)
        else:
            yamllint = single_files(scratch / "single")
            large = generated(scratch / "infrastructure", trees.infrastructure, 1)
            whole_tree(large, "read", 2.5)
            changed_files(large, yamllint)
            whole_tree(generated(scratch / "schedules", trees.schedules, 1), "load", 3)


if __name__ == "__main__":
    main()
