"""Where the Social Track meets the scenes of an operation."""

from collections.abc import Iterable

from nightdeck.games.cybersteel.campaign.common import best_at, free_id
from nightdeck.games.cybersteel.procedures import Procedure
from nightdeck.games.cybersteel.social.agreements import ONE_OPERATION, lapse
from nightdeck.games.cybersteel.social.petitions import put_forward
from nightdeck.games.cybersteel.state import Scene


def _reopen_approaches(scene: Scene) -> None:
    for petition in scene.social.petitions.values():
        petition.failures, petition.stale = {}, []


class SocialProcedure(Procedure):
    def scene_opened(self, scene: Scene) -> None:
        social, current = scene.social, scene.operation.current
        _reopen_approaches(scene)
        due = [each for each in social.prepared if each.scene == current]
        social.prepared = [each for each in social.prepared if each.scene != current]
        for petition in due:
            put_forward(scene, petition)

    def operation_ended(self, scene: Scene) -> None:
        _reopen_approaches(scene)
        agreements = scene.social.agreements
        spent = [id for id, each in agreements.items() if not each.for_the_next]
        lapse(scene, ONE_OPERATION, spent, "it lasted for one operation")
        for each in agreements.values():
            each.for_the_next = False

    def carry_over(self, old: Scene, new: Scene) -> None:
        """Agreements stand, and a Job Lock can outlast many scenes."""
        for agreement in old.social.agreements.values():
            agreement.surprises = ""
        new.social.agreements |= old.social.agreements
        petitions = new.social.petitions
        _reopen_approaches(old)
        for petition in old.social.petitions.values():
            petition.objective = petition.surprises = ""
            asked = {(each.npc, each.want) for each in petitions.values()}
            if (petition.npc, petition.want) not in asked:
                petitions[free_id(petition.npc, petitions)] = petition

    def up(self, scene: Scene) -> Iterable[str]:
        petitions = scene.social.petitions.values()
        return filter(None, (best_at(scene, each.approaches) for each in petitions))

    def left_out(self, scene: Scene) -> Iterable[str]:
        if scene.social.petitions or scene.social.prepared:
            yield "Jobs for a Job Lock, and changes in a petition's circumstances"


PROCEDURE = SocialProcedure()
