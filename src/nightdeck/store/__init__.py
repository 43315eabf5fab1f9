"""Campaigns on disk, in one SQLite file."""
