// Each rule is a predicate with the sentence that describes it.
#include "cc/ir/verify/types.h"

#include <string.h>

bool ir_type_is_valid(Type type) {
    return type_element(type) != TYPE_VOID && type_element(type) <= TYPE_PTR &&
           type_lanes(type) <= MAX_LANES;
}

static Type arg(const Inst *inst, uint32_t index) {
    return inst_arg(inst, index)->type;
}

// TYPE_VOID unless there is exactly one.
static Type result(const Inst *inst) {
    return inst->result_count == 1 ? inst_result(inst)->type : TYPE_VOID;
}

static Type mask_for(Type vector) {
    return type_is_vector(vector) ? type_like(vector, TYPE_I1) : TYPE_VOID;
}

static Type lane_of(Type vector) {
    return type_is_vector(vector) ? type_element(vector) : TYPE_VOID;
}

static const char *unless(bool holds, const char *rule) {
    return holds ? NULL : rule;
}

static bool all_args_are(const Inst *inst, Type type) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (arg(inst, i) != type)
            return false;
    return true;
}

static Type type_of_letter(char letter) {
    return letter == 'p' ? TYPE_PTR : letter == 'w' ? TYPE_I32 : letter == 'b' ? TYPE_I1 : TYPE_F64;
}

// A letter stands for each type: p for ptr, w for i32, b for i1 and d for f64.
static const char *fixed(const Inst *inst, const char *args, const char *results,
                         const char *rule) {
    bool holds = inst->result_count == strlen(results);
    for (uint32_t i = 0; holds && args[i]; i++)
        holds = arg(inst, i) == type_of_letter(args[i]);
    for (uint32_t i = 0; holds && results[i]; i++)
        holds = inst->results[i].type == type_of_letter(results[i]);
    return unless(holds, rule);
}

static const char *conversion_fault(Op op, Type from, Type to) {
    if (to == TYPE_VOID || type_lanes(from) != type_lanes(to))
        return "gives one result, with as many lanes as its argument";
    bool ints = type_is_int(from) && type_is_int(to);
    bool floats = type_is_float(from) && type_is_float(to);
    bool to_float = type_is_int(from) && type_is_float(to);
    bool to_int = type_is_float(from) && type_is_int(to);
    bool widens = type_bits(to) > type_bits(from), narrows = type_bits(to) < type_bits(from);
    switch (op) {
    case OP_ZEXT:
    case OP_SEXT: return unless(ints && widens, "takes an integer and gives a wider one");
    case OP_FPEXT: return unless(floats && widens, "takes a float and gives a wider one");
    case OP_FPTRUNC: return unless(floats && narrows, "takes a float and gives a narrower one");
    case OP_SITOFP:
    case OP_UITOFP: return unless(to_float, "takes an integer and gives a float");
    case OP_FPTOSI:
    case OP_FPTOUI: return unless(to_int, "takes a float and gives an integer");
    case OP_PTRTOINT:
        return unless(type_element(from) == TYPE_PTR && type_element(to) == TYPE_I32,
                      "takes a ptr and gives an i32");
    case OP_INTTOPTR:
        return unless(type_element(from) == TYPE_I32 && type_element(to) == TYPE_PTR,
                      "takes an i32 and gives a ptr");
    case OP_BITCAST:
        return unless((to_float || to_int) && !widens && !narrows,
                      "converts between an integer and a float of the same width");
    default: return unless(ints && narrows, "takes an integer and gives a narrower one");
    }
}

static bool cond_fits(Cond cond, bool is_float) {
    return (unsigned)cond < COND_LIMIT && cond_text(cond) &&
           ((cond & COND_IS_FLOAT) != 0) == is_float;
}

static const char *comparison_fault(const Inst *inst) {
    bool is_float = inst->op == OP_FCMP;
    if (!cond_fits(inst->cond, is_float))
        return "has a condition of the wrong kind";
    if (inst->op == OP_PAIR_CMP)
        return fixed(inst, "wwww", "b", "takes four i32 words and gives an i1");
    Type type = arg(inst, 0);
    return unless(arg(inst, 1) == type && type_is_float(type) == is_float &&
                      result(inst) == type_like(type, TYPE_I1),
                  is_float ? "takes two floats of one type and gives an i1 for each lane"
                           : "takes two integers or pointers of one type and gives an i1 for each "
                             "lane");
}

static bool is_offsets_for(Type offsets, Type data) {
    return type_is_int(offsets) && !type_is_mask(offsets) &&
           type_lanes(offsets) == type_lanes(data);
}

static const char *interleaving_fault(const Inst *inst) {
    bool loads = inst->op == OP_LOAD_INTERLEAVED;
    uint32_t count = loads ? inst->result_count : inst->arg_count - 1;
    bool holds = (count == 2 || count == 4) && (loads || inst->result_count == 0);
    for (uint32_t i = 0; holds && i < count; i++) {
        Type type = loads ? inst->results[i].type : arg(inst, i + 1);
        holds = type_is_vector(type) && !type_is_mask(type) &&
                type == (loads ? inst->results[0].type : arg(inst, 1));
    }
    return unless(holds, "moves two or four vectors of one type");
}

static const char *access_fault(const Inst *inst) {
    if (!is_power_of_two(inst->access.align) || inst->access.align > 8)
        return "needs an alignment of 1, 2, 4 or 8";
    if (inst->access.ordering > ORDER_ACQUIRE_RELEASE)
        return "has an unknown ordering";
    if (inst->arg_count == 0 || arg(inst, 0) != TYPE_PTR)
        return "takes a ptr as its first argument";
    Op op = inst->op;
    if (op == OP_LOAD_INTERLEAVED || op == OP_STORE_INTERLEAVED)
        return interleaving_fault(inst);
    bool stores =
        op == OP_STORE || op == OP_MASKED_STORE || op == OP_SCATTER || op == OP_SCATTER_SCALED;
    Type data = stores || op == OP_STORE_EXCLUSIVE ? arg(inst, 1) : result(inst);
    if (op == OP_MEMCPY || op == OP_MEMMOVE)
        return fixed(inst, "ppw", "", "takes two pointers and an i32, and gives nothing");
    if (op == OP_MEMSET)
        return fixed(inst, "pww", "", "takes a pointer and two i32, and gives nothing");
    if (stores && inst->result_count > 0)
        return "gives nothing";
    if (data == TYPE_VOID || type_element(data) == TYPE_I1)
        return "moves one value, which is no i1 or mask";
    if (op == OP_LOAD || op == OP_STORE)
        return NULL;
    if (op == OP_LOAD_EXCLUSIVE || op == OP_STORE_EXCLUSIVE)
        return unless(data >= TYPE_I8 && data <= TYPE_I32 &&
                          (op == OP_LOAD_EXCLUSIVE || result(inst) == TYPE_I32),
                      "moves an integer of up to 32 bits; the store gives an i32");
    if (arg(inst, inst->arg_count - 1) != mask_for(data))
        return "moves a vector, under a mask with as many lanes";
    return unless(op == OP_MASKED_LOAD || op == OP_MASKED_STORE ||
                      is_offsets_for(arg(inst, inst->arg_count - 2), data),
                  "takes an integer offset for each lane");
}

static const char *reduction_fault(const Inst *inst) {
    Type scalar = arg(inst, 0), vector = arg(inst, 1);
    if (result(inst) != scalar || type_is_vector(scalar))
        return "starts from a scalar and gives one of the same type";
    if (arg(inst, inst->arg_count - 2) != vector ||
        arg(inst, inst->arg_count - 1) != mask_for(vector))
        return "takes vectors of one type and a mask with as many lanes";
    if (inst->op == OP_REDUCE_FADD)
        return unless(type_is_float(scalar) && scalar == type_element(vector),
                      "adds floats of the scalar's type");
    return unless(type_is_int(scalar) && type_is_int(vector) &&
                      type_bits(scalar) >= type_bits(vector),
                  "takes integer lanes that are no wider than the scalar");
}

static const char *pair_reduction_fault(const Inst *inst) {
    Type vector = arg(inst, 2);
    if (!type_is_int(vector) || arg(inst, inst->arg_count - 2) != vector ||
        arg(inst, inst->arg_count - 1) != mask_for(vector))
        return "takes integer vectors of one type and a mask with as many lanes";
    return fixed(inst, "ww", "ww", "starts from two i32 and gives two");
}

static const char *complex_fault(const Inst *inst) {
    Type type = result(inst);
    const Value *turns = inst_arg(inst, inst->arg_count - 1);
    bool adds = inst->op == OP_COMPLEX_ADD;
    bool holds = type_is_vector(type) && (type_is_float(type) || (adds && type_is_int(type))) &&
                 turns->type == TYPE_I32 && value_is_number(turns) && turns->bits < 4 &&
                 (!adds || turns->bits % 2 == 1);
    for (uint32_t i = 0; holds && i + 1 < inst->arg_count; i++)
        holds = arg(inst, i) == type;
    return unless(holds, "takes vectors of its result's type, and a constant count of turns");
}

static bool is_data_vector(Type type) {
    return type_is_vector(type) && !type_is_mask(type);
}

static const char *abi_values_fault(const AbiValue *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const AbiValue *value = &values[i];
        if (!ir_type_is_valid(value->type))
            return "has a signature with an invalid type";
        if (i == 0 && value->continues)
            return "has a signature whose first value continues another";
        if (value->extension &&
            (value->type != TYPE_I32 || value->narrow_bits == 0 || value->narrow_bits > 32))
            return "has a signature that extends something other than 1 to 32 bits of an i32";
        if (value->copy_size && (value->type != TYPE_PTR || !is_power_of_two(value->copy_align)))
            return "has a signature that copies from no ptr, or with a bad alignment";
    }
    return NULL;
}

const char *ir_signature_fault(const Signature *signature) {
    if (!signature)
        return "has no signature";
    const char *fault = abi_values_fault(signature->params, signature->param_count);
    return fault ? fault : abi_values_fault(signature->results, signature->result_count);
}

static bool args_match(const Inst *inst, uint32_t first, const AbiValue *values, uint32_t count) {
    bool holds = inst->arg_count == first + count;
    for (uint32_t i = 0; holds && i < count; i++)
        holds = arg(inst, first + i) == values[i].type;
    return holds;
}

static const char *call_fault(const Inst *inst) {
    const Signature *signature = inst->signature;
    const char *fault = ir_signature_fault(signature);
    if (fault)
        return fault;
    if (!args_match(inst, 1, signature->params, signature->param_count) || arg(inst, 0) != TYPE_PTR)
        return "takes a ptr, then the arguments that its signature lists";
    bool holds = inst->result_count == signature->result_count;
    for (uint32_t i = 0; holds && i < inst->result_count; i++)
        holds = inst->results[i].type == signature->results[i].type;
    return unless(holds, "gives the results that its signature lists");
}

static const char *assembly_fault(const Inst *inst) {
    const Assembly *assembly = inst->assembly;
    if (!assembly || !assembly->text)
        return "has no text";
    uint32_t args = 0, results = 0;
    for (uint32_t i = 0; i < assembly->operand_count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand->role == ASM_MEMORY && args < inst->arg_count && arg(inst, args) != TYPE_PTR)
            return "takes a ptr for each memory operand";
        uint32_t tie = (uint8_t)operand->tied_to;
        if (operand->role == ASM_INPUT && operand->tied_to >= 0 &&
            (tie >= assembly->operand_count || assembly->operands[tie].role != ASM_OUTPUT))
            return "ties an input to something other than an output";
        ++*(operand->role == ASM_OUTPUT ? &results : &args);
    }
    return unless(args == inst->arg_count && results == inst->result_count,
                  "has a result for each output and an argument for each other operand");
}

static const char *vector_fault(const Inst *inst) {
    Type type = result(inst);
    switch (inst->op) {
    case OP_SPLAT:
    case OP_IOTA:
        return unless(all_args_are(inst, lane_of(type)),
                      "gives a vector, and takes scalars of its lanes' type");
    case OP_VECTOR:
        return unless(inst->arg_count == type_lanes(type) && all_args_are(inst, lane_of(type)),
                      "gives a vector, and takes a scalar for each lane");
    case OP_REINTERPRET:
        return unless(is_data_vector(type) && is_data_vector(arg(inst, 0)) &&
                          type_bytes(type) == type_bytes(arg(inst, 0)),
                      "takes a vector and gives one of the same size");
    case OP_MASK_BITS:
        return unless(type == TYPE_I32 && type_is_mask(arg(inst, 0)),
                      "takes a mask and gives an i32");
    case OP_SWAP_PAIRS:
        return unless(type_is_vector(type) && arg(inst, 0) == type, "takes and gives a vector");
    case OP_SHIFT_IN:
        return unless(inst->result_count == 2 && is_data_vector(arg(inst, 0)) &&
                          type_bits(arg(inst, 0)) <= 32 && arg(inst, 1) == TYPE_I32 &&
                          inst->results[0].type == arg(inst, 0) &&
                          inst->results[1].type == TYPE_I32,
                      "takes a vector and an i32, and gives the same");
    case OP_EXTRACT:
        return unless(type && type == lane_of(arg(inst, 0)) && arg(inst, 1) == TYPE_I32,
                      "takes a vector and an i32, and gives one lane");
    case OP_INSERT:
        return unless(arg(inst, 0) == type && arg(inst, 1) == lane_of(type) &&
                          arg(inst, 2) == TYPE_I32,
                      "takes a vector, a lane's value and an i32, and gives such a vector");
    default:
        return unless(type_is_mask(type) && arg(inst, 0) == TYPE_I32,
                      "takes an i32 and gives a mask");
    }
}

static const char *own_fault(const Inst *inst) {
    const Signature *own = inst->block->func->signature;
    Type type = result(inst);
    switch (inst->op) {
    case OP_ICMP:
    case OP_FCMP:
    case OP_PAIR_CMP: return comparison_fault(inst);
    case OP_SELECT:
        return unless((arg(inst, 0) == TYPE_I1 || arg(inst, 0) == mask_for(type)) &&
                          arg(inst, 1) == type && arg(inst, 2) == type,
                      "takes an i1 or a mask, then two values of its result's type");
    case OP_FREEZE: return unless(arg(inst, 0) == type, "gives its argument's type");
    case OP_PTR_ADD: return fixed(inst, "pw", "p", "takes a ptr and an i32, and gives a ptr");
    case OP_FENCE:
    case OP_TRAP:
    case OP_JUMP:
    case OP_UNREACHABLE: return fixed(inst, "", "", "gives nothing");
    case OP_ALLOCA: return fixed(inst, "w", "p", "takes an i32 and gives a ptr");
    case OP_STACK_SAVE:
    case OP_VA_START:
    case OP_RETURN_ADDRESS:
    case OP_FRAME_ADDRESS: return fixed(inst, "", "p", "gives a ptr");
    case OP_IS_CONSTANT:
        return unless(inst->result_count == 1 && result(inst) == TYPE_I32, "gives an i32");
    case OP_THREAD_ADDRESS: return fixed(inst, "p", "p", "takes a ptr and gives a ptr");
    case OP_STACK_RESTORE:
    case OP_SLOT_END:
    case OP_JUMP_INDIRECT: return fixed(inst, "p", "", "takes a ptr and gives nothing");
    case OP_CALL: return call_fault(inst);
    case OP_ASM: return assembly_fault(inst);
    case OP_INTRINSIC:
    case OP_INTRINSIC_LOAD:
    case OP_INTRINSIC_STORE:
        return unless(inst->arg_count > 1 && arg(inst, 0) == TYPE_I32 &&
                          value_is_number(inst_arg(inst, 0)),
                      "takes a constant i32, then its instruction's inputs");
    case OP_SPLAT:
    case OP_IOTA:
    case OP_VECTOR:
    case OP_EXTRACT:
    case OP_INSERT:
    case OP_REINTERPRET:
    case OP_MASK_BITS:
    case OP_SWAP_PAIRS:
    case OP_BITS_MASK:
    case OP_SHIFT_IN:
    case OP_ACTIVE_MASK: return vector_fault(inst);
    case OP_COMPLEX_ADD:
    case OP_COMPLEX_MUL:
    case OP_COMPLEX_FMA: return complex_fault(inst);
    case OP_PAIR_REDUCE_SADD:
    case OP_PAIR_REDUCE_UADD:
    case OP_PAIR_REDUCE_SDOT:
    case OP_PAIR_REDUCE_UDOT: return pair_reduction_fault(inst);
    case OP_LOOP_ITERATIONS: return fixed(inst, "w", "w", "takes an i32 and gives one");
    case OP_LOOP_END: return fixed(inst, "ww", "wb", "takes two i32, and gives an i32 and an i1");
    case OP_LOOP_ELEMENTS:
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL: return fixed(inst, "ww", "ww", "takes two i32 and gives two");
    case OP_PAIR_SHL:
    case OP_PAIR_LSHR:
    case OP_PAIR_ASHR: return fixed(inst, "www", "ww", "takes three i32 and gives two");
    case OP_PAIR_ADD:
    case OP_PAIR_SUB:
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA: return fixed(inst, "wwww", "ww", "takes four i32 and gives two");
    case OP_PAIR_TO_F64: return fixed(inst, "ww", "d", "takes two i32 and gives an f64");
    case OP_F64_TO_PAIR: return fixed(inst, "d", "ww", "takes an f64 and gives two i32");
    case OP_BRANCH: return fixed(inst, "b", "", "takes an i1 and gives nothing");
    case OP_SWITCH:
        return unless(type_is_int(arg(inst, 0)) && !type_is_vector(arg(inst, 0)) &&
                          inst->result_count == 0,
                      "takes an integer and gives nothing");
    case OP_RETURN:
        return unless(args_match(inst, 0, own->results, own->result_count) &&
                          inst->result_count == 0,
                      "takes the results that the function's signature lists");
    default: return "has no typing rule";
    }
}

const char *ir_typing_fault(const Inst *inst) {
    const OpInfo *info = &op_table[inst->op];
    if (info->arg_count != ANY_COUNT && inst->arg_count != (uint32_t)info->arg_count)
        return "has the wrong number of arguments";
    Type type = result(inst);
    switch (info->shape) {
    case SHAPE_INT:
        return unless(type_is_int(type) && all_args_are(inst, type),
                      "takes and gives integers of one type");
    case SHAPE_FLOAT:
        return unless(type_is_float(type) && all_args_are(inst, type),
                      "takes and gives floats of one type");
    case SHAPE_WIDEN:
        return unless(type_is_int(type) && type_bits(type) >= 16 &&
                          all_args_are(inst, type_like(type, type_int(type_bits(type) / 2))),
                      "takes integers of one type, and gives one twice as wide");
    case SHAPE_CONVERT: return conversion_fault(inst->op, arg(inst, 0), type);
    default: break;
    }
    if (op_has(inst->op, OP_HAS_ACCESS))
        return access_fault(inst);
    return op_has(inst->op, OP_IS_REDUCTION) ? reduction_fault(inst) : own_fault(inst);
}
