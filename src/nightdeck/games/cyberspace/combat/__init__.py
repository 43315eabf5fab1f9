"""Attacks, wounds, and being thrown out."""
