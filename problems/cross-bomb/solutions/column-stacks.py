# Right: keeps each column as a list from the floor up, and ends the output with an empty line.
n, m = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]
stacks = [list(column) for column in zip(*reversed(rows))]

for _ in range(m):
    chosen = int(input()) - 1
    if not stacks[chosen]:
        continue
    height = len(stacks[chosen]) - 1
    power = stacks[chosen][height]
    for column in range(max(0, chosen - power + 1), min(n, chosen + power)):
        del stacks[column][height : height + 1]
    del stacks[chosen][max(0, height - power + 1) :]

for height in reversed(range(n)):
    print(*(stack[height] if height < len(stack) else 0 for stack in stacks))
print()
