"""A site: its plan, distances in it, and how the GM draws it."""
