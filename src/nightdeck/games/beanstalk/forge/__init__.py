"""Making a character, and spending XP on them."""
