// always_inline is obeyed at -O0, and a structure passed by value is still a copy.
// RUN: mcc -O0 --emit=ir %s | FileCheck %s --implicit-check-not=@spoil
// RUN: mcc -O0 --interpret %s
// RUN: mcc -O2 --interpret %s
// CHECK: func @main
struct big {
    int words[40];
};
__attribute__((always_inline)) static inline int spoil(struct big b) {
    return ++b.words[30];
}
int main(void) {
    struct big b = {.words[30] = 4};
    return spoil(b) + spoil(b) != 10;
}
