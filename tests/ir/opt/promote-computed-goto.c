// Variables that live across computed gotos become values, and keep their meaning.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=slot
// RUN: mcc -O2 --interpret %s
// CHECK: jump_indirect
__attribute__((noinline)) int run(const unsigned char *code) {
    static const void *const labels[] = {&&stop, &&add, &&twice};
    int total = 0;
    goto *labels[*code++];
add:
    total += 3;
    if (total > 20)
        goto twice;
    goto *labels[*code++];
twice:
    total *= 2;
    goto *labels[*code++];
stop:
    return total;
}
int main(void) {
    return run((const unsigned char *)"\1\2\1\2\1") != 42;
}
