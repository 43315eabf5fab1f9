"""Finds the installed games, and reads their catalogues and scenario files."""
