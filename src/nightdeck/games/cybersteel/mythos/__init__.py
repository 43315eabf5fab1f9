"""Mythos: Exposure, Nexus zones, Overload and Burns."""
