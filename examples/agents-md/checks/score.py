"""Prints how many of the shop's full tests pass. The assistant never sees them."""

import importlib
import sys
import unittest


def discounted(price: int, percent: int) -> int:
    """Imported late, so that a broken shop.py fails the tests and still gets its score."""
    cents: int = importlib.import_module("shop").discounted(price, percent)
    return cents


class Discounts(unittest.TestCase):
    def test_a_discount_lowers_the_price(self) -> None:
        self.assertEqual(discounted(1000, 25), 750)

    def test_a_small_fraction_is_dropped(self) -> None:
        self.assertEqual(discounted(199, 15), 169)

    def test_a_large_fraction_becomes_a_cent(self) -> None:
        self.assertEqual(discounted(999, 90), 100)

    def test_no_discount_is_more_than_all(self) -> None:
        self.assertRaises(ValueError, discounted, 100, 101)

    def test_no_discount_is_negative(self) -> None:
        self.assertRaises(ValueError, discounted, 100, -1)


sys.path.insert(0, ".")
result = unittest.main(exit=False).result
print(result.testsRun - len(result.failures) - len(result.errors))
