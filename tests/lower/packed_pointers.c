// A pointer that is used where it is made from a packed member allows for that member's alignment.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
#include <stdint.h>

typedef struct __attribute__((packed)) {
    char kind;
    float samples[4];
    struct {
        float x, y;
    } points[2];
    uint32_t words[2];
} Packet;

// CHECK-NOT: {{vldr|vstr|ldrd|strd|ldm|stm}}
float through_a_cast(Packet *p) {
    return *(float *)&p->words[1];
}

float through_a_sum(Packet *p, int i) {
    return *(p->samples + i);
}

void through_an_element(Packet *p, float value) {
    (p->points + 1)->y = value;
}

uint64_t as_a_wider_type(Packet *p) {
    return *(uint64_t *)p->words;
}

// CHECK-LABEL: from_plain_bytes:
// CHECK: vldr
float from_plain_bytes(char *bytes) {
    return *(float *)&bytes[4];
}
