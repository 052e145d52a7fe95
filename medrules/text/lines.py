"""Splitting text into lines."""


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them; `str.splitlines` also breaks at form feeds and the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
