"""What readers hand on to the analysis."""
