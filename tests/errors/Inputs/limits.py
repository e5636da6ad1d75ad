"""Tries mcc on either side of each limit in cc/support/limits.def.

usage: limits.py page|past|under|large|heavy FOLDER [LIMIT...]

`page` compares docs/limits.md with the table. `past` wants the error that names each limit, and
prints what that took. `under` compiles input that is just within the limits on depth and count, and
`large` does the same for those on size. `heavy` compiles costly uses of the preprocessor that real
code makes. Every run has caps on memory, CPU time and file size.
"""

import os
import pathlib
import re
import resource
import shutil
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[3]
GIB = 1 << 30
# Far above what a trial takes, even under the sanitizers: these only stop one that runs away.
CPU_SECONDS = 100
LEVELS = [["-O0"], ["-O2"], ["-O2", "-g"]]


def read_limits():
    text = (ROOT / "cc/support/limits.def").read_text()
    rows = re.findall(r'^LIMIT\((\w+), +(\w+)(?: << (\d+))?, +"(.*)"\)$', text, re.M)
    assert len(rows) == text.count("\nLIMIT(")
    return {name: (int(base, 0) << int(shift or 0), what) for name, base, shift, what in rows}


LIMITS = read_limits()


def nest(left, middle, right, n):
    return left * n + middle + right * n


def chain(first, link, n):
    """`link` may name {0}, its own number, and {1}, that of the one before."""
    return "\n".join([first] + [link.format(i + 1, i) for i in range(n)]) + "\n"


def function(body):
    return "struct s { struct s *p; } *s; int g(int); int f(int x) { " + body + " return x; }\n"


def doubled(text, log):
    """Defines ALL as 2^log copies of the text."""
    return chain(f"#define D0 {text}", "#define D{0} D{1} D{1}", log) + f"#define ALL D{log}\n"


def self_including(levels, text=""):
    twice = "#include __FILE__\n" * 2
    return f"#if __INCLUDE_LEVEL__ < {levels}\n{twice}#endif\n{text}\n"


def rescanned(tokens, calls):
    """Passes the tokens through 2,047 macros, as libraries of recursive macros do."""
    return (chain("#define E0(x) x", "#define E{0}(x) E{1}(E{1}(x))", 10)
            + f"E10({';' * tokens})\n" * calls)


def section_map(sections):
    """The kind of header that is included before and after each definition, to place it."""
    return chain("#if 0", "#elif defined START_SECTION_{0}\n#undef START_SECTION_{0}\n"
                 "#define SECTION_IS_OPEN /* until the next inclusion */", sections) + "#endif\n"


def names(stem, n):
    return ",".join(f"{stem}{i}" for i in range(n))


def sparse_file(size):
    with open("sparse", "wb") as file:
        file.truncate(size)
    return "sparse"


# Each gives a source that asks for about `n` of its limit.
SHAPES = {
    "NESTING": [
        lambda n: function("x = " + nest("(", "x", " + 1)", n) + ";"),
        lambda n: function("x = " + nest("g(", "x", ")", n) + ";"),
        lambda n: function("x = " + "(int)-" * (n // 2) + "x;"),
        lambda n: function("x = " + "g(x) ? 1 : " * n + "x;"),
        lambda n: function("x = " + nest("({", "x", ";})", n // 2) + ";"),
        lambda n: function(nest("{", "", "}", n)),
        lambda n: function("if (g(x)) " * n + "x++;"),
        lambda n: function("while (g(x)) " * n + "x++;"),
        lambda n: function("switch (g(x)) case 1: " * n + "x++;"),
        lambda n: "int x = " + nest("{", "1", "}", n) + ";",
        lambda n: nest("struct {", "int x;", "} x;", n),
        lambda n: nest("typeof(", "int", ")", n) + " x;",
        lambda n: "int " + nest("(", "x", ")", n) + ";",
        lambda n: "int " + "*" * n + "x;",
    ],
    "EXPRESSION_DEPTH": [
        lambda n: function("x = x" + " + g(x)" * n + ";"),
        lambda n: function("x = x" + " && g(x)" * n + ";"),
        lambda n: function("x++, " * n + "x++;"),
        lambda n: function("s = s" + "->p" * (n // 3) + ";"),
    ],
    "TYPE_DEPTH": [
        lambda n: chain("typedef int t0;", "typedef t{1} t{0};", n) + f"t{n} x;",
        lambda n: chain("int p0;", "typeof(&p{1}) p{0};", n),
        lambda n: "int x" + "[1]" * n + " = {1};",
    ],
    "TYPE_PARTS": [
        lambda n: "void f(" + "int," * n + "int);",
        lambda n: chain("int *p0;", "void (*p{0})(typeof(p{1}), typeof(p{1}));",
                        n.bit_length() - 3),
    ],
    "MEMBER_DEPTH": [
        lambda n: chain("struct s0 { float x; };", "struct s{0} {{ struct s{1} x[1]; }};", n // 2)
        + f"struct s{n // 2} x = {{1}}; typeof(x) f(void) {{ return x; }}",
    ],
    "MEMBERS": [
        lambda n: chain("union u0 { float x; };", "union u{0} {{ union u{1} a, b; }};",
                        n.bit_length() - 2) + f"void f(union u{n.bit_length() - 2} u) {{}}",
    ],
    "INCLUDE_DEPTH": [lambda n: f"#if __INCLUDE_LEVEL__ < {n}\n#include __FILE__\n#endif\n"],
    "IF_NESTING": [lambda n: "#if " + nest("(", "1", ")", n) + "\n#endif\n"],
    "MACRO_NESTING": [lambda n: "#define F(x) x\nint x = " + nest("F(", "1", ")", n) + ";"],
    "MACRO_PARAMETERS": [lambda n: f"#define F({names('p', n)})\n"],
    "VA_OPT_TOKENS": [lambda n: f"#define F(...) __VA_OPT__({';' * n})\nF(1)"],
    "RESPONSE_DEPTH": [],  # tests/driver/response-file.test
    "WARNINGS": [],  # many_warnings.test
}

# The same, where input within the limit is slow to compile.
LARGE_SHAPES = {
    "FILE_BYTES": [lambda n: f'char x[] = {{\n#embed "{sparse_file(n)}"\n}};'],
    "OBJECT_SIZE": [
        lambda n: f"char x[{n}];",
        lambda n: f"struct {{ char a[{n // 2}], b[{n // 2}]; }} x;",
        lambda n: f"char x[][{n // 2}] = {{[1] = {{0}}}};",
    ],
    "RANGE_ELEMENTS": [lambda n: f"struct {{ char a, b; }} x[] = {{[1 ... {n}].b = 1}};"],
    "FRAME_BYTES": [
        lambda n: f"void g(char *); void f(void) {{ char x[{n}]; g(x); }}",
        lambda n: f"extern struct {{ char a[{n // 4}]; }} s; void g(); void f() {{ g(s, s, s, s); }}",
    ],
    "STATIC_BYTES": [lambda n: f"char x[{n // 2}], y[{n // 2}];"],
    "CALL_TOKENS": [
        lambda n: "#define ROW " + ";" * 4093 + "\n#define ALL " + "ROW " * (n // 4095) + "\nALL",
    ],
    "PASSED_TOKENS": [lambda n: rescanned(n // 2 // 2047 - 8, 1)],
}

# Short inputs that ask for far too much.
RUNAWAYS = {
    "INCLUSIONS": [lambda: '#if A<24\n#include"a.c"\n#include"a.c"\n#endif\n'],
    "FILE_BYTES": [lambda: '#include "/dev/zero"', lambda: 'char x[] = {\n#embed "/dev/zero"\n};'],
    "SOURCE_BYTES": [
        lambda: "".join(f'#if __has_embed("{"./" * i}{sparse_file(200 << 20)}")\n#endif\n'
                        for i in range(99))
    ],
    "REREAD_BYTES": [
        lambda: self_including(60, "/*" + " " * 9999 + "*/ int x;"),
        lambda: "#if 0\n#elif " + "0+" * 9999 + "0\n#endif\n" + self_including(60),
    ],
    "READ_BYTES": [lambda: self_including(60, "#if 0\n" + "int x; /* unused */\n" * 9999 + "#endif")],
    "CALL_TOKENS": [
        lambda: doubled("", 60) + "ALL",
        lambda: "#define P(x) x##x\n#define Q(x) P(x)\n" + nest("Q(", "x", ")", 60),
        lambda: "#define P(x) #x\n#define Q(x) P(x)\n" + nest("Q(", "x", ")", 60),
        lambda: doubled('"' + "x" * 99999 + '"', 20) + "char x[] = ALL;",
        lambda: "#define T(x) x x\nchar x[] = " + nest("T(", '"' + "x" * 99999 + '"', ")", 20) + ";",
    ],
    "UNIT_TOKENS": [
        lambda: doubled(";" * 999, 10) + "ALL " * 9999,
        lambda: "#define DROP(x)\n#define P(x) DROP(x##x " + "x##x " * 99 + ")\n"
        + doubled("P(a)", 10) + "ALL " * 9999,
    ],
    "MACRO_TEXT": [lambda: doubled(";" + " " * 99999 + ";", 20) + "ALL"],
    "PRINTED_BYTES": [lambda: doubled(("x" * 30 + " ") * 999, 10) + "ALL " * 99],
    "PARSER_MEMORY": [
        lambda: doubled("x++;" * 99, 13) + function("ALL " * 99),
        lambda: "#define F(x) x\n#define G(x) " + nest("F(", "x", ")", 900) + "\n"
        + doubled(";" * 999, 12) + "G(ALL)",
        lambda: "char x[2000000000] = {[1999999999] = 1};",
        lambda: "char x[] = {[0 ... 1999999999] = 1};",
    ],
    "ALIGNMENT": [lambda: "_Alignas(1 << 29) char x;"],
    "VECTOR_LANES": [lambda: "char x __attribute__((vector_size(2048)));"],
    "RANGE_ELEMENTS": [lambda: "short x[999][999][999] = {[0 ... 998][0 ... 998][1 ... 9] = 1};"],
    "ASM_OPERANDS": [lambda: function('asm("" :: ' + '"i"(1),' * 30 + '"i"(1));')],
    "INSTRUCTIONS": [
        lambda: "char v __attribute__((vector_size(1024)));" + function("v = v" + "+v" * 999 + ";"),
        lambda: "void end(int *);" + function(
            f"__attribute__((cleanup(end))) int {names('v', 9999)};" + "if (g(x)) return 1;" * 9999),
        lambda: "#define A static inline __attribute__((always_inline))\n" + chain(
            "void f0(void);", "A void f{0}(void) {{ f{1}(); f{1}(); }}", 60) + "void f() { f60(); }",
    ],
    "STORED_BYTES": [
        lambda: "char x[2000000000] = {1};",
        lambda: "_Alignas(1 << 28) char " + ",".join(f"v{i} = 1" for i in range(7)) + ";",
        lambda: r'asm(".space 4000000000");',
    ],
    "ASSEMBLY_BYTES": [
        lambda: r'asm(".rept 99999\n.rept 99999\nnop\n.endr\n.endr");',
        lambda: doubled(r'".space 65536\n"', 16) + "asm(ALL);",
    ],
}
EXTRA_FLAGS = {"INCLUSIONS": ["-DA=__INCLUDE_LEVEL__"], "PRINTED_BYTES": ["-E"]}
# These errors give the number in words of their own.
OWN_MESSAGES = {"ALIGNMENT": "at most {}", "VECTOR_LANES": "up to {}"}


def compile_capped(source, flags, memory):
    """Gives mcc's status, its messages, and the resources that it used."""
    pathlib.Path("a.c").write_text(source)
    environment = dict(os.environ)
    if IS_SANITIZED:  # its shadow memory is far more than any cap on address space
        environment["ASAN_OPTIONS"] = environment.get("ASAN_OPTIONS", "") + ":hard_rss_limit_mb=4096"

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_FSIZE, (GIB, GIB))
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    with subprocess.Popen(["mcc", "-c", "-w", "-o", "a.out", "a.c", *flags], env=environment,
                          stderr=subprocess.PIPE, text=True, preexec_fn=cap) as child:
        messages = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, messages, usage


def report(name, number, is_right, messages, usage):
    seconds = usage.ru_utime + usage.ru_stime
    verdict = "ok" if is_right else "FAILED\n" + messages[:600]
    print(f"{name} {number}: {seconds:.2f} s, {usage.ru_maxrss >> 10} MiB, {verdict}", flush=True)
    return is_right


def try_past(name):
    most, what = LIMITS[name]
    wanted = OWN_MESSAGES.get(name, "error: this exceeds the limit of {} " + what).format(most)
    shapes = SHAPES.get(name, []) + LARGE_SHAPES.get(name, [])
    makers = [lambda shape=shape: shape(most + most // 50 + 2) for shape in shapes]
    for number, make in enumerate(makers + RUNAWAYS.get(name, [])):
        status, messages, usage = compile_capped(make(), ["-O2", *EXTRA_FLAGS.get(name, [])], GIB)
        yield report(name, number, status == 1 and wanted in messages, messages, usage)


def try_under(name, shapes):
    most = LIMITS[name][0]
    for number, shape in enumerate(shapes.get(name, [])):
        for flags in LEVELS:
            status, messages, usage = compile_capped(shape(most - 16), flags, 4 * GIB)
            yield report(name, f"{number} {' '.join(flags)}", status == 0, messages, usage)


def try_heavy():
    pathlib.Path("map.h").write_text(section_map(4000))
    for number, source in enumerate([rescanned(2500, 6), '#include "map.h"\n' * 200]):
        status, messages, usage = compile_capped(source, [], GIB)
        yield report("heavy", number, status == 0, messages, usage)


def check_page():
    page = (ROOT / "docs/limits.md").read_text().replace("`", "")
    rows = re.findall(r"^\| ([\d,]+) \| (.*?) \|", page, re.M)
    listed = {(int(most.replace(",", "")), what) for most, what in rows}
    assert listed == set(LIMITS.values()), listed ^ set(LIMITS.values())
    untried = LIMITS.keys() - SHAPES.keys() - LARGE_SHAPES.keys() - RUNAWAYS.keys()
    assert not untried, untried


def main(mode, folder, *chosen):
    if mode == "page":
        return check_page()
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    if mode == "heavy":
        return 0 if all(list(try_heavy())) else 1
    results = []
    for name in chosen or LIMITS:
        results += (try_past(name) if mode == "past"
                    else try_under(name, SHAPES if mode == "under" else LARGE_SHAPES))
    for leftover in ("sparse", "a.out"):
        pathlib.Path(leftover).unlink(missing_ok=True)
    return 0 if results and all(results) else 1


IS_SANITIZED = b"__asan_init" in pathlib.Path(shutil.which("mcc")).read_bytes()
sys.exit(main(*sys.argv[1:]))
