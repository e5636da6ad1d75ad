"""Prints a program whose functions leave members and variables unset, and that checks those that are set.

usage: unset_program.py SEED [FUNCTIONS]

Each piece of C is paired with a Python function that does the same. That gives the expected values, and
rules out the calls that would read something unset or overflow. What remains is rich in calls where
only an untaken branch would have done so.
"""
import operator
import random
import sys
from collections import namedtuple

Code = namedtuple("Code", "text run")  # `run` takes a dictionary of the variables that are set
Part = namedtuple("Part", "name bits is_signed")

SCALARS = [("uint8_t", 8, False), ("int8_t", 8, True), ("uint16_t", 16, False), ("int16_t", 16, True),
           ("uint32_t", 32, False), ("int32_t", 32, True), ("uint64_t", 64, False), ("_Bool", 1, False)]
EDGES = [0, 1, 2, 3, 31, 32, 255, 256, 0x8000, 0xffff, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff, 0xffffffff]
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "^": operator.xor,
             "<": operator.lt, ">": operator.gt, "==": operator.eq}
PARAMETERS = "unsigned x, unsigned y, unsigned c, unsigned n"
TRIES, CALLS = 150, 8


class Undefined(Exception):
    pass


def wrap(value, bits, is_signed):
    value &= (1 << bits) - 1
    return value - (1 << bits) if is_signed and value >> bits - 1 else value


def read(state, name):
    if name not in state:
        raise Undefined
    return state[name]


def checked(value):
    if value != wrap(value, 32, True):
        raise Undefined
    return int(value)


def shifted(value, count):
    if value < 0 or not 0 <= count < 32:
        raise Undefined
    return checked(value << count)


def sequence(codes):
    def run(state):
        for code in codes:
            code.run(state)
    return Code(" ".join(code.text for code in codes), run)


class Function:
    """Works on the structures s and t and the variables u and v, and returns s."""

    def __init__(self, rng, number):
        self.rng, self.name, self.record = rng, f"f{number}", f"R{number}"
        self.members, self.parts = [], []
        for i in range(rng.randint(2, 4)):
            self.add_member(f"m{i}")
        self.variables = {name: rng.choice(SCALARS[:-1]) for name in "uv"}
        self.places = [part._replace(name=f"{name}.{part.name}") for name in "sst" for part in self.parts]
        self.places += [Part(name, bits, signed) for name, (_, bits, signed) in self.variables.items()]
        self.assigned = []
        self.body = sequence([self.statement(0) for _ in range(rng.randint(2, 6))]
                             + [self.assignment(rng.choice(self.places[:len(self.parts)]))])

    def add_member(self, name):
        rng = self.rng
        spelling, bits, signed = rng.choice(SCALARS[:4] * 2 + SCALARS)
        shape = rng.choice(["plain", "plain", "fields", "fields", "fields", "array", "union", "real"])
        if shape == "fields":
            unit = rng.choice([8, 16, 32, 32, 32, 64])
            first = rng.choice([unit - 1, rng.randint(2, unit - 1)])
            self.members += [f"{'' if signed else 'u'}int{unit}_t {name} : {first};",
                             f"uint{unit}_t {name}_top : {unit - first};"]
            self.parts += [Part(name, first, signed), Part(f"{name}_top", unit - first, False)]
        elif shape == "array":
            self.members.append(f"{spelling} {name}[2];")
            self.parts += [Part(f"{name}[{i}]", bits, signed) for i in range(2)]
        elif shape == "union":
            other = rng.choice(["float", "void *", "short"])
            self.members.append(f"union {{ {spelling} {name}; {other} {name}_other; }};")
            self.parts.append(Part(name, bits, signed))
        elif shape == "real":
            self.members.append(f"{rng.choice(['_Float16', 'float'])} {name};")
            self.parts.append(Part(name, None, True))
        else:
            self.members.append(f"{spelling} {name};")
            self.parts.append(Part(name, bits, signed))

    def operand(self):
        rng = self.rng
        kind = rng.random()
        if kind < 0.15:
            number = rng.choice([0, 1, 2, 7, 100, 255, 65535])
            return Code(str(number), lambda state: number)
        if kind < 0.35 and self.assigned:
            name = rng.choice(self.assigned)
            return Code(f"(int){name}", lambda state: wrap(read(state, name), 32, True))
        name, count = rng.choice("xxxyyyi"), rng.choice([0, 1, 1, 1, 16, 24])
        count = 0 if name == "i" else count
        return Code(f"(int)({name} >> {count})", lambda state: wrap(state[name] >> count, 32, True))

    def expression(self, depth=0):
        if self.rng.random() < 0.25 + 0.5 * depth:
            return self.operand()
        a, b = self.expression(depth + 1), self.expression(depth + 1)
        sign = self.rng.choice(["+", "+", "+", "-", "*", "*", "&", "^", "<<"])
        apply = shifted if sign == "<<" else OPERATORS[sign]
        return Code(f"({a.text} {sign} {b.text})", lambda state: checked(apply(a.run(state), b.run(state))))

    def condition(self):
        rng = self.rng
        bit = 1 << rng.randrange(3)
        flag = Code(f"(c & {bit})", lambda state: state["c"] & bit)
        kind = rng.random()
        if kind < 0.6:
            return flag
        a, b, sign = self.expression(), self.operand(), rng.choice(["<", ">", "=="])
        test = Code(f"({a.text} {sign} {b.text})", lambda state: OPERATORS[sign](a.run(state), b.run(state)))
        if kind < 0.7:
            return test
        if kind < 0.85:
            return Code(f"({flag.text} && {test.text})", lambda state: flag.run(state) and test.run(state))
        return Code(f"({flag.text} || {test.text})", lambda state: flag.run(state) or test.run(state))

    def assignment(self, place):
        value = self.expression()
        self.assigned.append(place.name)
        mask = 1023 if place.bits is None else 1 if place.bits == 1 else -1  # exact in any float, or in a _Bool

        def run(state):
            state[place.name] = wrap(value.run(state) & mask, place.bits or 32, place.is_signed)
        return Code(f"{place.name} = {value.text}{f' & {mask}' * (mask > 0)};", run)

    def copy(self):
        to, source = self.rng.choice(["st", "ts", "ss"])
        ways = [f"{to} = {self.name}_pass({source});", f"{to} = {self.name}_same({source});"]
        if to != source:
            ways += [f"{to} = {source};", f"__builtin_memcpy(&{to}, &{source}, sizeof s);",
                     f"for (unsigned k = 0; k < sizeof s; k++) ((uint8_t *)&{to})[k] = ((uint8_t *)&{source})[k];"]

        def run(state):
            for part in self.parts:
                if f"{source}.{part.name}" in state:
                    state[f"{to}.{part.name}"] = state[f"{source}.{part.name}"]
                else:
                    state.pop(f"{to}.{part.name}", None)
        return Code(self.rng.choice(ways), run)

    def block(self, depth):
        return sequence([self.statement(depth + 1) for _ in range(self.rng.choice([1, 1, 1, 2]))])

    def branch(self, depth):
        test, yes = self.condition(), self.block(depth)
        no = self.block(depth) if self.rng.random() < 0.3 else sequence([])
        return Code(f"if {test.text} {{ {yes.text} }} else {{ {no.text} }}",
                    lambda state: (yes if test.run(state) else no).run(state))

    def switch(self):
        place = self.rng.choice([place for place in self.places if place.bits != 1] or self.places)
        numbers = {case: self.rng.randrange(2) * self.rng.randrange(2 ** min((place.bits or 8) - 1, 9))
                   for case in self.rng.sample(range(8), 5)}

        def run(state):
            if state["c"] in numbers:
                state[place.name] = numbers[state["c"]]
        cases = " ".join(f"case {case}: {place.name} = {number}; break;" for case, number in numbers.items())
        return Code(f"switch (c) {{ {cases} }}", run)

    def loop(self, depth):
        body, count = self.block(depth), self.rng.choice(["n", "n", "2"])
        stop = self.condition() if self.rng.random() < 0.3 else Code("(0)", lambda state: 0)

        def run(state):
            outer = state["i"]
            for state["i"] in range(state.get(count, 2)):
                body.run(state)
                if stop.run(state):
                    break
            state["i"] = outer
        return Code(f"for (int i = 0; i < (int){count}; i++) {{ {body.text} if {stop.text} break; }}", run)

    def statement(self, depth):
        kind = self.rng.random() + 0.3 * depth
        if kind < 0.15:
            return self.loop(depth)
        if kind < 0.6:
            return self.branch(depth)
        if kind < 0.64:
            return self.switch()
        return self.copy() if kind < 0.74 else self.assignment(self.rng.choice(self.places))

    def definition(self):
        record, name = self.record, self.name
        variables = " ".join(f"{spelling} {variable};" for variable, (spelling, _, _) in self.variables.items())
        return (f"typedef struct {{ {' '.join(self.members)} }} {record};\n"
                f"OPAQUE {record} {name}_pass({record} r) {{ return r; }}\n"
                f"static {record} {name}_same({record} r) {{ return r; }}\n"
                f"OPAQUE {record} {name}({PARAMETERS}) {{\n"
                f"    {record} s, t; {variables} int i = 0;\n    {self.body.text}\n    return s;\n}}\n")

    def calls(self):
        """Rows of arguments, a bit for each part that is set, and the parts' values."""
        rng, rows = self.rng, []
        for _ in range(TRIES):
            arguments = [rng.choice(EDGES), rng.choice(EDGES), rng.randrange(8), rng.choice([0, 1, 2, 5])]
            state = dict(zip("xycn", arguments), i=0)
            try:
                self.body.run(state)
            except Undefined:
                continue
            values = [state.get(f"s.{part.name}") for part in self.parts]
            are_set = sum(1 << i for i, value in enumerate(values) if value is not None)
            rows.append((*arguments, are_set, *(wrap(value or 0, 64, True) for value in values)))
        rows.sort(key=lambda row: -min(row[:2]))  # large arguments overflow in the untaken branches
        return rows[:CALLS // 2] + rows[CALLS // 2:][::-4][:CALLS // 2]

    def check(self):
        rows = ", ".join("{" + ", ".join(map(str, row)) + "}" for row in self.calls())
        if not rows:
            return ""
        tests = "".join(f"        if (r[4] >> {i} & 1)\n"
                        f"            expect(\"{self.name} {part.name}\", k, s.{part.name}, r[{5 + i}]);\n"
                        for i, part in enumerate(self.parts))
        return (f"    static const int64_t {self.name}_rows[][{5 + len(self.parts)}] = {{{rows}}};\n"
                f"    for (unsigned k = 0; k < sizeof {self.name}_rows / sizeof *{self.name}_rows; k++) {{\n"
                f"        const int64_t *r = {self.name}_rows[k];\n"
                f"        {self.record} s = {self.name}(r[0], r[1], r[2], r[3]);\n{tests}    }}\n")


PRELUDE = """#include <stdint.h>
#include <stdio.h>
#define OPAQUE __attribute__((noipa))
static int failures;
OPAQUE static void expect(const char *what, unsigned row, int64_t got, int64_t wanted) {
    if (got != wanted)
        failures++, printf("%s is wrong in row %u\\n", what, row);
}
"""


def program(seed, count):
    functions = [Function(random.Random(f"{seed} {i}"), i) for i in range(count)]
    checks = "".join(f"{f.definition()}OPAQUE void {f.name}_check(void) {{\n{f.check()}}}\n" for f in functions)
    calls = "".join(f"    {f.name}_check();\n" for f in functions)
    return f"{PRELUDE}{checks}int main(void) {{\n{calls}    return failures > 0;\n}}\n"


if __name__ == "__main__":
    print(program(int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100), end="")
