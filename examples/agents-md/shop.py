"""Prices of a small shop."""


def total(prices: list[int]) -> int:
    """The sum of a basket."""
    return sum(prices)


def discounted(price: int, percent: int) -> int:
    """The price after a discount."""
    raise NotImplementedError


def with_tax(price: int, percent: int) -> int:
    """The price with a tax on top."""
    raise NotImplementedError


def tip(price: int, percent: int) -> int:
    """The tip on a bill."""
    raise NotImplementedError
