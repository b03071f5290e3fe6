class MinStack:
    def __init__(self) -> None:
        # Each item, with the smallest of those up to it.
        self.items: list[tuple[int, int]] = []

    def push(self, item: int) -> None:
        self.items.append((item, min(item, self.smallest()) if self.items else item))

    def pop(self) -> int:
        return self.items.pop()[0]

    def smallest(self) -> int:
        return self.items[-1][1]
