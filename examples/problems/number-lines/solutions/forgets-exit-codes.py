import os
import sys

if len(sys.argv) != 3:
    print("Usage: number-lines IN OUT")
elif os.path.exists(sys.argv[1]):
    lines = list(open(sys.argv[1]))
    with open(sys.argv[2], "w") as out:
        out.writelines(f"{number}: {line}" for number, line in enumerate(lines, 1))
    print(len(lines))
