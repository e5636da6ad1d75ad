"""Building, checking and measuring one benchmark with each compiler."""

import functools
import hashlib
import json
import os
import subprocess
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import toolchain

from . import compare, objects

RUN_TIMEOUT = 30
MEASURE_TIMEOUT = 120


class Entrant(NamedTuple):
    name: str
    compiler: str
    flags: tuple[str, ...]


def _peers(*names):
    return [Entrant(name, name.split()[0], tuple(name.split()[1:])) for name in names]


SPEED_PEERS = _peers("clang -O2", "clang -O3", "gcc -O2", "gcc -O3")
SIZE_PEERS = _peers("clang -Os", "clang -Oz", "gcc -Os")


class Failure(Exception):
    """A program gave a wrong result or could not be run."""


@dataclass
class Result:
    cycles: list[int] = field(default_factory=list)  # per timed region; empty in a size race
    bytes: int = 0
    letp: bool = False
    error: str | None = None

    @property
    def cost(self):
        """What the race minimises. The geometric mean gives every region equal weight."""
        return geometric_mean(self.cycles) if self.cycles else self.bytes


@dataclass
class Heat:
    """Everyone's results on one benchmark."""

    name: str
    peers: dict[str, Result] = field(default_factory=dict)
    mcc: Result | None = None
    error: str | None = None  # the benchmark itself is at fault

    @property
    def best_peer(self):
        correct = [name for name, result in self.peers.items() if not result.error]
        return min(correct, key=lambda name: (self.peers[name].cost, self.peers[name].bytes), default=None)

    def ratio(self, result):
        """How many times faster or smaller than the best peer `result` is; None if it failed."""
        if self.error or result is None or result.error:
            return None
        return self.peers[self.best_peer].cost / result.cost


class Reference(NamedTuple):
    driver: Path
    symbols: list[str]
    output: str


def _hash(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@functools.cache
def _build_digest():
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return _hash(toolchain.harness_digest(), toolchain.tool([toolchain.CLANG, "--version"]),
                 toolchain.tool([toolchain.QEMU, "--version"]), [path.read_bytes() for path in sources])


@functools.cache
def _model_digest():
    """A hash of the sources that decide what `mcc profile` counts."""
    root = toolchain.HARNESS.parent.parent
    folders = ["backend/armv81m/isa", "backend/armv81m/model", "cc/profile"]
    return _hash([path.read_bytes() for folder in folders for path in sorted((root / folder).iterdir())])


def _store(path, data):
    """Write a cache file so that a parallel race never sees half of it."""
    partial = path.with_name(f"{path.name}.{os.getpid()}")
    partial.write_bytes(data)
    partial.replace(path)


def _sweep(elf):
    status, output = toolchain.run(elf, RUN_TIMEOUT, ["sweep"])
    if status != 0:
        reason = "timed out" if status == toolchain.TIMED_OUT else f"exit status {status}"
        lines = output.splitlines()
        ending = lines[-2:] if lines and lines[-1].startswith("FAULT") else lines[-1:]
        return output, f"{reason}: " + " ".join(
            line if len(line) < 120 else f"{line[:40]} ... {line[-40:]}" for line in ending)
    return output, None


def _build_reference(benchmark, folder):
    flags = ["-I", toolchain.HARNESS, *benchmark.flags]
    obj, driver, elf = folder / "reference.o", folder / "driver.o", folder / "reference.elf"
    toolchain.compile_with("gcc", benchmark.path, obj, ["-O0", "-DREFERENCE", *flags])
    symbols = objects.global_symbols(obj)

    # The driver sees the code under test too. Making those definitions weak stops GCC from
    # inlining or analysing them, and lets each entrant's definitions replace them at link time.
    weak = folder / "weak.h"
    weak.write_text("".join(f"#pragma weak {name}\n" for name in symbols))
    toolchain.compile_with("gcc", benchmark.path, driver, ["-O1", "-DDRIVER", "-include", weak, *flags])
    toolchain.link([obj, driver], elf)
    output, problem = _sweep(elf)
    if problem or not output.strip() or not symbols:
        raise Failure(problem or "the driver prints nothing, or there is no code under test")
    return Reference(driver, symbols, output)


def _reference(benchmark, folder, cache, reuse):
    record, driver = cache / "reference.json", cache / "driver.o"
    if reuse and record.exists() and driver.exists():
        return Reference(driver, *json.loads(record.read_text()))
    reference = _build_reference(benchmark, folder)
    _store(driver, reference.driver.read_bytes())
    _store(record, json.dumps([reference.symbols, reference.output]).encode())
    return reference


def _time(profiler, elf):
    command = [profiler, "profile", "--timeout", str(MEASURE_TIMEOUT), "--json", "-", elf]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    complaints = [line for line in done.stderr.splitlines() if line.startswith("mcc: ")]
    if done.returncode != 0 or complaints:
        raise Failure(f"timed run: exit status {done.returncode}: {' '.join(complaints)}")
    regions = json.loads(done.stdout)["regions"]
    if not regions:
        raise Failure("timed run: no regions")
    return [region["cycles"] for region in regions]


def _enter(entrant, benchmark, reference, folder, profiler):
    stem = entrant.name.replace(" ", "")
    obj, elf = folder / f"{stem}.o", folder / f"{stem}.elf"
    try:
        obj.unlink(missing_ok=True)
        toolchain.compile_with(entrant.compiler, benchmark.path, obj,
                               [*entrant.flags, "-I", toolchain.HARNESS, *benchmark.flags])
        if missing := set(reference.symbols) - set(objects.global_symbols(obj)):
            raise Failure(f"does not define {', '.join(sorted(missing))}")
        toolchain.link([obj, reference.driver], elf)
        output, problem = _sweep(elf)
        if problem := problem or compare.first_difference(reference.output, output):
            raise Failure(f"wrong result: {problem}")
        return Result(_time(profiler, elf) if profiler else [], objects.code_bytes(obj), objects.has_letp(obj))
    except (toolchain.BuildError, Failure) as error:
        return Result(error=str(error).strip())


def _run_in(folder, benchmark, mcc, profiler, reuse):
    cache = toolchain.cache_folder() / "race" / _hash(_build_digest(), benchmark.digest)
    cache.mkdir(parents=True, exist_ok=True)
    heat = Heat(benchmark.name)
    try:
        reference = _reference(benchmark, folder, cache, reuse)
    except (toolchain.BuildError, Failure) as error:
        heat.error = f"reference: {str(error).strip()}"
        return heat

    for peer in SPEED_PEERS if profiler else SIZE_PEERS:
        record = cache / f"{_hash(peer, profiler and _model_digest())}.json"
        if reuse and record.exists():
            result = Result(**json.loads(record.read_text()))
        else:
            result = _enter(peer, benchmark, reference, folder, profiler)
            if not result.error:  # a failure may be a passing one, such as a timeout
                _store(record, json.dumps(asdict(result)).encode())
        heat.peers[peer.name] = result
    if heat.best_peer is None:
        heat.error = "no peer gave a correct result"
    elif mcc:
        heat.mcc = _enter(mcc, benchmark, reference, folder, profiler)
    return heat


def run(benchmark, mcc, profiler, keep):
    """Race on one benchmark: for cycles if `profiler` names an mcc, and else for bytes.

    With `keep`, everything is built afresh and left under that folder.
    """
    if keep:
        folder = keep / benchmark.name
        folder.mkdir(parents=True, exist_ok=True)
        return _run_in(folder, benchmark, mcc, profiler, reuse=False)
    with tempfile.TemporaryDirectory(prefix="race-") as folder:
        return _run_in(Path(folder), benchmark, mcc, profiler, reuse=True)
