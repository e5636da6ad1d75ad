#!/usr/bin/env python3
"""Writes a C program of random loops: loop_program.py SEED [COUNT].

The loops mix element types, idioms, strides, conditions, reductions and spellings. The program
prints a hash for each, which must not depend on the compiler.
"""
import random
import sys

from loop_values import FLOAT, I32, INTS, Expressions, Value, variable

NAMES = "deab"  # two outputs, then two inputs
INNER_MOST = 7


class Array:
    def __init__(self, rng, name, type_, group):
        self.name, self.type = name, type_
        self.stride = group if group > 1 and rng.random() < 0.85 else rng.choice([1] * 12 + [2, 2, 3, 4])
        self.reversed = rng.random() < 0.06
        self.reach = -1  # the greatest offset used
        self.fixed = 0  # elements, if it is a table


class LoopWriter:
    def __init__(self, rng, index):
        self.rng, self.name = rng, f"loop_{index}"
        self.is_float = rng.random() < 0.15
        self.group = rng.choice([1] * 8 + [2, 2, 3, 4])
        usual = rng.choice(INTS)
        self.arrays = [Array(rng, name, FLOAT if self.is_float else usual if rng.random() < 0.7 else rng.choice(INTS),
                             self.group) for name in NAMES]
        self.scalars = [rng.choice([usual, rng.choice(INTS)]) for _ in "pq"]
        self.restrict = rng.random() < 0.4
        self.is_nest = self.group == 1 and rng.random() < 0.15
        self.spelling = rng.choice(["index"] * 4 + ["pointers", "pointers", "end", "down", "struct"])
        self.before, self.body, self.results = [], [], []
        self.member = 0

    def element(self, array, offset=0, inner=""):
        array.reach = max(array.reach, offset)
        if self.spelling in ("pointers", "end") and not array.reversed and not inner:
            return f"{array.name}{array.name}[{offset}]"
        name = f"s->{array.name}" if self.spelling == "struct" else array.name
        return f"{name}[{array.stride} * {'(n - 1 - i)' if array.reversed else 'i'} + {offset}{inner}]"

    def leaves(self, rng):
        def load(array):
            offset = self.member if rng.random() < 0.8 else self.member ^ 1 if rng.random() < 0.6 else rng.randrange(3)
            return variable(self.element(array, offset), array.type)

        def look_up():
            table = self.arrays[3]
            table.fixed = 256
            return variable(f"(b + 128)[(int8_t){load(self.arrays[2]).text}]" if rng.random() < 0.3 else
                            f"b[(uint8_t){load(self.arrays[2]).text}]", table.type)

        loads = [lambda a=a: load(a) for a in [self.arrays[2]] * 4 + [self.arrays[3]] * 3 + [self.arrays[0]]]
        if self.is_float:
            return loads + [lambda: Value("(float)(p % 8)", 0, 0)]
        others = [lambda: variable("p", self.scalars[0]), lambda: variable("q", self.scalars[1])]
        rare = [lambda: Value("(int)i", 0, 100), look_up, lambda: variable("last", self.arrays[2].type)]
        return loads * 2 + others * 2 + [leaf for leaf in rare if rng.random() < 0.4]

    def expression(self, maker, type_=None):
        depth = maker.rng.choice([0, 1, 1, 2, 2, 3])
        if self.is_float:
            return Value(maker.real(min(depth, 2)), 0, 0)
        value = maker.value(depth)
        return maker.clamp(value, type_) if type_ and maker.rng.random() < 0.4 else value

    def test(self, maker):
        return f"{maker.real(0)} > {maker.real(1)}" if self.is_float else maker.condition()

    def store(self, maker, array):
        place, form = self.element(array, self.member), maker.rng.randrange(8)
        values = [self.expression(maker, array.type).text for _ in range(2 if form == 0 else 1)]
        line = f"{place} = {values[0]};"
        if form < 2:
            line = f"if ({self.test(maker)}) {line}"
        self.body.append(line + (f" else {place} = {values[1]};" if form == 0 else ""))

    def keep(self, declaration, name):
        if name not in self.results:
            self.before.append(declaration)
            self.results.append(name)

    def reduction(self, maker, name):
        rng = maker.rng
        value, form = self.expression(maker), rng.randrange(9)
        guard = f"if ({self.test(maker)}) " if rng.random() < 0.25 else ""
        if form < 4 or (self.is_float and form > 5):
            type_ = "float" if self.is_float else rng.choice(["uint32_t", "uint32_t", "uint64_t", "uint8_t", "int16_t"])
            self.keep(f"{type_} {name} = {rng.choice(['0', '0', 'p % 8'])};", name)
            self.body.append(f"{guard}{name} {rng.choice('++-')}= {'(uint32_t)' * (type_ == 'int16_t')}{value.text};")
        elif form < 6:
            type_ = FLOAT if self.is_float else next((t for t in INTS if value.fits(t) and rng.random() < 0.7), I32)
            self.keep(f"{type_.name} {name} = {rng.choice(['0', 'p % 8', 'q % 100'])};", name)
            term = maker.named(Value(f"({type_.name}){value.text}", 0, 0, type_)).text
            place = f"{name}_at = i;" if form == 5 else ""
            if place:
                self.keep(f"int {name}_at = -1;", f"{name}_at")
            beats = rng.choice(["<", ">", ">", ">="])
            self.body.append(f"{guard}if ({term} {beats} {name}) {{ {name} = {term}; {place} }}")
        elif form == 6:
            self.keep(f"{rng.choice(INTS).name} {name} = q;", name)
            self.body.append(f"{guard}{name} {rng.choice('&|^')}= {value.text};")
        else:
            self.keep(f"int {name} = -1;", name)
            update = rng.choice(["++", " = i", " = 7", f" = {value.text}"])
            self.body.append(f"{'' if update[3:4] == '(' else f'if ({self.test(maker)}) '}{name}{update};")

    def nest(self):
        rng, (a, b) = self.rng, self.arrays[2:]
        step = rng.choice([1, 1, 3])
        moving = self.element(a, 0, f" + {step} * k")
        shared = self.element(b, 0, " + k") if rng.random() < 0.3 else "b[k]"
        a.fixed = b.fixed = 50 * 4 + 3 * INNER_MOST
        type_ = "float" if self.is_float else rng.choice(["uint32_t", "uint32_t", "uint64_t"])
        inner = []
        maker = Expressions(rng, [lambda: variable(moving, a.type), lambda: variable(shared, b.type)], inner)
        product = maker.arithmetic("*", variable(moving, a.type), variable(shared, b.type))
        term = f"{moving} * {shared}" if self.is_float else (product if rng.random() < 0.6 else maker.value(2)).text
        output = self.element(self.arrays[0])
        count = rng.choice([f"(int)((unsigned)q % {INNER_MOST + 1})", "(n < 20 ? n : 20)" if step == 1 else "5"])
        if rng.random() < 0.3:
            term = term if self.is_float else f"(uint32_t){term}"
            self.body += [f"for (int k = 0; k < {count}; k++) {{", *inner, f"{output} += {term};", "}"]
            return
        self.body += [f"{type_} sum = {rng.choice(['0', 'p % 8', self.element(self.arrays[1])])};",
                      f"for (int k = 0; k < {count}; k++) {{", *inner, f"sum += {term};", "}",
                      f"{output} = sum{'' if self.is_float else ' >> 3'};"]

    def statements(self):
        seed = self.rng.random()
        for self.member in range(self.group):
            # The same choices for each member, but for a rare slip.
            rng = random.Random(seed if self.rng.random() < 0.95 else seed + self.member)
            maker = Expressions(rng, self.leaves(rng), self.body)
            for step in rng.choice(["d", "d", "d", "d", "de", "r", "r", "r", "rs", "dr"]):
                if step in "de":
                    self.store(maker, self.arrays[NAMES.index(step)])
                else:
                    self.reduction(maker, f"{step}{rng.randrange(1000)}{self.member if seed < 0.2 else ''}")
        if any("last" in line for line in self.body):
            self.keep(f"{self.arrays[2].type.name} last = q;", "last")
            self.body.append(f"last = {self.element(self.arrays[2])};")

    def search(self):
        rng = self.rng
        item = variable("haystack[i]", INTS[2])
        leaves = [lambda: item, lambda: item, lambda: variable("p", self.scalars[0])]
        test = Expressions(rng, leaves, self.body).condition()
        bound = rng.choice(["96", "91", "(n < 96 ? n : 96)"])
        return [f"for (int i = {rng.choice([0, 0, 3])}; i < {bound}; i++) {{", *self.body,
                f"if ({test}) return {rng.choice(['i', 'i + 1', 'haystack[i]'])};", "}"]

    def loop(self):
        rng = self.rng
        counter = rng.choice(["int", "int", "unsigned", "size_t", "uint16_t", "uint8_t", "int16_t"])
        moved = [x for x in self.arrays if x.reach >= 0 and not x.reversed]
        if self.spelling in ("pointers", "end"):
            self.before += [f"{'const ' * (x.name in 'ab')}{x.type.name} *{x.name * 2} = {x.name};" for x in moved]
            self.body += [f"{x.name * 2} += {x.stride};" for x in moved] + ["i++;"]
            self.keep("int i = 0;", "i")
            if self.spelling == "end" and moved:
                x = moved[0]
                head = f"while ({x.name * 2} {rng.choice(['<', '!='])} {x.name} + {x.stride} * n)"
            else:
                head = rng.choice(["while (left--)", "for (; left > 0; left--)"])
                self.before.append(f"{counter} left = n;")
            return ["if (n < 0) return 0;", f"{head} {{", *self.body, "}"]
        if self.spelling == "down":
            return ["for (int i = n - 1; i >= 0; i--) {", *self.body, "}"]
        bound = "s->n" if self.spelling == "struct" else rng.choice(["n", f"({counter})n"])
        test = rng.choice([f"i < {bound}"] * 3 + [f"i != {bound}", f"i + 1 <= {bound}"])
        guard = "" if counter == "int" and "!=" not in test else "if (n < 0) return 0;"
        return [guard, f"for ({counter} i = 0; {test}; i++) {{", *self.body, "}"]

    def write(self):
        if not self.is_float and self.rng.random() < 0.04:
            lines = self.search()
        else:
            (self.nest if self.is_nest else self.statements)()
            lines = self.loop()
        qualifier = "restrict " * self.restrict
        pointers = [f"{'const ' * (x.name in 'ab')}{x.type.name} *{qualifier}{x.name}" for x in self.arrays]
        fields = " ".join(f"{p.replace('restrict ', '')};" for p in pointers)
        folded = [f"result = result * 31 + (uint64_t)(int64_t){name};" for name in self.results]
        scalars = [f"{t.name} {name}" for t, name in zip(self.scalars, "pq")]
        text = [f"typedef struct {{ {fields} int n; }} {self.name}_fields;",
                f"__attribute__((noinline)) uint64_t {self.name}({', '.join(pointers + ['int n'] + scalars)}, "
                f"const {self.name}_fields *s) {{", *self.before, *lines, "uint64_t result = 1;", *folded,
                "return result;", "}",
                f"static uint64_t run_{self.name}(void *const *x, int n, uint32_t p, uint32_t q) {{",
                f"{self.name}_fields s = {{x[0], x[1], x[2], x[3], n}};",
                f"return {self.name}(x[0], x[1], x[2], x[3], n, p, q, &s);", "}"]
        return "\n".join(text)

    def case(self):
        shapes = []
        for x in self.arrays:
            per_round, extra = (x.stride, x.reach + 1 - x.stride) if x.reach >= 0 else (0, 0)
            if x.fixed:
                per_round, extra = 0, max(x.fixed, 50 * x.stride + x.reach + 1)
            shapes.append(f"{{{x.type.bits // 8}, {int(self.is_float)}, {per_round}, {extra}}}")
        d = self.arrays[0].type
        partners = [i for i in (1, 2, 2, 3) if self.arrays[i].type.bits in (d.bits, 8) or d.bits == 8]
        overlaps = self.rng.choice(partners) if partners and not self.restrict else 0
        return f"{{run_{self.name}, {{{', '.join(shapes)}}}, {overlaps}}}"


def main():
    seed, count = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 40
    writers = [LoopWriter(random.Random(f"{seed} {i}"), i) for i in range(count)]
    for writer in writers:
        if writer.spelling == "struct":
            writer.restrict = False
    print('#include "loop_harness.h"')
    print("\n\n".join(writer.write() for writer in writers))
    print("static const Case cases[] = {\n" + ",\n".join(writer.case() for writer in writers) + "};")
    print(f"int main(void) {{ run_cases(cases, {count}); return 0; }}")


if __name__ == "__main__":
    main()
