"""Ghosting: HINs, Firewalls, Detection and the Agora."""
