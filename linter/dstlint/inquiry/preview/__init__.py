"""`dstlint preview`."""
