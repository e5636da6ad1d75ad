// The walk over a function, and the choice of who selects each instruction.
#include "backend/armv81m/mir/trail.h"
#include "backend/armv81m/select/selector.h"
#include "cc/analysis/analyses.h"
#include "cc/ir/intrinsic.h"

static void select_by_type(Selector *s, Inst *inst) {
    bool has_float = (inst->result_count > 0 && type_is_float(inst_result(inst)->type)) ||
                     (inst->arg_count > 0 && type_is_float(inst_arg(inst, 0)->type));
    (has_float ? select_float : select_integer)(s, inst);
}

static void select_inst(Selector *s, Inst *inst) {
    switch (inst->op) {
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_ROTR:
    case OP_CLZ:
    case OP_CTZ:
    case OP_BSWAP:
    case OP_BITREV:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT: select_bits(s, inst); break;
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: select_min_max(s, inst); break;
    case OP_ICMP:
    case OP_FCMP:
    case OP_PAIR_CMP: select_boolean(s, inst); break;
    case OP_SELECT: select_choice(s, inst); break;
    case OP_FREEZE: {
        Reg source = select_reg(s, inst_arg(inst, 0));
        emit_copy(s, result_reg(s, inst_result(inst)), source);
        break;
    }
    case OP_LOAD:
    case OP_STORE:
    case OP_LOAD_EXCLUSIVE:
    case OP_STORE_EXCLUSIVE: select_memory(s, inst); break;
    case OP_FENCE: mir_build(&s->b, INST_DMB, NULL, 0); break;
    case OP_TRAP: MIR(&s->b, INST_UDF, mo_imm(255)); break;
    case OP_SLOT_END: break;
    case OP_ALLOCA:
    case OP_STACK_SAVE:
    case OP_STACK_RESTORE:
    case OP_VA_START:
    case OP_RETURN_ADDRESS:
    case OP_FRAME_ADDRESS:
    case OP_THREAD_ADDRESS: select_stack(s, inst); break;
    case OP_LOOP_ITERATIONS:
    case OP_LOOP_ELEMENTS:
    case OP_LOOP_END: select_loop_op(s, inst); break;
    case OP_CALL: select_call(s, inst); break;
    case OP_ASM: select_assembly(s, inst); break;
    case OP_PAIR_ADD:
    case OP_PAIR_SUB:
    case OP_PAIR_SHL:
    case OP_PAIR_LSHR:
    case OP_PAIR_ASHR:
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL:
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA: select_pair(s, inst); break;
    default: (op_has(inst->op, OP_IS_TERMINATOR) ? select_terminator : select_by_type)(s, inst);
    }
}

static bool is_wanted(const Selector *s, const Inst *inst) {
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (s->regs[inst->results[i].id])
            return true;
    return inst_has_effect(inst);
}

static void start_before_the_rest(Selector *s, SourceLoc loc) {
    MBlock *block = s->blocks[s->block->id];
    s->b = (MBuilder){s->func, block, block->first, loc};
}

static void select_block(Selector *s, Block *block) {
    s->block = block;
    FOR_INSTS_BACKWARDS(inst, block) {
        if (is_wanted(s, inst)) {
            start_before_the_rest(s, inst->loc);
            if (op_is_intrinsic(inst->op))
                select_intrinsic(s, inst);
            else if (is_vector_inst(inst))
                select_vector(s, inst);
            else
                select_inst(s, inst);
        }
    }
}

// An indirect jump's edges can't be split, so each leads to a block that nothing else does.
static void finish_landing(Selector *s, MBlock *landing, MBlock *block) {
    s->landings[landing->source->id] = landing;
    landing->frequency = block->frequency;
    landing->loop_depth = block->loop_depth;
    MBuilder b = {s->func, landing, NULL, 0};
    MIR(&b, INST_B, mo_block(block));
    mir_add_edge(landing, block);
}

static void make_blocks(Selector *s, Func *source) {
    BlockVec order = order_blocks(s->ctx, source);
    const LoopForest *forest = loop_forest(source);
    for (uint32_t i = 0; i < order.count; i++) {
        Block *block = order.items[i];
        const Loop *loop = loop_of(forest, block);
        MBlock *landing = block->address_taken ? mblock_new(s->func, NULL) : NULL;
        MBlock *made = s->blocks[block->id] = mblock_new(s->func, NULL);
        (landing ? landing : made)->source = block;
        made->frequency = block_frequency(block);
        made->loop_depth = (uint16_t)loop_depth(forest, block);
        made->is_loop_header = loop && loop->header == block;
        for (uint32_t k = 0; block != source->entry && k < block->params.count; k++)
            vec_push(s->func->arena, &made->params, result_reg(s, block->params.items[k]));
        if (landing)
            finish_landing(s, landing, made);
        if (!dom_is_reachable(dom_tree(source), block))
            mir_build(&(MBuilder){s->func, made, NULL, 0}, PSEUDO_UNREACHABLE, NULL, 0);
    }
}

static void leave_trail(const Selector *s) {
    MFunc *func = s->func;
    const Func *source = func->source;
    Trail *trail = func->trail = NEW(func->arena, Trail);
    trail->regs = arena_copy(func->arena, s->regs, source->value_count * sizeof *s->regs);
    trail->slot_objects = arena_copy(func->arena, s->slots, source->slots.count * sizeof *s->slots);
    FOR_BLOCKS(block, source)
        FOR_INSTS(inst, block)
            if (inst->result_count == 1 && !trail->regs[inst_result(inst)->id])
                trail->regs[inst_result(inst)->id] = s->regs[see_through(inst_result(inst))->id];
}

void select_function(Context *ctx, MFunc *func, const DataPlan *data) {
    Func *source = func->source;
    analyses_prepare(ctx, source, DOMINATORS | LOOPS);
    Selector s = {.ctx = ctx, .machine = func->machine, .data = data, .func = func};
    s.blocks = NEW_ARRAY(ctx->scratch, MBlock *, source->block_count);
    s.landings = NEW_ARRAY(ctx->scratch, MBlock *, source->block_count);
    s.regs = NEW_ARRAY(ctx->scratch, Reg, source->value_count);
    s.slots = NEW_ARRAY(ctx->scratch, uint32_t, source->slots.count);
    make_blocks(&s, source);
    plan_frame(&s);
    reserve_global_registers(&s);
    const DomTree *dom = dom_tree(source);
    for (uint32_t i = dom->count; i-- > 0;)
        select_block(&s, dom->order[i]);
    start_before_the_rest(&s, source->symbol->loc);
    select_entry(&s);
    if (source->debug)
        leave_trail(&s);
}
