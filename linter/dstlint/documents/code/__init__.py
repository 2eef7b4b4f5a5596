"""Program code as terms. Only the places that a reader asks about are lowered."""
