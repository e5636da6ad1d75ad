// A load does not sink below a join if either way to it may store there.
// RUN: mcc -O2 --interpret %s
static int cell, sunk;

__attribute__((noipa)) static void change(void) {
    cell++;
}

__attribute__((noipa)) static void keep(int value) {
    sunk = value;
}

static volatile int ticks;

#define SINKER(name, one_way, other_way)                                                           \
    __attribute__((noipa)) static void name(int which, int is_wanted) {                            \
        int old = cell;                                                                            \
        if (which)                                                                                 \
            one_way;                                                                               \
        else                                                                                       \
            other_way;                                                                             \
        if (is_wanted)                                                                             \
            keep(old);                                                                             \
    }
SINKER(first_changes, change(), ticks++)
SINKER(second_changes, ticks++, change())

int main(void) {
    first_changes(1, 1);
    int before = sunk;
    second_changes(0, 1);
    return before != 0 || sunk != 1;
}
