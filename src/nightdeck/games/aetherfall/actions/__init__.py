"""Every action, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.aetherfall.actions import (
    attacks,
    devices,
    effects,
    goals,
    judging,
    mapping,
    running,
    sheets,
    society,
    spells,
    staging,
    talking,
    travel,
    workshop,
)
from nightdeck.games.aetherfall.state import Scene

ALL: tuple[type[Action[Scene]], ...] = (
    *(running.Tackle, running.Sprint, running.Shortcut, running.DirtyTrick),
    *(attacks.Attack, spells.CastAt, attacks.ClearJam, spells.Cast),
    *(devices.SetUp, devices.Activate, devices.SwitchOff, devices.PackUp),
    *(running.Improvise, running.Abandon),
    *(talking.Influence, talking.Intimidate, society.Buy, society.BuyFrom, travel.Lead, travel.Go),
    *(sheets.Mark, sheets.SetStat, sheets.SetLevel, sheets.SetSkillStat),
    *(staging.StartFight, staging.StartChase, staging.Join, staging.Withdraw),
    *(staging.BringAnother, effects.PutEffect, effects.EndEffect),
    *(staging.RunTheCount, staging.Complicate, staging.FinalCheck, staging.EndTrack),
    *(travel.PassTime, travel.LongRest),
    *(mapping.AddZone, mapping.SetBaseline, mapping.SetBorder, mapping.RemoveZone),
    *(goals.AimAtNpc, goals.AimAtZone),
    *(judging.Narrate, judging.FailForward, judging.JudgeSpell, talking.SetDisposition),
    *(workshop.BuildDevice, workshop.HandOver, workshop.DiscardDevice),
    *(society.Pay, society.EndNight, society.SetLedger, society.SetBacking, society.SetStation),
    *(sheets.AddCharacter, sheets.AddNpc, sheets.SendAway),
)
