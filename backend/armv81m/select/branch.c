// Selection of terminators, and the passing of block arguments.
#include "backend/armv81m/select/selector.h"
#include "cc/analysis/loops.h"

MBlock *side_block(Selector *s, MBlock *after, uint32_t frequency) {
    MBlock *block = mblock_new(s->func, after);
    block->frequency = MAX(frequency, 1);
    block->loop_depth = s->blocks[s->block->id]->loop_depth;
    return block;
}

void continue_in(Selector *s, MBlock *block) {
    s->b.block = block;
    s->b.before = NULL;
}

static MOperand *edge_operands(Selector *s, const Destination *to) {
    if (!to || !to->edge || to->edge->args.count == 0)
        return NULL;
    MOperand *operands = NEW_ARRAY(s->ctx->scratch, MOperand, to->edge->args.count + 1);
    operands[0] = mo_block(to->block);
    for (uint32_t i = 0; i < to->edge->args.count; i++)
        operands[i + 1] = use_of(s, edge_arg(to->edge, i));
    return operands;
}

void emit_succ_args(Selector *s, const Destination *first, const Destination *second) {
    const Destination *destinations[] = {first, second};
    MOperand *operands[2];
    for (size_t i = 0; i < 2; i++)
        operands[i] = edge_operands(s, destinations[i]);
    for (size_t i = 0; i < 2 && destinations[i]; i++) {
        if (operands[i])
            mir_build(&s->b, PSEUDO_SUCC_ARGS, operands[i], destinations[i]->edge->args.count + 1);
        mir_add_edge(s->b.block, destinations[i]->block);
    }
}

void emit_jump(Selector *s, Destination to) {
    emit_succ_args(s, &to, NULL);
    MIR(&s->b, INST_B, mo_block(to.block));
}

void emit_branch(Selector *s, ArmCond cond, Destination taken, Destination otherwise) {
    emit_succ_args(s, &taken, &otherwise);
    MIR(&s->b, INST_B_COND, mo_block(taken.block))->cond = (uint8_t)cond;
    MIR(&s->b, INST_B, mo_block(otherwise.block));
}

bool edges_are_alike(const Edge *a, const Edge *b) {
    if (a->to != b->to)
        return false;
    for (uint32_t i = 0; i < a->args.count; i++)
        if (edge_arg(a, i) != edge_arg(b, i))
            return false;
    return true;
}

static bool passes_constant(const Edge *edge) {
    for (uint32_t i = 0; i < edge->args.count; i++)
        if (value_is_constant(edge_arg(edge, i)) && edge_arg(edge, i)->kind != VALUE_UNDEF)
            return true;
    return false;
}

static bool has_twin(const Edge *edge) {
    enum { EDGES_SEEN = 32 };
    for (uint32_t i = 0; i < MIN(edge->to->preds.count, EDGES_SEEN); i++)
        if (edge->to->preds.items[i] != edge && edges_are_alike(edge->to->preds.items[i], edge))
            return true;
    return false;
}

// A constant argument is made before the branch, on both paths, unless its edge has a block. That
// costs a jump, but none if the block can be merged with others or end in a copy of the return.
static bool wants_own_block(const Selector *s, Edge *edge) {
    if (edge->from->succs.count == 1 || edge->to->preds.count == 1 || !passes_constant(edge) ||
        dom_dominates(dom_tree(edge->to->func), edge->to, edge->from))
        return false;
    if (optimising_for_size(s->ctx))
        return has_twin(edge);
    return edge->to->first->op == OP_RETURN ||
           edge_frequency(edge) < block_frequency(edge->from) / 3;
}

Destination edge_destination(Selector *s, Edge *edge, bool apart) {
    Destination direct = {s->blocks[edge->to->id], edge};
    if (edge->args.count == 0 || !(apart || wants_own_block(s, edge)))
        return direct;
    MBuilder saved = s->b;
    MBlock *from = s->blocks[s->block->id];
    bool stays_near = apart && direct.block->loop_depth >= from->loop_depth;
    MBlock *middle = side_block(s, stays_near ? from : NULL, edge_frequency(edge));
    middle->loop_depth = MIN(from->loop_depth, direct.block->loop_depth);
    continue_in(s, middle);
    emit_jump(s, direct);
    s->b = saved;
    return (Destination){middle, NULL};
}

// A connective becomes a branch for each side, to a depth of `budget`.
static void branch_on(Selector *s, Value *condition, Destination if_true, Destination if_false,
                      unsigned budget) {
    const Inst *both = budget > 0 ? match_connective(s, condition) : NULL;
    if (!both) {
        emit_branch(s, emit_condition(s, condition), if_true, if_false);
        return;
    }
    Destination rest = {side_block(s, s->b.block, s->b.block->frequency / 4 * 3), NULL};
    branch_on(s, inst_arg(both, 0), both->op == OP_AND ? rest : if_true,
              both->op == OP_AND ? if_false : rest, budget - 1);
    continue_in(s, rest.block);
    branch_on(s, inst_arg(both, 1), if_true, if_false, budget - 1);
}

static void select_branch(Selector *s, const Inst *inst) {
    enum { DEEPEST_CONNECTIVE = 6 };
    if (select_loop_branch(s, inst))
        return;
    Edge *yes = s->block->succs.items[0], *no = s->block->succs.items[1];
    Destination if_true = edge_destination(s, yes, yes->to == no->to);
    Destination if_false = edge_destination(s, no, false);
    if (if_true.block == if_false.block)
        emit_jump(s, if_true);
    else
        branch_on(s, inst_arg(inst, 0), if_true, if_false, DEEPEST_CONNECTIVE);
}

void select_terminator(Selector *s, Inst *inst) {
    switch (inst->op) {
    case OP_JUMP: emit_jump(s, edge_destination(s, s->block->succs.items[0], false)); break;
    case OP_BRANCH: select_branch(s, inst); break;
    case OP_SWITCH: select_switch(s, inst); break;
    case OP_RETURN: select_return(s, inst); break;
    case OP_JUMP_INDIRECT:
        MIR(&s->b, PSEUDO_JUMP_INDIRECT, use_of(s, inst_arg(inst, 0)));
        for (uint32_t i = 0; i < s->block->succs.count; i++)
            mir_add_edge(s->b.block, s->landings[block_succ(s->block, i)->id]);
        break;
    default: mir_build(&s->b, PSEUDO_UNREACHABLE, NULL, 0);
    }
}
