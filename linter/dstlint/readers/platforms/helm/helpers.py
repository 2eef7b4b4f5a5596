"""The named templates that a chart can include."""

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.documents import go_template
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm import paths
from dstlint.readers.platforms.helm.rendering import INCLUDED, Body, signs_in, text_of_body

_DEFINE = lazy.regex(r'\{\{-?\s*(?:define|block)\s+"([^"]+)"')


class Helpers:
    """A file is parsed only when one of its templates is needed."""

    def __init__(self, context: Context, chart: str) -> None:
        self._sources: dict[str, Source] = {}
        self._signs: dict[str, tuple[bool, bool]] = {}
        self._body_signs: dict[int, tuple[bool, bool]] = {}
        tops = paths.family(context, chart, upward=True)
        # A chart's own win over its subcharts', and a parent's other charts are the last resort.
        files = dict.fromkeys(path for top in tops for path in paths.templates_below(context, top))
        for source in filter(None, map(context.source, files)):
            for name in source.parsed(defined_names):
                self._sources.setdefault(name, source)

    @property
    def sources(self) -> set[Source]:
        return set(self._sources.values())

    def body(self, name: str) -> Body | None:
        template = self._sources[name].parsed(go_template.parse) if name in self._sources else None
        return template.defines.get(name) if template else None

    def signs_of_body(self, body: Body) -> tuple[bool, bool]:
        if not body or not body[0].at.source.path:  # from `tpl`, and not kept
            return self.signs(text_of_body(body)) if body else (False, False)
        if id(body) not in self._body_signs:
            self._body_signs[id(body)] = self.signs(text_of_body(body))
        return self._body_signs[id(body)]

    def signs(self, text: str) -> tuple[bool, bool]:
        """Whether the text, with all that it includes, has a `kind` and a schedule."""
        found = [signs_in(text), *map(self._of_name, INCLUDED.findall(text))]
        return any(kind for kind, _ in found), any(schedule for _, schedule in found)

    def _of_name(self, name: str) -> tuple[bool, bool]:
        if name not in self._signs:
            self._signs[name] = (False, False)  # if it includes itself
            if name in self._sources:
                self._signs[name] = self.signs(self._sources[name].parsed(defined_names)[name])
        return self._signs[name]


def defined_names(source: Source) -> dict[str, str]:
    """Each with its text, and whatever follows up to the next."""
    _, *pieces = (
        _DEFINE.split(source.text) if "define" in source.text or "block" in source.text else [""]
    )
    return dict(zip(pieces[::2], pieces[1::2], strict=True))
