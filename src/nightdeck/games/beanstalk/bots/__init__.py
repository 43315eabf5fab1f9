"""Bots for the party, the opposition and the sysop. They know only what their seat is shown."""
