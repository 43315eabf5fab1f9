"""What all talents share, and those that belong to no one kind of scene."""
