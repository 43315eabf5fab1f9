"""The three rolls and their Edges, from bare numbers."""
