"""Marks text for translation. It imports nothing, so that `--help` can use it."""


def translatable(text: str) -> str:
    """Marks English text for the catalogue, to be translated where it is shown."""
    return text
