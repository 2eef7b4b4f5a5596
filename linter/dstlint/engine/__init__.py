"""The pipeline, from the paths that were asked for to a report."""
