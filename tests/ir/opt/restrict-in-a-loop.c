// What restrict promises of one call says nothing of the next, once that is inlined in a loop.
// RUN: mcc -O2 --interpret %s
// RUN: mcc -O3 --interpret %s
static inline void step(int *restrict to, const int *restrict from) {
    *to = *from + 1;
}
__attribute__((noinline)) void bounce(int *a, int *b, int *c, int n) {
    for (int i = 0; i < n; i++)
        step(i & 1 ? a : b, i == 0 ? c : i & 1 ? b : a);
}
__attribute__((noinline)) void chain(int *p, int n) {
    for (int i = 0; i < n; i++)
        step(p + i + 1, p + i);
}
int main(void) {
    int a = 0, b = 0, c = 10, line[12] = {0};
    bounce(&a, &b, &c, 6);
    chain(line, 11);
    return !(a == 16 && b == 15 && line[11] == 11);
}
