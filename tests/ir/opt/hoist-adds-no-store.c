// A store that the loop may never make is not made after it.
// RUN: mcc -O2 --interpret %s
static const int untouchable = 5;
__attribute__((noinline)) void count(int *total, const short *x, int n) {
    for (int i = 0; i < n; i++)
        if (x[i] < 0)
            ++*total;
}
int main(void) {
    short x[] = {1, 2, -3, -4};
    int total = 0;
    count((int *)&untouchable, x, 2);
    count(0, x, 2);
    count(&total, x, 4);
    return total != 2;
}
