// Folds the glue between vector intrinsics: predicates that pass through integers, casts that undo
// each other, lanes that are put in and taken out, and sums that are then added to something.
#include "cc/analysis/poison.h"
#include "cc/ir/lanes.h"
#include "cc/opt/fold.h"

enum { PREDICATE_BITS = 16, DEEPEST_LOGIC = 3, LONGEST_CHAIN = 32 };

// Looks through whatever leaves the low sixteen bits alone.
static Value *predicate_source(Value *bits) {
    for (const Inst *inst; (inst = value_inst(bits)); bits = inst_arg(inst, 0)) {
        bool resizes = inst->op == OP_ZEXT || inst->op == OP_SEXT || inst->op == OP_TRUNC;
        bool keeps = resizes ? type_bits(inst_arg(inst, 0)->type) >= PREDICATE_BITS
                             : inst->op == OP_AND && value_is_number(inst_arg(inst, 1)) &&
                                   (uint16_t)inst_arg(inst, 1)->bits == UINT16_MAX;
        if (!keeps)
            break;
    }
    return bits;
}

// Whether the bits are all made, by logic, from masks of this type.
static bool comes_from_masks(Value *bits, Type type, unsigned depth) {
    bits = predicate_source(bits);
    if (value_is_number(bits))
        return (uint16_t)bits->bits == UINT16_MAX;
    const Inst *inst = value_inst(bits);
    if (inst && inst->op == OP_MASK_BITS)
        return inst_arg(inst, 0)->type == type;
    return inst && depth < DEEPEST_LOGIC &&
           (inst->op == OP_AND || inst->op == OP_OR || inst->op == OP_XOR) &&
           comes_from_masks(inst_arg(inst, 0), type, depth + 1) &&
           comes_from_masks(inst_arg(inst, 1), type, depth + 1);
}

static Value *rebuild_mask(Builder *b, Value *bits, Type type) {
    const Inst *inst = value_inst(predicate_source(bits));
    if (!inst)
        return const_bits(b->func, type, 1);
    if (inst->op == OP_MASK_BITS)
        return inst_arg(inst, 0);
    Value *first = rebuild_mask(b, inst_arg(inst, 0), type);
    return build_binary(b, inst->op, first, rebuild_mask(b, inst_arg(inst, 1), type));
}

static Value *fold_bits_mask(Builder *b, Value *bits, Type type) {
    if (comes_from_masks(bits, type, 0))
        return rebuild_mask(b, bits, type);
    Value *source = predicate_source(bits);
    return source != bits && source->type == TYPE_I32 ? build_convert(b, OP_BITS_MASK, type, source)
                                                      : NULL;
}

static Value *fold_extract(Builder *b, const Inst *inst) {
    Value *vector = inst_arg(inst, 0), *lane = inst_arg(inst, 1);
    if (!value_is_number(lane) || lane->bits >= type_lanes(vector->type))
        return NULL;
    const Inst *insert;
    for (unsigned i = 0; i < LONGEST_CHAIN && (insert = value_match(vector, OP_INSERT)) &&
                         value_is_number(inst_arg(insert, 2));
         i++) {
        if (inst_arg(insert, 2) == lane)
            return inst_arg(insert, 1);
        vector = inst_arg(insert, 0);
    }
    if (value_is_number(vector))
        return const_bits(b->func, inst_result(inst)->type, vector->bits);
    if (value_match(vector, OP_SPLAT))
        return inst_arg(vector->inst, 0);
    return value_match(vector, OP_VECTOR) ? inst_arg(vector->inst, (uint32_t)lane->bits) : NULL;
}

static bool is_sum_from_zero(const Value *value, const Block *block) {
    const Inst *sum = value_inst(value);
    return sum && sum->block == block && value_has_one_use(value) &&
           (sum->op == OP_REDUCE_SADD || sum->op == OP_REDUCE_UADD || sum->op == OP_REDUCE_SDOT ||
            sum->op == OP_REDUCE_UDOT) &&
           value_equals(inst_arg(sum, 0), 0);
}

static Value *fold_accumulation(Builder *b, const Inst *add) {
    for (uint32_t i = 0; i < 2; i++) {
        if (!is_sum_from_zero(inst_arg(add, i), add->block))
            continue;
        const Inst *sum = inst_arg(add, i)->inst;
        Value *args[] = {inst_arg(add, 1 - i), inst_arg(sum, 1), inst_arg(sum, 2),
                         inst_arg(sum, sum->arg_count - 1)};
        return inst_result(build_like(b, sum, args));
    }
    return NULL;
}

// With a mask it comes from an intrinsic, whose operands are good in every lane.
static bool first_arm_will_do(const Inst *select) {
    const Value *condition = inst_arg(select, 0);
    return value_equals(condition, 1) ||
           (inst_arg(select, 2)->kind == VALUE_UNDEF &&
            (type_is_vector(condition->type) || may_stand_for_undef(inst_arg(select, 1))));
}

Value *fold_vector(Inst *inst, bool is_late) {
    if (inst->arg_count == 0 || inst->result_count != 1)
        return NULL;
    Builder b = builder_before(inst);
    Value *x = inst_arg(inst, 0);
    Type type = inst_result(inst)->type;
    switch (inst->op) {
    case OP_BITS_MASK: return is_late ? NULL : fold_bits_mask(&b, x, type);
    case OP_ADD: return is_late ? NULL : fold_accumulation(&b, inst);
    case OP_EXTRACT: return fold_extract(&b, inst);
    case OP_SPLAT:
        return value_is_number(x) && type_bytes(type) == FULL_VECTOR_BYTES && !type_is_mask(type)
                   ? const_bits(b.func, type, x->bits)
                   : NULL;
    case OP_REINTERPRET:
        return value_match(x, OP_REINTERPRET) ? build_reinterpret(&b, type, x)
                                              : const_reinterpret(b.func, type, x);
    case OP_SELECT:
        return type_is_vector(type) && first_arm_will_do(inst) ? inst_arg(inst, 1) : NULL;
    default: return NULL;
    }
}
