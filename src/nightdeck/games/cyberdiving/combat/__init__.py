"""Hitting, hurting and being thrown out, and the bombs, bots and Locks of a fight."""
