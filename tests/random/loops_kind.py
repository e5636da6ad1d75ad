"""Programs of generated loops, as a campaign needs them. Most are compiled where the vectoriser is on."""
import sys
from pathlib import Path

from configurations import LEVELS, SCALAR_TARGETS, VECTOR_TARGETS, Configurations

INPUTS = Path(__file__).resolve().parent / "Inputs"
sys.path.append(str(INPUTS))
from loop_program import program  # noqa: E402

UNIT = "loops"
LOOPS_IN_A_PROGRAM = 40
FLAGS = ["-w", f"-I{INPUTS}"]
CONFIGURATIONS = Configurations(VECTOR_TARGETS * 3 + SCALAR_TARGETS, LEVELS + ["-O2"] * 12 + ["-O3"] * 5 + ["-Os"] * 3,
                                {"-mcheck-alignment": 0.5, "-ffast-math": 0.3, "-fdenormal-fp-math=ieee": 0.05})
MOST_ROUNDS = 0  # they all end


def recipe():
    return "".join(path.read_text() for path in sorted(INPUTS.glob("loop_*")))


def write(seed, scratch):
    return program(seed, range(LOOPS_IN_A_PROGRAM))


def isolate(seed, line):
    """A program of just the loop that prints that line."""
    return program(seed, [min(line, LOOPS_IN_A_PROGRAM - 1)])
