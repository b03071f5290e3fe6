from inventory import Inventory


def test_starts_empty():
    assert Inventory().items() == []


def test_adds_to_what_is_there(shop):
    shop.add("pen", 3)
    assert shop.count("pen") == 8


def test_removes(shop):
    shop.remove("pen", 4)
    assert shop.count("pen") == 1


def test_lists_items_in_order(shop):
    assert shop.items() == ["ink", "pen"]
