# Wrong: trusts IndexError to mark the edge, but a negative index wraps round to the far side.
n, m = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]

for _ in range(m):
    chosen = int(input()) - 1
    top = next((row for row in range(n) if grid[row][chosen]), None)
    if top is None:
        continue
    for distance in range(grid[top][chosen]):
        for row, column in (top + distance, chosen), (top, chosen - distance), (top, chosen + distance):
            try:
                grid[row][column] = 0
            except IndexError:
                pass
    columns = [sorted(column, key=bool) for column in zip(*grid)]
    grid = [list(row) for row in zip(*columns)]

for row in grid:
    print(*row)
