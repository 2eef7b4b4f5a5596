"""References within one document: CloudFormation, Serverless, OpenShift and Spring."""

from collections.abc import Callable, Sequence

from dstlint.base import lazy
from dstlint.documents.nodes import Node
from dstlint.readers.core.values import TEMPLATED, Definition, Expand, Part, Unresolved

NO_DEFAULT = "parameter without a default"
_SUBSTITUTION = lazy.regex(r"\$\{\{?([^{}]*)\}\}?")


def _substituted(text: str, lookup: Callable[[str], Part]) -> list[Part]:
    pieces = _SUBSTITUTION.split(text)
    return [lookup(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]


def _in_text(lookup: Callable[[str], Part]) -> Expand:
    """Expansion of `${name}` inside strings."""

    def expand(node: Node) -> Sequence[Part] | None:
        if node.text and "${" in node.text and not node.tag:
            return _substituted(node.text, lookup)
        return None

    return expand


def _definition(holder: Node | None, key: str) -> Definition:
    value = holder.fields.get(key) if holder else None
    if holder is None or value is None or not value.text:
        raise Unresolved(NO_DEFAULT)
    return Definition(holder, value)


def cloudformation(template: Node) -> Expand:
    def section(name: str, *keys: str) -> Node | None:
        node = template.fields.get(name)
        for key in keys:
            node = node.fields.get(key) if node else None
        return node

    def parameter(name: str) -> Definition:
        holder = section("Parameters", name)
        if holder and "Parameter::Value" in holder.text_at("Type"):  # its default is only a name
            raise Unresolved("parameter from the parameter store")
        return _definition(holder, "Default")

    def expand(node: Node) -> Sequence[Part] | None:
        if node.tag:
            function, argument = node.tag.lstrip("!"), node
        elif len(node.fields) == 1:
            [(key, argument)] = node.fields.items()
            if key != "Ref" and not key.startswith("Fn::"):
                return None
            function = key.removeprefix("Fn::")
        else:
            return None
        first, *rest = argument.items or [argument]
        if function == "Ref":
            return [] if first.text == "AWS::NoValue" else [parameter(first.text or "")]
        if function == "Sub" and first.text:
            local = rest[0].fields if rest else {}
            return _substituted(first.text, lambda name: local.get(name) or parameter(name))
        if (
            function == "Join"
            and rest
            and first.text is not None
            and not rest[0].tag
            and rest[0].items
        ):
            return [part for item in rest[0].items for part in (first.text, item)][1:]
        if function == "FindInMap" and not any(key.tag or key.fields for key in argument.items):
            value = section("Mappings", *(key.text or "" for key in argument.items))
            if value:
                return [Definition(value, value)]
        raise Unresolved("computed")

    return expand


def serverless(service: Node) -> Expand:
    def lookup(reference: str) -> Part:
        path = reference.partition(",")[0].strip()
        value = service.find(path[5:]) if path.startswith("self:") and path[5:] else None
        if value is None:
            raise Unresolved(TEMPLATED)
        return Definition(value, value)

    variables, intrinsics = _in_text(lookup), cloudformation(service.find("resources") or service)
    return lambda node: variables(node) or intrinsics(node)


def openshift(template: Node) -> Expand:
    listed = template.fields["parameters"].items if "parameters" in template.fields else ()
    parameters = {parameter.text_at("name"): parameter for parameter in listed}
    return _in_text(lambda name: _definition(parameters.get(name), "value"))


def spring(settings: Node) -> Expand:
    def lookup(reference: str) -> Part:
        name, has_default, default = reference.partition(":")
        if name and (value := settings.find(name)):
            return Definition(value, value)
        if not has_default:
            raise Unresolved(TEMPLATED)
        return default

    return _in_text(lookup)
