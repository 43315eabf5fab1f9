"""Making a trait roll: whose dice wait, the other side's answer, and Bennies."""

from collections.abc import Sequence

from nightdeck.dice.die import d
from nightdeck.engine.checks import Check, OneDie, R
from nightdeck.engine.events import EVERYONE, GM_ONLY
from nightdeck.engine.requests import (
    Option,
    Roll,
    Rolled,
    ask,
    offer,
    pick,
    roll_or_choose,
    roll_together,
)
from nightdeck.engine.state import GM, Piece, Value
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.attempts import Answer, Attempt
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.modifiers import attempt_of
from nightdeck.games.cyberspace.network.plan import Data
from nightdeck.games.cyberspace.personas import Persona, Program, Virus
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import Namer, say, tell_own_side
from nightdeck.games.cyberspace.trials import Foe, Trial
from nightdeck.games.cyberspace.wording import mid_sentence

Purse = Figure | Program | Virus
_STANDING = {"critical failure": 0, "failure": 1, "tie": 2, "success": 3}


class Behind(Value, frozen=True):
    """Whatever the GM rolls for out of sight: a node, or a persona that must not know."""

    id: str
    name: str
    seat: str = GM


def _request(run: Run, piece: Piece, check: Check[R], *, chosen: bool) -> Roll[R]:
    """Everyone sees a player's roll. `chosen` is for one that their own action is about."""
    if isinstance(piece, Figure) and piece.player:
        waits = piece.waits_for == "every-roll" or (chosen and piece.waits_for == "own-actions")
        return Roll(piece, check, EVERYONE, automatic=not waits)
    return Roll(piece, check, GM_ONLY, automatic=not run.dice_wait)


async def throw(run: Run, piece: Piece, check: Check[R], *, chosen: bool = False) -> R:
    (result,) = await roll_together([_request(run, piece, check, chosen=chosen)])
    return result


async def _first_throw(run: Run, figure: Figure, check: Attempt, trial: Trial) -> Rolled[Result]:
    """It waits where a reminder on the sheet may apply, since only a person can say."""
    offered = sheet.offered_at(figure, trial.skill)
    while True:
        request = _request(run, figure, check, chosen=trial.nature == "action" or bool(offered))
        request.first = [
            (figure, Option(id, f"{name} applies", f"{amount:+}"))
            for id, (name, amount) in offered.items()
            if not request.automatic
        ]
        answer = await roll_or_choose(request)
        if isinstance(answer, Rolled):
            return answer
        check = check.with_modifier(offered.pop(answer.id))


async def one_die(run: Run, piece: Piece, title: str, sides: int) -> int:
    return await throw(run, piece, OneDie(f"d{sides}", title, d(sides)))


async def answer(run: Run, foe: Foe) -> int:
    who = foe.who
    piece = who if isinstance(who, Figure) else Behind(who.id, who.name)
    return (await throw(run, piece, Answer("answer", foe.title, foe.trait))).total


async def in_secret(run: Run, figure: Figure, trial: Trial) -> Result:
    """A roll that would give something away merely by being made. It takes no Benny."""
    return await throw(run, Behind(figure.id, figure.name), attempt_of(run, figure, trial))


async def make(run: Run, figure: Figure, trial: Trial, *, bennies: bool = True) -> Result:
    """The result that is kept, before any fallout."""
    purses: list[Purse] = [figure] if bennies else []
    if bennies and isinstance(figure, Persona):
        purses += filter(None, [figure.programs.get(trial.program or trial.skill)])
    return await roll_out(run, figure, attempt_of(run, figure, trial), trial, purses)


async def roll_out(
    run: Run, figure: Figure, check: Attempt, trial: Trial, purses: Sequence[Purse]
) -> Result:
    """Roll, let the foe answer once, and roll again for each Benny (ruling benny-contest)."""
    first = await _first_throw(run, figure, check, trial)
    result, theirs = first.result, None
    results: list[Result] = []
    while True:
        if trial.foe and result.success:
            if theirs is None:
                theirs = await _answer_to(run, trial.foe, result.total)
            result = check.contest(result.total, theirs, result.skill_die_one)
            _tell_contest(run, figure, trial.foe, result)
        results.append(result)
        worth_keeping = _worth_keeping(results, check)
        if not await _spends_benny(run, figure, check, trial, worth_keeping, purses):
            return await _keep(figure, worth_keeping, len(results))
        result = await throw(run, figure, first.check, chosen=trial.nature == "action")


async def _answer_to(run: Run, foe: Foe, total: int) -> int:
    """A GM who rolls the network's dice may spend the GM's Bennies on them."""
    theirs = await answer(run, foe)
    while run.dice_wait and run.bennies and theirs < total and not isinstance(foe.who, Figure):
        benny = Option("gm-benny", "Spend a Benny", f"{run.bennies} left")
        if not await offer(run.network, f"{theirs} against {total}. Roll again?", benny):
            break
        run.bennies -= 1
        theirs = max(theirs, await answer(run, foe))
    return theirs


def _tell_contest(run: Run, figure: Figure, foe: Foe, result: Result) -> None:
    def text(name: Namer) -> str:
        who = "The encryption" if isinstance(foe.who, Data) else name(foe.who)
        totals = f"{result.total} against {result.opposing}"
        return f"{name(figure)} versus {mid_sentence(who)}: {totals}, {result.verdict}."

    say(run, text, figure)


def _merit(result: Result) -> tuple[int, int]:
    return _STANDING[result.outcome], result.total


def _draws_challenge(result: Result, check: Attempt) -> bool:
    return check.ones_matter and result.skill_die_one


def _worth_keeping(results: list[Result], check: Attempt) -> list[Result]:
    """The best attempt and, if that has a 1 on its skill die, the best that has none."""
    best = max(results, key=lambda r: (_merit(r)[0], r.raises, not r.skill_die_one, r.total))
    if not _draws_challenge(best, check):
        return [best]
    clean = [r for r in results if not r.skill_die_one and not r.critical]
    return [best, max(clean, key=_merit)] if clean else [best]


def _trouble(check: Attempt, trial: Trial, kept: list[Result]) -> str:
    """Why a Benny might be wanted. It names the question, so that bots can weigh it."""
    best = kept[0]
    if best.critical and trial.nature != "reflex":
        return "critical"
    if not best.success:
        costly = best.failed and (trial.nature != "action" or trial.would_alert(best))
        return "failure" if costly else "miss"
    return "" if any(r.success and not _draws_challenge(r, check) for r in kept) else "one"


async def _spends_benny(
    run: Run,
    figure: Figure,
    check: Attempt,
    trial: Trial,
    kept: list[Result],
    purses: Sequence[Purse],
) -> bool:
    full = [purse for purse in purses if purse.bennies]
    if not full or figure.offer_bennies == "never" or not is_played(run, figure):
        return False
    if kept[0].critical and not check.benny_on_critical:
        return False
    trouble = _trouble(check, trial, kept)
    if not trouble and figure.offer_bennies != "always":
        return False
    options = {}
    for purse in full:
        id, whose = ("benny", "a") if purse is figure else ("its-benny", "its own")
        options[id] = Option(id, f"Spend {whose} Benny", f"{purse.bennies} left"), purse
    alert = " That raises an alert." if trial.would_alert(kept[0]) else ""
    question = f"{check.title}: {_summed_up(kept[0], check.ones_matter)}.{alert} Roll again?"
    choices = [*(option for option, _ in options.values()), Option("keep", "Let it stand")]
    chosen = await ask(figure, f"benny-{trouble or 'raise'}", question, choices)
    if chosen.id not in options:
        return False
    options[chosen.id][1].bennies -= 1
    tell_own_side(figure, lambda: f"{figure.name} spends a Benny to roll again.")
    return True


def is_played(run: Run, figure: Figure) -> bool:
    """Whether a person makes its choices."""
    return figure.player or figure.by_hand or (run.by_hand and isinstance(figure, Ice))


def _summed_up(result: Result, ones_matter: bool = True) -> str:
    one = ", and a challenge for the 1" if result.skill_die_one and ones_matter else ""
    return f"{result.total}, {result.verdict}{one}"


async def _keep(figure: Figure, worth_keeping: list[Result], attempts: int) -> Result:
    """The player picks, where neither attempt is plainly better (ruling kept-one)."""
    if attempts == 1:
        return worth_keeping[0]
    ids = ("higher", "clean")
    things = [(Option(id, _summed_up(r)), r) for id, r in zip(ids, worth_keeping, strict=False)]
    kept = await pick(figure, "keep", "Which attempt stands?", things)
    tell_own_side(figure, lambda: f"Of {attempts} attempts, {figure.name} keeps the {kept.total}.")
    return kept
