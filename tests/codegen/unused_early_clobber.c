// An early-clobbered output that is never read still has a register to itself. The allocation
// checker is the judge.
// RUN: mcc -O2 --verify -c %s -o %t.o
int beside_an_output(void) {
    int scratch, result;
    __asm__("" : "=&r"(scratch), "=r"(result));
    return result;
}

void beside_clobbers(void) {
    int scratch;
    __asm__ volatile("" : "=&r"(scratch) : : "r0", "r1", "r2", "r3");
}
