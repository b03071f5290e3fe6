import pytest
from inventory import Inventory


@pytest.fixture
def shop():
    stocked = Inventory()
    stocked.add("pen", 5)
    stocked.add("ink", 2)
    return stocked
