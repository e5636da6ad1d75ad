// Expressions have the types that GCC gives them.
// RUN: mcc -fsyntax-only -w %s
// RUN: arm-none-eabi-gcc -fsyntax-only -w -mfp16-format=ieee %s
#define HAS_TYPE(x, T) _Static_assert(_Generic((x), T : 1, default : 0), #x " is " #T)
#define SAME(A, B) __builtin_types_compatible_p(A, B)

HAS_TYPE(2147483648, long long);
HAS_TYPE(0x80000000, unsigned);
HAS_TYPE(1L + 1u, unsigned long);
HAS_TYPE((short)1 << 1LL, int);
HAS_TYPE(L'a', unsigned);
HAS_TYPE(u"a"[0], unsigned short);
HAS_TYPE(U'a', unsigned long);
HAS_TYPE(sizeof 0, unsigned);
HAS_TYPE((__fp16)1 + (__fp16)1, float);
HAS_TYPE(1.0fi * 2.0, _Complex double);

extern const int *read_only;
extern volatile void *device;
HAS_TYPE(1 ? read_only : 0, const int *);
HAS_TYPE(1 ? read_only : (void *)0, const int *);
HAS_TYPE(1 ? read_only : device, const volatile void *);
HAS_TYPE(read_only - read_only, int);

extern struct {
    unsigned narrow : 31, whole : 32;
    unsigned long long small : 20;
} bits;
HAS_TYPE(+bits.narrow, int);
HAS_TYPE(+bits.whole, unsigned);
HAS_TYPE(+bits.small, int);
HAS_TYPE((0, bits.narrow) + 0, int);
HAS_TYPE((bits.narrow = 1) + 0, int);
HAS_TYPE((unsigned)bits.narrow + 0, unsigned);

enum byte { BYTE = 255 };
enum mixed { LOW = -1, HIGH = 200 };
enum wide { WIDE = 0x100000000 };
_Static_assert(SAME(enum byte, unsigned char) && SAME(enum mixed, short), "the smallest that fits");
HAS_TYPE(BYTE, int);
HAS_TYPE(WIDE, unsigned long long);

typedef int __attribute__((mode(QI))) tiny;
_Static_assert(SAME(tiny, signed char), "mode");
_Static_assert(SAME(int[], int[3]) && !SAME(int[2], int[3]) && !SAME(int, long), "arrays");
_Static_assert(SAME(int(), int(int)) && !SAME(int(), int(char)), "prototypes");
_Static_assert(SAME(void(int[4], void(void)), void(int *, void (*)(void))), "adjustment");

extern int completed[];
int completed[] = {[4] = 1, 2};
_Static_assert(sizeof completed == 24, "an initialiser completes the type");

typedef int name;
int hides(int name, long(other)) {
    HAS_TYPE(name * other, long);
    __auto_type decayed = completed;
    HAS_TYPE(&decayed, int **);
    return 0;
}
