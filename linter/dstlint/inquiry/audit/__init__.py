"""`dstlint audit`."""
