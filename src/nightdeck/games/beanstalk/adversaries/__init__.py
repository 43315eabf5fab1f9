"""The GM's workshop: designing adversaries, and budgeting an encounter."""
