"""Runs on the Network: systems, ice, icebreakers, runners and sysops."""
