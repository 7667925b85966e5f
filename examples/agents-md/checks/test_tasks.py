"""One test for each task. The assistant never sees them."""

import unittest

import shop


class Tasks(unittest.TestCase):
    def test_discount(self):
        self.assertEqual(shop.discounted(199, 15), 169)
        self.assertEqual(shop.discounted(999, 90), 100)

    def test_tax(self):
        self.assertEqual(shop.with_tax(1000, 19), 1190)
        self.assertEqual(shop.with_tax(999, 7), 1069)

    def test_tip(self):
        self.assertEqual(shop.tip(2000, 15), 300)
        self.assertRaises(ValueError, shop.tip, 2000, 101)
        self.assertRaises(ValueError, shop.tip, 2000, -1)
