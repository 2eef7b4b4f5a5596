"""Values with the `$NAME` and `${NAME:-default}` of the shell and of Compose in them."""

from collections.abc import Callable

from dstlint.base.source import Span
from dstlint.documents.shell import filled
from dstlint.documents.templates import has_placeholder
from dstlint.model.doubts import AT_RUN_TIME, TEMPLATED
from dstlint.model.schedule import Input, InputKind, Value, shared_by_any
from dstlint.readers.core.values import text_value

Definitions = Callable[[str], Span | None]


def expanded(span: Span, definitions: Definitions) -> Value:
    if "$" not in span.text:
        return text_value(span)
    origins: list[Span] = []
    inputs: list[Input] = []

    def value_of(name: str) -> str | None:
        definition = definitions(name)
        if definition is None:
            inputs.append(Input(InputKind.INTERPOLATED, name))
            return None
        origins.append(definition)
        return filled(definition.text, lambda _: None)

    text = filled(span.text, value_of).strip()
    if "$" in text or "`" in text or has_placeholder(text):
        return Value(None, span, AT_RUN_TIME if "$" in text else TEMPLATED, origins=(*origins,))
    home = next((place for place in (*origins, span) if text in place.text), None)
    start = home.start + home.text.index(text) if home else 0
    return Value(
        text,
        span,
        literal=(home and Span(home.source, start, start + len(text)),),
        origins=(*origins,),
        mentions=tuple(shared_by_any(origin.path) for origin in origins),
        inputs=(*inputs,),
    )
