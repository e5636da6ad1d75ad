// Members that lie beyond a large buffer share one addition.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
struct ring {
    char bytes[9001];
    unsigned head, tail;
    float level;
};

// CHECK-LABEL: advance:
// CHECK: add{{(\.w)?}} [[NEAR:r[0-9]+]], r0, #8192
// CHECK-NOT: movw
// CHECK: [[NEAR]], #812]
// CHECK-NOT: movw
// CHECK: .size
__attribute__((noinline)) unsigned advance(struct ring *ring) {
    ring->level += 1;
    return ++ring->head - ring->tail;
}

int main(void) {
    static struct ring ring = {.head = 7, .tail = 3, .level = 1};
    return advance(&ring) != 5 || ring.head != 8 || ring.level != 2;
}
