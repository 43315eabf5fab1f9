"""Accounts, challenges and alerts: what follows from a bad roll."""
