"""Spring's application settings."""

from collections.abc import Iterator

from dstlint.documents.nodes import Trail
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.substitution import in_text
from dstlint.readers.core.values import Definition, Part, Unresolved
from dstlint.readers.generic.walk import walk


def read(context: Context, top: Trail, _: Scene) -> Iterator[Schedule]:
    settings = top[0]

    def lookup(reference: str) -> Part:
        name, has_default, default = reference.partition(":")
        if name and (value := settings.find(name)):
            return Definition(value, value)
        if not has_default:
            raise Unresolved(TEMPLATED)
        return default

    presumed = "spring" if settings.fields.keys() & {"spring", "spring\0"} else ""
    return walk(context, top, Scene(in_text(lookup), seconds_first=presumed))
