"""One module a command. A function's docstring is its help."""
