"""A sheet's weapons, armor and other gear, as the keys of a scenario entry."""

import re

from nightdeck.engine.importing import Imported, Keys
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.catalog import COMPUTERS, ICEBREAKERS, INTERFACES
from nightdeck.games.beanstalk.gear.belongings import goes_in_the_body
from nightdeck.games.beanstalk.gear.catalog import ARMOR, ITEMS, WEAPONS
from nightdeck.games.beanstalk.gear.giving import numbered
from nightdeck.games.beanstalk.importers import goods, words
from nightdeck.games.beanstalk.importers.found import Gear, Profile
from nightdeck.games.beanstalk.importers.skills import Skills
from nightdeck.games.beanstalk.importers.talents import remind
from nightdeck.games.beanstalk.importers.words import LONGEST_LINE
from nightdeck.names import slug

_COMPUTER = re.compile(r"(?i:\b(big|portable) rig\b)|\bPAD\b")
_BREAKER = re.compile("|".join(re.escape(each.name) for each in ICEBREAKERS.values()), re.I)


class Outfit:
    """It writes into the record as it goes."""

    def __init__(
        self, profile: Profile, record: Imported, skills: Skills, brawn: int | None
    ) -> None:
        self._profile, self._record, self._skills, self._brawn = profile, record, skills, brawn
        self._weapons: dict[str, tuple[Gear, Keys | str]] = {}
        self._armor: list[tuple[Gear, Keys | str]] = []
        self._counts: dict[str, int] = {}
        self._conditions: dict[str, Gear] = {}
        self._computers: list[tuple[str, Gear]] = []
        self._stashed_computers: list[str] = []
        self._interfaces: list[Gear] = []
        self._programs: list[Gear] = []
        self._odds_and_ends: list[str] = []

    def write(self) -> None:
        # A weapon with numbers comes before any mention of it by name, such as "2 grenades".
        for gear in sorted(self._profile.gear, key=lambda gear: gear.kind == "item"):
            if gear.count > 0 and slug(gear.name):
                {"weapon": self._arm, "armor": self._clothe, "item": self._pack}[gear.kind](gear)
        entry = self._record.entry
        keys = self._worn() | self._held() | self._computer() | {"gear": self._counts}
        keys["spare_rigs"] = [{"computer": id} for id in self._stashed_computers]
        keys["stashed"] = [id for id, gear in self._conditions.items() if gear.stashed]
        keys["damaged"] = {id: gear.wear for id, gear in self._conditions.items() if gear.wear}
        entry |= {key: value for key, value in keys.items() if value}
        if self._odds_and_ends:
            remind(self._record, "Also carries", ", ".join(self._odds_and_ends))

    def _arm(self, weapon: Gear) -> None:
        guessed = self._record.guessed
        if weapon.damage is None and not weapon.qualities:
            self._arm_by_name(weapon)
            return
        try:
            keys = goods.weapon_keys(weapon, self._skills, self._brawn, guessed)
        except BadInput:
            self._arm_by_name(weapon)
            return
        keys["name"] = numbered(keys["name"], self._weapons)
        if book := WEAPONS.get(words.ware(weapon.name) or ""):
            habits = {"laser": book.laser, "single_use": book.single_use, "ammo": book.ammo}
            keys |= {name: value for name, value in habits.items() if value}
        if len(rules := "; ".join(weapon.qualities)) > LONGEST_LINE:
            remind(self._record, weapon.name, rules)
        self._carry(slug(keys["name"]), weapon, keys, stacks=bool(keys.get("single_use")))

    def _arm_by_name(self, weapon: Gear) -> None:
        if (id := words.ware(weapon.name)) not in WEAPONS or id is None:
            told = f"{weapon.name} comes with no damage, so it is only a reminder."
            self._record.skipped.append(told)
            self._odds_and_ends.append(" ".join([weapon.name, *weapon.qualities]))
        elif id not in self._weapons:
            self._record.guessed.append(f"{weapon.name} has no numbers, so it has the book's.")
            self._carry(id, weapon, id, stacks=WEAPONS[id].single_use)

    def _carry(self, id: str, weapon: Gear, written: Keys | str, *, stacks: bool) -> None:
        self._weapons[id], self._conditions[id] = (weapon, written), weapon
        if weapon.count > 1 and stacks:
            self._counts[id] = weapon.count
        elif weapon.count > 1:
            self._odds_and_ends.append(f"{weapon.count - 1} more {weapon.name}")

    def _clothe(self, armor: Gear) -> None:
        keys, others = goods.armor_keys(armor, self._record.guessed)
        if said := "; ".join(filter(None, [*others, armor.text])):
            remind(self._record, armor.name, said)
            self._record.skipped.append(f"{armor.name}: {said[:80]} is kept as a reminder.")
        self._armor.append((armor, keys))

    def _pack(self, item: Gear) -> None:
        id = words.ware(item.name) or ""
        if self._add_to_rig(item, id):
            return
        if item.stashed and id in ITEMS and goes_in_the_body(ITEMS[id]):
            self._record.skipped.append(f"{item.name} is not fitted, so it is only a reminder.")
            self._mention(item)
            return
        if armed := self._armed_with(item, id):
            written = self._weapons[armed][1]
            if written.get("single_use") if isinstance(written, dict) else WEAPONS[id].single_use:
                self._counts[armed] = item.count
        elif id in WEAPONS:
            self._arm_by_name(item)
        elif id in ARMOR:
            self._record.guessed.append(f"{item.name} has no numbers, so it has the book's.")
            item.soak, item.defense = ARMOR[id].soak, ARMOR[id].defense
            self._armor.append((item, id))
        elif id or (self._profile.kind == "player" and item.encumbrance is not None):
            id = id or self._add_own(item)
            self._counts[id] = self._counts.get(id, 0) + item.count
            if id not in self._conditions or not item.stashed:  # Stacks merge as the carried one.
                self._conditions[id] = item
        else:
            self._mention(item)

    def _armed_with(self, item: Gear, id: str) -> str | None:
        names = (slug(item.name).removesuffix("s"), id) if id in WEAPONS else ()
        return next((name for name in names if name in self._weapons), None)

    def _mention(self, item: Gear) -> None:
        name = f"{item.count} {item.name}" if item.count > 1 else item.name
        if item.text:
            remind(self._record, name, item.text)
        else:
            self._odds_and_ends.append(name)

    def _add_own(self, item: Gear) -> str:
        keys = goods.new_item(item, self._record.guessed) | {
            "name": words.own_name(item.name, "item")
        }
        own = self._record.own.setdefault("item", [])
        if slug(keys["name"]) not in self._counts:
            own.append(keys)
        return slug(keys["name"])

    def _add_to_rig(self, item: Gear, id: str) -> bool:
        if id in INTERFACES:
            self._interfaces.append(item)
        elif id in ICEBREAKERS:
            self._programs.append(item)
        elif id in COMPUTERS and item.stashed:
            self._stashed_computers.append(id)
        elif id in COMPUTERS:
            self._computers.append((id, item))
        elif found := not id and _COMPUTER.search(item.name):
            self._computers.append((slug(f"{found[1]} rig") if found[1] else "pad", item))
        else:
            return False
        return True

    def _computer(self) -> Keys:
        """The best is set up. A stat block puts it in a sentence: "Big rig with Athena"."""
        if not self._computers:
            for item in (*self._interfaces, *self._programs):
                self._mention(item)
            self._record.skipped += [f"{each.name} needs a computer." for each in self._interfaces]
            return {}
        id, best = max(self._computers, key=lambda pair: COMPUTERS[pair[0]].icebreakers)
        plain = words.ware(best.name) and not best.text
        for item in (*(each for _, each in self._computers), *self._interfaces[1:]):
            if not (item is best and plain):
                self._mention(item)
        names = _BREAKER.findall(f"{best.name} {best.text}") + [p.name for p in self._programs]
        self._record.guessed += [
            f"{each.name} is read as an icebreaker." for each in self._programs
        ]
        breakers = list(dict.fromkeys(filter(None, map(words.ware, names))))
        fits = id != "pad" or all(ICEBREAKERS[each].fits_pad for each in breakers)
        rig = {
            "computer": id,
            "interface": self._interfaces and words.ware(self._interfaces[0].name),
            "icebreakers": breakers,
            "active": breakers and breakers[0],
            "overfull": len(breakers) > COMPUTERS[id].icebreakers or not fits,
        }
        return {"rig": {key: value for key, value in rig.items() if value}}

    def _worn(self) -> Keys:
        """Only one suit counts, so it is the best."""
        wearable = [pair for pair in self._armor if pair[0].in_use is not False]
        worn = max(wearable, key=lambda p: (p[0].soak or 0) + (p[0].defense or 0), default=None)
        if worn and worn[0].wear:
            self._conditions["/armor"] = worn[0]
        spares = [pair for pair in self._armor if pair is not worn]
        for armor, written in spares:
            name = ARMOR[written].name if isinstance(written, str) else written["name"]
            self._conditions[slug(numbered(name, self._conditions))] = armor
        return {"armor": worn and worn[1], "spare_armor": [written for _, written in spares]}

    def _held(self) -> Keys:
        at_hand = {id: pair for id, pair in self._weapons.items() if not pair[0].stashed}
        held = [id for id, (weapon, _) in at_hand.items() if weapon.in_use] or list(at_hand)[:1]
        if not any(weapon.in_use for weapon, _ in at_hand.values()):
            held += self._shield(held, at_hand)
        weapons = [written for _, written in self._weapons.values()]
        return {"weapons": weapons, "in_hand": held if held != list(self._weapons)[:1] else None}

    def _shield(self, held: list[str], at_hand: dict[str, tuple[Gear, Keys | str]]) -> list[str]:
        """A stat block's defense counts its shield, which would count twice once it was drawn."""
        totals = self._profile.totals
        guards = {id: _guard(written) for id, (_, written) in at_hand.items()}
        armor = max((armor.defense or 0 for armor, _ in self._armor), default=0)
        room = (totals.get("melee_defense") or 0) + (totals.get("ranged_defense") or 0) - 2 * armor
        room -= sum(guards[id] for id in held)
        fitting = [id for id, points in guards.items() if id not in held and 0 < points <= room]
        return [max(fitting, key=guards.__getitem__)] if fitting else []


def _guard(weapon: Keys | str) -> int:
    rated = WEAPONS[weapon].qualities if isinstance(weapon, str) else weapon["qualities"]
    return rated.get("defensive", 0) + rated.get("deflection", 0)
