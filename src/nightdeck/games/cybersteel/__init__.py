"""Cybersteel."""
