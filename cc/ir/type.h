// IR types, as small numbers that compare with ==: an element and a power-of-two lane count.
// Integers carry no sign; operations do. A mask is a vector of i1.
#pragma once

#include "cc/support/base.h"

typedef uint8_t Type;

enum { TYPE_VOID, TYPE_I1, TYPE_I8, TYPE_I16, TYPE_I32, TYPE_I64, TYPE_F16, TYPE_F32, TYPE_F64 };
enum { TYPE_PTR = TYPE_F64 + 1, TYPE_ELEMENT_BITS = 4, MAX_LANES = 64, POINTER_BITS = 32 };

static inline Type type_element(Type type) {
    return type & ((1 << TYPE_ELEMENT_BITS) - 1);
}

// 1 for a scalar.
static inline unsigned type_lanes(Type type) {
    return 1U << (type >> TYPE_ELEMENT_BITS);
}

// The element of `type` in `lanes` lanes.
static inline Type type_vector(Type type, unsigned lanes) {
    return (Type)(type_element(type) | trailing_zeros(lanes) << TYPE_ELEMENT_BITS);
}

// The lanes of `shape` with the element of `element`.
static inline Type type_like(Type shape, Type element) {
    return (Type)((shape ^ type_element(shape)) | type_element(element));
}

static inline bool type_is_vector(Type type) {
    return type != type_element(type);
}

// These look at the element, so they hold for vectors too. A pointer is no integer.
static inline bool type_is_int(Type type) {
    return type_element(type) >= TYPE_I1 && type_element(type) <= TYPE_I64;
}

static inline bool type_is_float(Type type) {
    return type_element(type) >= TYPE_F16 && type_element(type) <= TYPE_F64;
}

static inline bool type_is_mask(Type type) {
    return type_is_vector(type) && type_element(type) == TYPE_I1;
}

// The width of one element.
static inline unsigned type_bits(Type type) {
    static const uint8_t widths[] = {0, 1, 8, 16, 32, 64, 16, 32, 64, POINTER_BITS};
    return widths[type_element(type)];
}

// The size in memory of the whole value, which is no mask.
static inline unsigned type_bytes(Type type) {
    return (type_bits(type) + 7) / 8 * type_lanes(type);
}

// `bits` is 1, 8, 16, 32 or 64.
static inline Type type_int(unsigned bits) {
    return (Type)(bits == 1 ? TYPE_I1 : TYPE_I8 + trailing_zeros(bits / 8));
}

static inline Type type_float(unsigned bits) {
    return (Type)(TYPE_F16 + trailing_zeros(bits / 16));
}
