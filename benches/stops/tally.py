# Holds the halts on standard input against those in the file that is named. Each line is one program's, from halts.py.
import json
import sys
from collections import Counter

count: Counter[str] = Counter()
with open(sys.argv[1]) as truths:
    for truth, found in zip(truths, sys.stdin, strict=True):
        for expected, shown in zip(json.loads(truth)[0], json.loads(found)[0], strict=True):
            for name, value in expected.items():
                is_missing = shown.get(name, "synthetic") == "synthetic"
                count["missing" if is_missing else "right" if shown[name] == value else "wrong"] += 1
print(f"{count['right'] / count.total():.1%} of {count.total()} shown, {count['wrong']} wrong")
