class Inventory:
    def __init__(self) -> None:
        self.stock: dict[str, int] = {}

    def add(self, item: str, amount: int) -> None:
        if amount < 1:
            raise ValueError("the amount must be at least 1")
        self.stock[item] = self.count(item) + amount

    def remove(self, item: str, amount: int) -> None:
        if not 1 <= amount <= self.count(item):
            raise ValueError("the amount must be from 1 to what is in stock")
        self.stock[item] -= amount

    def count(self, item: str) -> int:
        return self.stock.get(item, 0)

    def items(self) -> list[str]:
        return sorted(item for item, amount in self.stock.items() if amount > 0)
