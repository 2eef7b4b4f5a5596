"""The Dockerfiles that install a crontab: their zone, and their daemon."""

import re
from collections.abc import Collection, Iterator
from fnmatch import filter as filter_names
from fnmatch import fnmatchcase
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, folders_above, is_within, join, name_of
from dstlint.base.source import Source
from dstlint.documents.dockerfile import Stage, stages
from dstlint.model.schedule import Value
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.crontab.names import is_crontab_name
from dstlint.times.names import zone_names

_NAMES = r"(?i:(?:[^/]*\.)?(?:docker|container)file(?:[._-][^/]*)?)"
_LINK = lazy.regex(r"""zoneinfo/([\w/+-]+)["']?\s+["']?/etc/localtime""")
_COMPOSE = lazy.regex(r"(?:docker-)?compose[^/]*\.ya?ml")
_ZONE_GIVEN = lazy.regex(r"""(?mi)^[^#\n]*?(?:tz|zone)["']?(?::-|[:=] *)["']?([A-Z]\w+/[\w/+-]+)""")
_JVM_ZONE = lazy.regex(r"""-Duser\.timezone=["']?([\w/+-]+)""")
_DAEMONS = (  # the first whose sign is there
    ("supercronic", "supercronic"),
    ("cronie", "cronie"),
    (r"\b(?:dcron|fcron|yacron|go-crond|mcron)\b", None),
    (r"\bapt(?:-get)?\b[^&;]*\binstall\b[^&;]*\scron(?![\w.-])", "debian-cron"),
    (r"(?s)\A[^\n]*(?:alpine|busybox).*\bcrond\b", "busybox"),
)


class Image(NamedTuple):
    zone: Value | None = None
    daemon: str | None = None
    place: str = ""  # where the file is put, if that is among the system's crontabs


def image_of(context: Context, path: str) -> Image:
    """Only what all the images that install the file agree on."""
    images = [
        _as_run(context, stage, source)._replace(place=_place(stage, path))
        for source in filter(None, map(context.source, context.files_named(_NAMES)))
        if source.mentions("cron")
        for stage in _final(source)
        if _installs(context, source, stage, path)
    ]
    zones = {image.zone and image.zone.text for image in images}
    return Image(
        images[0].zone if len(zones) == 1 else None,
        images[0].daemon if len({image.daemon for image in images}) == 1 else None,
        images[0].place if len({image.place for image in images}) == 1 else "",
    )


def image_built_by(dockerfile: Source, offset: int) -> Image:
    """The last that is built on the instruction at this offset."""
    own = (
        stage
        for stage in reversed(dockerfile.parsed(stages))
        if any(each.span.start <= offset <= each.span.end for each in stage.instructions)
    )
    return next(map(image_in, own), Image())


def is_dockerfile(path: str) -> bool:
    return re.fullmatch(_NAMES, name_of(path)) is not None


def daemon_in(commands: str) -> str | None:
    """By the name of an image, and on the lines after it, what is run in it."""
    return next((name for sign, name in _DAEMONS if re.search(sign, commands)), None)


def _place(stage: Stage, path: str) -> str:
    name = name_of(path)
    target = next((to for written, to in stage.copies if name_of(written) == name), "")
    if target.rstrip("/") == "/etc/cron.d":
        return f"/etc/cron.d/{name}"
    return target if target.startswith(("/etc/cron.d/", "/etc/crontab")) else ""


def zone_of_application(context: Context, folder: str) -> Value | None:
    """That of the nearest Dockerfiles above its code, if they agree."""
    for top in folders_above(join(folder, "a")):
        names = (name for name in sorted(context.names_in(top)) if re.fullmatch(_NAMES, name))
        sources = filter(None, (context.source(join(top, name)) for name in names))
        last = ((stage, source) for source in sources for stage in source.parsed(stages)[-1:])
        if zones := [_as_run(context, *each).zone for each in last]:
            return zones[0] if len({zone and zone.text for zone in zones}) == 1 else None
    return None


def _as_run(context: Context, stage: Stage, dockerfile: Source) -> Image:
    """Its zone settles nothing if its own command, or a Compose file that builds, names another."""
    image = image_in(stage)
    if image.zone is None:
        return image
    paths = (
        join(folder, name)
        for folder in folders_above(dockerfile.path)
        for name in context.names_in(folder)
        if _COMPOSE.fullmatch(name)
    )
    building = (s for s in map(context.source, paths) if s and s.mentions("build:"))
    others = {zone for source in building for zone in _ZONE_GIVEN.findall(source.text)}
    others.update(_JVM_ZONE.findall(dockerfile.text))
    is_replaced = any(zone != image.zone.text and zone in zone_names() for zone in others)
    return image._replace(zone=None) if is_replaced else image


def _final(source: Source) -> list[Stage]:
    """The stages that no other is built on."""
    every = source.parsed(stages)
    return [stage for stage in every if not any(other.base is stage for other in every)]


def _installs(context: Context, dockerfile: Source, stage: Stage, path: str) -> bool:
    is_named = any(name_of(path) in each.text for each in stage.instructions)
    for written, target in stage.copies:
        for copied in _meanings(context, dockerfile, written):
            is_for_cron = is_named or "cron" in target or "etc/cron" in path.removeprefix(copied)
            if fnmatchcase(path, copied) or (is_within(path, copied) and is_for_cron):
                return True
    return False


def _meanings(context: Context, dockerfile: Source, written: str) -> Iterator[str]:
    """The build starts at the Dockerfile's folder, or else at the nearest that has the file."""
    for folder in folders_above(dockerfile.path):
        path = context.locate(folder, written.lstrip("/"))
        if path is None:
            continue
        if not path or filter_names(context.names_in(folder_of(path)), name_of(path)):
            yield path
            return


def image_in(stage: Stage) -> Image:
    text = "\n".join(instruction.text for instruction in stage.instructions)

    links = [
        Value(link[1], each.span)
        for each in stage.instructions
        for link in _LINK.finditer(each.text)
    ]
    variable = stage.environment.get("TZ")
    found = links[-1:]
    if variable:  # which only takes effect where the zone's file is there to be read
        has_files = re.search(r"tzdata|\A(?:node|.*(?:jdk|jre|temurin))", text) or not re.match(
            r"[^\n]*(?:alpine|busybox|ubuntu)", text
        )
        is_read = has_files and not re.search(r"service cron|init\.d/cron", text)
        zone = Value(variable.text, variable.span)
        found += [zone] if is_read else []
    is_settled = len({zone.text for zone in found}) == 1 and found[0].text in zone_names()
    return Image(found[0] if is_settled else None, daemon_in(text))


def users(context: Context, path: str) -> Collection[str]:
    source = context.source(path)
    if source is None or not source.mentions("cron"):
        return ()
    crontabs = filter(is_crontab_name, context.files_named(r"(?i:[^/]*cron[^/]*(?:/[^/]+)?)"))
    return [c for c in crontabs if any(_installs(context, source, s, c) for s in _final(source))]
