"""A scenario file: its keys, the scenes that are set from them, and those that it would hold."""
