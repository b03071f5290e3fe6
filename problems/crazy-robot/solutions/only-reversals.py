# Wrong: rules out turning straight back, but not longer loops.
steps, *percentages = map(int, input().split())
chances = [percentage / 100 for percentage in percentages]
OPPOSITE = [1, 0, 3, 2]

by_last_step = chances
for _ in range(steps - 1):
    by_last_step = [chances[way] * (sum(by_last_step) - by_last_step[OPPOSITE[way]]) for way in range(4)]
print(sum(by_last_step))
