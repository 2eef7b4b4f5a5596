"""Scheduler models. They know time, and nothing about files."""
