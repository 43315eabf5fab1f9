"""Savage Worlds cyberspace."""
