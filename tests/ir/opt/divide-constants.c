// Multiplying by a reciprocal gives the quotient and remainder that dividing does.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not="div {{.*}}, {{-?[0-9]}}"
// RUN: mcc -O2 --interpret %s
// CHECK: func @main
#define TRY(T, d)                                                                                  \
    do {                                                                                           \
        volatile T divisor = (T)(d);                                                               \
        T near = (T)((T)bits / divisor * divisor),                                                 \
          x = (T)(bits & 1 ? bits : near - (bits >> 1 & 1ULL));                                    \
        if (x / (T)(d) != x / divisor || x % (T)(d) != x % divisor)                                \
            return 1;                                                                              \
    } while (0)
#define TRY_ALL(d)                                                                                 \
    TRY(unsigned char, d % 251);                                                                   \
    TRY(unsigned short, d);                                                                        \
    TRY(unsigned, d);                                                                              \
    TRY(int, d);                                                                                   \
    TRY(int, -d);                                                                                  \
    TRY(unsigned long long, d);                                                                    \
    TRY(long long, d)

static int check(unsigned long long bits) {
    TRY_ALL(3);
    TRY_ALL(7);
    TRY_ALL(10);
    TRY_ALL(14);
    TRY_ALL(16);
    TRY_ALL(255);
    TRY_ALL(1000000);
    TRY_ALL(0x7fffffff);
    TRY(unsigned, 0x80000001);
    TRY(int, -0x7fffffff - 1);
    TRY(long long, -0x123456789abLL);
    TRY(unsigned long long, 0x7000000000000001);
    return 0;
}
int main(void) {
    unsigned long long random = 1;
    for (int i = 0; i < 256; i++) {
        random = random * 6364136223846793005 + 1442695040888963407;
        if (check(random >> i % 64) || check(~0ULL >> i % 64) || check(~0ULL << i % 64))
            return 1;
    }
    return 0;
}
