"""Prints an IR program that tries each vector operation in a masked loop, and hashes the results.

A kernel is a few lines that make %r from the vectors %a, %b and %c, the splat %s and the mask %m.
T stands for the vector type, E for its element, W for the element's bits, M for the mask type,
H for the type with half-width elements and I for integers of the same width. A kernel may also
update the scalars %lo and %hi, or the vector %acc, by defining %lo1, %hi1 or %acc1. What follows
a bar runs after the loop.

Given a seed, it prints random mixtures of masks, choices and reductions instead.
"""

import random
import re
import struct
import sys

INTS, WIDE, WORDS, FLOATS = "i8 i16 i32", "i16 i32", "i32", "f16 f32"
COUNTS = (1, 7, 16, 37)
MIXTURES = 150
KERNELS = []


def add(elements, text, even=False):
    for element in elements.split():
        KERNELS.append((element, text, even))


def arithmetic():
    for op in ("add sub mul and or xor smin smax umin umax sabd uabd sadd_sat uadd_sat ssub_sat "
               "usub_sat shadd uhadd srhadd urhadd shsub uhsub smulh umulh srmulh urmulh qdmulh "
               "qrdmulh").split():
        add(INTS, f"%x = {op} %a, %b; %y = {op} %s, %x; %z = {op} %c, %s; %r = sub %y, %z")
    for op in "clz abs abs_sat bitrev".split():
        add(INTS, f"%r = {op} %a")
    for op in "shl lshr ashr srshr urshr sshl_sat ushl_sat".split():
        add(INTS, f"%k = and %b, 7; %x = {op} %a, %k; %y = {op} %c, 3; %r = xor %x, %y")
        add(INTS, f"%x = {op} %a, %s; %y = {op} %b, %s; %z = add %y, %b; %r = xor %x, %z")
    add(INTS, "%x = mul %a, %s; %y = add %x, %b; %z = mul %y, %c; %r = add %z, %s")
    add(INTS, "%x = mul %a, %s; %y = add %x, 100; %z = mul %b, 9; %r = sub %y, %z")
    add(INTS, "%x: T = sub 0, %a; %y: T = ssub_sat 0, %b; %z = xor %y, -1; %r = and %x, %z")
    add(INTS, "%x = xor %a, -1; %y = or %b, %x; %z = or %y, 5; %r = and %z, -17")
    add(INTS, "%x = shl_insert %a, %b, 3; %y = shr_insert %x, %c, 5; %r = rotr %y, 3")
    add(WIDE, "%x = bswap %a; %y = smul_top %x, %b; %z = umul_top %a, %c; %r = add %y, %z")
    add(WORDS, "%x = rotr %a, 16; %y = and %b, 65535; %z = xor %y, %x; %r = umin %z, 0x12345678")
    add(WORDS, "%x = xor %a, 0xff00ff00; %y = smax %b, -300; %r = xor %x, %y")


def conversions():
    for op in ("sext", "zext"):
        add(WIDE, f"%h: H = trunc %a; %x: T = {op} %h; %y = shl %x, 5; %r = add %x, %y")
        add(WIDE, f"%h: H = masked_load %pa, %m; %r: T = {op} %h")
        add(WORDS, f"%h: i8x4 = trunc %a; %x: T = {op} %h; %y: i8x4 = masked_load %pb, %m; "
            f"%z: T = {op} %y; %r = add %x, %z")
    add(WIDE, "%h: H = masked_load %pa, %m; %x: T = sext %h; %y: T = zext %h; %r = mul %x, %y")
    for op in ("smul_wide", "umul_wide"):
        add(WIDE, f"%x: H = trunc %a; %y: H = trunc %b; %r: T = {op} %x, %y")
    for op, shifts in (("strunc_sat", "ashr srshr"), ("utrunc_sat", "lshr urshr"),
                       ("sutrunc_sat", "ashr srshr")):
        for shift in ["xor", *shifts.split()]:
            add(WIDE, f"%x = {shift} %a, 8; %h: H = {op} %x; %i: T = zext %h; %y = {shift} %b, 7; "
                f"%j: H = {op} %y; %k: T = zext %j; %r = shl_insert %i, %k, HALF")
    add(WIDE, "%x = urshr %b, 3; %r = shl_insert %a, %x, HALF")
    add(WIDE, "%h: H = trunc %b; masked_store %spare, %h, %m; %r = add %a, 1")


def floats():
    for op in "fadd fsub fmul fmin fmax".split():
        add(FLOATS, f"%x = {op} %a, %b; %y = {op} %s, %x; %r = {op} %y, 0.3")
    for op in "fneg fabs ffloor fceil fchop fround".split():
        add(FLOATS, f"%x = fsub %a, %b; %r = {op} %x")
    add(FLOATS, "%x = fma %a, %s, %b; %y = fma %x, %c, %s; %r = fma %a, %b, %y")
    add(FLOATS, "%x = fneg %a; %y = fma %x, %b, %c; %r = fma %y, %s, 1.5")
    add(FLOATS, "%x = fmul %a, 64.0; %i: I = fptosi %x; %r: T = sitofp %i")
    add(FLOATS, "%x = fabs %a; %y = fround %x; %i: I = fptoui %y; %r: T = uitofp %i")
    add("f32", "%i: I = bitcast %a; %x: T = sitofp %i; %r = fmul %x, 0.125")
    add("f32", "%x = fmul %a, 0.3; %h: f16x4 = fptrunc %x; %r: T = fpext %h")
    add(FLOATS, "%x = fma %a, %b, %acc; %acc1 = select %m, %x, %acc; %r = fneg %c")
    for turns in range(4):
        add(FLOATS, f"%x: T = complex_mul %a, %b, i32 {turns}; "
            f"%y: T = complex_fma %a, %c, %x, i32 {3 - turns}; "
            f"%r: T = complex_add %y, %b, i32 {turns | 1}", even=True)


def masks():
    for cond in "eq ne ult ule ugt uge slt sle sgt sge".split():
        add(INTS, f"%p = icmp {cond} %a, %b; %x = select %p, %a, %c; %q = icmp {cond} %x, %s; "
            "%y = add %x, %b; %r = select %q, %c, %y")
    for cond in "oeq une olt ole ogt oge ult ule ugt uge".split():
        add("f32", f"%nan: T = bitcast i32x4 -1; %o = fcmp ogt %c, 3.0; %x = select %o, %nan, %a; "
            f"%p = fcmp {cond} %x, %b; %q = fcmp {cond} %x, %s; %y = fadd %b, %c; "
            "%z = select %p, %y, %b; %r = select %q, %z, 1.0")
    both = "%p = icmp sgt %a, %b; %q = icmp ult %b, %c; %n = xor %p, true; "
    for mask in ("%k = and %p, %q", "%k = or %p, %q", "%k = xor %p, %q", "%k = and %n, %q",
                 "%l = icmp sle %a, %b; %j = and %l, %q; %k = or %p, %j",
                 "%j = or %q, %n; %k = and %j, %p",
                 "%j = or %n, %q; %l = icmp slt %c, 0; %i = or %l, %p; %k = and %j, %i"):
        add("i16", both + mask + "; %w = and %m, %k; %r = select %k, %a, %c; "
            "masked_store %spare, %b, %w; %lo1 = reduce_sadd %lo, %a, %w; "
            "%x = add %acc, %c; %acc1 = select %w, %x, %acc")
    add(INTS, both + "%u = and %m, %p; %v = and %m, %n; masked_store %spare, %a, %u; "
        "masked_store %spare, %b, %v; %x: T = zext %p; %y: T = sext %q; %r = add %x, %y")
    add(INTS, "%p = icmp sgt %a, %s; %w = and %p, %m; %x: i32 = mask_bits %w; %lo1 = add %lo, %x; "
        "%r = add %a, %b")
    add(INTS, both + "%u = and %m, %p; %v = and %m, %n; masked_store %spare, %a, %u; "
        "masked_store %spare, %b, %v; %x: i32 = mask_bits %v; %lo1 = add %lo, %x; %r = abs %c")
    add(INTS, "%acc1 = select %m, %a, %acc; %r = add %acc, %b")


def reductions():
    for op in "sadd uadd smin smax umin umax".split():
        add(INTS, f"%lo1 = reduce_{op} %lo, %a, %m; %hi1 = reduce_{op} %hi, %b, %m; %r = abs %c")
    for sign in "su":
        add(INTS, f"%lo1 = reduce_{sign}dot %lo, %a, %b, %m; %r = abs %c")
        add(WORDS, f"%lo1: i32, %hi1: i32 = pair_reduce_{sign}add %lo, %hi, %a, %m; %r = abs %c")
        add(WIDE, f"%lo1: i32, %hi1: i32 = pair_reduce_{sign}dot %lo, %hi, %a, %b, %m; %r = abs %c")


def lanes():
    for step in (1, 3, 8, -2):
        add(INTS, f"%x: T = iota %e, {step}; %r = add %x, %a")
    add(INTS, "%r: T, %out: i32 = shift_in %a, %carry")
    add(INTS, "%r: T = swap_pairs %a", even=True)
    add(INTS, "%x = and %a, 31; %r: T = gather_scaled %pb, %x, %m")
    add(WIDE, "%x = and %a, 28; %h: H = gather %pb, %x, %m; %r: T = sext %h")
    add(INTS, "%x = and %a, 15; scatter_scaled %spare, %b, %x, %m; %r = abs %c")
    add(INTS, "%r: T = masked_load %odd, %m align 1")
    add(INTS, "%x: T, %y: T = load_interleaved %pa; %r = sub %x, %y; "
        "store_interleaved %spare, %y, %r")
    add(INTS, "%w: T, %x: T, %y: T, %z: T = load_interleaved %pa; %r = sub %w, %z; "
        "store_interleaved %spare, %y, %r, %x, %w")
    add(WORDS + " f32", "%v: T = vector 1, %e, 3, 4; %x = extract %a, 3; %y = insert %v, %x, 0; "
        "%i = and %left, 3; %z = extract %b, %i; %r = insert %y, %z, %i")
    add("i8 i16 f16", "%x = extract %a, 1; %r = insert %b, %x, 2")


def failed_proofs():
    add(INTS, "%x = add %a, 1; %lo1 = reduce_uadd %lo, %x, true; %r = abs %c")
    add(INTS, "%acc1 = add %acc, %s; %r = add %acc, %a")
    add(INTS, "%r: T = swap_pairs %a")
    add(INTS, "%r = add %a, 1; store %spare, %r")
    add("i8", "%x: i16x8 = reinterpret %a; %y = lshr %x, 4; %r: T = reinterpret %y")


def pressure():
    """More vectors than registers, some of them wanted after the loop."""
    lines = [f"%v{i} = mul %{'abc'[i % 3]}, {i + 2}; masked_store %spare, %v{i}, %m"
             for i in range(12)]
    lines += ["%t0 = add %acc, %a"] + [f"%t{i + 1} = xor %t{i}, %v{i}" for i in range(12)]
    add(INTS, "; ".join(lines) + "; %acc1 = select %m, %t12, %acc; %r = add %t12, %v0")


def mixture(generator):
    pick = generator.choice
    lines, vectors = [], ["%a", "%b", "%c", "%s", "%acc"]
    conditions = pick([[], ["%flags", "%others"]])
    tails, total, kept = ["%m"], "%lo", "%acc"

    def define(pool, text):
        pool.append(f"%v{len(lines)}")
        lines.append(f"{pool[-1]}{text}")
        return pool[-1]

    for _ in range(generator.randrange(3, 45)):
        x, y = pick(vectors), pick(vectors + [str(generator.randrange(-100, 100))])
        kind = generator.randrange(12) if conditions else pick([0, 4])
        if kind < 4:
            define(vectors, f" = {pick('add mul sub xor and smax uadd_sat'.split())} {x}, {y}")
        elif kind == 4:
            define(conditions, f" = icmp {pick('eq ne slt sge ult ugt'.split())} {x}, {y}")
        elif kind == 5:
            other = pick(conditions + ["true"])
            define(conditions, f" = {pick(['and', 'or', 'xor'])} {pick(conditions)}, {other}")
        elif kind == 6:
            define(tails, f" = and {pick(tails)}, {pick(conditions)}")
        elif kind == 7:
            define(vectors, f" = select {pick(conditions + tails)}, {vectors[-1]}, {y}")
        elif kind == 8:
            lines.append(f"masked_store %spare, {x}, {pick(tails)}")
        elif kind == 9:
            total = define([], f" = reduce_{pick('su')}add {total}, {x}, {pick(tails)}")
        elif kind == 10:
            define(vectors, f": T = masked_load {pick(['%spare', '%pb'])}, {pick(tails)}")
        else:
            update = define([], f" = {pick(['add', 'umin', 'xor'])} {kept}, {x}")
            kept = define(vectors, f" = select {pick(tails)}, {update}, {kept}")
    result = vectors[-1]
    for vector in generator.sample(vectors, generator.randrange(len(vectors))):
        result = define([], f" = add {result}, {vector}")
    lines += [f"%r = add {result}, 1", f"%lo1 = add {total}, 1",
              f"%acc1 = select %m, {pick([kept, result])}, {kept}"]
    if "%flags" in conditions:
        lines += [f"%flags1 = xor {pick(conditions)}, true", "%others1 = or %flags, %others"]
    wanted = pick(["%s", "%acc", "%a", kept, pick(vectors)])
    add(pick(INTS.split()), "; ".join(lines) + f" | store @results+672, {wanted}")


def kernel(number, element, text, even):
    bits = int(element[1:])
    count = 128 // bits
    names = {"T": f"{element}x{count}", "E": element, "M": f"i1x{count}", "HALF": str(bits // 2),
             "H": f"i{bits // 2}x{count}", "I": f"i{bits}x{count}", "LANES": str(count)}
    data = "@ints" if element[0] == "i" else f"@{element}s"
    convert = "%e: E = " + ("sitofp %k0" if element[0] == "f" else
                            "trunc %k0" if bits < 32 else "add %k0, 0")
    lo, hi, acc, carry, flags, others = (new if re.search(rf"{new}\b", text) else old for new, old in (
        ("%lo1", "%lo"), ("%hi1", "%hi"), ("%acc1", "%acc"), ("%out", "%carry"),
        ("%flags1", "%flags"), ("%others1", "%others")))
    body, _, after = text.replace("; ", "\n    ").partition(" | ")
    source = f"""func @kernel{number}(%n0: i32, %k0: i32) -> i32 {{
    {convert}
    %s: T = splat %e
    %n1 = shl %n0, {int(even)}
    %first: M = active_mask %k0
    %count, %rounds = loop.elements %n1, LANES
    jump loop(%count, {data}, @results, 100, %k0, %s, %k0, %first, false)
loop(%left: i32, %pa: ptr, %pr: ptr, %lo: i32, %hi: i32, %acc: T, %carry: i32,
     %flags: M, %others: M):
    %m: M = active_mask %left
    %pb = ptr_add %pa, 64
    %pc = ptr_add %pa, 128
    %odd = ptr_add %pa, 1
    %spare = ptr_add %pr, 320
    %a: T = masked_load %pa, %m
    %b: T = masked_load %pb, %m
    %c: T = masked_load %pc, %m
    {body}
    masked_store %pr, %r, %m
    %pa1 = ptr_add %pa, 16
    %pr1 = ptr_add %pr, 16
    %next, %more = loop.end %left, LANES
    branch %more, loop(%next, %pa1, %pr1, {lo}, {hi}, {acc}, {carry},
                       {flags}, {others}), done
done:
    {after}
    store @results+688, {acc}
    %mixed = mul {hi}, 31
    %sum = add {lo}, %mixed
    return %sum
}}"""
    return re.sub(r"\b(T|E|M|H|I|HALF|LANES)\b", lambda match: names[match[0]], source)


def float_data(code, name, generator):
    values = [generator.randrange(-40, 40) / 8 + 1 / 16 for _ in range(256)]
    size = struct.calcsize(code)
    words = [int.from_bytes(struct.pack("<" + code, value), "little") for value in values]
    return f"data @{name}s read_only align 4 = i{8 * size} " + ", ".join(map(str, words))


DRIVER = """data @results size 704 align 4 = zero 704
data @format read_only = "kernel%d %x\\n\\00"
declare @printf(ptr, ...) -> i32

func @absorb(%seed: i32) -> i32 no_inline {
    jump loop(0, %seed)
loop(%at: i32, %hash: i32):
    %p = ptr_add @results, %at
    %word: i32 = load %p volatile
    store %p, i32 0x5a5a5a5a volatile
    %turned = mul %hash, 33
    %mixed = xor %turned, %word
    %next = add %at, 4
    %more = icmp ult %next, 704
    branch %more, loop(%next, %mixed), done
done:
    return %mixed
}

func @main() -> i32 {
    jump loop(0)
loop(%i: i32):
    %at = shl %i, 2
    %entry = ptr_add @kernels, %at
    %kernel: ptr = load %entry volatile
    %h0 = add %i, 0
CALLS
    %size = call @printf(@format, %i, %hLAST)
    %next = add %i, 1
    %more = icmp ult %next, TOTAL
    branch %more, loop(%next), done
done:
    return 0
}"""


def main():
    generator = random.Random(int(sys.argv[1]) if sys.argv[1:] else 0)
    if sys.argv[1:]:
        for _ in range(MIXTURES):
            mixture(generator)
    else:
        for group in (arithmetic, conversions, floats, masks, reductions, lanes, failed_proofs,
                      pressure):
            group()
    edges = [0, 1, 3, 127, 128, 255]
    ints = [generator.choice(edges + [generator.randrange(256)] * 6) for _ in range(640)]
    print("data @ints read_only align 4 = i8 " + ", ".join(map(str, ints)))
    print(float_data("e", "f16", generator))
    print(float_data("f", "f32", generator))
    for number, (element, text, even) in enumerate(KERNELS):
        print(kernel(number, element, text, even))
    print("data @kernels read_only align 4 = " +
          ", ".join(f"@kernel{number}" for number in range(len(KERNELS))))
    calls = [f"    %r{i}: i32 = call %kernel(i32 {count}, i32 {i + 2})\n"
             f"    %s{i} = add %r{i}, %h{i}\n    %h{i + 1} = call @absorb(%s{i})"
             for i, count in enumerate(COUNTS)]
    print(DRIVER.replace("CALLS", "\n".join(calls)).replace("LAST", str(len(COUNTS)))
          .replace("TOTAL", str(len(KERNELS))))


main()
