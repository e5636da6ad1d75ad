// How a target describes its intrinsics to the front end. One row stands for a family: an
// operation, in each of its element types and predication forms.
#pragma once

#include "cc/ir/ops.h"

typedef enum { LANES_SIGNED, LANES_UNSIGNED, LANES_FLOAT, LANE_KIND_COUNT } LaneKind;

// An element type: its LaneKind times LANE_SIZE_COUNT, plus log2 of its bytes.
typedef uint8_t Element;
enum { LANE_SIZE_COUNT = 4, ELEMENT_COUNT = LANE_KIND_COUNT * LANE_SIZE_COUNT };
enum { INTRINSIC_VECTOR_BYTES = 16, MAX_INTRINSIC_ARGS = 6 };

static inline Element element_of(LaneKind kind, unsigned size) {
    return (Element)(kind * LANE_SIZE_COUNT + size);
}

static inline LaneKind element_kind(Element element) {
    return (LaneKind)(element / LANE_SIZE_COUNT);
}

static inline unsigned element_log_bytes(Element element) {
    return element % LANE_SIZE_COUNT;
}

// All but the first take a predicate as their last argument.
typedef enum {
    PREDICATION_NONE,
    PREDICATION_MERGE,    // _m, with the inactive lanes as an extra first argument
    PREDICATION_IN_PLACE, // _m, where they come from the first argument or a predicate has zeros
    PREDICATION_ANY,      // _x: they are undefined
    PREDICATION_PARTIAL,  // _p: they are not stored or summed
    PREDICATION_ZERO,     // _z
    PREDICATION_COUNT,
} Predication;

// A typed name ends in its element, as in `_s16`. A polymorphic one leaves that out.
enum {
    NAMED_UNTYPED = 1 << 0,        // the row has one element, and its name no suffix
    NAMED_BY_RESULT = 1 << 1,      // the result's element comes first: `_f32_s32`
    NAMED_POLYNOMIAL = 1 << 2,     // `_p8` for `_u8`
    NAMED_TYPED_ONLY = 1 << 3,     // no form has a polymorphic name
    NAMED_TYPED_UNLESS_M = 1 << 4, // only the _m form has one
    NAMED_KEEPS_TYPE = 1 << 5,     // but for the _m form, the polymorphic name keeps the element
};

// A signature is the result's letter, then one for each argument of the unpredicated form.
//
//   Vectors     v of the element; i, u, f as wide, and signed, unsigned or float; w twice as wide;
//               h half as wide; g that, unsigned; 2, 4 structs of so many; = of the `constant`
//   Scalars     s the element; a that, unsigned; r, l 32 and 64 bits of its kind; I int32_t;
//               U uint32_t; Q uint64_t; P a predicate; - void
//   Addresses   p of elements; b, k of 8- and 16-bit ones of that kind
//   Variables   read and written through a pointer: C uint32_t; c unsigned; B the vector u.
//               o is an unsigned that is only written
//   Immediates  L 0 to width - 1; R 1 to width; N 1 to width / 2; A 1 to 32; X a lane; S a step;
//               O an offset; Y one byte anywhere in a lane; Z that, or one above ones
typedef struct IntrinsicRow {
    // The predication's letter goes at the `*`, or else at the end. `~` is an underscore that
    // polymorphic names drop with all that follows; `^` one that only the unpredicated one drops.
    char name[32];
    char signature[8];
    uint16_t elements; // a bit for each
    uint8_t forms;     // a bit for each Predication
    uint8_t naming;
    // The operation that it means, by LaneKind, or OP_INTRINSIC and its kin for `instruction`.
    uint8_t ops[LANE_KIND_COUNT];
    uint16_t instruction;
    int16_t constant; // a Cond, an Element or a last operand; else NO_CONSTANT
} IntrinsicRow;

enum { NO_CONSTANT = -1, INVERTS_LAST = 1 };

// One member of a family.
typedef struct Intrinsic {
    const IntrinsicRow *row;
    Element element;
    uint8_t form; // Predication
} Intrinsic;

// The first argument of OP_INTRINSIC and its kin is a constant with these fields.
typedef struct {
    uint16_t instruction;
    uint8_t size; // log2 of the bytes in an element
    bool is_unsigned;
    bool is_masked; // the instruction's inputs are followed by a mask
    bool merges;    // and that by the inactive lanes
} IntrinsicCode;

static inline uint32_t intrinsic_code_pack(IntrinsicCode code) {
    return (uint32_t)code.instruction << 8 | code.size | (uint32_t)code.is_unsigned << 2 |
           (uint32_t)code.is_masked << 3 | (uint32_t)code.merges << 4;
}

static inline IntrinsicCode intrinsic_code_unpack(uint64_t bits) {
    return (IntrinsicCode){(uint16_t)(bits >> 8), bits & 3, bits >> 2 & 1, bits >> 3 & 1,
                           bits >> 4 & 1};
}

static inline bool op_is_intrinsic(Op op) {
    return op == OP_INTRINSIC || op == OP_INTRINSIC_LOAD || op == OP_INTRINSIC_STORE;
}
