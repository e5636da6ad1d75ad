// A member that was never set may hold anything that fits it, but must not spoil its neighbours.
// RUN: mcc run -Og %s
// RUN: mcc run -O1 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#include "Inputs/expect.h"

#define OPAQUE __attribute__((noipa))

typedef struct {
    uint8_t code, length;
    uint16_t port;
} Reply;

OPAQUE uint8_t read_code(void) {
    return 1;
}

OPAQUE Reply reply(int unused, int has_code) {
    Reply made;
    if (has_code)
        made.code = read_code();
    made.length = 2;
    made.port = 3;
    return made;
}

OPAQUE Reply reply_if_small(unsigned code) {
    Reply made;
    if (code < 256)
        made.code = (uint8_t)code;
    made.length = 2;
    made.port = 3;
    return made;
}

typedef struct {
    unsigned sum : 31, is_urgent : 1;
} Total;

// The sum is worked out ahead of its condition, and then overflows.
OPAQUE Total total(unsigned x, unsigned y, int fits) {
    Total made;
    if (fits)
        made.sum = (unsigned)((int)(x >> 1) + (int)(y >> 1));
    made.is_urgent = 0;
    return made;
}

typedef int Vector __attribute__((vector_size(16)));

// The same, where the word is held as another type.
#define DEFINE_HELD_AS(name, Type)                                                                 \
    typedef union {                                                                                \
        Type whole;                                                                                \
        int sum;                                                                                   \
        Total total;                                                                               \
    } name##_union;                                                                                \
    OPAQUE Type name(unsigned x, unsigned y, int fits) {                                           \
        name##_union made;                                                                         \
        if (fits)                                                                                  \
            made.sum = (int)(x >> 1) + (int)(y >> 1);                                              \
        made.total.is_urgent = 0;                                                                  \
        return made.whole;                                                                         \
    }

DEFINE_HELD_AS(as_float, float)
DEFINE_HELD_AS(as_pointer, char *)
DEFINE_HELD_AS(as_vector, Vector)

int main(void) {
    EXPECT(!(as_float_union){as_float(~0U, ~0U, 0)}.total.is_urgent);
    EXPECT(!(as_pointer_union){as_pointer(~0U, ~0U, 0)}.total.is_urgent);
    EXPECT(!(as_vector_union){as_vector(~0U, ~0U, 0)}.total.is_urgent);
    Reply first = reply(-1, 0), second = reply_if_small(~0U);
    EXPECT(first.length == 2 && first.port == 3);
    EXPECT(second.length == 2 && second.port == 3);
    EXPECT(!total(~0U, ~0U, 0).is_urgent);
    return 0;
}
