"""Dice notation: reading it in four dialects, rolling it, and writing it back."""
