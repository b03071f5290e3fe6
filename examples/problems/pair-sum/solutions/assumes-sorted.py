n, target = map(int, input().split())
numbers = list(map(int, input().split()))
low, high = 0, n - 1
while low < high and numbers[low] + numbers[high] != target:
    if numbers[low] + numbers[high] < target:
        low += 1
    else:
        high -= 1
print(low + 1, high + 1)
