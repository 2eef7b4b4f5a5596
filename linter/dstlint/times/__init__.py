"""Instants, wall times and zones."""
