// The instructions whose results depend on their arguments alone.
#include <math.h>

#include "cc/ir/eval.h"
#include "cc/ir/interpret/state.h"
#include "cc/support/floats.h"

static bool is_poison(const RunValue *value, unsigned lane) {
    return value->poison >> lane & 1;
}

static void set_lane(RunValue *value, unsigned lane, uint64_t bits, bool poison) {
    value->lanes[lane] = bits;
    value->poison = (value->poison & ~((uint64_t)1 << lane)) | (uint64_t)poison << lane;
}

static void copy_lane(RunValue *to, unsigned lane, const RunValue *from, unsigned from_lane) {
    set_lane(to, lane, from->lanes[from_lane], is_poison(from, from_lane));
}

// For operations that can't fail.
static uint64_t apply(Op op, Type type, uint64_t a, uint64_t b, uint64_t c) {
    uint64_t result;
    eval_lane((EvalOp){.op = op, .type = type, .arg_type = type}, (uint64_t[]){a, b, c}, &result);
    return result;
}

// Whether another result would have been as right. Only a product can be fused away.
static bool has_latitude(const Inst *inst, uint64_t result) {
    Type type = inst_result(inst)->type;
    if (inst->flags & FLAGS_FAST_MATH & ~(inst->op == OP_FMUL ? 0 : FLAG_CONTRACT))
        return true;
    return type_is_float(type) && isnan(float_from_bits(result, type_bits(type)));
}

static void run_lanewise(Interpreter *in, const Inst *inst) {
    const RunValue *args = in->operands.items;
    EvalOp op = eval_op_of(inst);
    for (unsigned lane = 0; lane < type_lanes(op.type); lane++) {
        if (op.op == OP_SELECT) {
            unsigned at = type_is_vector(op.arg_type) ? lane : 0;
            copy_lane(in->results, lane, &args[args[0].lanes[at] ? 1 : 2], lane);
            in->results->poison |= (uint64_t)is_poison(&args[0], at) << lane;
            continue;
        }
        uint64_t bits[3] = {0}, result = 0;
        bool poison = false;
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            bits[i] = args[i].lanes[lane];
            poison |= is_poison(&args[i], lane);
        }
        EvalStatus status = eval_lane(op, bits, &result);
        in->has_latitude |= has_latitude(inst, result);
        if (op_has(op.op, OP_MAY_TRAP) && is_poison(&args[1], lane))
            interpreter_stop(in, RUN_UNDEFINED, "poison is used as a divisor");
        else if (status == EVAL_UNDEFINED)
            interpreter_stop(in, RUN_UNDEFINED,
                             bits[1] ? "division overflows" : "division by zero");
        set_lane(in->results, lane, result, (poison || status != EVAL_OK) && op.op != OP_FREEZE);
    }
}

static void run_words(Interpreter *in, const Inst *inst) {
    uint64_t bits[4] = {0}, results[2], poison = 0;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        bits[i] = in->operands.items[i].lanes[0];
        poison |= in->operands.items[i].poison;
    }
    EvalStatus status = eval_words(eval_op_of(inst), bits, results);
    if (status == EVAL_UNDEFINED)
        interpreter_stop(in, RUN_UNDEFINED, "a loop has no lanes");
    for (uint32_t i = 0; i < inst->result_count; i++)
        set_lane(&in->results[i], 0, results[i], poison || status != EVAL_OK);
}

typedef struct {
    Op combine; // OP_NONE if it is no reduction
    bool is_signed;
} Reduction;

static Reduction reduction_of(Op op) {
    switch (op) {
    case OP_REDUCE_SADD:
    case OP_REDUCE_SDOT:
    case OP_PAIR_REDUCE_SADD:
    case OP_PAIR_REDUCE_SDOT: return (Reduction){OP_ADD, true};
    case OP_REDUCE_UADD:
    case OP_REDUCE_UDOT:
    case OP_PAIR_REDUCE_UADD:
    case OP_PAIR_REDUCE_UDOT: return (Reduction){OP_ADD, false};
    case OP_REDUCE_SMIN: return (Reduction){OP_SMIN, true};
    case OP_REDUCE_SMAX: return (Reduction){OP_SMAX, true};
    case OP_REDUCE_UMIN: return (Reduction){OP_UMIN, false};
    case OP_REDUCE_UMAX: return (Reduction){OP_UMAX, false};
    case OP_REDUCE_FADD: return (Reduction){OP_FADD, false};
    default: return (Reduction){OP_NONE, false};
    }
}

// There is a scalar argument for each result.
static void run_reduction(Interpreter *in, const Inst *inst, Reduction how) {
    const RunValue *args = in->operands.items, *mask = &args[inst->arg_count - 1];
    uint32_t words = inst->result_count;
    in->has_latitude |= inst->op == OP_REDUCE_FADD;
    Type type = words == 2 ? TYPE_I64 : inst_result(inst)->type;
    Type vector = inst_arg(inst, words)->type;
    uint64_t total = args[0].lanes[0] | (words == 2 ? args[1].lanes[0] << 32 : 0);
    bool poison = args[0].poison || args[words - 1].poison || mask->poison;
    for (unsigned lane = 0; lane < type_lanes(vector); lane++) {
        if (!mask->lanes[lane])
            continue;
        uint64_t term = 1;
        for (const RunValue *arg = &args[words]; arg < mask; arg++) {
            uint64_t bits = arg->lanes[lane];
            term *= how.is_signed ? (uint64_t)sign_extend(bits, type_bits(vector)) : bits;
            poison |= is_poison(arg, lane);
        }
        total = apply(how.combine, type, total, term & low_bits(type_bits(type)), 0);
    }
    set_lane(&in->results[0], 0, words == 2 ? (uint32_t)total : total, poison);
    set_lane(&in->results[1], 0, total >> 32, poison);
}

static void complex_lane(Interpreter *in, const Inst *inst, unsigned lane) {
    const RunValue *args = in->operands.items;
    Type type = inst_result(inst)->type;
    unsigned turns = args[inst->arg_count - 1].lanes[0] & 3, from = lane ^ (turns & 1);
    bool negates = turns == 2 || turns == (lane & 1 ? 3 : 1);
    bool adds = inst->op == OP_COMPLEX_ADD, fuses = inst->op == OP_COMPLEX_FMA;
    unsigned own = adds ? lane : (lane & ~1U) | (turns & 1);
    uint64_t x = args[0].lanes[own], y = args[1].lanes[from];
    Op op = fuses ? OP_FMA : adds ? OP_FADD : OP_FMUL;
    if (type_is_int(type))
        op = negates ? OP_SUB : OP_ADD;
    else if (negates)
        y = apply(OP_FNEG, type, y, 0, 0);
    set_lane(in->results, lane, apply(op, type, x, y, fuses ? args[2].lanes[lane] : 0),
             is_poison(&args[0], own) || is_poison(&args[1], from) ||
                 (fuses && is_poison(&args[2], lane)));
}

static void reinterpret_lane(Interpreter *in, const Inst *inst, unsigned lane) {
    const RunValue *source = in->operands.items;
    unsigned from = type_bits(inst_arg(inst, 0)->type), to = type_bits(inst_result(inst)->type);
    uint64_t bits = 0;
    bool poison = false;
    for (unsigned bit = 0; bit < to; bit += 8) {
        unsigned at = lane * to + bit;
        bits |= (source->lanes[at / from] >> at % from & 0xff) << bit;
        poison |= is_poison(source, at / from);
    }
    set_lane(in->results, lane, bits, poison);
}

static uint64_t mask_bits(const RunValue *mask, unsigned lanes) {
    uint64_t bits = 0;
    for (unsigned byte = 0; byte < 16; byte++)
        bits |= mask->lanes[byte * lanes / 16] << byte;
    return bits;
}

// A lane number that is out of range gives poison.
static void run_other_lane(Interpreter *in, const Inst *inst, unsigned lane) {
    const RunValue *args = in->operands.items, *last = &args[inst->arg_count - 1];
    RunValue *out = in->results;
    unsigned arg_lanes = type_lanes(inst_arg(inst, 0)->type);
    uint64_t a = args[0].lanes[0], b = last->lanes[0];
    uint64_t ones = low_bits(type_bits(inst_result(inst)->type));
    bool any_poison = args[0].poison || last->poison;
    switch (inst->op) {
    case OP_PTR_ADD:
        if (in->checks_inbounds && (inst->flags & FLAG_INBOUNDS))
            any_poison |= !memory_stays_in_bounds(in, (uint32_t)a, (int32_t)sign_extend(b, 32));
        set_lane(out, 0, (uint32_t)(a + b), any_poison);
        break;
    case OP_THREAD_ADDRESS:
    case OP_SPLAT: copy_lane(out, lane, args, 0); break;
    case OP_IOTA: set_lane(out, lane, (a + lane * b) & ones, any_poison); break;
    case OP_VECTOR: copy_lane(out, lane, &args[lane], 0); break;
    case OP_ACTIVE_MASK: set_lane(out, lane, lane < a, any_poison); break;
    case OP_MASK_BITS: set_lane(out, 0, mask_bits(args, arg_lanes), any_poison); break;
    case OP_BITS_MASK:
        set_lane(out, lane, a >> lane * 16 / type_lanes(inst_result(inst)->type) & 1, any_poison);
        break;
    case OP_SWAP_PAIRS: copy_lane(out, lane, args, lane ^ 1); break;
    case OP_REINTERPRET: reinterpret_lane(in, inst, lane); break;
    case OP_COMPLEX_ADD:
    case OP_COMPLEX_MUL:
    case OP_COMPLEX_FMA: complex_lane(in, inst, lane); break;
    case OP_SHIFT_IN:
        copy_lane(out, lane, lane == 0 ? last : args, MAX(lane, 1) - 1);
        out->lanes[lane] &= ones;
        copy_lane(&in->results[1], 0, args, arg_lanes - 1);
        break;
    case OP_EXTRACT:
    case OP_INSERT:
        if (last->poison || b >= arg_lanes)
            set_lane(out, lane, 0, true);
        else if (inst->op == OP_EXTRACT)
            copy_lane(out, 0, args, (unsigned)b);
        else
            copy_lane(out, lane, &args[lane == b], lane == b ? 0 : lane);
        break;
    default:
        interpreter_stop(in, RUN_UNSUPPORTED, "'%s' can't be interpreted", op_table[inst->op].text);
    }
}

void run_pure(Interpreter *in, const Inst *inst) {
    if (op_has(inst->op, OP_IS_LANEWISE))
        run_lanewise(in, inst);
    else if (eval_is_words_op(inst->op))
        run_words(in, inst);
    else if (reduction_of(inst->op).combine != OP_NONE)
        run_reduction(in, inst, reduction_of(inst->op));
    else
        for (unsigned lane = 0; lane < type_lanes(inst_result(inst)->type); lane++)
            run_other_lane(in, inst, lane);
}
