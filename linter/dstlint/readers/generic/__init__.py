"""Schedules in files of no known schema."""
