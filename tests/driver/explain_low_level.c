// --explain says why it has no remarks at a level that does not vectorise.
// RUN: mcc -O1 --explain -S -o %t.s %s 2>&1 | FileCheck %s
// CHECK: note: no loop is vectorised at this level
void clear(int *x, int n) {
    for (int i = 0; i < n; i++)
        x[i] = 0;
}
