import unittest

from stats import mean


class Mean(unittest.TestCase):
    def test_one_value(self):
        self.assertEqual(mean([-5]), -5)

    def test_fraction(self):
        self.assertAlmostEqual(mean([0, 0, 1]), 1 / 3)

    def test_no_values(self):
        with self.assertRaises(ValueError):
            mean([])
