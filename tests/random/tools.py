"""Runs the compilers and QEMU. Limits are on CPU time, so that a busy machine changes no verdict."""
import functools
import subprocess

GCC_TARGET = ["-mcpu=cortex-m55", "-mfloat-abi=soft"]
GCC = ["arm-none-eabi-gcc", *GCC_TARGET, "-O0", "-mfp16-format=ieee", "-pipe"]
TINYCC = ["tcc", "-funsigned-char", "-lm"]


def run(*words, seconds=60, folder=None):
    """Both streams come back as `stdout`. The limit holds for each process that the command starts."""
    return subprocess.run(["prlimit", f"--cpu={seconds}", "--core=0", *map(str, words)], cwd=folder,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, errors="replace")


@functools.cache
def gcc_library():
    return run(*GCC, "-print-libgcc-file-name").stdout.strip()


def run_with_gcc(mcc, source, flags, scratch, seconds):
    """mcc only links the program, with GCC's helpers, and starts QEMU."""
    built = scratch / "gcc.o"
    compiled = run(*GCC, *flags, "-c", source, "-o", built)
    if compiled.returncode != 0:
        return compiled
    return run(mcc, "run", *GCC_TARGET, built, "-lm", gcc_library(), seconds=seconds)
