"""Random C expressions without undefined behaviour, biased to the idioms of signal processing.

Each expression carries the least and greatest value that it can have, which decides whether signed
arithmetic on it is safe or must be done unsigned, or in 64 bits.
"""
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    signed: bool

    @property
    def low(self):
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def high(self):
        return (1 << self.bits - self.signed) - 1


INTS = [Type(f"{'' if signed else 'u'}int{bits}_t", bits, signed) for bits in (8, 16, 32) for signed in (True, False)]
I32, U32, I64, FLOAT = INTS[4], INTS[5], Type("int64_t", 64, True), Type("float", 32, True)


@dataclass(frozen=True)
class Value:
    text: str
    low: int
    high: int
    type: Type = I32  # after promotion

    def fits(self, type_):
        return type_.low <= self.low and self.high <= type_.high


def number(n):
    type_ = I32 if I32.low < n <= I32.high else I64
    return Value(f"({n}{'LL' if type_ is I64 else ''})", n, n, type_)


def variable(text, type_):
    return Value(text, type_.low, type_.high, type_ if type_.bits >= 32 else I32)


def cast(value, type_):
    whole = variable(f"({type_.name}){value.text}", type_)
    return Value(whole.text, value.low, value.high, whole.type) if value.fits(type_) else whole


def common(a, b):
    """Both in a type that holds their values."""
    type_ = next(t for t in (I32, U32, I64) if a.fits(t) and b.fits(t))
    return tuple(x if x.type == type_ else cast(x, type_) for x in (a, b))


class Expressions:
    def __init__(self, rng, leaves, lines):
        self.rng, self.leaves, self.lines = rng, leaves, lines

    def named(self, value):
        name = f"t{len(self.lines)}"
        self.lines.append(f"{value.type.name} {name} = {value.text};")
        return Value(name, value.low, value.high, value.type)

    def arithmetic(self, op, a, b):
        ends = [{"+": x + y, "-": x - y, "*": x * y}[op] for x in (a.low, a.high) for y in (b.low, b.high)]
        result = Value("", min(ends), max(ends))
        for type_ in (I32, I64):
            if all(x.fits(type_) for x in (a, b, result)) and (type_ is I32 or self.rng.random() < 0.7):
                a, b = (x if x.type == type_ else cast(x, type_) for x in (a, b))
                return Value(f"({a.text} {op} {b.text})", result.low, result.high, type_)
        wrapped = variable(f"({cast(a, U32).text} {op} {cast(b, U32).text})", U32)
        return self.rng.choice([wrapped, cast(wrapped, I32)])

    def shift(self, x, count, rounds):
        if rounds:
            x = self.arithmetic("+", x, number((1 << count - 1) + self.near_miss()))
        count = min(count, x.type.bits - 1)
        return Value(f"({x.text} >> {count})", x.low >> count, x.high >> count, x.type)

    def near_miss(self):
        return self.rng.choice([0] * 10 + [1, -1])

    def clamp(self, x, type_):
        low, high = type_.low + self.near_miss(), type_.high + self.near_miss()
        x, _ = common(x, Value("", low, high))
        x = self.named(x)
        t, lo, hi = x.text, cast(number(low), x.type).text, cast(number(high), x.type).text
        form = self.rng.randrange(5)
        if form == 0:
            joint = self.rng.choice(["", "else "])
            self.lines.append(f"if ({t} > {hi}) {t} = {hi}; {joint}if ({t} < {lo}) {t} = {lo};")
        elif form == 1 and type_.bits < 32 and x.type.signed and (low, high) == (type_.low, type_.high):
            t = f"(({type_.name}){t} != {t} ? ({t} < 0 ? {lo} : {hi}) : {t})"
        elif form == 2:
            t = f"({t} >= {hi} ? {hi} : {t} <= {lo} ? {lo} : {t})"
        else:
            t = f"({t} < {lo} ? {lo} : {t} > {hi} ? {hi} : {t})"
        return Value(t, min(max(x.low, low), high), max(min(x.high, high), low), x.type)

    def condition(self, depth=1):
        a = self.value(depth)
        b = self.value(0) if self.rng.random() < 0.6 else number(self.rng.choice([0, 1, 100, a.low, a.high // 2]))
        a, b = common(a, b)
        test = f"{a.text} {self.rng.choice(['<', '>', '<=', '>=', '==', '!='])} {b.text}"
        if self.rng.random() < 0.15:
            return f"({test}) {self.rng.choice(['&&', '||'])} ({self.condition(0)})"
        return test if self.rng.random() < 0.85 else f"{a.text} & {1 << self.rng.randrange(8)}"

    def choice(self, a, b):
        a, b = (self.named(x) for x in common(a, b))
        low, high = min(a.low, b.low), max(a.high, b.high)
        form = self.rng.randrange(4)
        if form == 0 and Value("", low - high, high - low).fits(a.type if a.type.signed else I64):
            return Value(f"({a.text} > {b.text} ? {a.text} - {b.text} : {b.text} - {a.text})", 0, high - low, a.type)
        test = self.condition(0) if form == 1 else f"{a.text} {self.rng.choice(['<', '>', '<=', '>='])} {b.text}"
        return Value(f"({test} ? {a.text} : {b.text})", low, high, a.type)

    def bitwise(self, a, b):
        op = self.rng.choice("&|^")
        if self.rng.random() < 0.4:
            width = self.rng.choice([3, 5, 8, 16])
            field = f"({cast(a, U32).text} & {(1 << width) - 1})"
            return variable(f"({field} | {cast(b, U32).text} << {width + self.near_miss()})", U32)
        a, b = common(a, b)
        bits = max(abs(x).bit_length() for x in (a.low, a.high, b.low, b.high))
        low = max(-(1 << bits) if min(a.low, b.low) < 0 else 0, a.type.low)
        return Value(f"({a.text} {op} {b.text})", low, min((1 << bits) - 1, a.type.high), a.type)

    def blend(self, a, b):
        weight = self.named(cast(self.value(0), INTS[1]))
        if self.rng.random() < 0.5:  # by the difference
            a, b = (self.named(x if self.rng.random() < 0.5 else cast(x, INTS[1])) for x in (a, b))
            part = self.arithmetic("*", self.arithmetic("-", a, b), weight)
            return self.arithmetic("+", b, self.shift(part, 8 + self.near_miss(), self.rng.random() < 0.3))
        rest = self.arithmetic("-", number(self.rng.choice([255, 256])), weight)
        return self.arithmetic("+", self.arithmetic("*", a, weight), self.arithmetic("*", b, rest))

    def widening(self, a, b):
        """Bytes are combined in 16 bits, and then in 32."""
        rng = self.rng
        first = self.arithmetic(rng.choice("**+-"), *(cast(x, rng.choice(INTS[:2])) for x in (a, b)))
        halves = (cast(x, rng.choice(INTS[2:4])) for x in (first, self.value(0)))
        return self.arithmetic(rng.choice("**+-"), *halves)

    def doubled_product(self, a, b):
        """A Q15 or Q31 product that looks for the one case that overflows."""
        type_ = self.rng.choice([INTS[2], I32])
        a, b = (self.named(cast(x, type_)) for x in (a, b))
        least = number(type_.low + abs(self.near_miss())).text
        rounding = self.rng.choice([0, 1 << type_.bits - 2])
        product = f"({type_.name})(((int64_t){a.text} * {b.text} + {rounding}) >> {type_.bits - 1})"
        return variable(f"({a.text} == {least} && {b.text} == {least} ? {type_.high} : {product})", type_)

    def byte_swap(self, x):
        t, form = self.named(cast(x, U32)).text, self.rng.randrange(4)
        mask = 0x00ff00ff + self.near_miss()
        if form == 0:
            return cast(variable(f"((uint16_t){t} >> 8 | {t} << {8 + self.near_miss()})", U32), INTS[3])
        if form == 1:
            return variable(f"({t} >> 24 | ({t} >> 8 & 0xff00) | ({t} << 8 & {mask & 0xffffff01}U) | {t} << 24)", U32)
        steps = [f"((X & {mask}U) << 8 | (X >> 8 & 0x00ff00ffU))", f"(X << 16 | X >> {16 + self.near_miss()})"]
        self.rng.shuffle(steps)
        halfway = self.named(variable(steps[0].replace("X", t), U32))
        return variable(steps[1].replace("X", halfway.text), U32)

    def unary(self, x):
        rng = self.rng
        if rng.random() < 0.06:
            return self.byte_swap(x)
        form = rng.randrange(8)
        if form == 0:
            return cast(x, rng.choice(INTS))
        if form == 1 and x.type.signed and x.low > x.type.low:
            x = self.named(x)
            return Value(f"({x.text} < 0 ? -{x.text} : {x.text})", 0, max(-x.low, x.high), x.type)
        if form == 2 and x.type is not I64:
            d = rng.choice([2, 3, 4, 7, 10, 100, 255, 1000])
            if rng.random() < 0.3:
                return Value(f"({x.text} % {d})", 1 - d if x.low < 0 else 0, d - 1, x.type)
            return Value(f"({x.text} / {d})", -(-x.low // d) if x.low < 0 else 0, max(x.high, 0) // d, x.type)
        if form == 3:
            count = f"({cast(self.value(0), U32).text} & {rng.choice([7, 15, 31])})"
            if rng.random() < 0.5:
                return variable(f"({cast(x, U32).text} << {count})", U32)
            return Value(f"({x.text} >> {count})", min(x.low, 0), max(x.high, 0), x.type)
        if form == 4:
            return self.arithmetic(rng.choice("+*"), x, number(rng.choice([1, 2, 3, -1, 8, 77, 256, -20, 12345])))
        if form == 5:
            return self.clamp(x, rng.choice(INTS))
        return self.shift(x, rng.choice([1, 1, 2, 4, 7, 8, 12, 15, 16]), rng.random() < 0.5)

    def value(self, depth):
        rng = self.rng
        if depth <= 0:
            return rng.choice(self.leaves)()
        a, form = self.value(depth - 1), rng.randrange(13)
        if form < 4:
            return self.unary(a)
        b = self.value(rng.randrange(depth))
        if form < 7:
            return self.arithmetic(rng.choice("++-*"), a, b)
        if form == 7:
            bits = max(8, 1 << (max(a.high, 1).bit_length() - 1).bit_length())
            count = min(bits, 32) + rng.choice([-1, -1, 0, -4, 2])
            return self.shift(self.arithmetic("*", a, b), count, rng.random() < 0.5)
        if form == 8:
            return self.bitwise(a, b) if rng.random() < 0.5 else self.blend(a, b)
        if form < 11:
            return self.choice(a, b)
        if form == 11:
            return self.widening(a, b) if rng.random() < 0.7 else self.doubled_product(a, b)
        return self.shift(self.arithmetic(rng.choice("+-"), a, b), 1, rng.random() < 0.5)

    def from_real(self, type_):
        """A float that is scaled, clamped to about the range of `type_`, and converted. Nothing rounds."""
        rng, t = self.rng, f"t{len(self.lines)}"
        low, high = f"{max(type_.low, -1 << 20)}.0f", f"{min(type_.high, 1 << 20) - abs(self.near_miss())}.0f"
        scale = rng.choice([0.75, 20.25, 3000.5, 32768.0])
        self.lines.append(f"float {t} = {self.real(0)} * {scale}f{rng.choice(['', '', ' + 0.5f'])};")
        form = rng.randrange(4)
        if form == 0:
            joint = rng.choice(["", "else "])
            self.lines.append(f"if ({t} > {high}) {t} = {high}; {joint}if ({t} < {low}) {t} = {low};")
        clamped = [t, f"fminf(fmaxf({t}, {low}), {high})", f"({t} < {low} ? {low} : {t} > {high} ? {high} : {t})",
                   f"({t} >= {high} ? {high} : {t} > {low} ? {t} : {low})"][form]
        return f"({rng.choice([type_, I32]).name}){clamped}"

    def real(self, depth):
        """Small whole numbers as floats, so that no order of operations rounds."""
        if depth <= 0:
            return self.rng.choice(self.leaves)().text
        a, b = self.real(depth - 1), self.real(0)
        return self.rng.choice([f"({a} + {b})", f"({b} - {a})", f"({a} * {b})", f"fabsf({a})", f"({a} * 2.0f - {b})",
                                f"({a} < {b} ? {a} : {b})", f"({a} >= 3.0f ? -{b} : {a})", f"(float)(int)({a} * 0.5f)"])
