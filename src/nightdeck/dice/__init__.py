"""Dice as values: what they can show, how they are rolled, and their exact odds."""
