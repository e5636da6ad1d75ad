// Builds the moves between scalars and vectors that fill a register. No such vector has 64-bit
// lanes in the IR, so a 64-bit scalar takes two lanes of 32 bits.
#pragma once

#include "cc/ir/build.h"

enum { FULL_VECTOR_BYTES = 16 };

// The type of a full vector of such scalars.
static inline Type full_vector_type(Type scalar) {
    Type lane = type_bits(scalar) > 32 ? TYPE_I32 : scalar;
    return type_vector(lane, FULL_VECTOR_BYTES / type_bytes(lane));
}

// These two fold what they can, and may give `vector` itself or a constant.
Value *build_reinterpret(Builder *b, Type type, Value *vector);
Value *build_splat(Builder *b, Value *scalar);
// The vector is taken as lanes of the scalar's type, whatever its own are.
Value *build_get_lane(Builder *b, Type scalar, Value *vector, unsigned lane);
Value *build_set_lane(Builder *b, Value *vector, Value *scalar, unsigned lane);

// An i64 to and from its two words.
Value *build_word_of(Builder *b, Value *wide, unsigned index);
Value *build_from_words(Builder *b, Value *low, Value *high);

// The same bytes as another vector type, if they make a constant of it; else NULL.
Value *const_reinterpret(Func *func, Type type, const Value *vector);
