#include "cc/ir/text/spelling.h"

const Spelling element_spellings[] = {
    {"i1", TYPE_I1},   {"i8", TYPE_I8},   {"i16", TYPE_I16}, {"i32", TYPE_I32}, {"i64", TYPE_I64},
    {"f16", TYPE_F16}, {"f32", TYPE_F32}, {"f64", TYPE_F64}, {"ptr", TYPE_PTR}, {"", 0},
};

const Spelling flag_spellings[] = {
    {"fast", FLAGS_FAST_MATH},   {"nsw", FLAG_NSW},
    {"nuw", FLAG_NUW},           {"exact", FLAG_EXACT},
    {"inbounds", FLAG_INBOUNDS}, {"contract", FLAG_CONTRACT},
    {"reassoc", FLAG_REASSOC},   {"reciprocal", FLAG_RECIPROCAL},
    {"finite", FLAG_FINITE},     {"nsz", FLAG_NO_SIGNED_ZEROS},
    {"tail", FLAG_TAIL},         {"", 0},
};

const Spelling symbol_flag_spellings[] = {
    {"defined", SYMBOL_DEFINED},
    {"used", SYMBOL_USED},
    {"retain", SYMBOL_RETAIN},
    {"read_only", SYMBOL_READ_ONLY},
    {"thread_local", SYMBOL_THREAD_LOCAL},
    {"string", SYMBOL_STRING},
    {"no_return", SYMBOL_NO_RETURN},
    {"returns_twice", SYMBOL_RETURNS_TWICE},
    {"always_inline", SYMBOL_ALWAYS_INLINE},
    {"no_inline", SYMBOL_NO_INLINE},
    {"inline_hint", SYMBOL_INLINE_HINT},
    {"pure", SYMBOL_PURE},
    {"const", SYMBOL_CONST},
    {"cold", SYMBOL_COLD},
    {"long_call", SYMBOL_LONG_CALL},
    {"naked", SYMBOL_NAKED},
    {"secure_entry", SYMBOL_SECURE_ENTRY},
    {"general_regs_only", SYMBOL_GENERAL_REGS_ONLY},
    {"constructor", SYMBOL_CONSTRUCTOR},
    {"destructor", SYMBOL_DESTRUCTOR},
    {"malloc", SYMBOL_MALLOC},
    {"may_be_null", SYMBOL_MAY_BE_NULL},
    {"stack_guard", SYMBOL_STACK_GUARD},
    {"no_stack_guard", SYMBOL_NO_STACK_GUARD},
    {"address_hidden", SYMBOL_ADDRESS_HIDDEN},
    {"start_up", SYMBOL_START_UP},
    {"not_in_bss", SYMBOL_NOT_IN_BSS},
    {"opaque", SYMBOL_OPAQUE},
    {"", 0},
};

const Spelling linkage_spellings[] = {
    {"weak", LINKAGE_WEAK},       {"common", LINKAGE_COMMON}, {"internal", LINKAGE_INTERNAL},
    {"private", LINKAGE_PRIVATE}, {"inline", LINKAGE_INLINE}, {"", 0},
};

const Spelling visibility_spellings[] = {
    {"visibility_internal", VISIBILITY_INTERNAL},
    {"hidden", VISIBILITY_HIDDEN},
    {"protected", VISIBILITY_PROTECTED},
    {"", 0},
};

const Spelling ordering_spellings[] = {
    {"relaxed", ORDER_RELAXED}, {"acquire_release", ORDER_ACQUIRE_RELEASE}, {"", 0}};

const Spelling hint_spellings[] = {{"likely", HINT_LIKELY}, {"unlikely", HINT_UNLIKELY}, {"", 0}};

const Spelling role_spellings[] = {
    {"out", ASM_OUTPUT}, {"in", ASM_INPUT}, {"imm", ASM_IMMEDIATE}, {"mem", ASM_MEMORY}, {"", 0}};

const Spelling extension_spellings[] = {{"zext", EXTEND_ZERO}, {"sext", EXTEND_SIGN}, {"", 0}};

const char *spelling_of(const Spelling *table, uint32_t value) {
    for (; table->text[0]; table++)
        if (table->value == value)
            return table->text;
    return NULL;
}

// The type of argument `peer`, if that is known before argument `index` is read.
static Type peer_type(const Inst *inst, uint32_t index, uint32_t peer, Type otherwise) {
    const Value *value = peer < inst->arg_count ? inst_arg(inst, peer) : NULL;
    if (!value || (peer >= index && (value_is_number(value) || value->kind == VALUE_UNDEF)))
        return otherwise;
    return value->type;
}

static Type implied_in_access(const Inst *inst, uint32_t index, Type result) {
    Op op = inst->op;
    if (index == 0 || (index == 1 && (op == OP_MEMCPY || op == OP_MEMMOVE)))
        return TYPE_PTR;
    bool stores = op == OP_MASKED_STORE || op == OP_SCATTER || op == OP_SCATTER_SCALED;
    if (!stores && op != OP_MASKED_LOAD && op != OP_GATHER && op != OP_GATHER_SCALED)
        return TYPE_I32;
    Type data = stores ? peer_type(inst, index, 1, TYPE_I32) : result;
    return type_like(data, index == inst->arg_count - 1 ? TYPE_I1 : TYPE_I32);
}

static Type implied_in_reduction(const Inst *inst, uint32_t index, Type result) {
    Type vector = peer_type(inst, index, 1, peer_type(inst, index, 2, TYPE_I32));
    return index == 0 ? result : index == inst->arg_count - 1 ? type_like(vector, TYPE_I1) : vector;
}

static Type implied_by_own_rule(const Inst *inst, uint32_t index, Type result) {
    const Signature *own = inst->block->func->signature;
    switch (inst->op) {
    case OP_ICMP: return peer_type(inst, index, !index, TYPE_I32);
    case OP_FCMP: return peer_type(inst, index, !index, TYPE_F32);
    case OP_SELECT: return index == 0 ? TYPE_I1 : result;
    case OP_FREEZE: return result;
    case OP_PTR_ADD:
    case OP_CALL:
    case OP_JUMP_INDIRECT: return index == 0 ? TYPE_PTR : TYPE_I32;
    case OP_SPLAT:
    case OP_IOTA:
    case OP_VECTOR: return type_element(result);
    case OP_INSERT: return index == 0 ? result : index == 1 ? type_element(result) : TYPE_I32;
    case OP_BRANCH: return TYPE_I1;
    case OP_RETURN: return index < own->result_count ? own->results[index].type : TYPE_I32;
    default: return TYPE_I32;
    }
}

Type implied_arg_type(const Inst *inst, uint32_t index) {
    Type result = inst->result_count > 0 ? inst_result(inst)->type : TYPE_VOID;
    if (result == TYPE_VOID)
        result = TYPE_I32;
    switch (op_table[inst->op].shape) {
    case SHAPE_INT:
    case SHAPE_FLOAT: return result;
    case SHAPE_WIDEN: return type_like(result, type_int(MAX(type_bits(result) / 2, 8)));
    case SHAPE_CONVERT: return TYPE_I32;
    default: break;
    }
    if (op_has(inst->op, OP_HAS_ACCESS))
        return implied_in_access(inst, index, result);
    if (op_has(inst->op, OP_IS_REDUCTION))
        return implied_in_reduction(inst, index, result);
    return implied_by_own_rule(inst, index, result);
}

uint8_t implied_alignment(const Inst *inst) {
    Op op = inst->op;
    bool stores = op == OP_STORE_EXCLUSIVE || (inst->result_count == 0 && op != OP_MEMCPY &&
                                               op != OP_MEMMOVE && op != OP_MEMSET);
    const Value *data = stores ? (inst->arg_count > 1 ? inst_arg(inst, 1) : NULL)
                               : (inst->result_count > 0 ? inst_result(inst) : NULL);
    return data ? (uint8_t)type_bytes(type_element(data->type)) : 1;
}
