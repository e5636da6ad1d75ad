// An operand's name is read after a literal percent sign, and text after one is left alone.
// RUN: mcc -S --emit=ir -o - %s | FileCheck %s
// CHECK: asm "@ %%%0 %%[x] %%c[x] %c0"
void f(void) {
    __asm__("@ %%%[x] %%[x] %%c[x] %c[x]" ::[x] "i"(1));
}
