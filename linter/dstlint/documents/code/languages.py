"""The programming languages that are read."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    grammar: str = ""  # `module:function`; none where a reader has a tokeniser of its own
    comment_sign: str = "//"


PYTHON = Language("python", "tree_sitter_python:language", "#")
TYPESCRIPT = Language("javascript", "tree_sitter_typescript:language_typescript")
JAVASCRIPT = TYPESCRIPT._replace(grammar="tree_sitter_typescript:language_tsx")
JAVA = Language("jvm", "tree_sitter_java:language")
KOTLIN = JAVA._replace(grammar="tree_sitter_kotlin:language")
_NONE = Language("")
BY_ENDING = {
    "py": PYTHON,
    **dict.fromkeys(("ts", "mts", "cts"), TYPESCRIPT),
    **dict.fromkeys(("js", "mjs", "cjs", "jsx", "tsx"), JAVASCRIPT),
    "java": JAVA,
    "kt": KOTLIN,
    "go": Language("go", "tree_sitter_go:language"),
    "rb": Language("ruby", "tree_sitter_ruby:language", "#"),
    "php": Language("php", "tree_sitter_php:language_php"),
    "cs": Language("c#", "tree_sitter_c_sharp:language"),
    **dict.fromkeys(("ex", "exs"), Language("elixir", "tree_sitter_elixir:language", "#")),
}


def language_of(path: str) -> Language:
    return BY_ENDING.get(path.rpartition(".")[2].lower(), _NONE)
