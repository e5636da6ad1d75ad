// A pure call stays in a loop that writes what it reads.
// RUN: mcc -O2 --interpret %s
static int level;

__attribute__((noinline, pure)) int current(void) {
    return level;
}

__attribute__((noinline)) int climb(int steps) {
    int total = 0;
    do {
        total += current();
        level++;
    } while (--steps);
    return total;
}

int main(void) {
    return climb(4) != 0 + 1 + 2 + 3;
}
