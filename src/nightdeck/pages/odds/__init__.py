"""The odds page: any dice side by side, or one game's check."""
