"""What a seat may know of the Social Track. The stakes are said aloud; notes and drafts are not."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.campaign.common import best_at
from nightdeck.games.cybersteel.social.agreements import term_of
from nightdeck.games.cybersteel.social.catalog import CIRCUMSTANCES, MARKS
from nightdeck.games.cybersteel.social.commitment import JOBS, STRENGTHS
from nightdeck.games.cybersteel.social.petitions import NO_ROLL
from nightdeck.games.cybersteel.social.state import MOST_CIRCUMSTANCES, Petition, Position, Terms
from nightdeck.games.cybersteel.state import Scene

_TRACK = get_args(Position)


class CircumstanceView(Struct):
    id: str
    name: str
    summary: str
    points: int
    counted: bool


class PetitionView(Struct, kw_only=True):
    id: str
    npc: str
    want: str
    because: str
    stakes: str
    mark: str
    """Empty until the GM has stated the stakes."""
    position: str
    steps: dict[str, bool]
    """Whether each of the track's is behind it."""
    audience: bool
    skills: tuple[str, ...]
    """Those that count at this point, closed or not."""
    no_roll: str
    circumstances: list[CircumstanceView]
    approaches: list[str]
    best_placed: str
    closed: list[str]
    demand: str
    job_locked: bool
    job: str
    rank: int
    pledges: list[str]
    notes: str
    draft: Terms | None
    decides_the_scene: bool


class AgreementView(Struct):
    id: str
    sentence: str
    strength: int
    meaning: str
    term: str
    pledges: list[str]


class SocialView(Lazy):
    most_modifiers = MOST_CIRCUMSTANCES
    strengths = min(STRENGTHS), max(STRENGTHS)

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat

    @property
    def in_use(self) -> bool:
        return bool(self._scene.social.petitions) or self.invites_petition

    @property
    def invites_petition(self) -> bool:
        """A scene with neither a fight nor a map is likely to be talk."""
        scene = self._scene
        return not (scene.round or scene.board.rows or scene.social.petitions)

    @part
    def petitions(self) -> list[PetitionView]:
        return [self._petition(id, each) for id, each in self._scene.social.petitions.items()]

    def _petition(self, id: str, petition: Petition) -> PetitionView:
        is_gm, job = self._seat == GM, petition.job if petition.job_locked else None
        unmet = self._scene.goal.objectives.get(petition.objective) is False
        return PetitionView(
            id=id,
            npc=petition.npc,
            want=petition.want,
            because=petition.because,
            stakes=petition.stakes,
            mark=f"Mark {petition.mark}, {MARKS[petition.mark].name}" if petition.stated else "",
            position=petition.position,
            steps={step: n < _TRACK.index(petition.position) for n, step in enumerate(_TRACK)},
            audience=petition.audience,
            skills=petition.skills,
            no_roll=NO_ROLL[petition.no_roll] if petition.no_roll else "",
            circumstances=[
                CircumstanceView(key, c.name, c.summary, c.points, key in petition.circumstances)
                for key, c in CIRCUMSTANCES.items()
            ],
            approaches=petition.approaches,
            best_placed=best_at(self._scene, petition.approaches),
            closed=[skill.title() for skill in petition.failures if petition.closed(skill)],
            demand=petition.demand,
            job_locked=petition.job_locked,
            job=(job.what or JOBS[job.kind]) if job else "",
            rank=petition.rank,
            pledges=petition.pledges,
            notes=petition.notes if is_gm else "",
            draft=petition.draft if is_gm else None,
            decides_the_scene=is_gm and unmet,
        )

    @part
    def agreements(self) -> list[AgreementView]:
        return [
            AgreementView(
                id,
                str(each),
                each.strength,
                STRENGTHS[each.strength],
                term_of(self._scene, each),
                each.pledges,
            )
            for id, each in self._scene.social.agreements.items()
        ]

    def lines(self) -> Iterator[str]:
        """For the terminal."""
        for each in self.petitions:
            facts = [each.mark, each.position.title(), "Job-Locked" * each.job_locked]
            facts += [f"{skill} closed" for skill in each.closed]
            yield f"Petition to {each.npc}: {', '.join(filter(None, facts))}"
        for agreement in self.agreements:
            yield f"Agreed, at strength {agreement.strength}: {agreement.sentence}"
