"""The bots that play a scene, from nothing but their seat's view and offers."""
