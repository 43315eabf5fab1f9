"""Walking through a site, what meets a diver on the way, and leaving it."""
