"""Schedules in program code."""
