while (cents := int(input("How many cents (0-10000)? "))) < 0:
    print("That is invalid, sorry.")
coins = 0
for size in (25, 10, 5, 1):
    coins += cents // size
    cents %= size
print(f"Fewest coins: {coins}.")
