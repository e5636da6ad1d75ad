"""The folder of a campaign's programs, SEED.c, and of what they should print, SEED.expected.

TinyCC, on the host, gives a first opinion ten times as cheaply as GCC could. It is not always right,
so wherever it fails or mcc disagrees, the Arm GCC at -O0 decides. A seed that is not worth running has
only the second file, and that is empty. The folder is named after all that decides the programs, so
a later run has only mcc's work to do.
"""
import hashlib
import re
from pathlib import Path

from tools import TINYCC, run, run_with_gcc

REFERENCE_FLAGS = ["-include", Path(__file__).parent / "Inputs" / "reference.h"]
TOO_LONG = "runs too long\n"
HOST_SECONDS, BOARD_SECONDS = 2, 60


def for_host(text):
    """A constant such as 1L has 32 bits on the target, and TinyCC's `push` needs a number."""
    text = text.replace("#pragma pack(push)", "#pragma pack(push, 1)")
    return re.sub(r"\b((?:0x[0-9A-F]+|\d+)U?)L\b", r"\1", text)


class References:
    def __init__(self, kind, mcc, work):
        self.kind, self.mcc = kind, mcc
        self.flags = [*kind.FLAGS, *REFERENCE_FLAGS, f"-DMOST_ROUNDS={kind.MOST_ROUNDS}"]
        self.folder = work / hashlib.sha256(kind.recipe().encode()).hexdigest()[:8]
        self.folder.mkdir(parents=True, exist_ok=True)

    def source(self, seed):
        return self.folder / f"{seed}.c"

    def record(self, seed, output):
        if output in ("", TOO_LONG):
            output = ""
            self.source(seed).unlink(missing_ok=True)
        draft = self.folder / f"{seed}.draft"
        draft.write_text(output)
        draft.replace(self.folder / f"{seed}.expected")
        return output

    def ask_gcc(self, seed, scratch):
        """Like `expected`, but final. If GCC's build fails, the result says how, and matches no run."""
        result = run_with_gcc(self.mcc, self.source(seed), self.flags, scratch, BOARD_SECONDS)
        if result.returncode != 0:
            return f"GCC's build to work, but it says {result.stdout[-300:]!r}\n"
        return self.record(seed, result.stdout)

    def expected(self, seed, scratch):
        """Writes the program if need be, and gives what it should print: nothing, if it is to be skipped."""
        known = self.folder / f"{seed}.expected"
        if known.exists():
            return known.read_text()
        text = self.kind.write(seed, scratch)
        if not text:
            return self.record(seed, "")
        self.source(seed).write_text(text)
        (scratch / "host.c").write_text(for_host(text))
        result = run(*TINYCC, *self.flags, "-run", scratch / "host.c", seconds=HOST_SECONDS)
        return self.record(seed, result.stdout) if result.returncode == 0 else self.ask_gcc(seed, scratch)
