"""Readers find the schedules in a file. They know formats, and nothing about time."""
