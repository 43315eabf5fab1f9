"""Random characters, built through the actions that a player would take."""

from contextlib import suppress

from nightdeck.errors import Objection
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS, DEBTS

TIERS = range(1, 6)


def random_build(table, random, xp=0, *, name="Ada", wanted=()):
    """Add a legal, finalized character who has also earned `xp`, and give their id.

    The `wanted` talents are taken first, as far as the XP goes, with whatever they rest on.
    """
    before = set(table.seats)
    table.gm.act("add_character", name=name)
    (id,) = set(table.seats) - before
    smith = _Smith(table, id, random, list(wanted))
    smith.choose_origins()
    smith.spend(characteristics=2)
    smith.shop()
    smith.choose_with_talents()
    smith.seat.act("finalize")
    while xp:
        award = min(xp, 999)
        table.gm.act("award_xp", amount=award, to={id: True})
        xp -= award
    smith.spend(characteristics=0)
    return id


class _Smith:
    def __init__(self, table, id, random, wanted):
        self.table, self.id, self.random, self.wanted = table, id, random, wanted
        self.seat = table.seat(id)

    @property
    def bench(self):
        return self.seat.view.forge.bench(self.id)

    def press(self, rows):
        """One of these rows' buttons, if the rules allow any."""
        moves = [row.up for row in rows if row.up and not row.up.refusal]
        if moves:
            move = self.random.choice(moves)
            self.seat.act(move.name, **move.inputs)
        return bool(moves)

    def choose_origins(self):
        act, random = self.seat.act, self.random
        act("choose_archetype", archetype=random.choice(list(ARCHETYPES)))
        act("choose_career", career=random.choice(list(CAREERS)))
        act("take_debt", debt=random.choice([None, *DEBTS]), faction="Jinteki")
        act("enter_cash", rolled=random.randint(1, 100))
        for source, picks in self.bench.picks.items():
            for skill in random.sample(picks.among, len(picks.among)):
                if len(self.bench.picks[source].picked) < picks.most:
                    with suppress(Objection):
                        act("pick_free_rank", source=source, skill=skill)

    def spend(self, characteristics):
        for _ in range(0 if self.wanted else characteristics):
            self.press(self.bench.characteristics)
        while self.wanted and self.work_towards(self.wanted[0]):
            pass
        while not self.wanted and any(buy() for buy in self.random.sample(self.shopping, 2)):
            self.choose_with_talents()

    @property
    def shopping(self):
        return [
            lambda: self.press(row for rows in self.bench.skills.values() for row in rows),
            lambda: any(
                self.press(self.bench.talents(tier)) for tier in self.random.sample(TIERS, 5)
            ),
        ]

    def work_towards(self, id):
        """Take the talent, or the next thing that it lacks. False if nothing can be taken."""
        scene = self.table.state
        held = scene.characters[self.id].talents
        if id in held:
            self.wanted.remove(id)
            return True
        while scene.talents[id].requires and scene.talents[id].requires not in held:
            id = scene.talents[id].requires
        bench = self.bench
        tier = max(
            t for t, (_, room) in bench.pyramid.items() if room and t <= scene.talents[id].tier
        )
        rows = bench.talents(tier)
        choices = (
            [r for r in rows if r.talent == id],
            [r for r in rows if r.talent in self.wanted],
            rows,
        )
        taken = any(self.press(rows) for rows in choices)
        self.choose_with_talents()
        return taken

    def choose_with_talents(self):
        while any(problem.part == "talents" for problem in self.bench.problems):
            rows = (row for tier in TIERS for row in self.bench.talents(tier))
            for row in [row for row in rows if "" in row.choices and row.pickable]:
                pick, place = self.random.choice(list(row.pickable)), len(row.choices) - 1
                with suppress(Objection):
                    self.seat.act("choose_with_talent", talent=row.rule, pick=pick, place=place)

    def shop(self):
        shelves = list(self.bench.shelves)
        for shelf in [shelves[0], *self.random.sample(shelves, 3)]:
            self.press(self.bench.wares(shelf))
