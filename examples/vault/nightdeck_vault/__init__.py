"""The Vault: thieves pick its locks, one try at a time, before the noise brings the watch."""
