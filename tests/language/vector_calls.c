// Vectors, and structs of them, cross calls to and from GCC's code in every convention.
// DEFINE: %{target} =
// DEFINE: %{check} = arm-none-eabi-gcc -O1 %{target} -DSIDE=gcc -c %s -o %t.o \
// DEFINE:     && mcc run -O2 %{target} -DSIDE=mcc -DMAIN %s %t.o
// REDEFINE: %{target} = -mcpu=cortex-m55 -mfloat-abi=hard
// RUN: %{check}
// REDEFINE: %{target} = -mcpu=cortex-m55+nomve -mfloat-abi=hard
// RUN: %{check}
// REDEFINE: %{target} = -mcpu=cortex-m55 -mfloat-abi=softfp
// RUN: %{check}
typedef int Words __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(8)));
typedef char Bytes __attribute__((vector_size(4)));
typedef int Large __attribute__((vector_size(32)));
typedef struct {
    Words val[2];
} Pair;
typedef struct {
    Shorts a;
    double b;
} Mixed;

#define JOIN(a, b) a##b
#define NAME(a, b) JOIN(a, b)
#define DECLARE(side)                                                                              \
    Pair NAME(side, _pair)(float f, Pair p, Shorts s, Words w, Words spilt);                       \
    Words NAME(side, _words)(Bytes b, Mixed m, Large l)
DECLARE(gcc);
DECLARE(mcc);

Pair NAME(SIDE, _pair)(float f, Pair p, Shorts s, Words w, Words spilt) {
    return (Pair){{p.val[1] + (int)f + s[3], p.val[0] + w - spilt}};
}

Words NAME(SIDE, _words)(Bytes b, Mixed m, Large l) {
    return (Words){b[2], m.a[1], (int)m.b, l[7]};
}

#ifdef MAIN
#define OTHER gcc
#else
#define OTHER mcc
#endif

int NAME(SIDE, _calls)(void) {
    Words w = {1, 2, 3, 4};
    Pair p = NAME(OTHER, _pair)(10, (Pair){{w, w * 2}}, (Shorts){0, 0, 0, 100}, w * 7, w * 3);
    w = NAME(OTHER, _words)((Bytes){0, 0, 5}, (Mixed){{0, 6}, 7}, (Large){0, 0, 0, 0, 0, 0, 0, 8});
    return p.val[0][3] != 118 || p.val[1][2] != 15 || w[0] != 5 || w[1] != 6 || w[2] != 7 ||
           w[3] != 8;
}

#ifdef MAIN
int gcc_calls(void);

int main(void) {
    return mcc_calls() + 2 * gcc_calls();
}
#endif
