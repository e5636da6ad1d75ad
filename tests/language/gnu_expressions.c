// GNU's expressions and old-style definitions compute what GCC's do.
// RUN: mcc run -O0 -w %s
// RUN: mcc run -O2 -w %s
#define EXPECT(x)                                                                                  \
    if (!(x))                                                                                      \
    return __LINE__

union number {
    int whole;
    float real;
};
typedef union {
    int *ints;
    const char *text;
} __attribute__((transparent_union)) any_pointer;

static int calls;

static int next(void) {
    return ++calls;
}

static int first_byte(any_pointer pointer) {
    return *pointer.text;
}

static old_style(narrow, real, implicit) signed char narrow;
float real;
{ return narrow + (int)real + implicit; }

static unsigned row_size(int n, int rows[][n + 1]) {
    n = 0;
    return sizeof *rows;
}

int main(void) {
    struct {
        unsigned long long wide : 40;
        unsigned narrow : 3;
    } bits = {0x8000000001, 7};
    EXPECT(bits.wide << 1 == 2 && bits.wide + bits.wide == 2);
    EXPECT(bits.narrow - 8 < 0 && (bits.narrow += next()) == 0);

    EXPECT((next() ?: 9) == 2 && calls == 2);
    EXPECT(((union number)2.0f).whole == 0x40000000);
    EXPECT(first_byte("x") == 'x' && first_byte(&calls) == 2);
    EXPECT(old_style(0x1ff, 2.5, 10) == 11);
    EXPECT(({
               __label__ done;
               int value = 1;
               goto done;
               value = 2;
           done:
               value;
           }) == 1);

    typedef char buffer[next()];
    next();
    EXPECT(sizeof(buffer) == 3 && sizeof(int[next()]) == 20 && row_size(2, 0) == 12);

    _Complex int gaussian = 1 + 2i;
    gaussian *= ~gaussian;
    __imag__ gaussian += 3;
    EXPECT(__real__ gaussian == 5 && __imag__ gaussian == 3);

    unsigned char word = 250;
    EXPECT(__sync_add_and_fetch(&word, 10) == 4 && __sync_val_compare_and_swap(&word, 4, 6) == 4);
    EXPECT(__atomic_nand_fetch(&word, 3, __ATOMIC_RELAXED) == 0xfd && word == 0xfd);
    return 0;
}
