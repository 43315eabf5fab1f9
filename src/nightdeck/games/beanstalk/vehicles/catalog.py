"""The profiles of vehicles, and the table of Critical Hits."""

from nightdeck.engine.catalog import Catalog
from nightdeck.games.beanstalk.catalog import Goods


class VehicleProfile(Goods):
    pass


VEHICLES: dict[str, VehicleProfile] = {}
KINDS: Catalog = {"vehicle": VEHICLES}
