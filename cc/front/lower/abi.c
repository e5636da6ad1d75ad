// Classifies types by the AAPCS's sections "Parameter Passing" and "Result Return".
#include "cc/front/lower/abi.h"

#include "cc/front/lower/lowering.h"

enum { NOT_HOMOGENEOUS = MAX_ABI_PARTS + 1 };

static uint32_t count_floats(const CType *type, const CType **unit);

static uint32_t count_member_floats(const CType *type, const CType **unit) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < type->tag->members.count && total < NOT_HOMOGENEOUS; i++) {
        const Member *member = &type->tag->members.items[i];
        // GCC overlooks a bit-field of no width in a struct, but not in a union.
        if (member->is_bit_field && member->bit_width == 0 && type->kind == CTYPE_STRUCT)
            continue;
        uint32_t count = count_floats(member->type, unit);
        total = type->kind == CTYPE_UNION ? MAX(total, count) : total + count;
    }
    return total;
}

static bool is_short_vector(const CType *type) {
    return type->kind == CTYPE_VECTOR && (type->size == 8 || type->size == 16);
}

// How many floats, or vectors, of one size make up `type` with no padding; NOT_HOMOGENEOUS if they
// don't. `*unit` is NULL until the first is seen.
static uint32_t count_floats(const CType *type, const CType **unit) {
    uint32_t count = NOT_HOMOGENEOUS;
    if (ctype_is_float(type) || is_short_vector(type)) {
        *unit = *unit ? *unit : type;
        count = is_short_vector(type) == is_short_vector(*unit) ? 1 : NOT_HOMOGENEOUS;
    } else if (type->kind == CTYPE_COMPLEX && ctype_size(type->base) >= WORD_BYTES) {
        count = 2 * count_floats(type->base, unit); // GCC leaves out complex halves
    } else if (type->kind == CTYPE_ARRAY && type->bound == ARRAY_FIXED && type->count > 0) {
        count = MIN(type->count, NOT_HOMOGENEOUS) * count_floats(type->base, unit);
    } else if (ctype_is_record(type)) {
        count = count_member_floats(type, unit);
    }
    bool is_filled =
        count < NOT_HOMOGENEOUS && ctype_size(type) == (*unit ? count * (*unit)->size : 0);
    return is_filled ? count : NOT_HOMOGENEOUS;
}

// What a typedef or an attribute on the whole struct asks for does not count.
bool abi_is_doubleword_aligned(const CType *type) {
    if (type->kind == CTYPE_COMPLEX)
        return abi_is_doubleword_aligned(type->base);
    return (ctype_is_record(type) ? type->tag->natural_align : ctype_size(type)) > WORD_BYTES;
}

static Passing pass_scalar(const CType *type, bool fp_registers) {
    AbiValue value = {.type = ir_type(type)};
    value.in_fp_registers = fp_registers && (ctype_is_float(type) || type->in_register);
    if (ctype_is_integer(type) && ctype_size(type) < WORD_BYTES) {
        value.narrow_bits = (uint8_t)(type->kind == CTYPE_BOOL ? 1 : type_bits(value.type));
        value.extension = ctype_is_signed(type) ? EXTEND_SIGN : EXTEND_ZERO;
        value.type = TYPE_I32;
    }
    return (Passing){PASS_SCALAR, 1, value};
}

// An aggregate of more than `register_limit` bytes goes in memory, unless it is of like floats.
static Passing classify(const CType *type, bool fp_registers, uint32_t register_limit) {
    if (type->kind == CTYPE_VOID)
        return (Passing){.kind = PASS_NOTHING};
    if (has_one_value(type) && (fp_registers || !type->in_register))
        return pass_scalar(type, fp_registers);

    uint32_t size = ctype_size(type);
    const CType *unit = NULL;
    AbiValue first = {.type = TYPE_I32, .align8 = abi_is_doubleword_aligned(type)};
    if (size == 0)
        return (Passing){PASS_NOTHING, 0, first};
    bool may_be_floats = fp_registers && size <= MAX_ABI_PARTS * FULL_VECTOR_BYTES;
    uint32_t floats = may_be_floats ? count_floats(type, &unit) : NOT_HOMOGENEOUS;
    if (floats < NOT_HOMOGENEOUS && unit) {
        first.type = has_one_value(unit) ? ir_type(unit) : TYPE_F64;
        first.in_fp_registers = true;
        first.starts_quad = unit->size == FULL_VECTOR_BYTES && !unit->in_register;
        return (Passing){PASS_FLOATS, size / type_bytes(first.type), first};
    }
    if (size <= register_limit)
        return (Passing){PASS_WORDS, align_up(size, WORD_BYTES) / WORD_BYTES, first};
    first.type = TYPE_PTR;
    first.copy_size = size;
    first.copy_align = WORD_BYTES;
    return (Passing){PASS_MEMORY, 1, first};
}

bool abi_uses_fp_registers(const Target *target, const CType *function) {
    return target->hard_float_abi && !function->is_variadic && !function->base_pcs;
}

Passing abi_argument(const CType *type, bool fp_registers) {
    return classify(type, fp_registers, MAX_ABI_PARTS * WORD_BYTES);
}

Passing abi_result(const Target *target, const CType *function) {
    bool may_be_long = function->value_in_regs || function->base->kind == CTYPE_VECTOR;
    uint32_t limit = (may_be_long ? MAX_ABI_PARTS : 1) * WORD_BYTES;
    Passing passing = classify(function->base, abi_uses_fp_registers(target, function), limit);
    if (passing.kind == PASS_MEMORY)
        passing.count = 0;
    passing.first.align8 = false;
    return passing;
}

static AbiValue passing_part(Passing passing, uint32_t index) {
    AbiValue part = passing.first;
    if (index > 0) {
        part.continues = true;
        part.align8 = part.starts_quad = false;
    }
    return part;
}

void abi_begin(SignatureBuilder *builder, Passing result) {
    if (result.kind == PASS_MEMORY)
        vec_push(builder->arena, &builder->params, (AbiValue){.type = TYPE_PTR});
}

void abi_add_argument(SignatureBuilder *builder, Passing argument) {
    // An empty struct takes no register, yet skips to an even one if it is aligned to 8.
    if (!argument.first.in_fp_registers) {
        argument.first.align8 |= builder->owes_alignment;
        builder->owes_alignment = argument.count == 0 && argument.first.align8;
    }
    for (uint32_t i = 0; i < argument.count; i++)
        vec_push(builder->arena, &builder->params, passing_part(argument, i));
}

Signature *abi_finish(SignatureBuilder *builder, Passing result, bool is_variadic) {
    AbiValue *results = NEW_ARRAY(builder->arena, AbiValue, result.count);
    for (uint32_t i = 0; i < result.count; i++)
        results[i] = passing_part(result, i);
    Signature *signature = NEW(builder->arena, Signature);
    *signature = (Signature){builder->params.items, results, builder->params.count, result.count,
                             .is_variadic = is_variadic};
    return signature;
}
