// A loop that is copied may take its count from an earlier loop that is copied too.
// RUN: mcc run -O2 %s
// RUN: mcc run -O2 -fno-tree-vectorize %s
#define KERNEL __attribute__((noipa))

// The rounds of both loops are overlapped.
KERNEL int overlapped(const unsigned *a, unsigned m, const int *p) {
    unsigned n = 0;
    int sum = 0;
    do {
        n += a[*a & 1] * 3 >> 4;
        a++;
    } while (--m);
    do {
        sum += p[*p & 1] * 5 >> 3;
        p++;
    } while (--n);
    return sum;
}

// Both loops get a test that their objects are apart.
KERNEL void separated(unsigned *total, const unsigned *a, unsigned m, unsigned char *sum,
                      const unsigned char *b) {
    unsigned n;
    do {
        n = *a++;
        *total += n;
    } while (--m);
    do
        *sum += *b++;
    while (--n);
}

int main(void) {
    static const unsigned sixes[] = {6, 6, 6, 6, 6, 6, 6, 6};
    static const int eights[] = {8, 8, 8, 8, 8, 8, 8, 8};
    for (int m = 1; m <= 8; m++)
        if (overlapped(sixes, m, eights) != 5 * m)
            return 1;
    unsigned counts[] = {1, 4, 0}, total = 0;
    unsigned char bytes[] = {1, 1, 1, 1, 1}, sum = 0;
    separated(&total, counts, 2, &sum, bytes);
    if (total != 5 || sum != 4)
        return 2;
    separated(&counts[1], counts, 2, &bytes[1], bytes);
    return counts[1] != 10 || bytes[1] != 7;
}
