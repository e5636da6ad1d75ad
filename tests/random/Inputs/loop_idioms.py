"""Mixes the idioms of signal processing into random expressions, in several spellings and with near misses."""
from loop_values import I32, I64, INTS, U32, Expressions, Value, cast, common, number, variable


class Idioms(Expressions):
    """The variable `p` must be in scope, and be the same in every round."""

    def value(self, depth):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.7:
            return super().value(depth)
        idiom = rng.choice([self.blend, self.widening, self.tested_sum, self.sum_of_products] * 2 +
                           [self.doubled_product, self.byte_swap, self.bit_count, self.division, self.scaling,
                            self.range_test, self.packed_fields, self.limited_by_sign, self.offset, self.distance])
        return idiom(self.value(rng.randrange(depth)), self.value(rng.randrange(depth)))

    def invariant(self, type_):
        return variable(f"({type_.name})p", type_)

    def type_for(self, x, types):
        return next((t for t in types if x.fits(t) and self.rng.random() < 0.8), self.rng.choice(types))

    def blend(self, a, b):
        weight = self.named(cast(self.value(0), INTS[1]))
        if self.rng.random() < 0.5:  # by the difference
            a, b = (self.named(x if self.rng.random() < 0.5 else cast(x, INTS[1])) for x in (a, b))
            part = self.arithmetic("*", self.arithmetic("-", a, b), weight)
            return self.arithmetic("+", b, self.shift(part, 8 + self.near_miss(), self.rng.random() < 0.3))
        rest = self.arithmetic("-", number(self.detail([255, 256])), weight)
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
        rounding = self.detail([0, 1 << type_.bits - 2])
        product = f"({type_.name})(((int64_t){a.text} * {b.text} + {rounding}) >> {type_.bits - 1})"
        return variable(f"({a.text} == {least} && {b.text} == {least} ? {type_.high} : {product})", type_)

    def byte_swap(self, x, _):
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

    def tested_sum(self, a, b):
        """A sum or difference that saturates by looking for overflow, with no wider type."""
        rng, type_, op = self.rng, self.type_for(a, INTS), self.rng.choice("+-")
        a, b = (self.named(cast(x, type_)).text for x in (a, b))
        s = self.named(variable(f"({type_.name})((uint32_t){a} {op} (uint32_t){b})", type_)).text
        low, high = number(type_.low).text, f"({type_.name}){type_.high}U"
        less = rng.choice(["<"] * 5 + ["<="])
        if not type_.signed:
            forms = {"+": [f"{s} {less} {a} ? {high} : {s}", f"{high} - {b} {less} {a} ? {high} : {s}",
                           f"{s} | -({s} {less} {b})"],
                     "-": [f"{b} {less} {a} ? {s} : 0", f"{a} {less} {s} ? 0 : {s}", f"{s} & -({b} {less} {a})"]}[op]
        else:
            is_sum = (op == "+") != bool(self.near_miss())
            overflow = rng.choice([f"({a} ^ {s}) & {'~' * is_sum}({a} ^ {b})",
                                   f"({s} ^ {a}) & {'~' * (not is_sum)}({s} ^ {b})"])
            witness, (up, down), back = rng.choice([a] * 4 + [b, s]), "><" if op == "+" else "<>", "+-"[op == "+"]
            end = rng.choice([f"({witness} < 0 ? {low} : {high})", f"({witness} >> {type_.bits - 1} ^ {high})"])
            forms = [f"({overflow}) {less} 0 ? {end} : {s}",
                     f"{b} {up} 0 && {high} {back} {b} {less} {a} ? {high} : "
                     f"{b} {down} 0 && {a} {less} ({type_.name}){low} {back} {b} ? {low} : {s}"]
        return variable(f"({type_.name})({rng.choice(forms)})", type_)

    def sum_of_products(self, a, b):
        """It needs twice the width of its terms until it is shifted."""
        rng, type_ = self.rng, self.type_for(a, INTS)
        others = [rng.choice([self.value(0), self.invariant(type_)]) for _ in range(2)]
        products = [self.arithmetic("*", cast(x, type_), cast(y, type_)) for x, y in zip((a, b), others)]
        if type_ is I32 and all(x.type is I64 for x in products) and rng.random() < 0.7:
            total = variable(f"(int64_t)((uint64_t){products[0].text} {rng.choice('+-')} {products[1].text})", I64)
        else:
            total = self.arithmetic(rng.choice("+-"), products[0], rng.choice([products[1], products[1], b]))
        total = self.shift(total, type_.bits + self.detail([-1, -1, 0, -2, -7, 1]), rng.random() < 0.4)
        return self.clamp(total, type_) if rng.random() < 0.5 else cast(total, type_)

    def bit_count(self, a, b):
        x = self.named(cast(self.rng.choice([a, self.bitwise(a, b)]), self.rng.choice(INTS[1::2]))).text
        return Value(self.rng.choice([f"__builtin_popcount({x})", f"({x} ? __builtin_clz({x}) : 32)",
                                      f"__builtin_parity({x})", f"__builtin_ctz({x} | 1U << 31)"]), 0, 32)

    def division(self, a, b):
        """By an invariant, which may be one that must not be divided by."""
        type_ = self.either_sign(self.rng.choice(INTS))
        x, d = (self.named(v) for v in (cast(a, self.type_for(a, INTS)), self.invariant(type_)))
        whole = U32 if U32 in (x.type, d.type) else I32
        safe = f"{d.text} != 0" + f" && {d.text} != -1" * (x.low == I32.low)
        return variable(f"({safe} ? {x.text} {self.rng.choice('//%')} {d.text} : {cast(b, whole).text})", whole)

    def scaling(self, a, _):
        """By an invariant gain, or by a shift with an invariant count."""
        rng, type_ = self.rng, self.type_for(a, INTS)
        if rng.random() < 0.5:
            product = self.arithmetic("*", cast(a, type_), self.invariant(type_))
            return cast(self.shift(product, type_.bits - 1 + self.near_miss(), rng.random() < 0.5), type_)
        most = self.detail([4, 7, 15, 30])
        count = self.named(Value(f"(p < 1 ? 1 : p > {most} ? {most} : (int)p)", 1, most)).text
        if rng.random() < 0.2:
            return self.clamp(self.arithmetic("*", a, Value(f"(1 << {count})", 2, 1 << most)), type_)
        x = self.arithmetic("+", a, Value(f"(1 << ({count} - {1 - abs(self.near_miss())}))", 1, 1 << most))
        return Value(f"({x.text} >> {count})", min(x.low, 0), max(x.high, 0), x.type)

    def range_test(self, a, b):
        rng = self.rng
        a, b = (self.named(x) for x in common(a, b))
        low = self.detail([0, 1, 48, 97, -100, -128, 200, 32000, -32768])
        high = low + self.detail([0, 1, 9, 25, 127, 255, 256, 65535])
        test = rng.choice([f"{a.text} >= {low} && {a.text} <= {high}", f"{a.text} < {low} || {a.text} > {high}",
                           f"(uint32_t){a.text} - {low} <= {high - low}"])
        return Value(f"({test} ? {b.text} : {a.text})", min(a.low, b.low), max(a.high, b.high), a.type)

    def packed_fields(self, a, b):
        """Bit fields that are joined by adding them."""
        total, at = number(0), 0
        for x in (a, b, self.value(0)):
            width = self.detail([2, 3, 5, 6, 8])
            field = Value(f"(int)({cast(x, U32).text} >> {self.rng.randrange(4)} & {(1 << width) - 1})",
                          0, (1 << width) - 1)
            total = self.arithmetic("+", total, self.arithmetic("*", field, number(1 << at)))
            at += width + self.near_miss()
        return total

    def limited_by_sign(self, a, b):
        """A sum that is clamped only at the end that one term's sign lets it reach."""
        type_ = self.type_for(a, INTS[:4])
        a, b = (self.named(cast(x, t)) for x, t in ((a, type_), (b, self.rng.choice([INTS[0], INTS[2]]))))
        total = self.named(self.arithmetic("+", a, b))
        s, low, high = total.text, type_.low + self.near_miss(), type_.high + self.near_miss()
        return Value(f"({b.text} > {self.near_miss()} ? ({s} > {high} ? {high} : {s}) : {s} < {low} ? {low} : {s})",
                     min(total.low, low), max(total.high, high))

    def offset(self, a, _):
        """Adds an invariant of any type, and saturates, perhaps by looking at the upper bits."""
        rng, type_ = self.rng, self.type_for(a, INTS[:4])
        total = self.arithmetic(rng.choice("+-"), cast(a, type_), self.invariant(rng.choice(INTS)))
        if type_.signed or not total.type.signed or rng.random() < 0.5:
            return self.clamp(total, type_)
        t = self.named(total).text
        return Value(f"({t} & ~{type_.high - abs(self.near_miss())} ? ({t} < 0 ? 0 : {type_.high}) : {t})",
                     0, type_.high)

    def distance(self, a, _):
        """From a constant, perhaps with its greatest value cut."""
        rng, type_ = self.rng, self.type_for(a, INTS[:4])
        x = self.named(self.arithmetic("-", cast(a, type_), number(self.detail([0, 0, 100, 128, -5, 2048]))))
        t, size = x.text, f"({x.text} < 0 ? -{x.text} : {x.text})"
        cut = f"({t} == {x.low} ? {abs(x.low + 1)} : {size})"
        other = f"({t} > 0 ? {t} : {t} == {x.low} ? {abs(x.low + 1)} : -{t})"
        return Value(rng.choice([size, size, cut, other]), 0, max(-x.low, x.high))
