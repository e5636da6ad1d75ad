// Follows each byte of an integer back through shifts, masks and `or`, and rebuilds in one step
// bytes that come in order, or in reverse, from one value or from neighbouring memory.
#pragma once

#include "cc/ir/build.h"
#include "cc/ir/target.h"

enum { WORD = 4 };

// Byte number `index` of `source`; zero if that is NULL.
typedef struct {
    Value *source;
    uint32_t index;
} Byte;

typedef struct {
    Byte at[WORD];
} Bytes;

static inline bool is_word_or_less(Type type) {
    return type == TYPE_I8 || type == TYPE_I16 || type == TYPE_I32;
}

// `value` is an i8, i16 or i32. A byte that can't be followed is its own source.
Bytes bytes_of(Value *value);
// An i32 that holds those 2 or 4 bytes, of which none is zero, or NULL if they are in no such
// order.
Value *bytes_from_one_value(Builder *b, const Byte *bytes, uint32_t count);
// The same by one load, if they come from loads shortly before the cursor.
Value *bytes_from_memory(Builder *b, const Target *target, const Byte *bytes, uint32_t count);
