"""What sort of step a modifier is, which decides the method for its odds."""

from collections.abc import Sequence
from operator import attrgetter

from nightdeck.dice.notation.modifiers import Clamp, Keep, Reroll, Step
from nightdeck.dice.notation.picks import Picks, Rank, by_value


def is_per_die(step: Step) -> bool:
    """What it does to a die depends on that die alone."""
    if isinstance(step, Clamp):
        return True
    return by_value(step.picks) and (isinstance(step, Keep) or step.limit is None)


def from_one_end(picks: Picks) -> bool:
    """They pick the same places whatever the dice show.

    Picking from both ends does not, since the two ends may pick the same one of some tied dice.
    """
    ends = {pick.highest if isinstance(pick, Rank) else None for pick in picks}
    return len(ends) == 1 and None not in ends


def keeps_by_rank(step: Step) -> bool:
    return isinstance(step, Keep) and from_one_end(step.picks)


def places_picked(picks: Picks) -> tuple[int, int]:
    """How many of the lowest dice, and how many of the highest."""
    places = [0, 0]
    for pick in picks:
        if isinstance(pick, Rank):
            places[pick.highest] = max(places[pick.highest], pick.count)
    return places[0], places[1]


def rank_of(step: Keep | Reroll) -> Rank:
    """The widest pick of a step that goes by rank from one end, which takes in its others."""
    return max([pick for pick in step.picks if isinstance(pick, Rank)], key=attrgetter("count"))


def places_kept(size: int, keeps: Sequence[Step]) -> range:
    """Counted from the lowest die."""
    places = range(size)
    for step in keeps:
        assert isinstance(step, Keep)
        rank = rank_of(step)
        cut = max(0, len(places) - rank.count) if rank.highest else rank.count
        places = places[cut:] if rank.highest != step.drop else places[:cut]
    return places
