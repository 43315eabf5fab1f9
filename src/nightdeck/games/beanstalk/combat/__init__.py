"""The fight: range, maneuvers, attacks, harm and Critical Injuries."""
