def mean(values):
    if not values:
        raise ValueError("there are no values")
    return sum(values) / len(values)
