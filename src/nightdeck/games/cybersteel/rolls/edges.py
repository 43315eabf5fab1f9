"""Edges and Banes, each with its source: an Edge counts 1, a Bane -1, and a Double twice that."""

from collections.abc import Iterable

from nightdeck.engine.events import Part
from nightdeck.engine.sums import Term

DOUBLE = 2
NAMES = {2: "Double Edge", 1: "Edge", 0: "", -1: "Bane", -2: "Double Bane"}


def net_edges(edges: Iterable[Term]) -> int:
    """They cancel first, and only then stop at a Double (ruling edge-stacking)."""
    return max(-DOUBLE, min(DOUBLE, sum(count for _, count in edges)))


def edge_parts(edges: Iterable[Term]) -> list[Part]:
    return [
        Part(source, NAMES.get(count) or f"{abs(count)} {'Edges' if count > 0 else 'Banes'}")
        for source, count in edges
        if count
    ]
