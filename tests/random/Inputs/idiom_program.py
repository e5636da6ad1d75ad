#!/usr/bin/env python3
"""Writes a C program of random fixed-point expressions: idiom_program.py SEED [COUNT].

Each is computed by a vector loop and by a scalar one, for every pair of 256 inputs: all that there
are of 8 bits, and of wider ones those at which carries, rounding and saturation change.
"""
import random
import sys

from loop_idioms import Idioms
from loop_values import INTS, variable


def inputs(rng, type_):
    if type_.bits == 8:
        return list(range(256))
    edges = {(sign * (1 << bit) + near) % (1 << type_.bits)
             for bit in range(type_.bits) for sign in (1, -1) for near in (-1, 0, 1)}
    return sorted(edges) + [rng.getrandbits(type_.bits) for _ in range(256 - len(edges))]


def write_idiom(rng, name):
    a = rng.choice(INTS[:4] + INTS)
    b, scalar, result = (a if rng.random() < 0.75 else rng.choice(INTS) for _ in range(3))
    leaves = [lambda: variable("a[i]", a), lambda: variable("b[i]", b)] * 2 + [lambda: variable("p", scalar)]
    lines = []
    maker = Idioms(rng, leaves, lines)
    value = maker.value(rng.choice([1, 1, 2, 2, 3]))
    value = maker.clamp(value, result) if rng.random() < 0.5 else value
    body = " ".join(lines) + (f" d[i] = {value.text};" if rng.random() < 0.85 else f" sum += {value.text};")
    total = rng.choice(["uint32_t", "uint64_t"])
    for suffix, pragma in (("vector", ""), ("scalar", "#pragma GCC novector\n")):
        print(f"__attribute__((noinline)) uint64_t {name}_{suffix}({result.name} *restrict d, const {a.name} *a, "
              f"const {b.name} *b, {scalar.name} p) {{\n{total} sum = 0;\n"
              f"{pragma}for (int i = 0; i < 256; i++) {{ {body} }}\nreturn sum;\n}}")
    return f"COMPARE({name}, {a.bits}, {b.bits}, {scalar.bits});"


def main():
    rng = random.Random(sys.argv[1])
    print("""#include <stdint.h>
#include <stdio.h>
#include <string.h>
static uint32_t got[256], wanted[256];
#define COMPARE(name, A, B, P) \\
    for (int k = 0; k < 256; k++) { \\
        const void *a = inputs##A, *b = inputs##B + k; \\
        if (name##_vector((void *)got, a, b, inputs##P[k]) != name##_scalar((void *)wanted, a, b, inputs##P[k]) || \\
            memcmp(got, wanted, sizeof got) != 0) { \\
            failed = printf(#name " differs at %d\\n", k); \\
            memcpy(got, wanted, sizeof got); \\
            break; \\
        } \\
    }""")
    for type_ in INTS[1::2]:
        print(f"static const {type_.name} inputs{type_.bits}[] = {{{'U, '.join(map(str, inputs(rng, type_) * 2))}U}};")
    runs = [write_idiom(rng, f"idiom_{i}") for i in range(int(sys.argv[2]) if len(sys.argv) > 2 else 200)]
    print("int main(void) {\nint failed = 0;", *runs, "return failed != 0;\n}", sep="\n")


if __name__ == "__main__":
    main()
