"""Vehicles: crews, chases, dogfights, collisions and repair."""
