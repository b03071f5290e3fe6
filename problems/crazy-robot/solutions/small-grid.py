# Wrong: makes the grid 28 cells wide, one too few for 14 straight steps from its centre.
steps, *percentages = map(int, input().split())
moves = list(zip([1, -1, 0, 0], [0, 0, 1, -1], percentages))
visited = [[False] * 28 for _ in range(28)]


def walk(x, y, remaining):
    if visited[x][y]:
        return 0
    if remaining == 0:
        return 1
    visited[x][y] = True
    total = sum(percentage / 100 * walk(x + dx, y + dy, remaining - 1) for dx, dy, percentage in moves if percentage)
    visited[x][y] = False
    return total


print(walk(14, 14, steps))
