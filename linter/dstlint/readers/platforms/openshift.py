"""OpenShift templates, with their parameters' values."""

from collections.abc import Iterator

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import RESOURCE, Scene
from dstlint.readers.core.substitution import default_of, in_text
from dstlint.readers.generic.walk import walk


def read(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    template = top[0]
    if template.text_at("kind") != "Template":
        return None
    listed = template.fields["parameters"].items if "parameters" in template.fields else ()
    parameters = {parameter.text_at("name"): parameter for parameter in listed}
    expand = in_text(lambda name: default_of(parameters.get(name), "value"))
    return walk(context, (template, template.fields["objects"]), RESOURCE._replace(expand=expand))
