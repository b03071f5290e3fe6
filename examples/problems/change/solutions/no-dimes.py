while (cents := int(input("Cents: "))) < 0:
    print("Invalid")
print("Coins:", cents // 25 + cents % 25 // 5 + cents % 5)
