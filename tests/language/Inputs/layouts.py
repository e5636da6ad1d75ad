"""Usage: layouts.py SEED COUNT. Prints random types, and asserts the layouts GCC gives them."""

import random
import re
import subprocess
import sys

PRELUDE = """
enum small { SMALL = 3 };
enum medium { NEGATIVE = -1, MEDIUM = 200 };
typedef int loose_int __attribute__((aligned(2)));
"""
WIDTHS = {"_Bool": 1, "char": 8, "short": 16, "int": 32, "long long": 64, "enum small": 8,
          "enum medium": 16, "loose_int": 32}
OTHERS = ["double", "_Complex float", "_Atomic struct { char a, b; }"]


def sometimes(chance, text):
    return text if random.random() < chance else ""


def attributes(chance):
    return (sometimes(chance, " __attribute__((packed))")
            + sometimes(0.1, f" __attribute__((aligned({2 ** random.randrange(5)})))"))


def member(owner, name, earlier, queries):
    kind = random.choice(list(WIDTHS))
    if random.random() < 0.5:
        width = random.randint(1, WIDTHS[kind]) if random.random() < 0.85 else 0
        return f"{kind} {sometimes(0.85 if width else 0, name)} : {width}{attributes(0.1)};"
    queries += [f"__builtin_offsetof({owner}, {name})", f"__alignof__((({owner} *)0)->{name})"]
    kind = random.choice([kind] * 3 + OTHERS + earlier[-2:])
    return f"{kind} {name}{sometimes(0.15, '[3]')}{attributes(0.1)};"


def main():
    random.seed(int(sys.argv[1]))
    source, earlier, queries = PRELUDE, [], []
    for number in range(int(sys.argv[2])):
        owner = f"{random.choice(['struct'] * 4 + ['union'])} t{number}"
        members = [member(owner, f"m{i}", earlier, queries) for i in range(random.randint(1, 6))]
        source += f"#pragma pack({sometimes(0.2, 2 ** random.randrange(4))})\n"
        source += f"{owner} {{ {' '.join(members)} }}{attributes(0.2)};\n"
        queries += [f"sizeof({owner})", f"_Alignof({owner})"]
        if random.random() < 0.2:
            earlier.append(owner)
    # Adding one keeps zeros from being merged into a `.space`.
    table = f"int answers[] = {{ {', '.join(query + ' + 1' for query in queries)} }};"
    assembly = subprocess.run(["arm-none-eabi-gcc", "-w", "-S", "-o", "-", "-xc", "-"], check=True,
                              input=source + table, capture_output=True, text=True).stdout
    answers = re.findall(r"\.word\s+(\d+)", assembly)
    print(source)
    for query, answer in zip(queries, answers, strict=True):
        print(f'_Static_assert({query} == {int(answer) - 1}, "");')


main()
