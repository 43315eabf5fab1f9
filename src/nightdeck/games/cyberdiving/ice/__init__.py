"""The site's side of a dive: how ICE is made, moves and strikes, and how Threat is answered."""
