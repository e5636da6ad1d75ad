"""C files that are large in one way. Each shape is a function from a size to the lines of a file."""

import random
from typing import Callable, Iterable, Iterator, NamedTuple

LARGEST = {"statements": 50_000, "functions": 20_000, "cases": 10_000, "loops": 2_000, "data": 4 << 20}


class Shape(NamedTuple):
    name: str
    largest: int
    flags: tuple[str, ...]
    lines: Callable[[int, random.Random], Iterable[str]]

    def text(self, size: int) -> str:
        return "\n".join(self.lines(size, random.Random(1))) + "\n"


SHAPES: list[Shape] = []


def shape(*flags: str):
    """Lists a generator. The first word of its name says what its size counts."""
    def add(lines):
        SHAPES.append(Shape(lines.__name__, LARGEST[lines.__name__.split("_")[0]], flags, lines))
        return lines
    return add


def function(head: str, body: Iterable[str], first: str = "", last: str = "") -> Iterator[str]:
    yield f"{head} {{ {first}"
    yield from body
    yield f"{last} }}"


def switch(head: str, cases: Iterable[str], first: str = "", last: str = "") -> Iterator[str]:
    return function(head, cases, first + " switch (x) {", "} " + last)


def initialiser(head: str, items: Iterable[str]) -> Iterator[str]:
    yield head + " = {"
    yield from (f"{item}," for item in items)
    yield "};"


def names(prefix: str, count: int, form: str = "{name}", between: str = ", ") -> str:
    return between.join(form.format(name=f"{prefix}{i}", i=i) for i in range(count))


# Statements in one function.

@shape()
def statements_arithmetic(n, r):
    body = (f"v{i % 8} = (v{r.randrange(8)} {r.choice('+-^*|')} v{(i + 7) % 8}) + {r.randrange(999)};"
            for i in range(n))
    return function(f"unsigned f({names('v', 8, 'unsigned {name}')})", body, last="return v0 ^ v3 ^ v7;")


@shape()
def statements_one_chain(n, r):
    return function("unsigned f(unsigned x, unsigned y)",
                    (f"x = x * {2 * i + 3}u + (y ^ {i});" for i in range(n)), last="return x;")


@shape()
def statements_one_sum(n, r):
    return function("int f(const short *p)", (f"s += p[{i}] * {r.randrange(2, 999)};" for i in range(n)),
                    "int s = 0;", "return s;")


@shape()
def statements_pointers(n, r):
    return function("void f(int *p, int *q, int k)",
                    (f"p[{i}] = q[{r.randrange(n)}] + p[{r.randrange(i + 1)}] * k;" for i in range(n)))


@shape()
def statements_restrict(n, r):
    return function("void f(int *restrict p, const int *restrict q, int k)",
                    (f"p[{i}] = q[{i}] * k + q[{i + 1}];" for i in range(n)))


@shape()
def statements_stepping(n, r):
    return function("char *f(char *p, const char *q)", (f"*p++ = *q++ ^ {i % 127};" for i in range(n)),
                    last="return p;")


@shape()
def statements_globals(n, r):
    count = n // 10
    yield f"int {names('g', count)};"
    yield from function("void f(void)", (
        f"g{r.randrange(count)} = g{r.randrange(count)} + g{r.randrange(count)};" for _ in range(n)))


@shape()
def statements_array(n, r):
    yield "int a[256];"
    yield from function("void f(int k)", (
        f"a[{r.randrange(256)}] += a[(k + {i}) & 255] ^ {i};" for i in range(n)))


@shape()
def statements_local_array(n, r):
    yield "void use(int *);"
    yield from function("void f(int k)", (f"a[{i}] = k + {i * 3};" for i in range(n)), f"int a[{n}];", "use(a);")


@shape()
def statements_registers(n, r):
    return function("void f(void)", (
        f"*(volatile unsigned *){0x40000000 + 4 * r.randrange(n):#x} |= {r.getrandbits(32)}u;" for _ in range(n)))


@shape()
def statements_calls(n, r):
    yield "int g(int, int); void say(const char *, int);"
    yield from function("int f(int x)", (f"x = g(x, {i});" if i % 2 else f'say("step {i}", x);' for i in range(n)),
                        last="return x;")


@shape()
def statements_inlined(n, r):
    yield "static inline int clamp(int x, int top) { if (x > top) return top; return x < 0 ? 0 : x; }"
    yield from function("void f(int *p, int x)", (f"p[{i % 64}] = x = clamp(x + p[{i % 61}], {i + 9});"
                                                  for i in range(n)))


@shape()
def statements_if_else(n, r):
    yield "int g(int);"
    yield from function("int f(int *p, int x, int y)", (
        f"if (p[{i % 99}] > x) x += y ^ {i}; else y = {'g(y)' if i % 2 else 'y - x'};" for i in range(n // 3)),
        last="return x + y;")


@shape()
def statements_ifs(n, r):
    return function("int f(int *p, int x)", (f"if (x & {1 << i % 31}) p[{i}] = x += {i};" for i in range(n // 2)),
                    last="return x;")


@shape()
def statements_returns(n, r):
    yield "int g(int);"
    yield from function("int f(int x)", (f"if (x == {i * 7} || g(x) < {i}) return {i};" for i in range(n // 2)),
                        last="return -1;")


@shape()
def statements_checks(n, r):
    yield "int g(int); void undo(int);"
    yield from function("int f(void)", (f"e = g({i}); if (e) goto out;" for i in range(n // 3)), "int e;",
                        "return 0; out: undo(e); return e;")


@shape()
def statements_gotos(n, r):
    count = n // 3
    yield from function("int f(volatile int *p, int x)", (
        f"l{i}: x += *p; if (x & {1 << i % 31}) goto l{min(max(i + r.randrange(-9, 10), 0), count - 1)};"
        for i in range(count)), last="return x;")


@shape()
def statements_temporaries(n, r):
    return function("int f(int t0, int *p)", (
        f"int t{i} = t{i - 1} * p[{i % 50}] + t{max(i - r.randrange(1, 30), 0)};" for i in range(1, n)),
        last=f"return t{n - 1};")


@shape()
def statements_all_live(n, r):
    yield "int g(int); void h(int); void f(void) {"
    yield from (f"int v{i} = g({i});" for i in range(n // 2))
    yield from (f"h(v{i});" for i in range(n // 2))
    yield "}"


@shape()
def statements_scopes(n, r):
    yield "int fill(int *, int);"
    yield from function("int f(int x)", (f"{{ int a[4]; if (fill(a, {i})) x += a[{i % 4}]; }}" for i in range(n // 3)),
                        last="return x;")


@shape()
def statements_float(n, r):
    body = (f"v{i % 8} = v{r.randrange(8)} * {r.random():.4f}f + v{(i + 7) % 8} * p[{i % 200}];" for i in range(n))
    return function(f"float f(float *p, {names('v', 8, 'float {name}')})", body, last="return v0 + v3 + v7;")


@shape()
def statements_wide(n, r):
    return function("long long f(long long x, long long y, int *p)",
                    (f"x += (y ^ p[{i % 99}]) >> {i % 63};" if i % 2 else f"y -= x * {i};" for i in range(n)),
                    last="return x + y;")


@shape()
def statements_structs(n, r):
    yield "struct s { int a, b; short c[6]; };"
    yield from function("void f(struct s *p, struct s *q)", (
        (f"t = p[{i}];", f"t.a += {i};", f"q[{i}] = t;")[i % 3] for i in range(n)), "struct s t;")


@shape()
def statements_intrinsics(n, r):
    yield "#include <arm_mve.h>"
    yield from function("void f(int32_t *p, int32_t *q, int32x4_t v)", (
        f"vst1q(q + {4 * i}, v);" if i % 4 == 0 else f"v = vqaddq(v, vld1q_s32(p + {4 * i}));" for i in range(n)))


@shape()
def statements_in_a_loop(n, r):
    return function("void f(int *p, int *q, int n)", (f"p[i + {i}] += q[{i}] * i;" for i in range(n)),
                    "for (int i = 0; i < n; i++) {", "}")


@shape()
def statements_in_a_vector_loop(n, r):
    return function("void f(unsigned *restrict p, const unsigned *q, int n)",
                    (f"x = (x ^ x >> {i % 13 + 1}) + {i};" for i in range(n)),
                    "for (int i = 0; i < n; i++) { unsigned x = q[i];", "p[i] = x; }")


@shape()
def statements_long_loops(n, r):
    body = " ".join(f"x = x * 5 + p[{i}];" for i in range(1000))
    return function("int f(volatile int *p, int n, int x)",
                    (f"for (int i = 0; i < n; i++) {{ {body} }}" for _ in range(max(n // 1000, 1))), last="return x;")


@shape()
def statements_else_if(n, r):
    yield "int g(int);"
    yield from function("int f(int x, int y)", (f"if (x < {i * 3}) y = g({i}); else" for i in range(n // 10)),
                        last="y++; return y;")


@shape()
def statements_switches(n, r):
    yield "int g(int);"
    yield from function("int f(int x, int y)", (
        f"switch (g({i})) {{ case 0: x++; break; case 1: y += x; case 2: x ^= {i}; break; case 3: return y; }}"
        for i in range(n // 8)), last="return x + y;")


def variables(n, r):
    count = n // 20
    return (f"int {names('v', count, '{name} = p[{i}]')};",
            [f"if (g({i})) v{r.randrange(count)} += v{r.randrange(count)};" for i in range(n // 2)],
            names("v", count, "p[{i}] = {name};", " "))


@shape()
def statements_variables(n, r):
    first, body, last = variables(n, r)
    return function("int g(int); void f(int *p)", body, first, last)


@shape()
def statements_variables_in_a_loop(n, r):
    first, body, last = variables(n, r)
    return function("int g(int); void f(int *p)", body, first + " while (g(-1)) {", "} " + last)


@shape()
def statements_assembly(n, r):
    return function("int f(int x)", (f'__asm volatile("adds %0, #{i % 200}" : "+r"(x) :: "cc");' for i in range(n)),
                    last="return x;")


@shape()
def statements_locals_and_exits(n, r):
    yield "int g(int); void undo(int);"
    yield from function("int f(int x)", (
        f"{{ int t = g({i}); if (t < 0) goto out; if (t > x) t = g(t); x += t; }}" for i in range(n // 6)),
        last="return 0; out: if (x) undo(x); return x;")


@shape()
def statements_local_structs(n, r):
    yield "struct s { int a, b; }; int g(int);"
    yield from function("int f(int x)", (
        f"{{ struct s t = {{x, {i}}}; if (g(t.a)) t.b += x; x = t.a ^ t.b; }}" for i in range(n // 4)),
        last="return x;")


@shape()
def statements_fields(n, r):
    count = n // 10
    yield f"struct s {{ int {names('m', count)}; }}; int g(void);"
    yield from function("void f(struct s *p)", (
        f"if (p->m{r.randrange(count)} > {i % 99}) p->m{r.randrange(count)}++;" for i in range(n // 2)))


# Functions in one file.

def independent(n):
    return (f"int f{i}(int *p, int x) {{ if (x > {i}) p[{i % 9}] = x * {i}; return p[1] + x; }}" for i in range(n))


@shape()
def functions_independent(n, r):
    return independent(n)


@shape("-ffunction-sections", "-fdata-sections")
def functions_sections(n, r):
    return (f"int g{i} = {i}; int f{i}(int x) {{ return g{i} += x; }}" for i in range(n))


@shape()
def functions_chain(n, r):
    yield "int g(int); static int f0(int x) { return g(x); }"
    yield from (f"static int f{i}(int x) {{ return f{i - 1}(x ^ {i}) + g(x); }}" for i in range(1, n))
    yield f"int f(int x) {{ return f{n - 1}(x); }}"


@shape()
def functions_public_chain(n, r):
    yield "int f0(int x) { return x; }"
    yield from (f"int f{i}(int x) {{ return f{i - 1}(x * 3) + {i}; }}" for i in range(1, n))


@shape()
def functions_web(n, r):
    yield f"static int {names('f', n, '{name}(int)')};"
    yield from (f"static int f{i}(int x) {{ return x < {i} ? x : f{(i + 1) % n}(x - 1) + f{r.randrange(n)}(x / 2); }}"
                for i in range(n))
    yield "int f(int x) { return f0(x); }"


@shape()
def functions_helpers(n, r):
    for i in range(n // 2):
        yield f"static inline int h{i}(int x) {{ return x < {i} ? x * 3 : x - {i}; }}"
        yield f"int f{i}(int x) {{ return h{i}(x) + h{r.randrange(i + 1)}(x + 1) + h0(x); }}"


@shape()
def functions_one_caller(n, r):
    yield "int g(int);"
    yield from (f"static int f{i}(int x) {{ return x > {i} ? g(x) : x + {i}; }}" for i in range(n))
    yield from function("int f(int x)", (f"x = f{i}(x);" for i in range(n)), last="return x;")


@shape()
def functions_table(n, r):
    yield from (f"static int s{i}; static int f{i}(int x) {{ return s{i} += x; }}" for i in range(n))
    yield from initialiser("int (*const table[])(int)", (f"f{i}" for i in range(n)))


@shape()
def functions_strings(n, r):
    yield "void say(const char *, const char *);"
    yield from (f'void f{i}(void) {{ say(__func__, "message {i}"); say("shared", "{i % 99}"); }}' for i in range(n))


@shape()
def functions_types(n, r):
    for i in range(n):
        yield f"typedef struct {{ int a; char b[{i % 50 + 1}]; }} t{i}; enum {{ k{i} = {i} }};"
        yield f"int f{i}(t{i} *p) {{ return p->a + k{i}; }}"


@shape()
def functions_with_loops(n, r):
    return (f"void f{i}(int *p, int n) {{ for (int i = 0; i < n; i++) p[i] += {i}; }}" for i in range(n))


# Labels of one `switch`.

@shape()
def cases_dense(n, r):
    yield "int g(int);"
    yield from switch("int f(int x, int y)", (f"case {i}: y = g(y + {i}) ^ {i}; break;" for i in range(n)),
                      last="return y;")


@shape()
def cases_sparse(n, r):
    yield "int g(int);"
    yield from switch("int f(int x)", (
        f"case {k}: return g({i}) + 1;" for i, k in enumerate(r.sample(range(1 << 30), n))),
                      last="return 0;")


@shape()
def cases_fall_through(n, r):
    return switch("int f(int x, int y, int *p)", (f"case {i}: y = y * 3 + p[{i % 99}];" for i in range(n)),
                  last="return y;")


@shape()
def cases_constants(n, r):
    return switch("int f(int x)", (f"case {i}: return {r.randrange(99999)};" for i in range(n)), last="return 0;")


@shape()
def cases_sparse_strings(n, r):
    return switch("const char *f(int x)", (f'case {i * 37}: return "name {i}";' for i in range(n)), last="return 0;")


@shape()
def cases_shared(n, r):
    yield "void g(int);"
    yield from switch("void f(int x)", (f"case {i * 3}:" + (f" g({i % 7}); break;" if i % 50 == 49 else ";")
                                        for i in range(n)))


@shape()
def cases_state_machine(n, r):
    return switch("int f(const char *p, int x)", (
        f"case {i}: s += {i}; x = *p++ == {i % 99} ? {r.randrange(n)} : {i + 1}; break;" for i in range(n)),
        "int s = 0; for (;;) {", f"if (x == {n}) return s; }}")


@shape()
def cases_interpreter(n, r):
    return switch("int f(const short *pc, int *sp)", (
        f"case {i}: a = a {r.choice('+-^')} sp[{i % 31}]; *sp{r.choice(('++', '--'))} = a + {i}; break;"
        for i in range(n)), "int a = 0; for (;;) { int x = *pc++;", "if (!a) return *sp; }")


@shape()
def cases_variables(n, r):
    return switch(f"int f(int x, {names('v', 30, 'int {name}')})",
                  (f"case {i}: v{i % 30} = v{r.randrange(30)} + {i}; v{r.randrange(30)} ^= x; break;"
                   for i in range(n)),
                  last=f"return {names('v', 30, between=' + ')};")


@shape()
def cases_coroutine(n, r):
    yield "int ready(int);"
    yield from switch("int f(int *state, int *p)", (
        f"*p += {i}; *state = {i + 1}; case {i + 1}: if (!ready({i})) return 0;" for i in range(n)),
        "int x = *state;", "return 1;")


@shape()
def cases_computed_goto(n, r):
    yield from function("int f(const short *pc, int a)",
                        (f"l{i}: a = a * 3 + {i}; goto *table[*pc++];" for i in range(n)),
                        f"static const void *const table[] = {{{names('&&l', n + 1)}}};", f"l{n}: return a;")


@shape()
def cases_locals(n, r):
    yield "int g(int);"
    yield from switch("int f(const short *pc, int a)", (
        f"case {i}: {{ int t; if (a > {i}) t = g(a); else t = *pc++; a = t * a + {i}; break; }}" for i in range(n)),
        "for (;;) { int x = *pc++;", "if (!a) return *pc; }")


@shape()
def cases_globals(n, r):
    yield f"int state, {names('g', n)};"
    yield from switch("void f(int y)", (
        f"case {i}: if (g{i} < y) g{i}++; else state = {r.randrange(n)}; break;" for i in range(n)),
        "while (y--) { int x = state;", "}")


# Loops in one function.

@shape()
def loops_vector(n, r):
    return function("void f(int *p, const int *q, int n)",
                    (f"for (int i = 0; i < n; i++) p[i] = p[i] * {k + 2} + q[i];" for k in range(n)))


@shape()
def loops_two_bounds(n, r):
    return function("void f(int *p, const int *bounds, int n)", (
        f"for (int i = 0, m = bounds[{k}]; i < n && i < m; i++) p[i] ^= {k + 1};" for k in range(n)))


@shape()
def loops_narrow_counters(n, r):
    return function("void f(char *p, unsigned short n)", (
        f"for (unsigned short i = 0; i < n; i += 3) p[i] {'^/'[k % 2]}= p[i + 1] + {k + 1};" for k in range(n)))


@shape()
def loops_own_arrays(n, r):
    yield f"short {names('a', n + 1, '{name}[100]')};"
    yield from function("void f(void)", (
        f"for (int i = 0; i < 100; i++) a{k + 1}[i] += a{k}[i] >> 1;" for k in range(n)))


@shape()
def loops_reductions(n, r):
    return function("int f(const short *p, const short *q, int n)",
                    (f"for (int i = 0; i < n; i++) s += p[i + {k}] * q[i];" for k in range(n)),
                    "int s = 0;", "return s;")


@shape()
def loops_one_counter(n, r):
    return function("void f(float *p, float *q, const int *n)",
                    (f"for (i = 0; i < n[{k}]; i++) *p++ = *q++ * {k}.5f;" for k in range(n)), "int i;")


@shape()
def loops_nests(n, r):
    return function("void f(int *restrict p, const short *q, const short *c, int n, int m)", (
        f"for (int i = 0; i < n; i++) {{ int s = {k}; for (int j = 0; j < m; j++) s += q[i + j] * c[j]; p[i] += s; }}"
        for k in range(n // 2)))


@shape()
def loops_scalar(n, r):
    yield "int g(int);"
    forms = ("for (int i = 0; i < n; i++) x = x * 31 + p[i] + K;", "while (g(x) > K) x++;",
             "for (int i = 0; i < n; i++) if (p[i] == K) { x += i; break; }",
             "for (int i = 1; i < n; i++) if (y) p[i] += p[i - 1]; else p[i] = g(K);")
    yield from function("int f(int *p, int n, int x, int y)", (forms[k % 4].replace("K", str(k)) for k in range(n)),
                        last="return x;")


@shape()
def loops_short(n, r):
    return function("void f(int *p, const int *q)",
                    (f"for (int i = 0; i < 3; i++) p[i + {k}] += q[i] * {k};" for k in range(n)))


@shape()
def loops_in_a_loop(n, r):
    yield "int more(void);"
    yield from function("void f(int *p, const int *q, int n)",
                        (f"for (int i = 0; i < n; i++) p[i] += q[i + {k}];" for k in range(n)), "while (more()) {", "}")


@shape()
def loops_intrinsics(n, r):
    yield "#include <arm_mve.h>"
    yield from function("void f(int32_t *p, int n)", (
        f"for (int i = 0; i < n; i += 4) {{ mve_pred16_t m = vctp32q(n - i);"
        f" vst1q_p(p + i, vaddq_x(vld1q_z(p + i, m), {k}, m), m); }}" for k in range(n)))


@shape()
def loops_own_sums(n, r):
    yield "void use(int); void f(const short *p, int n) {"
    yield from (f"int s{k} = 0; for (int i = 0; i < n; i++) s{k} += p[i] * {k + 2};" for k in range(n))
    yield from (f"use(s{k});" for k in range(n))
    yield "}"


@shape()
def loops_searches(n, r):
    return function("int f(const int *p, int n)",
                    (f"for (int i = 0; i < n; i++) if (p[i] == {k}) return i + {k};" for k in range(n)),
                    last="return -1;")


@shape()
def loops_in_cases(n, r):
    return switch("void f(int x, short *p, int n)", (
        f"case {k}: for (int i = 0; i < n; i++) p[i] ^= {k + 1}; break;" for k in range(n)))


@shape()
def loops_global_sums(n, r):
    yield f"int {names('g', n)};"
    yield from function("void f(const short *p, int n)",
                        (f"for (int i = 0; i < n; i++) if (p[i] > {k}) g{k} += p[i];" for k in range(n)))


# Bytes of one initialised object.

@shape()
def data_bytes(n, r):
    return initialiser("const unsigned char a[]", (",".join(map(str, r.randbytes(16))) for _ in range(n // 16)))


@shape()
def data_words(n, r):
    return initialiser("int a[]", (r.randrange(-1 << 31, 1 << 31) for _ in range(n // 4)))


@shape()
def data_floats(n, r):
    return initialiser("const float a[][4]", (
        f"{{{r.random():.7f}f, {-r.random():.5e}, 1, 0}}" for _ in range(n // 16)))


@shape()
def data_structs(n, r):
    yield "struct s { int a; short b[2]; unsigned c : 3, d : 9; float e; };"
    yield from initialiser("struct s a[]", (f"{{{i}, {{1, {i % 999}}}, .d = {i % 512}, 2.5f}}" for i in range(n // 16)))


@shape()
def data_designated(n, r):
    return initialiser("int a[]", (f"[{i}] = {i}" for i in range(n // 4)))


@shape()
def data_reversed(n, r):
    return initialiser("int a[]", (f"[{i}] = {i}" for i in reversed(range(n // 4))))


@shape()
def data_shuffled(n, r):
    yield "struct s { int a, b; int *p; int c; }; extern int x;"
    yield from initialiser("struct s a[]", (
        f"[{i}] = {{.b = {i}, .a = 1, .p = &x}}" for i in r.sample(range(n // 16), n // 16)))


@shape()
def data_overridden(n, r):
    yield f"int a[] = {{[0 ... {n // 4 - 1}] = -1,"
    yield from (f"[{i}] = {i}," for i in range(0, n // 4, 4))
    yield "};"


@shape()
def data_addresses(n, r):
    yield "extern int x[], y;"
    yield from initialiser("int *const a[]", (f"x + {i}" if i % 2 else "&y" for i in range(n // 4)))


@shape()
def data_strings(n, r):
    return initialiser("const char *const a[]", (f'"string {i:8}"' for i in range(n // 20)))


@shape()
def data_one_string(n, r):
    yield "const char a[] ="
    yield from (f'"{r.randbytes(31).hex()}\\n\\t"' for _ in range(n // 64))
    yield ";"


@shape()
def data_local(n, r):
    yield "void use(int *); void f(int x) {"
    yield from initialiser("int a[]", ("x" if i % 1000 == 0 else r.randrange(999) for i in range(n // 4)))
    yield "use(a); }"
