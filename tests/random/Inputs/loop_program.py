"""Writes a C program of random loops, which mix element types, idioms, strides, conditions, reductions
and spellings. The program prints a hash for each, which must not depend on the compiler.
"""
import random

from loop_idioms import Idioms
from loop_members import Member
from loop_reals import INTEGERS, WHOLE_FLOATS, real, real_test, to_integer
from loop_unrolling import Unrolled
from loop_values import FLOAT, HALF, I32, I64, INTS, U32, Value, variable

NAMES = "deab"  # two outputs, then two inputs
MOST_ROUNDS, INNER_MOST = 99, 7
COUNTERS = ["int"] * 3 + ["unsigned", "size_t", "uint16_t", "uint8_t", "int16_t", "int64_t", "uint64_t"]


class Array:
    def __init__(self, rng, name, type_, group):
        self.name, self.type = name, type_
        self.stride = group if group > 1 and rng.random() < 0.85 else rng.choice([1] * 12 + [2, 2, 3, 4])
        self.reversed = rng.random() < 0.06
        self.varies = rng.random() < 0.04  # its stride is only known at run time, and may be less
        self.reach = -1  # the greatest offset used
        self.fixed = 0  # elements, if it is a table
        self.contents = None  # if they are not the usual ones for the type


class LoopWriter:
    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.is_float = rng.random() < 0.18
        self.float_depth = 2
        self.group = rng.choice([1] * 8 + [2, 2, 3, 4])
        usual = rng.choice(INTS)
        self.arrays = [Array(rng, name, FLOAT if self.is_float else usual if rng.random() < 0.7 else rng.choice(INTS),
                             self.group) for name in NAMES]
        if not self.is_float and rng.random() < 0.12:  # every output is wider than every input, or narrower
            inputs, outputs = rng.sample([INTS[:2], INTS[2:4], INTS[4:]], 2)
            for array in self.arrays:
                array.type = rng.choice(inputs if array.name in "ab" else outputs)
        if self.is_float and rng.random() < 0.3:
            self.float_depth = 1  # so that results are exact in 11 bits
            for array in self.arrays:
                array.type = HALF if rng.random() < 0.8 else FLOAT
        self.scalars = [rng.choice([usual, rng.choice(INTS)]) for _ in "pq"]
        self.restrict = rng.random() < 0.4
        self.spelling = rng.choice(["index"] * 5 + ["pointers"] * 3 + ["end", "down", "back", "struct", "rows"])
        self.restrict = self.restrict and self.spelling != "struct"
        self.overlaps = not self.restrict
        self.before, self.body, self.results, self.sums = [], [], [], []
        self.member, self.member_has_stored = 0, False
        self.chains = not self.is_float and rng.random() < 0.15  # its values are `Member.chain`s
        self.is_plain = self.chains or rng.random() < 0.2
        if self.is_plain:
            self.simplify()
        # Each channel of `d` has a `restrict` pointer of its own.
        self.by_channel = self.restrict and self.spelling in ("index", "down") and rng.random() < 0.3

    def simplify(self):
        """The later stages take only loops in which nothing is odd, and chance alone seldom makes one."""
        self.group = self.rng.choice([1, 2, 2, 2, 2, 2, 3, 4]) if self.chains else 1
        for x in self.arrays:
            x.type, x.stride, x.reversed, x.varies = self.arrays[0].type, self.group, False, False

    def element(self, array, offset=0, inner=""):
        array.reach = max(array.reach, offset)
        if self.spelling in ("pointers", "end", "back") and not array.reversed and not inner:
            return f"{array.name}{array.name}[{offset}]"
        name = f"s->{array.name}" if self.spelling == "struct" else array.name
        if self.by_channel and name == "d" and offset % array.stride:
            name, offset = f"d{offset % array.stride}", offset - offset % array.stride
        stride = f"(int)((uint8_t)q % {array.stride + 1})" if array.varies and array.name in "ab" else array.stride
        return f"{name}[{stride} * {'(n - 1 - i)' if array.reversed else 'i'} + {offset}{inner}]"

    def may_be_stored(self, offset):
        """Whether the loop may have written that element of `d` by the time this statement reads it."""
        return self.member_has_stored or offset != self.member or self.arrays[0].stride < self.group

    def leaves(self, maker):
        rng = maker.rng

        def load(array):
            other = self.member ^ 1 if rng.random() < 0.6 else rng.randrange(3)
            offset = self.member if self.is_plain or rng.random() < 0.8 else other
            if self.is_float and array is self.arrays[0] and self.may_be_stored(offset):
                array = self.arrays[2]  # floats that feed themselves would grow until they round or overflow
            return variable(self.element(array, offset), array.type)

        def look_up():
            table = self.arrays[3]
            table.fixed = 256
            return variable(f"(b + 128)[(int8_t){load(self.arrays[2]).text}]" if rng.random() < 0.3 else
                            f"b[(uint8_t){load(self.arrays[2]).text}]", table.type)

        def scalar():
            return variable(*maker.detail(list(zip("pq", self.scalars))))

        def coefficient():
            table = self.arrays[3]
            table.fixed = max(table.fixed, 2)
            return variable(f"b[{maker.detail([0, 1])}]", table.type)

        def last():
            return variable("last", self.arrays[2].type)

        loads = [lambda a=a: load(a) for a in [self.arrays[2]] * 4 + [self.arrays[3]] * 3 + [self.arrays[0]]]
        if self.is_float:
            return loads + [lambda: Value("(float)(p % 8)", 0, 0), rng.choice([coefficient, last, loads[0]])]
        if self.chains:
            return loads * 4 + [scalar]
        rare = [lambda: Value("(int)i", 0, MOST_ROUNDS)] * 2 + [look_up, last, coefficient] * (not self.is_plain)
        return loads * 2 + [scalar] * 4 + [leaf for leaf in rare if rng.random() < 0.4]

    def expression(self, maker, type_=None):
        depth = maker.rng.choice([0, 1, 1] if self.is_plain else [0, 1, 1, 2, 2, 3])
        if self.is_float:
            return Value(real(maker, min(depth, self.float_depth)), 0, 0)
        value = maker.chain() if self.chains else maker.value(depth)
        return maker.clamp(value, type_) if type_ and maker.rng.random() < (0.1 if self.chains else 0.4) else value

    def test(self, maker):
        return real_test(maker) if self.is_float else maker.condition(0 if self.chains else 1)

    def switch(self, maker, place, line):
        rng = maker.rng
        selector = f"{maker.value(0).text} {rng.choice(['& 3', '& 7', '% 5', ''])}"
        arms = [line, f"{place} = {maker.value(1).text};", f"{place} ^= 5;", ""]
        labels = [f"case {k}" for k in rng.sample([-1, 0, 1, 2, 3, 127], 3)] + ["default"] * (rng.random() < 0.7)
        cases = [f"{label}: {rng.choice(arms)} {rng.choice(['break;'] * 3 + [';'])}" for label in labels]
        return f"switch ({selector}) {{ {' '.join(cases)} }}"

    def store(self, maker, array):
        place, form = self.element(array, self.member), maker.rng.randrange(16 if self.chains else 8)
        values = [self.expression(maker, array.type).text for _ in range(2 if form == 0 else 1)]
        line = f"{place} = {values[0]};"
        if form == 1 and not self.is_float and maker.rng.random() < 0.4:
            self.body.append(self.switch(maker, place, line))
            return
        if form < 2:
            line = f"if ({self.test(maker)}) {line}"
        self.body.append(line + (f" else {place} = {values[1]};" if form == 0 else ""))

    def keep(self, declaration, name):
        if name not in self.results:
            self.before.append(declaration)
            self.results.append(name)

    def reduction(self, maker, name):
        rng = random.Random(maker.rng.random())  # members that share a variable must agree on its kind
        value, form = self.expression(maker), rng.randrange(9)
        guard = f"if ({self.test(maker)}) " if rng.random() < 0.25 else ""
        if form < 4 or (self.is_float and form > 5):
            type_ = "float" if self.is_float else rng.choice(["uint32_t", "uint32_t", "uint64_t", "uint8_t", "int16_t"])
            self.keep(f"{type_} {name} = {rng.choice(['0', '0', 'p % 8'])};", name)
            if (name, type_) not in self.sums:
                self.sums.append((name, type_))
            if type_ in ("uint32_t", "uint64_t") and value.type.signed and rng.random() < 0.12:
                t = maker.named(value).text
                self.body.append(f"if ({t} < {maker.near_miss()}) {name} -= {t}; else {name} += {t};")
                return
            self.body.append(f"{guard}{name} {rng.choice('++-')}= {'(uint32_t)' * (type_ == 'int16_t')}{value.text};")
        elif form < 6:
            type_ = FLOAT if self.is_float else next((t for t in INTS if rng.random() < 0.7 and value.fits(t)), I32)
            seen_as = type_
            if not self.is_float and rng.random() < 0.3:  # the variable can't hold every term
                type_, seen_as = rng.choice(INTS + [U32] * 3), I64
            self.keep(f"{type_.name} {name} = {rng.choice(['0', 'p % 8', 'q % 100'])};", name)
            term = maker.named(Value(f"({seen_as.name}){value.text}", 0, 0, seen_as)).text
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
            line = f"{'' if update[3:4] == '(' else f'if ({self.test(maker)}) '}{name}{update};"
            if update in (" = i", " = 7") and rng.random() < 0.4:
                again = rng.choice([update, update, " = 8"])
                line += f" {rng.choice(['else ', ''])}if ({self.test(maker)}) {name}{again};"
            self.body.append(line)

    def nest(self):
        rng, (a, b) = self.rng, self.arrays[2:]
        step = rng.choice([1, 1, 3])
        if self.is_float:
            self.arrays[0].type = FLOAT  # a Half would round the sum
        moving = self.element(a, 0, f" + {step} * k")
        shared = self.element(b, 0, " + k") if rng.random() < 0.3 else "b[k]"
        a.fixed = b.fixed = MOST_ROUNDS * 4 + 3 * INNER_MOST
        type_ = "float" if self.is_float else rng.choice(["uint32_t", "uint32_t", "uint64_t"])
        inner = []
        maker = Idioms(rng, [lambda: variable(moving, a.type), lambda: variable(shared, b.type)], inner)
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
        seed, variety = self.rng.random(), self.rng.choice([0.5, 1] if self.chains else [0, 0.3])
        for self.member in range(self.group):
            # The same choices for each member, but for a rare slip.
            rng = random.Random(seed if self.rng.random() < 0.95 else seed + self.member)
            maker = Member(rng, self.member, variety, self.body)
            maker.leaves, self.member_has_stored = self.leaves(maker), False
            for step in rng.choice(["d"] * (12 if self.chains else 4) + ["de", "r", "r", "r", "rs", "dr"]):
                if step in "de":
                    maker.in_step(self.store, maker, self.arrays[NAMES.index(step)])
                    self.member_has_stored = True
                else:
                    name = f"{step}{rng.randrange(1000)}{self.member if seed < 0.2 else ''}"
                    maker.in_step(self.reduction, maker, name)
        if self.sums and not self.is_float and self.rng.random() < 0.1:  # a running total
            self.body.append(f"{self.element(self.arrays[1])} = {self.sums[0][0]};")

    def fields(self):
        """Takes records apart, puts them together, or both, with different work for each field."""
        rng, (d, e, a, b) = self.rng, self.arrays
        width = rng.choice([2, 2, 3, 4, 4])
        a.stride, d.stride = rng.choice([(width, 1), (1, width), (width, width)])
        b.stride, e.stride = rng.choice([1, a.stride]), 1
        inputs = [variable(self.element(x, k), x.type) for x in rng.choice([[a], [a, b]]) for k in range(x.stride)]
        maker = Idioms(rng, [lambda: rng.choice(inputs)], self.body)
        if not self.is_float and rng.random() < 0.6:
            inputs = [maker.named(x) for x in inputs]
        places = [(d, k) for k in range(d.stride) if rng.random() < 0.95] + [(e, 0)] * (d.stride == 1)
        if rng.random() < 0.3:
            rng.shuffle(places)
        turn, mixes = rng.choice([0, 0, 1]), rng.random() < 0.6
        for number, (array, k) in enumerate(places):
            if not mixes:
                text = inputs[(number + turn) % len(inputs)].text
            elif rng.random() < 0.3:
                heaviest, suffix = (16, "") if self.is_float else (150, "U")
                text = " + ".join(f"{x.text} * {rng.randrange(1, heaviest)}{suffix}" for x in inputs)
                text = f"({text}){'' if self.is_float else ' >> 8'}"
            else:
                text = self.expression(maker, array.type).text
            self.body.append(f"{self.element(array, k)} = {text};")

    def complex_numbers(self):
        """Products and rotations, with any signs."""
        rng, (d, _, a, b) = self.rng, self.arrays
        d.stride = a.stride = b.stride = 2
        maker = Idioms(rng, [], self.body)
        loads = [variable(self.element(x, k), x.type) for x in (a, rng.choice([a, b, b, b])) for k in (0, 1)]
        w, x, y, z = [maker.named(Value(v.text, 0, 0, a.type) if self.is_float else v) for v in loads]

        def combine(op, u, v):
            return Value(f"({u.text} {op} {v.text})", 0, 0) if self.is_float else maker.arithmetic(op, u, v)

        pairs = [(w, z), (x, y)]
        if rng.random() < 0.7:
            pairs = [(combine("*", w, y), combine("*", x, z)), (combine("*", x, y), combine("*", w, z))]
        shift, assign = rng.choice([0, 1, a.type.bits - 1]), rng.choice(["=", "=", "+=" if self.is_float else "="])
        for k, (op, pair) in enumerate(zip(rng.choice(["-+", "-+", "+-", "+-", "++", "--"]), pairs)):
            value = combine(op, *(pair if rng.random() < 0.8 else pair[::-1]))
            value = maker.shift(value, shift, False) if shift and not self.is_float else value
            self.body.append(f"{self.element(d, k)} {assign} {value.text};")

    def extremes(self):
        """Both ends in one chain of tests, or the place of one end with no variable for its value."""
        rng, a = self.rng, self.arrays[2]
        item, (above, below) = self.element(a), rng.choice(["><", "<>", (">=", "<"), ("<=", ">=")])
        if rng.random() < 0.5:
            self.keep("int best = 0;", "best")
            self.body.append(f"if ({item} {above} a[{a.stride} * best]) best = i;")
            return
        for name in ("one", "other"):
            self.keep(f"{a.type.name} {name} = {rng.choice(['p'] * 5 + ['q'])} % 8;", name)
        self.body.append(f"if ({item} {above} one) one = {item}; else if ({item} {below} other) other = {item};")

    def conversion(self):
        """Between floats and integers."""
        rng, (d, _, a, _) = self.rng, self.arrays
        self.overlaps = False
        if rng.random() < 0.25:
            a.type, d.type = rng.choice([(rng.choice(INTS[:4]), FLOAT)] * 3 + [(rng.choice(INTS[:2]), HALF)])
            text = f"{self.element(a)} * {rng.choice(['0.25f', '(1.0f / 32768)', '3.0f'])}"
        else:
            a.type, d.type = FLOAT, rng.choice(INTS)
            text, a.contents = to_integer(Idioms(rng, [lambda: variable(self.element(a), FLOAT)], self.body), d.type)
        self.body.append(f"{self.element(d)} = {text};")

    def round(self, write_body):
        """The lines of one round."""
        self.body = []
        write_body()
        if any("last" in line for line in self.body):
            self.keep(f"{self.arrays[2].type.name} last = q{' % 8' * self.is_float};", "last")
            self.body.append(f"last = {self.element(self.arrays[2])};")
        return self.body

    def search(self):
        rng = self.rng
        item = variable("haystack[i]", INTS[2])
        leaves = [lambda: item, lambda: item, lambda: variable("p", self.scalars[0])]
        test = Idioms(rng, leaves, self.body).condition()
        bound = rng.choice(["96", "91", "(n < 96 ? n : 96)", "n - 3"])
        start = rng.choice([0, 0, 3, "(uint8_t)q % 50"])
        head = rng.choice([f"int i = {start}; i < {bound}; i++"] * 3 + [f"int i = {bound} - 1; i >= {start}; i--"])
        return [f"for ({head}) {{", *self.body,
                f"if ({test}) return {rng.choice(['i', 'i + 1', 'haystack[i]'])};", "}"]

    def start_pointers(self):
        """Gives the arrays that are walked by pointer, and the lines that end a round."""
        moved = [x for x in self.arrays if x.reach >= 0 and not x.reversed]
        self.before += [f"{'const ' * (x.name in 'ab')}{x.type.name} *{x.name * 2} = {x.name};" for x in moved]
        self.keep("int i = 0;", "i")
        return moved, [f"{x.name * 2} += {x.stride};" for x in moved] + ["i++;"]

    def unrolled(self):
        rng, counter = self.rng, self.rng.choice(COUNTERS)
        rounds = [self.round(self.statements) for _ in range(2)]
        if self.spelling == "pointers":
            _, steps = self.start_pointers()
            rounds = [lines + steps for lines in rounds]
        loop = Unrolled(rng, *rounds, may_repeat=not self.is_float)
        before, after = loop.split_sums(self.sums) if rng.random() < 0.3 else ([], [])
        by_count = self.spelling == "pointers"
        lines = loop.by_count(counter) if by_count else loop.by_index(counter, self.arrays[2].type.name)
        return ["if (n < 0) return 0;", *before, *lines, *after]

    def oddly_counted(self, body, counter):
        """By a longer step, with a second bound, or beside a narrow counter that may wrap."""
        rng, form, step = self.rng, self.rng.randrange(5), self.rng.choice([2, 3, 3, 5])
        self.keep(f"{counter} k = 0;", "k")
        if form == 0:
            step = 2 if counter == "uint8_t" else step
            test = rng.choice(["k <", f"k + {step} <=", "k + 1 <", "k !="])
            return [f"for (; {test} {step} * n; k += {step}) {{", f"int i = k / {step};", *body, "}"]
        if form == 1:
            self.before.append(f"{rng.choice(['int', 'uint8_t', 'size_t'])} by = 1 + (uint8_t)q % 5;")
            return [f"for (; k {rng.choice(['< n', '+ 1 <= n'])}; k += by) {{", "int i = k;", *body, "}"]
        if form == 2:
            self.keep(f"{rng.choice(COUNTERS)} room = (uint8_t)q % 120;", "room")
            test, top = rng.choice([("k < n && k < room", ""), ("room-- && k < n", ""), ("k != n && room--", ""),
                                    ("k < n", "if (k >= room) break;"), ("k < n", "if (k == room) return 77;")])
            return [f"for (; {test}; k++) {{", top, "int i = k;", *body, "}"]
        narrow = rng.choice(["uint16_t", "int16_t", "uint8_t", "int8_t"])
        self.keep(f"{narrow} at = {rng.choice(['p', 'p', '0'])};", "at")
        self.keep("uint32_t places = 0;", "places")
        moves = rng.choice([["at++;"], [f"at -= {step};"], ["places ^= at++;", "at++;"], [f"at += {step * 300};"]])
        return ["for (; k < n; k++) {", "int i = k;", *body, "places += at;", *moves, "}"]

    def loop(self, body):
        rng, counter = self.rng, self.rng.choice(COUNTERS)
        if self.spelling == "index" and rng.random() < 0.25:
            return ["if (n < 0) return 0;", *self.oddly_counted(body, counter)]
        if self.spelling in ("pointers", "end"):
            moved, steps = self.start_pointers()
            if self.spelling == "end" and moved:
                x = moved[0]
                head = f"while ({x.name * 2} {rng.choice(['<', '!='])} {x.name} + {x.stride} * n)"
            else:
                head = rng.choice(["while (left--)", "for (; left > 0; left--)"])
                self.before.append(f"{counter} left = n;")
            return ["if (n < 0) return 0;", f"{head} {{", *body, *steps, "}"]
        if self.spelling == "back":
            moved, _ = self.start_pointers()
            return ["if (n <= 0) return 0;", *(f"{x.name * 2} += {x.stride} * (n - 1);" for x in moved),
                    "for (i = n - 1;; i--) {", *body, "if (i == 0) break;",
                    *(f"{x.name * 2} -= {x.stride};" for x in moved), "}"]
        if self.spelling == "down":
            return [f"for ({rng.choice(['int', 'int', 'int64_t'])} i = n - 1; i >= 0; i--) {{", *body, "}"]
        if self.spelling == "rows":
            width = rng.choice(["2", "3", "4", "8", "16", "1 + (uint8_t)q % 20", "1 + (uint8_t)q % 20"])
            return [f"int width = {width};", "for (int row = 0; row < n / width; row++)",
                    f"for ({counter} column = 0; column < width; column++) {{", "int i = row * width + column;",
                    *body, "}"]
        bound = "s->n" if self.spelling == "struct" else rng.choice(["n", f"({counter})n"])
        test = rng.choice([f"i < {bound}"] * 3 + [f"i != {bound}", f"i + 1 <= {bound}"])
        guard = "" if counter == "int" and "!=" not in test else "if (n < 0) return 0;"
        again = "for (int pass = 0; pass < (p & 3); pass++)" if not self.is_float and rng.random() < 0.08 else ""
        return [guard, again, f"for ({counter} i = 0; {test}; i++) {{", *body, "}"]

    def lines(self):
        rng = self.rng
        if self.chains:
            return self.loop(self.round(self.statements))
        if not self.is_float and rng.random() < 0.03:
            return self.search()
        if self.group == 1 and self.spelling in ("index", "pointers") and rng.random() < 0.35:
            return self.unrolled()
        bodies = [self.statements] * 14 + [self.fields] * 4 + [self.conversion] * 2
        bodies += [self.nest] * 4 * (self.group == 1) + [self.extremes]
        bodies += [self.complex_numbers] * (4 if self.is_float else 1)
        return self.loop(self.round(rng.choice(bodies)))

    def write(self):
        lines = self.lines()
        if self.rng.random() < 0.08:  # the count is a constant
            lines.insert(0, f"if (n != {self.rng.choice([3, 4, 8, 9, 16, 17, 32, 35, 64, MOST_ROUNDS])}) return 0;")
        qualifier = "restrict " * self.restrict
        pointers = [f"{'const ' * (x.name in 'ab')}{x.type.name} *{qualifier}{x.name}" for x in self.arrays]
        fields = " ".join(f"{p.replace('restrict ', '')};" for p in pointers)
        folded = [f"result = result * 31 + (uint64_t)(int64_t){name};" for name in self.results]
        scalars = [f"{t.name} {name}" for t, name in zip(self.scalars, "pq")]
        output, channels = self.arrays[0].type.name, (1, 2, 3) * self.by_channel
        pointers += [f"{output} *restrict d{k}" for k in channels]
        arguments = ["x[0], x[1], x[2], x[3]", *(f"({output} *)x[0] + {k}" for k in channels)]
        kind = "static inline __attribute__((always_inline))" if channels else "__attribute__((noinline))"
        text = [f"typedef struct {{ {fields} int n; }} {self.name}_fields;",
                f"{kind} uint64_t {self.name}({', '.join(pointers + ['int n'] + scalars)}, "
                f"const {self.name}_fields *s) {{", *self.before, *lines, "uint64_t result = 1;", *folded,
                "return result;", "}",
                f"static uint64_t run_{self.name}(void *const *x, int n, uint32_t p, uint32_t q) {{",
                f"{self.name}_fields s = {{x[0], x[1], x[2], x[3], n}};",
                f"return {self.name}({', '.join(arguments)}, n, p, q, &s);", "}"]
        return "\n".join(text)

    def case(self):
        shapes = []
        for x in self.arrays:
            per_round, extra = (x.stride, x.reach + 1 - x.stride) if x.reach >= 0 else (0, 0)
            if x.fixed:
                per_round, extra = 0, max(x.fixed, MOST_ROUNDS * x.stride + x.reach + 1)
            contents = x.contents or (WHOLE_FLOATS if x.type in (FLOAT, HALF) else INTEGERS)
            shapes.append(f"{{sizeof({x.type.name}), {contents}, {per_round}, {extra}}}")
        d = self.arrays[0].type
        partners = [i for i in (1, 2, 2, 3) if self.arrays[i].type.bits in (d.bits, 8) or d.bits == 8]
        partners = [i for i in partners if self.arrays[i].type is not HALF]
        overlaps = self.rng.choice(partners) if partners and self.overlaps else 0
        return f"{{run_{self.name}, {{{', '.join(shapes)}}}, {overlaps}}}"


def program(seed, numbers):
    """Each loop depends only on the seed and its own number."""
    writers = [LoopWriter(random.Random(f"{seed} {i}"), f"loop_{seed}_{i}") for i in numbers]
    return "\n".join(['#include "loop_harness.h"', *(writer.write() + "\n" for writer in writers),
                      "static const Case cases[] = {", *(writer.case() + "," for writer in writers), "};",
                      f"int main(void) {{ run_cases(cases, {len(writers)}); return 0; }}\n"])
