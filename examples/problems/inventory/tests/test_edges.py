import pytest


def test_counts_an_unknown_item(shop):
    assert shop.count("glue") == 0


def test_does_not_list_what_is_sold_out(shop):
    shop.remove("ink", 2)
    assert shop.items() == ["pen"]


@pytest.mark.parametrize("amount", [0, -1])
def test_refuses_to_add(shop, amount):
    with pytest.raises(ValueError):
        shop.add("pen", amount)


@pytest.mark.parametrize("amount", [0, 6])
def test_refuses_to_remove(shop, amount):
    with pytest.raises(ValueError):
        shop.remove("pen", amount)
    assert shop.count("pen") == 5
