"""This topic's kinds of entry."""

from nightdeck.engine.catalog import Catalog

KINDS: Catalog = {}
