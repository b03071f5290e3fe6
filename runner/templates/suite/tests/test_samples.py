import unittest

from stats import mean


class Samples(unittest.TestCase):
    def test_three_values(self):
        self.assertEqual(mean([1, 2, 6]), 3)
