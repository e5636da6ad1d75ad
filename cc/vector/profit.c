// Adds up the costs of instructions, allowing for what later passes will do to a scalar loop.
#include "cc/vector/profit.h"

#include "cc/vector/legal.h"

enum { ASSUMED_TAPS = 3, TEST_CYCLES = 3, START_CYCLES = 4, JOIN_CYCLES = 2 };
enum { NARROW_BYTES = 2, WIDE_BYTES = 4 };

// Deep in a nest, a loop that does not run along memory is likely to be over a filter's few taps.
static unsigned assumed_count(const Kernel *kernel) {
    bool is_contiguous = true;
    for (uint32_t i = 0; i < kernel->accesses.count; i++)
        is_contiguous = is_contiguous && (kernel->accesses.items[i]->is_hoisted ||
                                          access_is_contiguous(kernel->accesses.items[i]));
    unsigned depth = kernel->loop->depth;
    return depth == 1                    ? ASSUMED_COUNT
           : depth <= 3 || is_contiguous ? ASSUMED_NESTED_COUNT
                                         : ASSUMED_TAPS;
}

static uint64_t expected_rounds(const Kernel *kernel) {
    return poly_is_constant(kernel->rounds)
               ? kernel->rounds->constant
               : MIN(kernel->max_count / kernel->packing, assumed_count(kernel));
}

static uint64_t masked_cycles(const Plan *plan, uint64_t rounds) {
    const Kernel *kernel = plan->kernel;
    uint64_t elements = rounds * kernel->packing;
    // An unknown count leaves half a vector over, on average.
    uint64_t slack = poly_is_constant(kernel->rounds) || !plan->is_loop
                         ? (0 - elements) % plan->lanes
                         : plan->lanes / 2;
    return (elements + slack) * plan->step_cycles / plan->lanes + plan->set_up_cycles +
           (plan->is_loop ? START_CYCLES : 0) + plan->dependences.tests.count * TEST_CYCLES;
}

uint64_t plan_cycles_after(const Plan *whole, const Plan *masked) {
    uint64_t rounds = expected_rounds(whole->kernel), at_once = plan_rounds_at_once(whole);
    bool is_exact = poly_is_constant(whole->kernel->rounds);
    uint64_t spared = whole->handover->spares_last;
    uint64_t rest = is_exact ? (rounds - spared) % at_once + spared : MIN(rounds, at_once / 2);
    return (rounds - rest) * whole->step_cycles / at_once + whole->set_up_cycles + START_CYCLES +
           (rest > 0 ? masked_cycles(masked, rest) + JOIN_CYCLES : 0);
}

uint64_t plan_cycles(const Plan *plan) {
    return plan->ahead ? plan_cycles_after(plan->ahead, plan)
                       : masked_cycles(plan, expected_rounds(plan->kernel));
}

// A second loop doubles the code, so it must save a tenth.
bool plan_whole_vectors_pay(const Plan *whole, const Plan *masked) {
    return plan_cycles_after(whole, masked) * 10 <= plan_cycles(masked) * 9;
}

// What strength reduction would take out of a scalar round.
static unsigned affine_cycles(const Kernel *kernel, const Block *block) {
    unsigned cycles = 0;
    FOR_INSTS(inst, block) {
        const Node *node =
            inst->result_count == 1 ? map_pointer(&kernel->nodes, inst_result(inst)->id) : NULL;
        CostPipe pipe;
        if (node && node->kind == NODE_INDUCTION)
            cycles += inst_cycles(inst, &pipe);
    }
    return cycles;
}

uint64_t kernel_scalar_cycles(const Kernel *kernel) {
    const Loop *loop = kernel->loop;
    const DomTree *dom = kernel->scev->dom;
    uint64_t halves = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        const Block *block = loop->blocks.items[i];
        unsigned weight = dom_dominates(dom, block, loop->latch) ? 2 : 1;
        if (loop_of(loop->forest, block) != loop)
            halves += 2 * kernel->inner_cycles;
        else
            halves += (block_cycles(block) - affine_cycles(kernel, block) +
                       (block->succs.count > 1 && block != loop->latch)) *
                      weight;
    }
    // The loop hardware would take over the test and the branch.
    return (MAX(halves / 2, 4) - 2) * expected_rounds(kernel) + START_CYCLES;
}

static bool is_contracted(const Inst *inst) {
    return inst->op == OP_FMUL && (inst->flags & FLAG_CONTRACT) &&
           value_has_one_use(inst_result(inst)) &&
           (inst_result(inst)->uses->user->op == OP_FADD ||
            inst_result(inst)->uses->user->op == OP_FSUB);
}

static unsigned scalar_bytes(const Inst *inst) {
    CostPipe pipe;
    unsigned cycles = inst_cycles(inst, &pipe);
    if (cycles == 0 || is_contracted(inst))
        return 0;
    const Value *data = inst->op == OP_STORE     ? inst_arg(inst, 1)
                        : inst->result_count > 0 ? inst_result(inst)
                                                 : NULL;
    if (data && (type_is_float(data->type) || data->type == TYPE_I64))
        return WIDE_BYTES;
    return op_has(inst->op, OP_HAS_ACCESS) ? (NARROW_BYTES + WIDE_BYTES) / 2
                                           : NARROW_BYTES * cycles;
}

static unsigned loop_bytes(const Kernel *kernel) {
    unsigned bytes = 0;
    for (uint32_t i = 0; i < kernel->loop->blocks.count; i++) {
        FOR_INSTS(inst, kernel->loop->blocks.items[i]) {
            const Node *node =
                inst->result_count == 1 ? map_pointer(&kernel->nodes, inst_result(inst)->id) : NULL;
            bytes += node && node->kind == NODE_INDUCTION ? 0 : scalar_bytes(inst);
        }
    }
    return bytes + NARROW_BYTES;
}

static unsigned vector_bytes(const Inst *inst) {
    CostPipe pipe;
    unsigned cycles = inst_cycles(inst, &pipe);
    if (inst->op == OP_IOTA || inst->op == OP_VECTOR)
        return (inst->op == OP_IOTA ? 2 : 5) * WIDE_BYTES;
    if (op_has(inst->op, OP_IS_PINNED) || inst->op == OP_EXTRACT ||
        (inst->op == OP_SPLAT && type_is_float(inst_result(inst)->type)))
        return WIDE_BYTES;
    return pipe == PIPE_SCALAR ? scalar_bytes(inst) : cycles > 0 ? WIDE_BYTES : 0;
}

bool plan_grows_code(const Plan *plan) {
    // The link register must be saved, and within another loop the pointers are copies.
    unsigned bytes = plan->kernel->loop->parent ? NARROW_BYTES * (1 + plan->kernel->accesses.count)
                                                : NARROW_BYTES;
    for (uint32_t i = 0; i < plan->blocks.count; i++) {
        bytes += WIDE_BYTES * block_resident_vectors(plan->blocks.items[i]);
        FOR_INSTS(inst, plan->blocks.items[i])
            bytes += vector_bytes(inst);
    }
    return plan->dependences.tests.count > 0 || bytes > loop_bytes(plan->kernel);
}
