"""Factions, Influence, the steps of an operation, and Retaliation."""
