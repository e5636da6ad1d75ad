"""Runs intrinsics under QEMU, as mcc builds them and as clang does at -O0, and compares them.

    compare.py FOLDER PARTS [PART...]

The names and signatures are read from clang's arm_mve.h, so mcc's table is checked against an
independent list. They are dealt into PARTS programs, of which those named are run, or else all.
"""

import re
import subprocess
import sys
from pathlib import Path

INPUTS = Path(__file__).resolve().parent
CLANG = ["clang", "--target=arm-none-eabi", "-mcpu=cortex-m55", "-mfloat-abi=hard",
         "-ffreestanding", "-O0"]
DECLARATION = re.compile(r"alias\(__builtin_arm_mve_(\w+)\)\)\)\n(\S+) (\w+)\((.*)\);")


def read_intrinsics():
    """Gives (name, polymorphic name, result, parameters) for each typed name."""
    folder = subprocess.check_output([*CLANG, "-print-resource-dir"], text=True).strip()
    typed, short = {}, {}
    for builtin, result, name, params in DECLARATION.findall(
            Path(folder, "include", "arm_mve.h").read_text(encoding="utf-8")):
        params = [param.strip() for param in params.split(",") if param]
        if name.startswith("__arm_"):
            continue
        if name == builtin or re.match(r"vreinterpretq_\w+_\w+$", name):
            typed[name] = (result, params)
        else:
            short[builtin] = name
    for name in typed:
        if name.startswith("vreinterpretq"):
            short[name] = name.rsplit("_", 1)[0]
    return [(name, short.get(name, name), *typed[name]) for name in typed]


def width_of(c_type):
    found = re.search(r"(?:int|float)(\d+)", c_type)
    return int(found[1]) if found else 0


def immediates(name, result, params):
    """The values to try, with both ends of the range, if the intrinsic takes an immediate."""
    width = width_of(next((param for param in reversed(params) if "x" in param), result))
    rules = [
        (r"v(bic|orr)q(_m)?_n_", [0x5A, 0xFF << width - 16, 0x1200]),
        (r"vmvnq(_[mx])?_n_", [0x5A, 0x1200, 0x12FF if width == 32 else 0]),
    ] if width >= 16 else []
    if "int" in params:
        rules += [
            (r"v[gs]etq_lane", [0, 128 // width - 1, 1]),
            (r"v[id]w?dupq", [1, 2, 4, 8]),
            (r".*_base", [0, 127 * width // 8, -127 * width // 8, width // 8]),
            (r"vshlcq|[su]", [1, 32, 13]),
            (r"v(q?shlu?q|sliq)", [0, width - 1, 3]),
            (r"vq?r?shru?n", [1, width // 2, 3]),
            (r"vshrq_[mx]_", [1, width - 1, 3]),  # clang 22 crashes on the whole width
            (r"", [1, width, 3]),
        ]
    return next((values for pattern, values in rules if re.match(pattern, name)), [])


def describe_argument(name, c_type, index, lane_bytes):
    """The two characters of `Case.args`."""
    size = str(max(width_of(c_type) // 8, 1) if width_of(c_type) else 4)
    if c_type == "mve_pred16_t":
        return "p" + str(lane_bytes)
    if "_offset" in name and index == 1:
        return "o" + size
    if "_base" in name and index == 0:
        return "a" + size
    return ("f" if "float" in c_type else "i") + size


def write_case(name, result, params):
    lanes = [width_of(c_type) for c_type in (result, *params) if "x" in c_type]
    lanes += [int(bits) for bits in re.findall(r"^vctp(\d+)", name)]
    lane_bytes = max(lanes, default=8) // 8
    args = "".join(describe_argument(name, c_type, i, lane_bytes)
                   for i, c_type in enumerate(params))
    kind = "u" if "uninitialized" in name else "x" if "_x_" in name else " "
    return f"    {{\"{name}\", \"{args}\", '{kind}'}},\n"


def write_argument(name, c_type, index):
    if index == 0 and c_type.endswith("*") and re.match("v(ld|st)", name) and "_base" not in name:
        return f"({c_type})(s->memory + MEMORY_BYTES / 2)"
    if c_type.endswith("*"):
        return f"({c_type})s->args[{index}]"
    return f"*({c_type} *)s->args[{index}]"


def write_function(name, short, result, params):
    args = [write_argument(name, c_type, i) for i, c_type in enumerate(params)]
    values = immediates(name, result, params)
    store = "" if result == "void" else f"*({result} *)s->result = "
    text = f"static void call_{name}(State *s, unsigned variant) {{\n"
    for i, value in enumerate(values or [None]):
        if values:
            last = len(params) - 1 - (params[-1] == "mve_pred16_t")
            args[params.index("int") if "int" in params else last] = str(value)
            text += f"    if (variant % {len(values)} == {i})\n    "
        text += f"    {store}NAME({name}, {short})({', '.join(args)});\n"
    return text + "}\n"


def run_part(folder, intrinsics):
    calls, cases = folder / "calls.c", folder / "cases.c"
    calls.write_text(
        '#include <arm_mve.h>\n#include "trial.h"\n'
        + "".join(write_function(*intrinsic) for intrinsic in intrinsics)
        + "Call *const TABLE[] = {" + ", ".join("call_" + row[0] for row in intrinsics) + "};\n",
        encoding="utf-8")
    cases.write_text(
        '#include "trial.h"\nconst Case cases[] = {\n'
        + "".join(write_case(name, result, params) for name, _, result, params in intrinsics)
        + f"}};\nconst unsigned case_count = {len(intrinsics)};\n", encoding="utf-8")
    typed = "-DNAME(typed,short)=typed"
    builds = {
        "oracle": [*CLANG, "-fshort-enums", typed],
        "plain": ["mcc", "-O0", "-Werror", typed],
        "optimised": ["mcc", "-O2", "-Werror", typed],
        "polymorphic": ["mcc", "-O2", "-Werror", "-D__ARM_MVE_PRESERVE_USER_NAMESPACE",
                        "-DNAME(typed,short)=__arm_##short"],
    }
    for table, command in builds.items():
        subprocess.run([*command, "-fno-strict-aliasing", f"-I{INPUTS}", f"-DTABLE={table}", "-c",
                        calls, "-o", folder / f"{table}.o"], check=True)
    return subprocess.run(["mcc", "run", "-O2", "-Wl,-z,noexecstack", f"-I{INPUTS}",
                           INPUTS / "driver.c", cases,
                           *(folder / f"{table}.o" for table in builds)], check=False).returncode


def main():
    folder, parts = Path(sys.argv[1]), int(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    intrinsics = read_intrinsics()
    chosen = [int(part) for part in sys.argv[3:]] or range(parts)
    return max(run_part(folder, intrinsics[part::parts]) != 0 for part in chosen)


if __name__ == "__main__":
    sys.exit(main())
