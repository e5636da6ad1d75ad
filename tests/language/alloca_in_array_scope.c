// Memory from `alloca` outlasts the scope of a variable array. Other such scopes release theirs.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include <string.h>

__attribute__((noipa)) static void fill(char *bytes, int value, int count) {
    memset(bytes, value, count);
}

__attribute__((noipa)) static int check(int n) {
    char *kept;
    {
        char first[n];
        fill(first, 1, n);
        kept = __builtin_alloca(n);
        fill(kept, 7, n);
    }
    unsigned places[2];
    for (int i = 0; i < 2; i++) {
        char second[8 * n];
        fill(second, 2, 8 * n);
        places[i] = (unsigned)second;
    }
    return kept[0] != 7 || kept[n - 1] != 7 || places[0] != places[1];
}

int main(void) {
    return check(32);
}
