// Where the back edge moves another value into lr, it does so only after the branch has read the
// counter there.
// RUN: mcc run -O2 %s
#define EACH(X) X(0, 1) X(1, 2) X(2, 3) X(3, 4) X(4, 5) X(5, 6) X(6, 7) X(7, 8) X(8, 9)
#define LOAD(i, next) int v##next = p[next];
#define SHIFT(i, next) v##i = v##next ^ *p;
#define STORE(i, next) p[next] = v##next;

__attribute__((noipa)) int rotate(volatile int *p, int rounds) {
    int v0 = p[0];
    EACH(LOAD)
    for (int round = 0; round < rounds; round++) {
        int first = v0 + *p;
        EACH(SHIFT)
        v9 = first;
    }
    p[0] = v0;
    EACH(STORE)
    return 0;
}

int main(void) {
    int numbers[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    rotate(numbers, 3);
    for (int i = 0; i < 10; i++)
        if (numbers[i] != (i + 3) % 10)
            return 1;
    return 0;
}
