// Which vector operations exist, and about what they cost on a core that works two beats a cycle.
#include "cc/vector/legal.h"

enum { VECTOR_CYCLES = 2, VECTOR_REGISTERS = 8, MAX_INVARIANTS = 32, COUNTING_CYCLES = 3 };

bool vector_op_is_legal(const Target *target, Op op, Type type) {
    if (type_is_mask(type))
        return op == OP_AND || op == OP_OR || op == OP_XOR;
    if (type_bytes(type) * 8 != target->vector_bits || type_bits(type) > 32)
        return false;
    if (type_is_float(type))
        return target->float_vectors && op != OP_FDIV && op != OP_FSQRT;
    switch (op) {
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM:
    case OP_CTZ:
    case OP_POPCOUNT:
    case OP_BITREV: return false;
    case OP_BSWAP:
    case OP_SMUL_TOP:
    case OP_UMUL_TOP: return type_bits(type) > 8;
    default: return true;
    }
}

static bool is_uniform(const Value *value) {
    return value_is_number(value) || value_match(value, OP_SPLAT);
}

static const Inst *only_user(const Inst *inst) {
    return inst->result_count == 1 && value_has_one_use(inst_result(inst))
               ? inst_result(inst)->uses->user
               : NULL;
}

static bool is_memory_read(const Value *value) {
    return value_inst(value) && op_has(value->inst->op, OP_MAY_READ);
}

static bool is_narrowing(Op op) {
    return op == OP_STRUNC_SAT || op == OP_UTRUNC_SAT || op == OP_SUTRUNC_SAT;
}

static bool is_multiply_accumulate(const Inst *sum) {
    for (unsigned i = 0; i < 2 && sum->op == OP_ADD; i++) {
        const Inst *product = value_match(inst_arg(sum, i), OP_MUL);
        if (product && only_user(product) &&
            (is_uniform(inst_arg(product, 1)) || is_uniform(inst_arg(sum, 1 - i))))
            return true;
    }
    return false;
}

static bool joins_halves(const Inst *inst) {
    return inst && inst->op == OP_SHL_INSERT &&
           value_equals(inst_arg(inst, 2), type_bits(inst_result(inst)->type) / 2);
}

// Whether an instruction that narrows can put the value straight into the top halves of lanes.
static bool can_narrow_upwards(const Value *value) {
    const Inst *extension = value_match(value, OP_ZEXT);
    const Inst *maker = value_inst(extension ? inst_arg(extension, 0) : value);
    if (!maker || !only_user(maker))
        return false;
    return extension ? is_narrowing(maker->op)
                     : (maker->op == OP_LSHR || maker->op == OP_ASHR || maker->op == OP_SRSHR ||
                        maker->op == OP_URSHR) &&
                           value_is_number(inst_arg(maker, 1)) &&
                           inst_arg(maker, 1)->bits <= type_bits(value->type) / 2;
}

// Whether a vector instruction becomes part of another.
static bool is_folded(const Inst *inst) {
    const Inst *user = only_user(inst);
    switch (inst->op) {
    case OP_TRUNC:
    case OP_BITCAST:
    case OP_REINTERPRET:
    case OP_SPLAT: return true;
    case OP_SEXT:
    case OP_ZEXT: return is_memory_read(inst_arg(inst, 0)) || joins_halves(user);
    case OP_SHL_INSERT: return joins_halves(inst) && can_narrow_upwards(inst_arg(inst, 1));
    case OP_FNEG: return user && user->op == OP_FMA;
    case OP_FMUL:
        return value_is_number(inst_arg(inst, 1)) &&
               ((user && user->op == OP_FPTOSI) || value_match(inst_arg(inst, 0), OP_SITOFP));
    case OP_ASHR:
    case OP_LSHR:
    case OP_SRSHR:
    case OP_URSHR: return user && is_narrowing(user->op) && value_is_number(inst_arg(inst, 1));
    case OP_ADD: return is_multiply_accumulate(inst);
    case OP_SELECT:
        return value_match(inst_arg(inst, 0), OP_ACTIVE_MASK) && value_inst(inst_arg(inst, 1)) &&
               value_has_one_use(inst_arg(inst, 1));
    default: return false;
    }
}

static CostPipe pipe_of(const Inst *inst, Type type) {
    switch (inst->op) {
    case OP_MUL:
    case OP_SMULH:
    case OP_UMULH:
    case OP_SRMULH:
    case OP_URMULH:
    case OP_QDMULH:
    case OP_QRDMULH:
    case OP_SMUL_WIDE:
    case OP_UMUL_WIDE:
    case OP_SMUL_TOP:
    case OP_UMUL_TOP:
    case OP_ICMP:
    case OP_FCMP:
    case OP_FPTOSI:
    case OP_FPTOUI: return PIPE_MULTIPLY;
    case OP_SELECT:
    case OP_SWAP_PAIRS:
    case OP_REDUCE_SMIN:
    case OP_REDUCE_SMAX:
    case OP_REDUCE_UMIN:
    case OP_REDUCE_UMAX: return PIPE_INTEGER;
    default:
        return op_has(inst->op, OP_HAS_ACCESS) ? PIPE_MEMORY
               : type_is_float(type) ||
                       (inst->result_count > 0 && inst_result(inst)->type == TYPE_I32)
                   ? PIPE_MULTIPLY
                   : PIPE_INTEGER;
    }
}

// Such a pointer is stepped by an access's write-back.
static bool is_only_passed_on(const Value *pointer) {
    for (const Use *use = pointer->uses; use; use = use->next)
        if (use->user != use->user->block->last)
            return false;
    return true;
}

static unsigned scalar_cycles(const Inst *inst) {
    const Inst *user = only_user(inst);
    switch (inst->op) {
    case OP_TRUNC:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_FREEZE:
    case OP_JUMP:
    case OP_SLOT_END:
    case OP_LOOP_END: return 0;
    case OP_PTR_ADD:
        if (is_only_passed_on(inst_result(inst)))
            return 0;
        return user && op_has(user->op, OP_MAY_WRITE | OP_MAY_READ) && user->op != OP_GATHER &&
                       user->op != OP_SCATTER
                   ? 0
                   : 1;
    case OP_SHL: return user && user->op == OP_PTR_ADD ? 0 : 1;
    case OP_SEXT:
    case OP_ZEXT: return is_memory_read(inst_arg(inst, 0)) ? 0 : 1;
    case OP_BRANCH: return value_match(inst_arg(inst, 0), OP_LOOP_END) ? 0 : 1;
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return 4;
    case OP_POPCOUNT: return 10;
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX:
    case OP_ABS:
    case OP_FCMP:
    case OP_LOAD: return 2;
    default: return inst->result_count > 0 && inst_result(inst)->type == TYPE_I64 ? 2 : 1;
    }
}

// The vector that it works on, or void.
static Type vector_type_of(const Inst *inst) {
    if (inst->result_count > 0 && type_is_vector(inst_result(inst)->type) && inst->op != OP_ICMP &&
        inst->op != OP_FCMP)
        return inst_result(inst)->type;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (type_is_vector(inst_arg(inst, i)->type))
            return inst_arg(inst, i)->type;
    return TYPE_VOID;
}

unsigned inst_cycles(const Inst *inst, CostPipe *pipe) {
    Type type = vector_type_of(inst);
    *pipe = PIPE_SCALAR;
    if (type == TYPE_VOID)
        return scalar_cycles(inst);
    if (type_is_mask(type))
        return inst->op == OP_ACTIVE_MASK                       ? 0
               : inst->op == OP_AND || inst->op == OP_MASK_BITS ? 1
                                                                : 3;
    if (inst->op == OP_EXTRACT || inst->op == OP_VECTOR)
        return inst->op == OP_EXTRACT ? 1 : 4;
    *pipe = pipe_of(inst, type);
    switch (inst->op) {
    case OP_GATHER:
    case OP_GATHER_SCALED:
    case OP_SCATTER:
    case OP_SCATTER_SCALED: return type_lanes(type) / 2 + 1;
    case OP_REDUCE_SMIN:
    case OP_REDUCE_SMAX:
    case OP_REDUCE_UMIN:
    case OP_REDUCE_UMAX: return type_lanes(type) / 2;
    case OP_LOAD_INTERLEAVED: return VECTOR_CYCLES * inst->result_count;
    case OP_STORE_INTERLEAVED: return VECTOR_CYCLES * (inst->arg_count - 1);
    default: return is_folded(inst) ? 0 : VECTOR_CYCLES;
    }
}

// Whether the instruction can take that operand from a core register, or as an immediate.
static bool takes_scalar(const Inst *inst, uint32_t index) {
    switch (inst->op) {
    case OP_FMA:
    case OP_SHL_INSERT:
    case OP_SHR_INSERT: return index > 0;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return value_is_number(inst_arg(inst, index)) && value_signed(inst_arg(inst, index)) < 0;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SRSHR:
    case OP_URSHR:
    case OP_SADD_SAT:
    case OP_UADD_SAT:
    case OP_SSUB_SAT:
    case OP_USUB_SAT:
    case OP_QDMULH:
    case OP_QRDMULH:
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_ICMP:
    case OP_FCMP: return index == 1;
    default: return false;
    }
}

unsigned block_resident_vectors(const Block *block) {
    const Value *seen[MAX_INVARIANTS];
    unsigned count = 0, params = 0;
    for (uint32_t i = 0; i < block->params.count; i++)
        params += type_is_vector(block->params.items[i]->type);
    FOR_INSTS(inst, block) {
        for (uint32_t i = 0; i < inst->arg_count && count < MAX_INVARIANTS; i++) {
            const Value *arg = inst_arg(inst, i);
            if (!type_is_vector(arg->type) || type_is_mask(arg->type) ||
                value_block(arg) == block || (is_uniform(arg) && takes_scalar(inst, i)))
                continue;
            unsigned at = 0;
            while (at < count && seen[at] != arg)
                at++;
            seen[at] = arg;
            count = MAX(count, at + 1);
        }
    }
    return count + params;
}

static unsigned cycles_without(const Block *block, unsigned scalar_cycles_saved) {
    unsigned busy[PIPE_COUNT] = {0}, issue = 0, vectors = 0;
    FOR_INSTS(inst, block) {
        CostPipe pipe;
        unsigned cycles = inst_cycles(inst, &pipe);
        busy[pipe] += cycles;
        vectors += pipe != PIPE_SCALAR && cycles > 0;
        issue += pipe != PIPE_SCALAR && cycles > 0 ? cycles - 1 : cycles;
    }
    issue -= MIN(issue, scalar_cycles_saved);
    if (vectors == 0)
        return issue;
    unsigned needed = block_resident_vectors(block) + MIN(3, vectors);
    unsigned spills = needed > VECTOR_REGISTERS ? needed - VECTOR_REGISTERS : 0;
    busy[PIPE_MEMORY] += spills * VECTOR_CYCLES;
    unsigned longest = MAX(MAX(busy[PIPE_MEMORY], busy[PIPE_INTEGER]), busy[PIPE_MULTIPLY]);
    // Overlap is seldom perfect, since results are not always ready.
    return MAX(longest, issue + spills) + MIN(longest, issue) / 4;
}

unsigned block_cycles(const Block *block) {
    return cycles_without(block, 0);
}

unsigned counted_block_cycles(const Block *block) {
    return cycles_without(block, COUNTING_CYCLES);
}
