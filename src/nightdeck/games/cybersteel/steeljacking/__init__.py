"""Steeljacking: links, Machine Groups and control states."""
