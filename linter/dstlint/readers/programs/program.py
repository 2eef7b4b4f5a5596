"""One file of code, as the libraries' readers see it."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from dstlint.base.source import Source
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.worlds import World, in_every_world
from dstlint.readers.programs import modules
from dstlint.readers.programs.folding import Folding
from dstlint.readers.programs.sites import Build, Site


class Program:
    def __init__(self, context: Context, source: Source) -> None:
        self.context, self.source, self.file = context, source, source.parsed(CodeFile)

    def at_calls(self, names: str, build: Build) -> Iterator[Schedule]:
        aliases = (
            i.name
            for i in self.file.imports
            if i.name.isidentifier() and re.fullmatch(names, i.member)
        )
        return self.at(self.file.calls("|".join((names, *aliases))), build)

    def at_keys(self, keys: str, build: Build) -> Iterator[Schedule]:
        """At each call or mapping that has one of them."""
        holders = dict.fromkeys(entry.parent for entry in self.file.entries(keys))
        return self.at(filter(None, holders), build)

    def at_builders(self, build: Build) -> Iterator[Schedule]:
        """Where Java or Kotlin ends a builder's chain."""
        return self.at(self.file.calls("build") if self.file.language.name == "jvm" else (), build)

    def at(self, places: Iterable[Node], build: Build) -> Iterator[Schedule]:
        for term in places:
            yield from in_every_world(partial(self._built, term, build))

    def _built(self, term: Node, build: Build, world: World) -> Iterable[Schedule]:
        site = Site.at(Folding(self.context, world), term)
        return [job for job in build(site) if job.expression.text or not site.only_forwards]

    def maker(self, site: Site, names: str, library: str) -> Site | None:
        """The call that made the site's object; failing that, the only such call near it."""
        if (origin := site.origin if site.node.tag else None) and re.fullmatch(names, origin.name):
            return origin
        near = (
            modules.beside(self.context, self.source.path)
            if self.file.language.name == "go"
            else []
        )
        others = (s for s in map(self.context.source, near) if s and re.search(library, s.text))
        for sources in ([self.source], others):
            calls = (call for source in sources for call in source.parsed(CodeFile).calls(names))
            made = [each for call in calls if (each := Site.at(site.folding, call)).is_of(library)]
            if made:
                return made[0] if len(made) == 1 else None
        return None
