"""Archetypes and careers."""

from nightdeck.engine.catalog import Catalog

KINDS: Catalog = {}
