"""Facts about an object file."""

import re
import struct

import toolchain

_SHT_PROGBITS, _SHF_ALLOC = 1, 2


def code_bytes(obj):
    """Bytes of code, constants and initial data; unwind index tables don't count."""
    image = obj.read_bytes()
    (table,) = struct.unpack_from("<I", image, 32)
    entry_size, count = struct.unpack_from("<HH", image, 46)
    sections = (struct.unpack_from("<6I", image, table + i * entry_size) for i in range(count))
    return sum(size for _, kind, flags, _, _, size in sections
               if kind == _SHT_PROGBITS and flags & _SHF_ALLOC)


def global_symbols(obj):
    """The names the object defines for others."""
    listing = toolchain.tool(["arm-none-eabi-nm", "--extern-only", "--defined-only", obj])
    return sorted(line.split()[-1] for line in listing.splitlines())


def has_letp(obj):
    listing = toolchain.tool([toolchain.OBJDUMP, "-d", "--mcpu=cortex-m55", obj])
    return re.search(r"\tletp\s", listing) is not None
