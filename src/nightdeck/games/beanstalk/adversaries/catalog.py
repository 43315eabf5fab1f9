"""Ready adversaries, and the packages that others are built from."""

from nightdeck.engine.catalog import Catalog

KINDS: Catalog = {}
