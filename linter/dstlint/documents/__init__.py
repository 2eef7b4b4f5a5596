"""Text as a tree of nodes that know their place. Nothing here knows about schedules."""
