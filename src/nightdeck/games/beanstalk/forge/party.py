"""Who is in the party."""

from nightdeck.games.beanstalk.state import Scene


def empty_campaign(title: str) -> Scene:
    return Scene(title=title)
