n, target = map(int, input().split())
numbers = list(map(int, input().split()))
places = {}
for place, number in enumerate(numbers):
    if target - number in places:
        print(places[target - number], place)
        break
    places[number] = place
