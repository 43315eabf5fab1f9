"""Gear: what a character carries, and getting, keeping and mending it."""
