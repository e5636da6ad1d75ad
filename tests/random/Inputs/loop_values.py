"""Random C expressions without undefined behaviour.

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
HALF = Type("Half", 16, True)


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

    def detail(self, options):
        """A choice that leaves the expression's shape as it is."""
        return self.rng.choice(options)

    def either_sign(self, type_):
        return self.detail([t for t in INTS if t.bits == type_.bits])

    def named(self, value):
        name = f"t{len(self.lines)}"
        self.lines.append(f"{value.type.name} {name} = {value.text};")
        return Value(name, value.low, value.high, value.type)

    def arithmetic(self, op, a, b):
        ends = [{"+": x + y, "-": x - y, "*": x * y}[op] for x in (a.low, a.high) for y in (b.low, b.high)]
        result = Value("", min(ends), max(ends))
        for type_ in (I32, I64):
            if all(x.fits(type_) for x in (a, b, result)) and (type_ is I32 or self.rng.random() < 0.7):
                # Now and then with no promise against overflow.
                within = self.detail([I32] * 11 + [U32]) if type_ is I32 else type_
                a, b = (x if x.type == within else cast(x, within) for x in (a, b))
                return Value(f"{'(int32_t)' * (within is U32)}({a.text} {op} {b.text})", result.low, result.high, type_)
        wrapped = variable(f"({cast(a, U32).text} {op} {cast(b, U32).text})", U32)
        return self.detail([wrapped, cast(wrapped, I32)])

    def shift(self, x, count, rounds):
        if rounds:
            x = self.arithmetic("+", x, number((1 << count - 1) + self.near_miss()))
        count = min(count, x.type.bits - 1)
        return Value(f"({x.text} >> {count})", x.low >> count, x.high >> count, x.type)

    def near_miss(self):
        return self.detail([0] * 10 + [1, -1])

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
        b = self.value(0) if self.rng.random() < 0.6 else number(self.detail([0, 1, 100, a.low, a.high // 2]))
        a, b = common(a, b)
        test = f"{a.text} {self.detail(self.rng.choice([['<', '<='], ['>', '>='], ['==', '!=']]))} {b.text}"
        if self.rng.random() < 0.15:
            return f"({test}) {self.rng.choice(['&&', '||', '&&', '||', '!=', '=='])} ({self.condition(0)})"
        return test if self.rng.random() < 0.85 else f"{a.text} & {1 << self.detail(range(8))}"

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
            width = self.detail([3, 5, 8, 16])
            field = f"({cast(a, U32).text} & {(1 << width) - 1})"
            return variable(f"({field} | {cast(b, U32).text} << {width + self.near_miss()})", U32)
        return self.combine_bits(op, a, b)

    def combine_bits(self, op, a, b):
        a, b = common(a, b)
        bits = max(abs(x).bit_length() for x in (a.low, a.high, b.low, b.high))
        low = max(-(1 << bits) if min(a.low, b.low) < 0 else 0, a.type.low)
        return Value(f"({a.text} {op} {b.text})", low, min((1 << bits) - 1, a.type.high), a.type)

    def quotient(self, x):
        """Or a remainder."""
        x, d = cast(x, I32) if x.type is I64 else x, self.detail([2, 3, 4, 7, 10, 100, 255, 1000])
        if self.rng.random() < 0.3:
            return Value(f"({x.text} % {d})", 1 - d if x.low < 0 else 0, d - 1, x.type)
        return Value(f"({x.text} / {d})", -(-x.low // d) if x.low < 0 else 0, max(x.high, 0) // d, x.type)

    def unary(self, x):
        rng = self.rng
        form = rng.randrange(8)
        if form == 0:
            return cast(x, self.either_sign(rng.choice(INTS)))
        if form == 1 and x.type.signed and x.low > x.type.low:
            x = self.named(x)
            return Value(f"({x.text} < 0 ? -{x.text} : {x.text})", 0, max(-x.low, x.high), x.type)
        if form == 2 and x.type is not I64:
            return self.quotient(x)
        if form == 3:
            count = f"({cast(self.value(0), U32).text} & {self.detail([7, 15, 31])})"
            if rng.random() < 0.5:
                return variable(f"({cast(x, U32).text} << {count})", U32)
            return Value(f"({x.text} >> {count})", min(x.low, 0), max(x.high, 0), x.type)
        if form == 4:
            return self.arithmetic(rng.choice("+*"), x, number(self.detail([1, 2, 3, -1, 8, 77, 256, -20, 12345])))
        if form == 5:
            return self.clamp(x, self.either_sign(rng.choice(INTS)))
        return self.shift(x, self.detail([1, 1, 2, 4, 7, 8, 12, 15, 16]), rng.random() < 0.5)

    def value(self, depth):
        rng = self.rng
        if depth <= 0:
            return rng.choice(self.leaves)()
        a, form = self.value(depth - 1), rng.randrange(12)
        if form < 4:
            return self.unary(a)
        b = self.value(rng.randrange(depth))
        if form < 7:
            return self.arithmetic(rng.choice("++-*"), a, b)
        if form == 7:
            bits = max(8, 1 << (max(a.high, 1).bit_length() - 1).bit_length())
            count = min(bits, 32) + self.detail([-1, -1, 0, -4, 2])
            return self.shift(self.arithmetic("*", a, b), count, rng.random() < 0.5)
        if form == 8:
            return self.bitwise(a, b)
        if form < 11:
            return self.choice(a, b)
        return self.shift(self.arithmetic(rng.choice("+-"), a, b), 1, rng.random() < 0.5)
