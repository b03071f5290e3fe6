class MinStack:
    def __init__(self) -> None:
        self.items: list[int] = []
        self.lows: list[int] = []

    def push(self, item: int) -> None:
        self.items.append(item)
        if not self.lows or item < self.lows[-1]:
            self.lows.append(item)

    def pop(self) -> int:
        if self.items[-1] == self.lows[-1]:
            self.lows.pop()
        return self.items.pop()

    def smallest(self) -> int:
        return self.lows[-1]
