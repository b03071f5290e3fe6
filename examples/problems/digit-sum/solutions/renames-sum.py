total = sum
print(total(map(int, input())))
