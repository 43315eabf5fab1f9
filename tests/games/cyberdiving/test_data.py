"""Finding, decrypting and copying data."""

from fractions import Fraction

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import offer, seated, threat, where
from tests.games.cyberdiving.tables import diver, rolls, row, told


def beside(kind, *programs, at="A", rulings=(), **store):
    thing = {"kind": kind, "name": "Files", "at": at, "secret": False} | store
    return seated(diver(*programs), objects=[thing], rulings=list(rulings))


@pytest.mark.parametrize(("face", "found"), [(3, False), (4, True)])
def test_data_is_found_with_cyberdiving_less_the_sites_level(face, found):
    table, kira = seated(objects=[{"kind": "archive", "name": "Files", "at": "A"}])

    kira.act("search")
    rolls(table, "Search", face)

    assert ("files" in kira.view.cards) == found


def test_a_search_reaches_10_ft():
    table, kira = beside("archive", at="B", secret=True)
    kira.act("step", to="b")
    kira.act("search")
    rolls(table, "Search", 20)
    assert "finds nothing hidden" in told(table, "kira")
    kira.act("end_turn")

    kira.act("step", to="b")
    kira.act("search")
    rolls(table, "Search", 20)

    assert "finds Files" in told(table, "kira")


def test_a_search_finds_a_secret_way():
    site = row("A", "B")
    site["places"][1] = {"name": "B", "secret": True}
    table, kira = seated(**site)
    assert not offer(kira, "go")

    kira.act("search")
    rolls(table, "Search", 20)
    kira.act("go", to="b")

    assert where(table) == "B"


@pytest.mark.parametrize(
    ("kind", "in_twenty"), [("archive", 17), ("file-cabinet", 16), ("database", 14), ("vault", 12)]
)
def test_decrypt_is_vr_hacking_less_the_rooms_encryption(kind, in_twenty):
    _, kira = beside(kind, "decrypt")

    assert offer(kira, "decrypt").check.chances == [("Success", Fraction(in_twenty, 20))]


def test_the_other_reading_decrypts_with_cyberdiving():
    _, kira = beside("vault", "decrypt", rulings=["decrypt=cyberdiving"])

    assert offer(kira, "decrypt").check.chances == [("Success", Fraction(14, 20))]


def test_a_failed_decrypt_can_be_tried_again():
    table, kira = beside("vault", "decrypt")

    kira.act("decrypt")
    rolls(table, "Decrypt", 8)
    assert "encrypted" in offer(kira, "copy").refusal
    kira.act("decrypt")
    rolls(table, "Decrypt", 9)

    assert (kira.view.cards["files"].status, threat(table)) == ("open", 0)


def test_an_action_copies_a_packet_and_the_last_one_tells_what_it_holds():
    table, kira = beside("archive", encryption=0, packets=3, contents="The butler.")

    kira.act("copy")
    kira.act("copy")
    with pytest.raises(Objection, match="No action"):
        kira.act("copy")
    assert "butler" not in told(table, "kira")
    kira.act("end_turn")
    kira.act("copy")

    assert "The butler." in told(table, "kira")
    assert not offer(kira, "copy")


def test_data_is_copied_from_within_10_ft():
    _, kira = beside("archive", at="B", encryption=0)

    with pytest.raises(Objection, match="within 10 ft"):
        kira.act("copy")


def test_watched_data_is_threat_4_and_the_diver_is_none_the_wiser():
    feeds = []
    for watcher in (False, True):
        table, kira = beside("archive", encryption=0, watcher=watcher)
        kira.act("copy")
        assert threat(table) == 4 * watcher
        feeds.append((told(table, "kira"), kira.view))

    assert feeds[0] == feeds[1]
