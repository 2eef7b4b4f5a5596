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
import trees

BIN = Path(sys.executable).parent
REFERENCE = (sys.executable, str(Path(__file__).with_name("reference.py")))
DSTLINT = (str(BIN / "dstlint"),)
Command = Sequence[str]
TREES: dict[str, tuple[Callable[[Path, float], None], str, float]] = {
    "infrastructure": (trees.infrastructure, "read", 2),
    "mentions": (trees.mentions, "read", 3),
    "schedules": (trees.schedules, "load", 3),
}
INTERFACES = (
    *(
        ("check", "--format", form)
        for form in ("text", "json", "sarif", "github", "gitlab", "junit")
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


def generated(root: Path, generate: Callable[[Path, float], None], scale: float) -> Path:
    generate(root, scale)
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


def single_files(root: Path) -> None:
    trees.single_files(root)
    names = sorted(path.name for path in root.iterdir())
    commands = [
        (str(BIN / "yamllint"), "cronjob.yaml"),
        *((*DSTLINT, "check", name) for name in names),
    ]
    yamllint, *costs = measure([(command, root) for command in commands], 25)
    for name, cost in zip(names, costs, strict=True):
        report(f"one file: {name}", cost, yamllint, 1.25)


def whole_tree(name: str, root: Path, reference: str, target: float) -> None:
    ours, theirs = measure([((*DSTLINT, "check"), root), ((*REFERENCE, reference, "."), root)], 5)
    report(name, ours, theirs, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="*", type=Path, help="real trees, in place of generated ones"
    )
    parser.add_argument(
        "--growth", type=float, metavar="SCALE", help="compare trees of SCALE and ten times SCALE"
    )
    options = parser.parse_args()
    for package in (dstlint, dstlint_rules):  # as pip does for a normal install
        compileall.compile_dir(package.__path__[0], quiet=1)
    for folder in options.folders:
        whole_tree(folder.resolve().name, folder, "read", 2)
    if options.folders:
        return
    with tempfile.TemporaryDirectory() as scratch:
        if not options.growth:
            single_files(Path(scratch, "single"))
        for name, (generate, reference, target) in TREES.items():
            small = generated(Path(scratch, name), generate, options.growth or 1)
            if not options.growth:
                whole_tree(name, small, reference, target)
                continue
            large = generated(Path(scratch, f"{name}-large"), generate, 10 * options.growth)
            for interface in INTERFACES:
                ours, base = measure([((*DSTLINT, *interface), root) for root in (large, small)], 2)
                report(f"{name} x10: {' '.join(interface)}", ours, base, 11)


if __name__ == "__main__":
    main()
