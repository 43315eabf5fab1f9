"""Social encounters: deals, social strain and Motivations."""
