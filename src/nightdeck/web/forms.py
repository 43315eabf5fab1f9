"""What a page's form posts."""

from starlette.requests import Request


async def fields_of(request: Request) -> dict[str, str]:
    async with request.form() as form:
        return {name: str(value) for name, value in form.items()}


def with_its_form(most_bytes: int) -> int:
    """The largest request that brings one file."""
    return most_bytes + 10_000
