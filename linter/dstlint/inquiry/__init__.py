"""The commands that show what will happen, or did: preview, diagnose, audit and tzdiff."""
