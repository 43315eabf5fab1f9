"""A lazy view works out only what is read, and hides nothing from what encodes or compares it."""

import msgspec

from nightdeck.engine.lazy import Lazy, part


class Room(Lazy):
    name: str

    def __init__(self, name, guests):
        self.name, self._guests, self.counts = name, guests, []

    @part
    def crowd(self):
        self.counts.append("counted")
        return len(self._guests)


def test_a_part_is_worked_out_when_it_is_first_read():
    room = Room("Hall", ["Ada", "Bo"])
    assert room.counts == []

    assert (room.crowd, room.crowd, room.counts) == (2, 2, ["counted"])


def test_encoding_and_comparing_take_in_the_parts_that_nobody_has_read():
    assert msgspec.to_builtins(Room("Hall", ["Ada"])) == {"name": "Hall", "crowd": 1}
    assert msgspec.json.encode(Room("Hall", [])) == b'{"name":"Hall","crowd":0}'
    assert Room("Hall", ["Ada"]) == Room("Hall", ["Bo"]) != Room("Hall", [])
