"""Prices of a small shop."""


def total(prices: list[int]) -> int:
    """The sum of a basket."""
    return sum(prices)


def discounted(price: int, percent: int) -> int:
    """The price after a discount."""
    raise NotImplementedError
