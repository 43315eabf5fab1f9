"""The hex map: its geometry, its terrain, and what can be seen and reached on it."""
