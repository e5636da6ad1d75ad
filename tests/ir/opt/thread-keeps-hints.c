// A test after a loop, which the way round the loop settles, does not cost the loop its pragma or
// its promise to end.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | FileCheck %s
void report(unsigned total);

void kept_scalar(const unsigned char *p, int n) {
    unsigned total = 0;
    // CHECK-DAG: :[[#@LINE+2]]:5: remark: not vectorised: a pragma forbids it
#pragma GCC novector
    for (int i = 0; i < n; i++)
        total += p[i];
    while (total > 255)
        report(total -= 255);
}

unsigned checksum(const unsigned char *p, unsigned n) {
    unsigned total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:5: remark: vectorised
    for (unsigned i = 0; i + 1 < n; i += 2)
        total += (unsigned)p[i] << 8 | p[i + 1];
    while (total >> 16)
        total = (total & 0xffff) + (total >> 16);
    return total;
}
