// When every register is worth more to something else, the counter lives on the stack, and the
// loop reverts to a subtraction and a branch.
// RUN: mcc -O2 --emit=mir %s | FileCheck %s --check-prefix=PLANNED
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not="le lr"
// RUN: mcc run -O2 %s
// PLANNED: loop_dec
// CHECK: subs lr, lr, #1
// CHECK: str{{.*}} lr, [sp
// CHECK: bhi
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)
#define LOAD(i) unsigned v##i = state[i];
#define STIR(i) v##i += carry, carry ^= v##i;
#define STORE(i) state[i] = v##i;

__attribute__((noinline)) unsigned stir(unsigned *state, unsigned n) {
    unsigned carry = 1;
    EACH(LOAD)
    for (unsigned round = 0; round < n; round++) {
        EACH(STIR) EACH(STIR) EACH(STIR) EACH(STIR)
    }
    EACH(STORE)
    return carry;
}

int main(void) {
    static unsigned state[15];
    static volatile unsigned model[15], rounds = 5, carry = 1, i;
    for (i = 0; i < rounds * 60; i++) {
        model[i % 15] += carry;
        carry ^= model[i % 15];
    }
    return stir(state, rounds) != carry || state[14] != model[14];
}
