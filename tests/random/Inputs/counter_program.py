#!/usr/bin/env python3
"""Writes a C program of loops with odd counters: counter_program.py SEED [COUNT].

Each loop has a random counter type, comparison, step and form. Some learn their step only at run time. Each
is run from many starts to many bounds, most of them near the ends of the types. The rounds are counted here,
so the program checks itself. Only runs that end soon and without undefined behaviour are made.
"""
import operator
import random
import sys

from loop_values import I32, INTS, U32

TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
MOST_ROUNDS = 300


def wrap(number, type_):
    return (number - type_.low) % (1 << type_.bits) + type_.low


def simulate(loop, i, bound):
    """The rounds, the sum of the counter's values and its last value; None if it must not be run."""
    counter, limit, test, step, tests_first, early = loop
    common = U32 if U32 in (counter, limit) else I32
    rounds = total = 0
    while (rounds == 0 and not tests_first) or TESTS[test](wrap(i, common), wrap(bound, common)):
        rounds, total = rounds + 1, total + i
        if early and rounds == 7:
            break
        if rounds > MOST_ROUNDS or (counter == I32 and wrap(i + step, I32) != i + step):
            return None
        i = wrap(i + step, counter)
    return rounds, total % (1 << 32), i % (1 << 32)


def write_loop(rng, name):
    counter = rng.choice(INTS + [I32, U32])
    limit = rng.choice([counter, counter, rng.choice(INTS)])
    test = rng.choice(list(TESTS))
    step = rng.choice([1, 1, 1, 2, 3, 4, 7, 16]) * (-1 if ">" in test or rng.random() < 0.1 else 1)
    loop = counter, limit, test, step, rng.random() < 0.7, rng.random() < 0.2
    ends = [0, counter.low, counter.high, limit.low, limit.high]
    fixed = rng.choice([None, None, wrap(rng.choice(ends) + rng.choice([0, 0, 1, -3]), counter)])
    body = "marks[rounds++] = i; total += i;" + (" if (marks[rounds] == 1) break;" if loop[5] else "")
    head = f"i {test} bound"
    step_type = rng.choice([None] * 4 + [I32, I32, INTS[1], INTS[2]])
    move = f"i {'-' if step < 0 else '+'}= by" if step_type else f"i += {step}"
    text = f"for (; {head}; {move}) {{ {body} }}" if loop[4] else f"do {{ {body} {move}; }} while ({head});"
    print(f"__attribute__((noinline)) void {name}({counter.name} start, {limit.name} bound, "
          f"{(step_type or I32).name} by, uint32_t *result) {{\n"
          f"{counter.name} i = {'start' if fixed is None else f'{fixed}LL'}; uint32_t rounds = 0, total = 0;\n"
          f"{text}\nresult[0] = rounds; result[1] = total; result[2] = i; }}")
    calls = []
    for _ in range(60):
        start = wrap(rng.choice(ends) + rng.randint(-20, 20), counter) if fixed is None else fixed
        by = wrap(rng.choice([0, 1, 2, 3, 5, 100, -1, -3, 1 << 30, I32.high]), step_type) if step_type else abs(step)
        own_step = -by if step < 0 else by
        bound = wrap(rng.choice([start + own_step * rng.randint(0, 20), start + rng.randint(-40, 40), *ends]), limit)
        expected = simulate((*loop[:3], own_step, *loop[4:]), start, bound)
        if expected and len(calls) < 16:
            calls.append(f"{{{', '.join(f'{x % (1 << 32)}U' for x in (start, bound, by, *expected))}}}")
    return f"RUN({name}, {', '.join(calls)});" if calls else ""


def main():
    rng = random.Random(sys.argv[1])
    print(f"""#include <stdint.h>
#include <stdio.h>
uint32_t marks[{MOST_ROUNDS + 2}];
#define RUN(name, ...) do {{ \\
    static const uint32_t runs[][6] = {{__VA_ARGS__}}; \\
    for (volatile unsigned k = 0; k < sizeof runs / sizeof *runs; k++) {{ \\
        for (volatile int j = 0; j < 8; j++) marks[j] = j == 7; \\
        name(runs[k][0], runs[k][1], runs[k][2], result); \\
        if (result[0] != runs[k][3] || result[1] != runs[k][4] || result[2] != runs[k][5]) \\
            failed = printf(#name " fails in run %u\\n", k); \\
    }} }} while (0)""")
    runs = [write_loop(rng, f"count_{i}") for i in range(int(sys.argv[2]) if len(sys.argv) > 2 else 200)]
    print("int main(void) {\nuint32_t result[3];\nint failed = 0;", *runs, "return failed != 0;\n}", sep="\n")


if __name__ == "__main__":
    main()
