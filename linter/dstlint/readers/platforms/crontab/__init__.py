"""Crontabs, as files and inside YAML."""
