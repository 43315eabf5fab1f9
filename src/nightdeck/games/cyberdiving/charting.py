"""What a crew learns of the map, and remembers of its fixtures."""

from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Fixture
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.sight import as_last_seen, in_view, sees
from nightdeck.games.cyberdiving.site.plan import Link, Spot
from nightdeck.games.cyberdiving.state import Dive


def learn_place(crew: Knowledge, place: str, beside: str = "") -> None:
    crew.places.setdefault(place, beside)


def learn_link(crew: Knowledge, link: Link) -> None:
    near, far = (link.end, link.start) if link.end in crew.places else (link.start, link.end)
    learn_place(crew, near)
    learn_place(crew, far, near)
    if link.id not in crew.links:
        crew.links.append(link.id)


def learn_corruption(crew: Knowledge, centre: Spot) -> None:
    if not centre.feet and centre.on not in crew.corrupted:
        crew.corrupted.append(centre.on)


def is_secret(dive: Dive, crew: Knowledge, link: Link) -> bool:
    ends = dive.site.places[link.start], dive.site.places[link.end]
    unfound = link.secret or any(end.secret and end.id not in crew.places for end in ends)
    return unfound and link.id not in crew.links


def learn_ways_from(dive: Dive, crew: Knowledge, place: str) -> None:
    learn_place(crew, place)
    if place not in crew.seen:
        crew.seen.append(place)
    for link in dive.ground.links_at[place]:
        if not is_secret(dive, crew, link):
            learn_link(crew, link)


def survey_map(dive: Dive, diver: Diver, *, afresh: bool = False) -> None:
    """`afresh` looks again at places that have been seen, since an edit may have changed them."""
    crew, view = dive.crew(diver), in_view(dive, diver)
    if not diver.at.feet:
        learn_place(crew, diver.at.on)
    elif diver.at.on not in crew.links:
        learn_link(crew, dive.site.links[diver.at.on])
    # Nearest first, so each place is reached by a link that has just been learned.
    for place in view.places:
        if (afresh or place not in crew.seen) and place in crew.places:
            learn_ways_from(dive, crew, place)
    for centre, _ in dive.corrupted:
        if centre in view.feet:
            learn_corruption(crew, centre)
    for fixture in dive.fixtures():
        harmed = fixture.damage or fixture.ruined or fixture.id in crew.harm
        if harmed and sees(dive, diver.team, fixture):
            _learn_harm(crew, fixture)


def _learn_harm(crew: Knowledge, fixture: Fixture) -> None:
    if fixture.kind == "authentication-server" and not as_last_seen(crew, fixture).ruined:
        crew.unguarded = fixture.ruined
    crew.harm[fixture.id] = fixture.damage, fixture.ruined
