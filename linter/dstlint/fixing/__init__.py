"""`dstlint fix`: text splices, tried in memory before anything is shown or written."""
