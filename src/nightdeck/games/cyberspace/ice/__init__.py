"""ICE: its release, its meetings and its cards."""
