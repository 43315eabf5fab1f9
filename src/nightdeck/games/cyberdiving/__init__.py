"""Cyberdiving in 2069."""
