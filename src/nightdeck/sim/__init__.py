"""Many plays of a scene by bots, under the rules of live play, and what they come to."""
