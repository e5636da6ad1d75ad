// The workhorse. One sweep in reverse post-order folds each instruction, numbers values and, if
// asked, forwards loads, so that each finds the others' results at once. It skips the blocks behind
// branches that it has found constant. Sweeps alternate with tidying until nothing changes.
//
// An instruction is folded again only if something within three steps of it has changed: `calm` is
// 0 for a change, and afterwards counts the steps from one.
#include "cc/opt/simplify.h"

#include "cc/analysis/effects.h"
#include "cc/analysis/poison.h"
#include "cc/opt/cfg.h"
#include "cc/opt/fold.h"
#include "cc/opt/forward.h"
#include "cc/opt/numbering.h"
#include "cc/opt/params.h"
#include "cc/opt/passes.h"
#include "cc/support/bitset.h"

enum { CALM = 4, MAX_ROUNDS = 12, REWRITES_PER_INST = 64 };

typedef enum { MODE_PLAIN, MODE_FORWARD, MODE_LEGAL } Mode;

typedef struct {
    Context *ctx;
    Func *func;
    Mode mode;
    const DomTree *tree;
    Rewriter rewriter;
    Numbering numbering;
    Forwarder *forwarder;
    BitSet skipped; // by block id: found to be unreachable
    Edge **taken;   // by block id: the only edge that can be
    uint64_t fuel;  // in case some rules should undo each other
    bool changed;
} Sweep;

static bool is_legal_type(Type type) {
    return type == TYPE_I32 || type == TYPE_PTR;
}

// Whether a rule may introduce the instruction after `legalise`.
static bool is_legal(const Inst *inst) {
    Type type = inst_result(inst)->type, from = inst_arg(inst, 0)->type;
    switch (inst->op) {
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT: return is_legal_type(type) || type == TYPE_I1;
    case OP_ZEXT:
    case OP_SEXT: return type == TYPE_I32;
    case OP_TRUNC: return from == TYPE_I32 && type != TYPE_I1;
    case OP_ICMP: return is_legal_type(from);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_ROTR:
    case OP_PTR_ADD: return is_legal_type(type);
    default: return false;
    }
}

static Inst *after(const Inst *inst, const Block *block) {
    return inst ? inst->next : block->first;
}

// Takes back what a rule built between `before` and `inst`, unless it is all legal.
static bool keep_if_legal(Inst *before, Inst *inst) {
    bool all_legal = true;
    for (const Inst *fresh = inst->prev; fresh != before; fresh = fresh->prev)
        all_legal &= is_legal(fresh);
    while (!all_legal && inst->prev != before)
        inst_remove(inst->prev);
    return all_legal;
}

// Says whether it gave the instruction's uses and its work to others.
static bool rewrite(Sweep *s, Inst *inst) {
    if (inst_is_unused(inst) && !inst_has_effect(inst))
        return true;
    if (inst_is_block_operation(inst))
        return fold_block_operation(inst);
    if (s->mode != MODE_LEGAL && inst->op == OP_CALL)
        return fold_call(s->ctx, inst);
    if (s->mode == MODE_LEGAL && inst->arg_count > 0 && fold_pair(s->ctx->target, inst))
        return true;
    Inst *before = inst->prev;
    Value *value = fold_inst(&s->rewriter, inst);
    if (!value || (s->mode == MODE_LEGAL && !keep_if_legal(before, inst)))
        return false;
    value_replace_uses(inst_result(inst), value);
    return true;
}

static bool find_earlier(Sweep *s, Inst *inst) {
    if (s->forwarder && (inst->op == OP_LOAD || inst->op == OP_STORE))
        return forward_access(s->forwarder, inst);
    // After a `longjmp`, only memory is sure to hold what it did.
    Inst *earlier =
        s->func->calls_returns_twice ? NULL : numbering_find_or_add(&s->numbering, inst);
    for (uint32_t i = 0; earlier && i < inst->result_count; i++)
        value_replace_uses(&inst->results[i], &earlier->results[i]);
    return earlier != NULL;
}

static unsigned distance_from_change(const Inst *inst) {
    unsigned least = inst->calm == 0 ? 0 : CALM - 1;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const Value *arg = inst_arg(inst, i);
        if (arg->kind == VALUE_RESULT && arg->inst->calm > 0)
            least = MIN(least, arg->inst->calm);
    }
    return least + 1;
}

static void sweep_insts(Sweep *s, Block *block) {
    for (Inst *inst = block->first, *next; inst; inst = next) {
        Inst *before = inst->prev;
        unsigned distance = distance_from_change(inst);
        if ((distance < CALM && s->fuel > 0 && rewrite(s, inst)) || find_earlier(s, inst)) {
            // What was built in its place comes next.
            next = inst->prev == before ? inst->next : after(before, block);
            remove_with_operands(inst);
            s->fuel -= s->fuel > 0;
            s->changed = true;
        } else {
            next = inst->next;
            inst->calm = (uint8_t)distance;
        }
    }
}

static bool edge_is_live(const Sweep *s, const Edge *edge) {
    const Edge *taken = s->taken[edge->from->id];
    return !bitset_has(s->skipped, edge->from->id) && (!taken || taken == edge);
}

static bool block_is_live(const Sweep *s, const Block *block) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (edge_is_live(s, block->preds.items[i]) &&
            !dom_dominates(s->tree, block, block_pred(block, i)))
            return true;
    return block == s->func->entry;
}

// The one value that the parameter gets along the live edges, or NULL.
static Value *sole_value(const Sweep *s, const Value *param) {
    const Block *block = param->block;
    Value *only = NULL, *undefined = NULL;
    for (uint32_t i = 0; i < block->preds.count; i++) {
        Value *arg = edge_arg(block->preds.items[i], param->position);
        if (arg == param || arg == only || !edge_is_live(s, block->preds.items[i]))
            continue;
        if (arg->kind == VALUE_UNDEF)
            undefined = arg;
        else if (only)
            return NULL;
        else
            only = arg;
    }
    const Block *home = only ? value_block(only) : NULL;
    // A value from further on means a cycle that nothing enters any more.
    if (home && dom_rank(s->tree, home) >= dom_rank(s->tree, block))
        return NULL;
    if (home && undefined && !(dom_dominates(s->tree, home, block) && may_stand_for_undef(only)))
        return NULL;
    return only ? only : undefined;
}

static void sweep_params(Sweep *s, const Block *block) {
    for (uint32_t i = 0; i < block->params.count; i++) {
        Value *param = block->params.items[i];
        Value *value = param->uses ? sole_value(s, param) : NULL;
        value = value || !param->uses ? value : param_twin(param);
        if (value) {
            value_replace_uses(param, value);
            s->changed = true;
        }
        while (param->uses && s->mode != MODE_LEGAL && param_absorb_operation(s->tree, param))
            s->changed = true;
    }
}

static bool sweep(Context *ctx, Func *func, Mode mode, uint32_t inst_count) {
    analyses_prepare(ctx, func, mode == MODE_FORWARD ? SIMPLE_LOOPS : DOMINATORS);
    Sweep s = {ctx,
               func,
               mode,
               dom_tree(func),
               rewriter_new(ctx, RANGE_QUICK),
               .skipped = bitset_new(ctx->scratch, func->block_count),
               .taken = NEW_ARRAY(ctx->scratch, Edge *, func->block_count),
               .fuel = (uint64_t)inst_count * REWRITES_PER_INST};
    s.rewriter.use_conditions = mode != MODE_LEGAL;
    s.rewriter.is_late = mode == MODE_LEGAL;
    s.numbering = numbering_new(ctx->scratch, s.tree, inst_count);
    s.forwarder = mode == MODE_FORWARD ? forwarder_new(ctx, func) : NULL;
    for (uint32_t i = 0; i < s.tree->count; i++) {
        Block *block = s.tree->order[i];
        if (!block_is_live(&s, block)) {
            bitset_add(s.skipped, block->id);
            continue;
        }
        if (i > 0)
            sweep_params(&s, block);
        sweep_insts(&s, block);
        s.taken[block->id] = edge_sure_to_be_taken(block);
    }
    return s.changed;
}

// The number of instructions, and whether any of them may fold.
static uint32_t survey(const Func *func, bool *is_restless) {
    uint32_t count = 0;
    *is_restless = false;
    for (const Block *block = func->entry; block; block = block->next) {
        for (const Inst *inst = block->first; inst != block->last; inst = inst->next, count++)
            *is_restless |= inst->calm == 0;
        count++;
    }
    return count;
}

static void simplify_in_mode(Context *ctx, Func *func, Mode mode) {
    func->is_closed = false;
    bool may_have_dead_code = false;
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        bool is_restless;
        uint32_t count = survey(func, &is_restless);
        bool changed = (is_restless || mode == MODE_FORWARD) && sweep(ctx, func, mode, count);
        mode = mode == MODE_FORWARD ? MODE_PLAIN : mode;
        bool tidied = cfg_tidy(ctx, func);
        may_have_dead_code |= is_restless || changed;
        if (tidied)
            continue;
        if (!may_have_dead_code || !remove_dead_code(ctx, func))
            break;
        may_have_dead_code = false;
    }
}

void simplify_function(Context *ctx, Func *func) {
    simplify_in_mode(ctx, func, MODE_PLAIN);
}

static Value *simplified_inst(Context *ctx, Inst *inst, unsigned depth) {
    Rewriter rewriter = rewriter_new(ctx, RANGE_QUICK);
    uint32_t first_new = inst->block->func->inst_count;
    Inst *before = inst->prev;
    Value *value = depth < REWRITES_PER_INST ? fold_inst(&rewriter, inst) : NULL;
    if (!value)
        return inst_result(inst);
    for (Inst *fresh = after(before, inst->block), *next; fresh != inst; fresh = next) {
        next = fresh->next;
        bool is_last = inst_result(fresh) == value;
        Value *simpler = fresh->id >= first_new ? simplified_inst(ctx, fresh, depth + 1) : NULL;
        value = is_last && simpler ? simpler : value;
    }
    inst_replace(inst, value);
    return value;
}

Value *simplified(Context *ctx, Value *fresh) {
    if (fresh->kind != VALUE_RESULT || fresh->uses || fresh->inst->result_count != 1)
        return fresh;
    return simplified_inst(ctx, fresh->inst, 0);
}

static void forward_run(Context *ctx, Func *func) {
    simplify_in_mode(ctx, func, func->calls_returns_twice ? MODE_PLAIN : MODE_FORWARD);
}

// Some rules for comparisons have waited until now.
static void cleanup_run(Context *ctx, Func *func) {
    FOR_BLOCKS(block, func)
        for (Inst *inst = block->first; inst; inst = inst->next)
            if (inst->op == OP_ICMP && cond_is_signed(inst->cond) &&
                value_is_number(inst_arg(inst, 1)) && inst_arg(inst, 1)->bits <= 1)
                inst->calm = 0;
    simplify_in_mode(ctx, func, MODE_LEGAL);
}

const Pass simplify_pass = {"simplify", .run = simplify_function};
const Pass forward_pass = {"forward", .run = forward_run};
const Pass cleanup_pass = {"cleanup", .run = cleanup_run};
