// A structure that is passed from an odd address stays known as unaligned when the call is trimmed
// or inlined.
// RUN: mcc -O2 --check-passes -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc run -O2 %s
// RUN: mcc run -O2 -mno-unaligned-access %s
// CHECK: no fault
struct __attribute__((packed)) Record {
    int words[6];
    char tag;
};

__attribute__((aligned(4))) struct Record records[2] = {{{0}}, {{1, 2, 3, 4, 5, 6}, 7}};
volatile int which = 1;

__attribute__((noinline)) static int trimmed(int unused, struct Record record) {
    return record.words[0] + record.words[1] + record.words[5];
}

static int inlined(struct Record record) {
    return record.words[which] + record.tag;
}

int main(void) {
    return trimmed(0, records[which]) + inlined(records[which]) != 18;
}
