"""Saves one program as various editors would, and checks that mcc reads each alike."""

import pathlib
import subprocess
import sys

CLEAN = """// COMMENT
#define SUM(a, b) \\
    ((a) + (b)) /* COMMENT */
#if 0 // COMMENT
#else
int line = __LINE__; // COMMENT
#endif
char *text = "one \\
two";
int su\\
m = SUM(1, 2);
"""


def commented(comment, encoding):
    return CLEAN.replace("COMMENT", comment).encode(encoding)


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "dos end mark": CLEAN.encode() + b"\x1a",
    "form feeds": CLEAN.replace("#", "\f#").encode(),
    "space after backslash": CLEAN.replace("\\\n", "\\ \t\r\n").encode(),
    "byte-order mark": commented("é", "utf-8-sig"),
    "latin-1 é": commented("25 °C, café", "latin-1"),
    # The last byte of each of these two comments is that of a backslash.
    "shift-jis": commented("ｱ一覧表", "shift_jis"),
    "gbk": commented("中文運", "gbk"),
    "utf-16": commented("表 \U0001f600", "utf-16"),
    "utf-16 unmarked": commented("表", "utf-16-be"),
    "utf-32": commented("表", "utf-32"),
}


def words(name, data):
    path = pathlib.Path(sys.argv[1], name + ".c")
    path.write_bytes(data)
    return subprocess.check_output(["mcc", "-E", "-P", "-Wall", "-Werror", path]).split()


expected = b'int line = 6; char *text = "one two"; int sum = ((1) + (2));'.split()
for variant, contents in VARIANTS.items():
    assert words(variant, contents) == expected, variant
