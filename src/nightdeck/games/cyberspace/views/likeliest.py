"""The few things that a hacker is likeliest to want on a card. All the rest are a tap away."""

from collections.abc import Iterable

from nightdeck.engine.prompts import Offer
from nightdeck.games.cyberspace import ending
from nightdeck.games.cyberspace.actions.data import DataCommand
from nightdeck.games.cyberspace.actions.looking import Examine, Investigate
from nightdeck.games.cyberspace.knowledge import outlook
from nightdeck.games.cyberspace.network.plan import EVERYTHING, Data
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run

ACTIONS = {"Copy": "copy", "Edit": "edit_data", "Delete": "delete", "Deactivate": "deactivate"}
"""The action that does each verb of a goal."""
URGENT = "join_group", "shake_off", "attack", "break_free", "leave_vr"
MOST_URGENT = 4


class Likeliest:
    """It says which actions to work out, since some have a target in every node."""

    def __init__(self, run: Run, persona: Persona) -> None:
        self._run, self._persona, self._facts = run, persona, outlook(run, persona)
        jobs = ending.jobs(run)
        self._to_do = {
            (action, thing.id)
            for verb, thing, done in jobs
            if isinstance(thing, Data) and thing.id in run.known.data and not done
            for action in ("decrypt", ACTIONS[verb])
        }
        self._urgent = (*URGENT, "jack_out") if jobs and ending.is_done(run) else URGENT
        self.names = (*self._urgent, *self._look(), *sorted({name for name, _ in self._to_do}))

    def _look(self) -> tuple[str, ...]:
        lore = self._run.known.nodes.get(self._persona.at)
        if not (lore and lore.links):
            return ("examine",)
        is_store = self._facts.type_of(self._persona.at) == "b"
        return ("investigate",) if is_store and not lore.protections else ()

    def among(self, offers: Iterable[Offer[Run]]) -> list[Offer[Run]]:
        """Those that are allowed: the job if it is legal, what is urgent, and a look around."""
        here = [offer for offer in offers if self._is_about_here(offer) and not offer.refusal]
        job = [offer for offer in here if isinstance(offer.action, DataCommand)]
        urgent = [offer for offer in here if offer.name in self._urgent]
        looks = [offer for offer in here if isinstance(offer.action, Examine | Investigate)]
        return job + urgent[:MOST_URGENT] + looks

    def _is_about_here(self, offer: Offer[Run]) -> bool:
        match offer.action:
            case DataCommand(data=data) as command if data != EVERYTHING:
                is_job = (offer.name, self._facts.data(data).id) in self._to_do
                return is_job and not command.illegal_without(self._run)
            case DataCommand():
                return False
            case Examine(node=handle):
                return self._facts.id_of(handle) == self._persona.at
        return True
