"""Aetherfall."""
