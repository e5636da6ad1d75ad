// Values that cross between the secure and the non-secure state, after "Armv8-M Security
// Extensions: Requirements on Development Tools". What leaves has no bit set but its own, and what
// arrives is not trusted to have been extended.
#include "cc/front/lower/abi.h"
#include "cc/front/lower/lowering.h"
#include "cc/support/diag.h"

enum { MOST_BITS = MAX_ABI_PARTS * WORD_BYTES * 8 };

static void mark_bits(uint32_t *words, uint32_t first, uint32_t count) {
    for (uint32_t bit = first; bit < first + count && bit < MOST_BITS; bit++)
        words[bit / 32] |= 1U << bit % 32;
}

// Sets the bits that are no padding, and says whether a union was met.
static bool mark_contents(uint32_t *words, const CType *type, uint32_t offset) {
    bool has_union = type->kind == CTYPE_UNION;
    if (type->kind == CTYPE_ARRAY) {
        uint32_t step = ctype_size(type->base), end = offset + ctype_size(type);
        for (; step > 0 && offset < end; offset += step)
            has_union |= mark_contents(words, type->base, offset);
    } else if (!ctype_is_record(type)) {
        mark_bits(words, offset * 8, ctype_size(type) * 8);
    }
    for (uint32_t i = 0; ctype_is_record(type) && i < type->tag->members.count; i++) {
        const Member *member = &type->tag->members.items[i];
        if (!member->is_bit_field)
            has_union |= mark_contents(words, member->type, offset + member->offset);
        else if (member->name)
            mark_bits(words, (offset + member->offset) * 8 + member->bit_offset, member->bit_width);
    }
    return has_union;
}

Passing secure_outgoing(Passing passing) {
    if (passing.first.type == TYPE_F16)
        passing.first.type = passing.first.in_fp_registers ? TYPE_F32 : TYPE_I32;
    return passing;
}

Passing secure_incoming(Passing passing) {
    passing.first.extension = EXTEND_NONE;
    passing.first.narrow_bits = 0;
    return passing;
}

void secure_clear_padding(Lowering *l, Passing passing, const CType *type, Value **parts) {
    uint32_t words[MAX_ABI_PARTS] = {0};
    if (passing.kind == PASS_WORDS && mark_contents(words, type, 0))
        diag_warning(l->ctx->diag, WARN_GENERAL, l->b.loc,
                     "a union that leaves the secure state may take secrets with it, in the bits "
                     "that its current member does not use");
    for (uint32_t i = 0; i < passing.count; i++) {
        if (passing.kind == PASS_WORDS && words[i] != UINT32_MAX) {
            parts[i] = build_with_int(&l->b, OP_AND, parts[i], words[i]);
        } else if (passing.first.type == TYPE_F16) {
            Value *word = resize_integer(l, value_to_bits(l, parts[i]), TYPE_I32, false);
            parts[i] = value_from_bits(l, word, secure_outgoing(passing).first.type);
        }
    }
}

Operand secure_distrust(Lowering *l, Operand operand, const CType *type) {
    if (ctype_is_bool(type))
        operand.value = build_with_int(&l->b, OP_AND, operand.value, 1);
    return operand;
}

void secure_check_signature(Context *ctx, SourceLoc loc, const CType *function, bool is_entry) {
    const char *what = is_entry ? "a 'cmse_nonsecure_entry' function" : "a non-secure call";
    if (function->is_variadic)
        diag_error(ctx->diag, loc, "%s cannot take a variable number of arguments", what);
    else if (abi_result(ctx->target, function).kind == PASS_MEMORY)
        diag_error(ctx->diag, loc, "the result of %s must fit in registers", what);
}
