"""Random float expressions in which nothing rounds, so that the order of operations can't matter."""
from loop_values import I32

# What an array holds, as the harness numbers it.
INTEGERS, WHOLE_FLOATS, WILD_FLOATS, NAN_AS_LOW, NAN_AS_HIGH = range(5)


def real(maker, depth):
    """Of small whole numbers."""
    if depth <= 0:
        return maker.rng.choice(maker.leaves)().text
    a, b = real(maker, depth - 1), real(maker, 0)
    k = maker.detail([2.0, 2.0, 3.0, -2.0, 1.0])
    return maker.rng.choice([f"({a} + {b})", f"({b} - {a})", f"({a} * {b})", f"fabsf({a})", f"({a} * {k}f - {b})",
                             f"({a} < {b} ? {a} : {b})", f"({a} >= {k}f ? -{b} : {a})", f"(float)(int)({a} * 0.5f)",
                             f"fmaxf({a}, {b})", f"({a} * 2 / (float)(1 << (p & 1)))"])


def real_test(maker):
    a, b = real(maker, 0), real(maker, 1)
    test = f"{a} {maker.rng.choice(['>', '>', '<', '<=', '>=', '==', '!='])} {b}"
    return maker.rng.choice([test] * 4 + [f"!({test})", f"{a} < {b} || {a} > {b}"])


def to_integer(maker, type_):
    """Scales a float, clamps it to about the range of `type_` and converts it. Also gives what the float may be."""
    rng, t = maker.rng, f"t{len(maker.lines)}"
    least = max(type_.low, -1 << 20) + abs(maker.near_miss())
    most = min(type_.high, 1 << 20) - abs(maker.near_miss())
    low, high, convert = f"{least}.0f", f"{most}.0f", f"({rng.choice([type_, I32]).name})"
    scale = rng.choice([0.75, 20.25, 3000.5, 128.0, 32768.0, 32768.0])
    maker.lines.append(f"float {t} = {real(maker, 0)} * {scale}f{rng.choice(['', '', ' + 0.5f'])};")
    form = rng.randrange(9)
    if form == 0:
        joint = rng.choice(["", "else "])
        maker.lines.append(f"if ({t} > {high}) {t} = {high}; {joint}if ({t} < {low}) {t} = {low};")
    if form == 7:
        return f"({t} > {high} ? {most} : {t} < {low} ? {least} : {convert}{t})", WILD_FLOATS
    if form == 8:
        return f"({t} < {high} ? ({t} > {low} ? {convert}{t} : {least}) : {most})", NAN_AS_HIGH
    clamped, contents = [(t, WILD_FLOATS),
                         (f"({t} < {low} ? {low} : {t} > {high} ? {high} : {t})", WILD_FLOATS),
                         (f"fminf(fmaxf({t}, {low}), {high})", NAN_AS_LOW),
                         (f"fmaxf(fminf({t}, {high}), {low})", NAN_AS_HIGH),
                         (f"({t} >= {high} ? {high} : {t} > {low} ? {t} : {low})", NAN_AS_LOW),
                         (f"({t} <= {low} ? {low} : {t} < {high} ? {t} : {high})", NAN_AS_HIGH),
                         (f"(!({t} >= {low}) ? {low} : {t} > {high} ? {high} : {t})", NAN_AS_LOW)][form]
    return f"{convert}{rng.choice([''] * 6 + ['roundf', 'floorf', 'ceilf', 'rintf'])}({clamped})", contents
