import unittest

import shop


class Shop(unittest.TestCase):
    def test_a_basket_adds_up(self):
        self.assertEqual(shop.total([150, 250]), 400)

    def test_a_discount_lowers_the_price(self):
        self.assertEqual(shop.discounted(1000, 25), 750)
