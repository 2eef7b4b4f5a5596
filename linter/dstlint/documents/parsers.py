"""A source as a document. Each parser is imported on first use."""

from dstlint.base.source import Source
from dstlint.documents.nodes import Document


def yaml(source: Source) -> Document:
    from dstlint.documents import yaml_tree

    return source.parsed(yaml_tree.parse)


def json(source: Source) -> Document:
    from dstlint.documents import json_tree

    return source.parsed(json_tree.parse)


def properties(source: Source) -> Document:
    from dstlint.documents import properties_tree

    return source.parsed(properties_tree.parse)
