"""Where files come from: the disk, a git commit, or text held in memory."""
