"""What this topic does at the moments that all the procedures share."""

from nightdeck.games.cybersteel.procedures import Procedure

PROCEDURE = Procedure()
