// Turns scalar slots into SSA values, after Cytron and others: parameters go on the iterated
// dominance frontier of the stores, and a walk of the dominator tree renames the loads. A wide
// join gets none for a variable that is dead there, since each would cost an argument on every
// edge.
//
// A `char` or `short` variable becomes an i32, extended as its users want it. One that accumulates
// with wrap-around keeps whatever high bits the sum leaves, so that its loop needs no extension.
#include "cc/analysis/effects.h"
#include "cc/opt/cfg.h"
#include "cc/opt/debug_bind.h"
#include "cc/opt/passes.h"
#include "cc/opt/slots.h"
#include "cc/opt/stored_value.h"

enum { MAX_ROUNDS = 6, WIDE_JOIN = 16, SEARCH_PER_EDGE = 4 };

typedef struct {
    Type type, held_type; // `type` is void for a slot that stays
    Op extension;         // for a narrow one; OP_NONE if its high bits mean nothing
    bool crosses_blocks;  // some load is not preceded by a store in its block
    const Block *last_store;
    BlockVec live_in; // blocks that it is live into, whose predecessors are still to be searched
    Value *current;
} Variable;

typedef struct {
    Variable *variable;
    Value *previous;
} Undo;

typedef struct {
    BlockVec frontier;
    VEC(Variable *) merged; // the variables of its newest parameters
    VEC(Variable *) dead;   // those whose values meet here, but that have no parameter
    const Variable *is_merged, *is_queued, *is_stored, *is_live_in;
    uint32_t undo_mark;
} BlockState;

typedef struct {
    Arena *arena;
    Func *func;
    const DomTree *tree;
    Variable *variables; // by slot id
    BlockState *blocks;  // by block id
    VEC(Undo) undo;
    bool has_wide_join;
    bool promoted_address; // another slot's address was held in one
    Binder *binder;        // NULL without -g
} Promoter;

Type slot_scalar_type(const Slot *slot) {
    Type type = TYPE_VOID;
    for (const Use *use = slot->address->uses; use; use = use->next) {
        const Inst *user = use->user;
        if (user->op == OP_SLOT_END)
            continue;
        if ((user->op != OP_LOAD && user->op != OP_STORE) || use != &user->args[0] ||
            user->access.is_volatile)
            return TYPE_VOID;
        Type accessed = inst_accessed_type(user);
        if (type && accessed != type)
            return TYPE_VOID;
        type = accessed;
    }
    return type;
}

static bool is_extended_load(const Value *value, const Value *address) {
    const Inst *load = value_match(value, OP_ZEXT) || value_match(value, OP_SEXT)
                           ? value_match(inst_arg(value->inst, 0), OP_LOAD)
                           : NULL;
    return load && inst_arg(load, 0) == address;
}

// Whether the store adds some variable amount to the slot, or mixes one in.
static bool accumulates(const Inst *store) {
    const Inst *cut = value_match(inst_arg(store, 1), OP_TRUNC);
    const Inst *sum = cut ? value_inst(inst_arg(cut, 0)) : NULL;
    if (!sum || (sum->op != OP_ADD && sum->op != OP_SUB) || value_is_number(inst_arg(sum, 1)))
        return false;
    return is_extended_load(inst_arg(sum, 0), inst_arg(store, 0)) ||
           is_extended_load(inst_arg(sum, 1), inst_arg(store, 0));
}

static Op choose_extension(const Slot *slot) {
    Op extension = OP_NONE;
    for (const Use *use = slot->address->uses; use; use = use->next) {
        if (use->user->op == OP_STORE && accumulates(use->user))
            return OP_NONE;
        if (use->user->op == OP_LOAD && extension == OP_NONE)
            extension = preferred_extension(inst_result(use->user));
    }
    return extension;
}

static Variable *variable_of(const Promoter *p, const Inst *inst) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE && inst->op != OP_SLOT_END)
        return NULL;
    const Value *address = inst_arg(inst, 0);
    Variable *variable = address->kind == VALUE_SLOT ? &p->variables[address->slot->id] : NULL;
    return variable && variable->type ? variable : NULL;
}

static void survey_block(Promoter *p, Block *block) {
    for (const Inst *inst = block->first; inst; inst = inst->next) {
        Variable *variable = variable_of(p, inst);
        if (variable && inst->op == OP_STORE) {
            variable->last_store = block;
        } else if (variable && inst->op == OP_LOAD && variable->last_store != block) {
            variable->crosses_blocks = true;
            if (p->has_wide_join)
                vec_push(p->arena, &variable->live_in, block);
        }
    }
    for (uint32_t i = 0; block->preds.count > 1 && i < block->preds.count; i++) {
        for (const Block *at = block_pred(block, i); at != dom_parent(p->tree, block);
             at = dom_parent(p->tree, at)) {
            BlockVec *frontier = &p->blocks[at->id].frontier;
            if (frontier->count > 0 && vec_last(frontier) == block)
                break;
            vec_push(p->arena, frontier, block);
        }
    }
}

static void enqueue(Promoter *p, BlockVec *pending, Block *block, const Variable *variable) {
    if (p->blocks[block->id].is_queued != variable) {
        p->blocks[block->id].is_queued = variable;
        vec_push(p->arena, pending, block);
    }
}

// Searches back from the loads, for about as long as a parameter would take to add. The next call
// for this variable carries on from there.
static bool is_dead_at(Promoter *p, Variable *variable, const Block *join) {
    int64_t budget = (int64_t)join->preds.count * SEARCH_PER_EDGE;
    while (variable->live_in.count > 0 && p->blocks[join->id].is_live_in != variable) {
        budget -= 1 + (int64_t)vec_last(&variable->live_in)->preds.count;
        if (budget < 0)
            return false;
        const Block *block = vec_pop(&variable->live_in);
        if (p->blocks[block->id].is_live_in == variable)
            continue;
        p->blocks[block->id].is_live_in = variable;
        for (uint32_t i = 0; i < block->preds.count; i++)
            if (p->blocks[block_pred(block, i)->id].is_stored != variable)
                vec_push(p->arena, &variable->live_in, block_pred(block, i));
    }
    return p->blocks[join->id].is_live_in != variable;
}

static void merge_at(Promoter *p, Variable *variable, Block *join) {
    BlockState *state = &p->blocks[join->id];
    state->is_merged = variable;
    if (join->preds.count >= WIDE_JOIN && is_dead_at(p, variable, join)) {
        vec_push(p->arena, &state->dead, variable);
    } else {
        block_add_param(join, variable->held_type);
        vec_push(p->arena, &state->merged, variable);
    }
}

static void place_params(Promoter *p, const Slot *slot, BlockVec *pending) {
    Variable *variable = &p->variables[slot->id];
    for (const Use *use = slot->address->uses; use; use = use->next) {
        if (use->user->op == OP_STORE) {
            p->blocks[use->user->block->id].is_stored = variable;
            enqueue(p, pending, use->user->block, variable);
        }
    }
    while (pending->count > 0) {
        const BlockVec *frontier = &p->blocks[vec_pop(pending)->id].frontier;
        for (uint32_t i = 0; i < frontier->count; i++) {
            if (p->blocks[frontier->items[i]->id].is_merged == variable)
                continue;
            merge_at(p, variable, frontier->items[i]);
            enqueue(p, pending, frontier->items[i], variable);
        }
    }
}

static void assign(Promoter *p, Variable *variable, Value *value) {
    vec_push(p->arena, &p->undo, (Undo){variable, variable->current});
    variable->current = value;
}

// Even a variable that was never set must be extended: its neighbours in a structure may be packed
// into the bits above it.
static Value *current_value(const Promoter *p, const Variable *variable) {
    if (variable->current)
        return variable->current;
    bool is_extended = variable->held_type != variable->type && variable->extension != OP_NONE;
    return is_extended ? const_bits(p->func, variable->held_type, 0)
                       : const_undef(p->func, variable->held_type);
}

static Value *held_form(Builder *b, const Variable *variable, Value *data) {
    if (variable->held_type == variable->type)
        return data;
    const Inst *cut = value_match(data, OP_TRUNC);
    if (variable->extension == OP_NONE && cut && inst_arg(cut, 0)->type == TYPE_I32)
        return inst_arg(cut, 0);
    return build_resize(b, TYPE_I32, data, variable->extension == OP_SEXT);
}

static void rename_block(Promoter *p, Block *block) {
    BlockState *state = &p->blocks[block->id];
    state->undo_mark = p->undo.count;
    for (uint32_t i = 0; i < state->merged.count; i++)
        assign(p, state->merged.items[i],
               block->params.items[block->params.count - state->merged.count + i]);
    for (uint32_t i = 0; i < state->dead.count; i++)
        assign(p, state->dead.items[i], NULL);
    if (p->binder)
        binder_enter(p->binder, block);
    FOR_INSTS(inst, block) {
        if (p->binder)
            inst->loc = binder_stamp(p->binder, inst->loc);
        Variable *variable = variable_of(p, inst);
        if (!variable)
            continue;
        Builder b = builder_before(inst);
        if (inst->op == OP_STORE) {
            p->promoted_address |= variable->type == TYPE_PTR;
            assign(p, variable, held_form(&b, variable, inst_arg(inst, 1)));
            if (p->binder)
                binder_note_store(p->binder, inst_arg(inst, 0)->slot);
        } else if (inst->op == OP_LOAD && variable->held_type == variable->type) {
            value_replace_uses(inst_result(inst), current_value(p, variable));
        } else if (inst->op == OP_LOAD) {
            replace_by_extended(&b, inst_result(inst), current_value(p, variable),
                                variable->extension);
        }
        inst_remove(inst);
    }
    for (uint32_t s = 0; s < block->succs.count; s++) {
        const BlockState *next = &p->blocks[block_succ(block, s)->id];
        for (uint32_t i = 0; i < next->merged.count; i++)
            edge_add_arg(block->succs.items[s], current_value(p, next->merged.items[i]));
    }
}

static void rename_all(Promoter *p) {
    for (Block *block = p->func->entry; block;) {
        rename_block(p, block);
        Block *next = p->tree->nodes[block->id].child;
        for (; !next && block; block = dom_parent(p->tree, block)) {
            while (p->undo.count > p->blocks[block->id].undo_mark) {
                Undo undo = vec_pop(&p->undo);
                undo.variable->current = undo.previous;
            }
            next = p->tree->nodes[block->id].sibling;
        }
        block = next;
    }
}

// Gives the number of scalar slots, and says whether others are in use.
static uint32_t choose_variables(Promoter *p, bool *any_left) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->func->slots.count; i++) {
        const Slot *slot = p->func->slots.items[i];
        Variable *variable = &p->variables[i];
        variable->type = variable->held_type = slot_scalar_type(slot);
        if (variable->type == TYPE_I8 || variable->type == TYPE_I16) {
            variable->held_type = TYPE_I32;
            variable->extension = choose_extension(slot);
        }
        count += variable->type != TYPE_VOID;
        *any_left |= !variable->type && slot->address->uses;
    }
    return count;
}

static void split_aggregates(Context *ctx, Func *func) {
    for (uint32_t i = 0, count = func->slots.count; i < count; i++) {
        Slot *slot = func->slots.items[i];
        if (slot->address->uses && !slot_scalar_type(slot))
            slot_split(ctx, func, slot);
    }
}

static void follow_for_debugger(Promoter *p) {
    p->binder = binder_new(p->arena, p->func);
    for (uint32_t i = 0; p->binder && i < p->func->slots.count; i++) {
        const Variable *variable = &p->variables[i];
        if (variable->type)
            binder_add(p->binder, p->func->slots.items[i], &variable->current,
                       variable->crosses_blocks);
    }
}

// Says whether another round could find more.
static bool promote_round(Context *ctx, Func *func, bool *changed) {
    split_aggregates(ctx, func);
    Promoter p = {.arena = ctx->scratch, .func = func, .tree = dom_tree(func)};
    p.variables = NEW_ARRAY(p.arena, Variable, func->slots.count);
    bool any_left = false;
    if (choose_variables(&p, &any_left) == 0)
        return false;
    p.blocks = NEW_ARRAY(p.arena, BlockState, func->block_count);
    for (uint32_t i = 0; i < p.tree->count; i++)
        p.has_wide_join |= p.tree->order[i]->preds.count >= WIDE_JOIN;
    for (uint32_t i = 0; i < p.tree->count; i++)
        survey_block(&p, p.tree->order[i]);
    BlockVec pending = {0};
    for (uint32_t i = 0; i < func->slots.count; i++)
        if (p.variables[i].crosses_blocks)
            place_params(&p, func->slots.items[i], &pending);
    follow_for_debugger(&p);
    rename_all(&p);
    *changed = true;
    return any_left && p.promoted_address;
}

void promote_slots(Context *ctx, Func *func) {
    gather_indirect_jumps(ctx, func);
    gather_returns(ctx, func);
    bool any_used = false;
    for (uint32_t i = 0; i < func->slots.count; i++)
        any_used |= func->slots.items[i]->address->uses != NULL;
    if (!any_used || func->calls_returns_twice)
        return;
    analyses_prepare(ctx, func, DOMINATORS);
    func->is_closed = false;
    bool again = true;
    for (unsigned round = 0; round < MAX_ROUNDS && again; round++) {
        bool changed = false;
        again = promote_round(ctx, func, &changed);
        if (changed)
            remove_dead_code(ctx, func);
    }
}

const Pass promote_pass = {"promote", .run = promote_slots};
