"""Who is dealt how many cards (rulings extra-cards, hold and load)."""

from bisect import insort

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.requests import Draw, draw_hand
from nightdeck.engine.state import GM, Piece
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.cards import DECK, HIGH_CARDS, JOKERS, LOWEST, PLACE, is_low
from nightdeck.games.cyberspace.catalog import CORE_EDGES
from nightdeck.games.cyberspace.figures import Character, Figure, Ice, Person
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run, Slot
from nightdeck.games.cyberspace.telling import say

MOST_CARDS = 10


def network_cards(run: Run) -> int:
    """One for a d4 and one more for each die type, but one fewer if it is ad hoc."""
    return max(1, run.network.die // 2 - 1 - (not run.network.master))


def _is_sped_up(run: Run) -> bool:
    speed = run.house.ice_speed
    return speed == "always" or (speed == "in-alert" and run.alert.level > 0)


def hand_size(run: Run, figure: Figure) -> int:
    quickness, more = run.boon("quickness", figure.id), 0
    if isinstance(figure, Ice):
        design = run.design_of(figure)
        quickness = max(quickness, design.has("quickness") or _is_sped_up(run))
        more = design.has("level-headed")
    elif isinstance(figure, Character):
        edges = (CORE_EDGES[id] for id in figure.edges if id in CORE_EDGES and figure.has(id))
        more = max((edge.amount for edge in edges), default=0)
        more += isinstance(figure, Persona) and figure.nakid and figure.mech
    return min(MOST_CARDS, 1 + more + max(0, quickness))


def _is_quick(run: Run, figure: Figure) -> bool:
    if isinstance(figure, Person):
        return figure.has("quick")
    if isinstance(figure, Persona):
        entry = run.network.nodes[figure.session.entry]
        return figure.has("quick") or (figure.session.account and sheet.access(run, entry).quick)
    return isinstance(figure, Ice) and (run.design_of(figure).has("quick") or _is_sped_up(run))


def is_dealt_in(run: Run, figure: Figure) -> bool:
    if figure.down or (figure.held and run.reads("hold", "not-dealt")):
        return False
    if not isinstance(figure, Person):
        return bool(figure.at)
    guards = (person for person in run.people.values() if person.present and not person.player)
    return figure.present and not (figure.standing_by and all(guard.down for guard in guards))


def _held(run: Run) -> list[str]:
    figures: list[Figure] = [*run.characters(), *run.ice.values()]
    return [figure.held for figure in figures if figure.held]


async def _draw(
    run: Run, piece: Piece, count: int, in_play: list[str], title: str = "Action cards"
) -> list[str]:
    """An empty deck is made up from the discards or, if they might all be low, from a new pack."""
    if len(run.dealt) + count > len(DECK.faces):
        out = list(dict.fromkeys([*_held(run), *in_play]))
        run.dealt = out if len(out) + count <= HIGH_CARDS else []
    hand = Draw("cards", title, DECK, frozenset(run.dealt), count)
    audience = GM_ONLY if piece.seat == GM else EVERYONE
    cards = await draw_hand(piece, hand, audience, automatic=not run.real_cards)
    run.dealt += cards
    return cards


async def _hand(run: Run, figure: Figure, size: int, order: list[Slot]) -> list[str]:
    in_play = [slot.card for slot in order]
    cards = await _draw(run, figure, size, in_play)
    while (low := sum(map(is_low, cards))) and _is_quick(run, figure):
        cards = [card for card in cards if not is_low(card)]
        cards += await _draw(run, figure, low, in_play + cards, "Quick draws again")
    cards = sorted(cards, key=PLACE.__getitem__)
    if isinstance(figure, Person):
        # A body acts once a round, however many cards its Edges bring.
        return cards[:1]
    if run.network.load == "full" and figure.at and cards[-1] not in JOKERS:
        lost = cards.pop()
        instead = "" if cards else f", which becomes the {LOWEST}"
        say(run, lambda name: f"The full load costs {name(figure)} the {lost}{instead}.", figure)
    return cards or [LOWEST]


async def deal(run: Run) -> None:
    figures: list[Figure] = [*run.characters(), *run.ice.values()]
    held = _held(run)
    if any(card in JOKERS and card not in held for card in run.dealt):
        run.dealt = held
        tell(GM_ONLY, lambda: "The deck is shuffled, after the Joker.")
    hands = [(figure, hand_size(run, figure)) for figure in figures if is_dealt_in(run, figure)]
    wanted = network_cards(run) + sum(size for _, size in hands)
    if len(run.dealt) + wanted > len(DECK.faces):
        run.dealt = held
        tell(GM_ONLY, lambda: "The deck is shuffled, since it would run out.")
    slots: list[Slot] = []
    for figure, size in hands:
        slots += [Slot(card, figure.id) for card in await _hand(run, figure, size, slots)]
    cards = await _draw(run, run.network, network_cards(run), [slot.card for slot in slots])
    slots += [Slot(card, run.network.id) for card in cards]
    run.order, run.played = sorted(slots, key=lambda slot: PLACE[slot.card]), 0


async def deal_in(run: Run, figure: Figure) -> None:
    """In the middle of a round. A card that has been passed is played next."""
    if run.slot and all(slot.who != figure.id for slot in run.order):
        for card in await _hand(run, figure, hand_size(run, figure), run.order):
            insort(run.order, Slot(card, figure.id), run.played + 1, key=lambda s: PLACE[s.card])
