#!/usr/bin/env python3
"""Prints a C program that passes values of random types through random signatures.

Usage: abi_program.py SEED FUNCTIONS. Compile the output once with -DCALLER and once without, by
different compilers, and link the two. It exits with 0 if they agree on every layout and call.
"""

import random
import sys

INTEGERS = {"_Bool": 1, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16,
            "int": 32, "unsigned": 32, "long long": 64, "unsigned long long": 64}
FLOATS = ["float", "double", "_Float16"]
OTHERS = ["void *", "_Complex float", "_Complex double", "_Complex short", "_Complex long long"]
PROMOTED = ["int", "long long", "double", "void *", "_Complex float"]
ATTRIBUTES = ["__attribute__((packed))", "__attribute__((aligned(8)))"]


class Type:
    """A type's spelling, and its scalars as (access path, scalar type, bits or None)."""

    def __init__(self, name, leaves=None):
        self.name = name
        self.leaves = [("", name, INTEGERS.get(name))] if leaves is None else leaves


def member(rng, name, choices, allow_bit_field):
    """One member's declaration, and its scalars."""
    if allow_bit_field and rng.random() < 0.3:
        base = rng.choice(list(INTEGERS))
        width = rng.randint(0, INTEGERS[base])
        if width == 0 or rng.random() < 0.1:
            return f"{base} : {width};", []
        return f"{base} {name} : {width};", [(f".{name}", base, width)]
    inner = rng.choice(choices)
    count = rng.choice([None] * 4 + [1, 2, 3])
    steps = [f".{name}"] if count is None else [f".{name}[{i}]" for i in range(count)]
    attribute = rng.choice(ATTRIBUTES) if rng.random() < 0.06 else ""
    return (f"{inner.name} {name}{f'[{count}]' if count else ''} {attribute};",
            [(step + path, base, bits) for step in steps for path, base, bits in inner.leaves])


def record(rng, number, records):
    """Prints a struct or union, a third of which are of like floats."""
    like_floats = rng.random() < 0.35
    names = [rng.choice(FLOATS)] if like_floats else [*INTEGERS, *FLOATS, *OTHERS]
    choices = [Type(name) for name in names]
    if not like_floats or rng.random() < 0.3:
        small = [other for other in records if len(other.leaves) <= 4]
        choices += rng.sample(small, min(len(small), 1 if like_floats else 4))
    members = [member(rng, f"m{i}", choices, not like_floats) for i in range(rng.randint(0, 5))]
    is_union = rng.random() < 0.15
    attribute = rng.choice(ATTRIBUTES) if rng.random() < 0.2 else ""
    print(f"typedef {'union' if is_union else 'struct'} {attribute}",
          "{", *(text for text, _ in members), "}", f"T{number};")
    return Type(f"T{number}",
                [leaf for _, leaves in members[:1 if is_union else None] for leaf in leaves])


def constant(rng, base, bits):
    if bits:
        signed = base not in ("_Bool", "unsigned") and not base.startswith("unsigned")
        value = rng.getrandbits(bits) - (1 << bits - 1 if signed else 0)
        return f"({base}){value & (1 << 64) - 1}ULL"
    if base.startswith("_Complex"):
        return f"({base})({rng.randint(-999, 999)} + {rng.randint(1, 999)}i)"
    return f"({base}){rng.randint(-999, 999)}"


def exchange(rng, name, kind):
    """The code that makes a value, and the code that checks it on the other side."""
    values = [(name + path, constant(rng, base, bits)) for path, base, bits in kind.leaves]
    return (f"{kind.name} {name}; " + " ".join(f"{place} = {value};" for place, value in values),
            " ".join(f"EXPECT({place} == {value});" for place, value in values))


def function(rng, number, records):
    """Prints one function's callee and caller."""
    def pick(scalars):
        return rng.choice(records) if rng.random() < 0.45 else Type(rng.choice(scalars))

    scalars = [*INTEGERS, *FLOATS * rng.choice([1, 6]), *OTHERS]
    result = pick(scalars)
    named = [pick(scalars) for _ in range(rng.randint(1, 12))]
    is_variadic = rng.random() < 0.25
    if is_variadic:
        named = named[:3] + [Type("int")]
    unnamed = [pick(PROMOTED) for _ in range(rng.randint(1, 6) if is_variadic else 0)]
    made, checked = zip(*(exchange(rng, f"a{i}", kind) for i, kind in enumerate(named + unnamed)))
    make_result, check_result = exchange(rng, "r", result)

    parameters = [f"{kind.name} a{i}" for i, kind in enumerate(named)] + ["..."] * is_variadic
    convention = '__attribute__((pcs("aapcs")))' if rng.random() < 0.1 else ""
    head = f"{convention} {result.name} f{number}({', '.join(parameters)})"
    arguments = ", ".join(f"a{i}" for i in range(len(made)))
    print("#ifdef CALLER", f"{head};", f"static void call{number}(void) {{", *made,
          f"{result.name} r = f{number}({arguments});", check_result, "}", "#else", f"{head} {{",
          sep="\n")
    if is_variadic:
        print(f"va_list list; va_start(list, a{len(named) - 1});")
        for i, kind in enumerate(unnamed, len(named)):
            print(f"{kind.name} a{i} = va_arg(list, {kind.name});")
        print("va_end(list);")
    print(*checked, make_result, "return r;", "}", "#endif", sep="\n")


def main():
    rng, count = random.Random(int(sys.argv[1])), int(sys.argv[2])
    print("#include <stdarg.h>", "#include <stdio.h>", "#include <stdlib.h>",
          '#define EXPECT(ok) if (!(ok)) printf("line %d: %s\\n", __LINE__, #ok), exit(1)', sep="\n")
    records = []
    for number in range(count):
        records.append(record(rng, number, records))
    for number in range(count):
        function(rng, number, records)
    facts = [f"{query}({kind.name})" for kind in records for query in ("sizeof", "_Alignof")]
    print("#ifndef CALLER", f"const unsigned layout[] = {{{', '.join(facts)}}};", "#else",
          "extern const unsigned layout[];", "int main(void) {",
          *(f"EXPECT(layout[{i}] == {fact});" for i, fact in enumerate(facts)),
          *(f"call{number}();" for number in range(count)), "return 0;", "}", "#endif", sep="\n")


if __name__ == "__main__":
    main()
