// Variables keep their values across a wide join, where promotion leaves out those that are dead.
// RUN: mcc run -O1 %s
// RUN: mcc run -O2 -g %s
#define CASE(k)                                                                                    \
    case k: {                                                                                      \
        int local;                                                                                 \
        if (sum > (k))                                                                             \
            local = sum - (k);                                                                     \
        else                                                                                       \
            local = rewritten + (k);                                                               \
        rewritten = local * 2;                                                                     \
        if ((k) % 3 == 0)                                                                          \
            seldom = local;                                                                        \
        sum += local;                                                                              \
        break;                                                                                     \
    }
#define FOUR(k) CASE(k) CASE((k) + 1) CASE((k) + 2) CASE((k) + 3)

__attribute__((noinline)) int step(int rounds) {
    int sum = 0, seldom = 5, rewritten;
    for (int i = 0; i < rounds; i++) {
        rewritten = i;
        switch (i) { FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16) }
    }
    return sum * 7 + seldom;
}

int main(void) {
    return !(step(0) == 5 && step(5) == 101 && step(22) == 1900692);
}
