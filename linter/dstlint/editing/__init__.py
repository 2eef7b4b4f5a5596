"""`dstlint lsp`: the findings of `check` and the edits of `fix`, for text that is being typed."""
