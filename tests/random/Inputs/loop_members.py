"""Expressions for the members of a group of statements, such as the channels of a pixel.

The members have one shape, so that they can share a vector. They differ in details, so that what is true of one
need not be true of the next.
"""
from loop_idioms import Idioms
from loop_values import INTS, U32, Value, cast, common, number

CONSTANTS = [1, 3, 5, 7, 10, 31, 64, 100, 127, 128, 255, 1000, 32768]


class Member(Idioms):
    """`rng` starts alike for each member. `variety` is the share of the details in which they differ."""

    def __init__(self, rng, index, variety, lines):
        super().__init__(rng, [], lines)
        self.index, self.variety = index, variety

    def detail(self, options):
        first, step = self.rng.randrange(len(options)), self.rng.randrange(1, len(options))
        return options[(first + step * self.index * (self.rng.random() < self.variety)) % len(options)]

    def in_step(self, write, *arguments):
        """A detail can change how many choices `write` makes, and that must not change the next one."""
        seed = self.rng.random()
        result = write(*arguments)
        self.rng.seed(seed)
        return result

    def value(self, depth):
        return self.in_step(super().value, depth)

    def chain(self):
        """A few steps that each have a constant, and whose width depends on the steps before."""
        x = self.value(0)
        steps = [self.unary, self.quotient, self.magnitude] * 2 + [self.gain, self.masked, self.limited, self.replaced]
        for _ in range(self.rng.choice([1, 1, 2, 2, 3])):
            x = self.in_step(self.rng.choice(steps), x)
        return x

    def gain(self, x):
        product = self.arithmetic("*", x, number(self.detail([3, 5, 9, 10, 11, 77, 150, 1500, -5, -100])))
        return self.shift(product, self.detail([1, 2, 3, 4, 8]), False)

    def magnitude(self, x):
        """A count of bits, whose range follows from its operand's, and then a use of that range."""
        type_ = next(t for t in INTS[1::2] if x.high <= t.high or t is U32)
        operand = f"{cast(x, type_).text} | {self.detail([1, 1 << type_.bits - 2])}U"
        count = Value(f"__builtin_{self.rng.choice(['clz'] * 4 + ['popcount'])}({operand})", 0, 32)
        # The fewest leading zeros, times this, just fit the type.
        factor = type_.high // (33 - type_.bits)
        return self.shift(self.arithmetic("*", count, number(factor)), self.rng.randrange(1, 9), False)

    def masked(self, x):
        return self.combine_bits(self.rng.choice("&&|^"), x, number(self.detail(CONSTANTS)))

    def limited(self, x):
        low, high = self.detail([0, 16, -100, -128, -32768]), self.detail([100, 127, 235, 255, 32767, 65535])
        x = self.named(common(x, number(low))[0])
        return Value(f"({x.text} < {low} ? {low} : {x.text} > {high} ? {high} : {x.text})", low, high, x.type)

    def replaced(self, x):
        a, b = common(x, number(self.detail(CONSTANTS + [0, -1])))
        return Value(f"({self.condition(0)} ? {a.text} : {b.text})", min(a.low, b.low), max(a.high, b.high), a.type)
