"""One module or folder a platform, with all that is known about its files."""
