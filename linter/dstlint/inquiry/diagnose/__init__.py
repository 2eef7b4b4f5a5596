"""`dstlint diagnose`."""
