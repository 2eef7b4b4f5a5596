"""`dstlint tzdiff`."""
