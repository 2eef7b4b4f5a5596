"""The levels and phrases that several rules use."""

from dstlint.analysis.job import Job
from dstlint.model.level import Level


def capped(job: Job, level: Level) -> Level:
    return min(level, Level.WARNING) if job.is_guess else level


def assuming(job: Job) -> str:
    """What a claim about the job rests on, beside its own text."""
    shown = job.clock.evidence
    grounds = [f"{job.zone} is from {shown.place}"] if shown else []
    grounds += [f"assuming {' and '.join(job.assumptions)}"] if job.assumptions else []
    return f" ({'; '.join(grounds)})" if grounds else ""


def assuming_scheduler(job: Job) -> str:
    """For a claim that rests on the scheduler alone."""
    return f" (assuming it runs under {job.title})" if job.presumed else ""


def declaring(job: Job, words: str, *, whole_file: bool = False) -> str:
    """How to write a declaration in this job's file."""
    comment = job.span.source.as_comment(f"dstlint{'-file' if whole_file else ''}: {words}")
    if comment is None:
        pairs = (word.split("=") for word in words.split())
        return "an [[override]] in dstlint.toml with " + ", ".join(f'{k} = "{v}"' for k, v in pairs)
    return comment
