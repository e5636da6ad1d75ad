// A const alias of a variable is a read-only view of it, and shows each change.
// RUN: mcc -O1 --interpret %s
// RUN: mcc -O2 --interpret %s
int ticks;
extern const int ticks_view __attribute__((alias("ticks")));

__attribute__((noinline)) void tick(void) {
    ticks++;
}

__attribute__((noinline)) int now(void) {
    return ticks_view;
}

int main(void) {
    int start = ticks_view, called = now();
    tick();
    ticks += 2;
    return !(ticks_view - start == 3 && now() - called == 3);
}
