"""Favors owed, and calling them in."""
