"""What every layer needs: errors, limits, paths and the text of a file."""
