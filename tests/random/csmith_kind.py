"""Csmith's programs, as a campaign needs them. Their sizes and features vary with the seed."""
import random
import tempfile

from configurations import LEVELS, SCALAR_TARGETS, VECTOR_TARGETS, Configurations
from tools import run

UNIT = "programs"
FLAGS = ["-w", "-I/usr/include/csmith"]
CONFIGURATIONS = Configurations(VECTOR_TARGETS + SCALAR_TARGETS, LEVELS + ["-O2", "-O2", "-O3", "-Os"],
                                {"-mcheck-alignment": 0.3})
# A program that starts more rounds of loops than this is taken never to end.
MOST_ROUNDS = 100_000

LEAST_BYTES = 3000  # a shorter program has next to no code
GENERATOR_SECONDS = 2
# Functions, depth of blocks and complexity of expressions. The last is Csmith's default, and costs ten times the first.
SIZES = [(4, 3, 10)] * 3 + [(6, 4, 4)] * 4 + [(5, 4, 7)] * 6 + [(10, 3, 7)] * 3 + [(3, 5, 7)] * 3 + [(10, 5, 10)]
# Leaving a feature out gives the others more room.
ODDS = {"--no-volatiles": 0.4, "--no-jumps": 0.2, "--no-structs": 0.1, "--no-unions": 0.2, "--no-bitfields": 0.2,
        "--no-arrays": 0.1, "--no-math64": 0.15, "--no-divs": 0.2, "--no-consts": 0.2, "--no-comma-operators": 0.2,
        "--no-embedded-assigns": 0.15, "--inline-function": 0.3, "--builtins --builtin-function-prob 8": 0.2}
# Csmith calls these with zero, for which they are undefined, and one that only x86 has.
BUILTINS = "".join(f"#define __builtin_clz{size}(x) __builtin_clz{size}((x) | 1)\n"
                   f"#define __builtin_ctz{size}(x) __builtin_ctz{size}((x) | 1U << 31)\n"
                   for size in ("", "l", "ll"))
BUILTINS += "#define __builtin_ia32_crc32qi(x, y) ((unsigned)(x) ^ (uint8_t)(y))\n"


def options(seed):
    rng = random.Random(seed)
    functions, depth, complexity = rng.choice(SIZES)
    # A plain pointer to a packed member is undefined, and Csmith would make them.
    either = "--no-pointers" if rng.random() < 0.25 else "--no-packed-struct"
    dimensions, length = rng.choice([(1, 10), (1, 40), (2, 10), (2, 10), (3, 5)])
    return (f"--seed {seed} --concise --no-argc --no-hash-value-printf {either} --max-funcs {functions} "
            f"--max-block-depth {depth} --max-expr-complexity {complexity} --max-array-dim {dimensions} "
            f"--max-array-len-per-dim {length} " + " ".join(x for x, chance in ODDS.items() if rng.random() < chance))


def recipe():
    with tempfile.TemporaryDirectory() as folder:  # even this leaves a platform.info behind
        version = run("csmith", "--version", folder=folder).stdout
    return version + "".join(map(options, range(100))) + BUILTINS + str(MOST_ROUNDS)


def write(seed, scratch):
    """The program's text, or None if it is not worth running."""
    # Csmith takes the target's sizes from this file in its working folder.
    (scratch / "platform.info").write_text("integer size = 4\npointer size = 4\n")
    made = run("csmith", *options(seed).split(), seconds=GENERATOR_SECONDS, folder=scratch)
    if made.returncode != 0 or len(made.stdout) < LEAST_BYTES:
        return None
    include = '#include "csmith.h"\n'
    return made.stdout.replace(include, include + BUILTINS * ("__builtin" in made.stdout))


def isolate(seed, line):
    """A checksum does not say which part of a program went wrong."""
    return None
