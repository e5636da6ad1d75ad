// Removes stores that nothing can read. From each one a search goes forwards, within a budget,
// until every path has overwritten the bytes or ended their slot's life.
#include "cc/analysis/alias.h"
#include "cc/analysis/analyses.h"
#include "cc/analysis/effects.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { MAX_BLOCKS = 24, STEP_BUDGET = 300, ACCESS_COST = 6 };

typedef enum { FATE_OPEN, FATE_DEAD, FATE_LIVE } Fate;

typedef struct {
    Aliases aliases;
    const DomTree *tree;
    MemRef ref;
    int budget;
    const Block *blocks[MAX_BLOCKS];
    uint32_t block_count;
} Search;

static bool is_removable(const Inst *inst) {
    return (inst->op == OP_STORE || inst_is_block_operation(inst)) && access_is_plain(inst->access);
}

static bool overwrites(const Search *s, const Inst *inst) {
    if (inst->op == OP_SLOT_END)
        return inst_arg(inst, 0) == s->ref.object;
    if (!is_removable(inst))
        return false;
    MemRef written = mem_ref_of(inst);
    return mem_ref_covers(&written, &s->ref);
}

// A volatile access may start a device, or let in a handler, that reads what was stored.
static bool may_observe(Search *s, const Inst *inst) {
    bool signals = inst->op == OP_ASM || inst->op == OP_TRAP || inst_is_volatile_access(inst);
    if (signals &&
        (s->ref.object->kind != VALUE_SLOT || alias_slot_escapes(&s->aliases, s->ref.object->slot)))
        return true;
    return alias_may_read(&s->aliases, inst, &s->ref);
}

static Fate scan(Search *s, const Inst *inst) {
    for (; inst; inst = inst->next) {
        if (--s->budget < 0)
            return FATE_LIVE;
        if (inst->op == OP_RETURN || inst->op == OP_UNREACHABLE)
            return s->ref.object->kind == VALUE_SLOT ? FATE_DEAD : FATE_LIVE;
        if (!op_has(inst->op, OP_MAY_READ | OP_MAY_WRITE | OP_HAS_EFFECT))
            continue;
        s->budget -= ACCESS_COST;
        if (may_observe(s, inst))
            return FATE_LIVE;
        if (overwrites(s, inst))
            return FATE_DEAD;
    }
    return FATE_OPEN;
}

// Round a cycle, an address could come to mean another place, and the cycle might never end.
static bool follow_edges(Search *s, const Block *block) {
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const Block *next = block_succ(block, i);
        if (dom_rank(s->tree, next) <= dom_rank(s->tree, block))
            return false;
        uint32_t at = 0;
        while (at < s->block_count && s->blocks[at] != next)
            at++;
        if (at == MAX_BLOCKS)
            return false;
        s->blocks[at] = next;
        s->block_count += at == s->block_count;
    }
    return true;
}

static bool is_dead(Search *s, const Inst *store) {
    s->ref = mem_ref_of(store);
    s->budget = STEP_BUDGET;
    s->block_count = 0;
    Fate fate = scan(s, store->next);
    if (fate != FATE_OPEN || !follow_edges(s, store->block))
        return fate == FATE_DEAD;
    for (uint32_t i = 0; i < s->block_count; i++) {
        fate = scan(s, s->blocks[i]->first);
        if (fate == FATE_LIVE || (fate == FATE_OPEN && !follow_edges(s, s->blocks[i])))
            return false;
    }
    return true;
}

// A debugger would find a stale value in the slot.
static void remove_store(Inst *inst, const Value *object) {
    if (object->kind == VALUE_SLOT)
        object->slot->part = NULL;
    remove_with_operands(inst);
}

static void dead_store_run(Context *ctx, Func *func) {
    if (func->calls_returns_twice)
        return;
    Search s = {{.func = func, .arena = ctx->scratch}, .tree = dom_tree(func)};
    bool *is_unread = NEW_ARRAY(ctx->scratch, bool, func->slots.count);
    for (uint32_t i = 0; i < func->slots.count; i++) {
        Value *address = func->slots.items[i]->address;
        is_unread[i] =
            address->uses && !(alias_pointer_uses(address, ctx->scratch) & ~(unsigned)USE_WRITES);
    }
    for (uint32_t i = 0; i < s.tree->count; i++) {
        FOR_INSTS(inst, s.tree->order[i]) {
            if (!is_removable(inst) && inst->op != OP_SLOT_END)
                continue;
            const Value *object = alias_object(inst_arg(inst, 0));
            if ((object->kind == VALUE_SLOT && is_unread[object->slot->id]) ||
                (inst->op != OP_SLOT_END && is_dead(&s, inst)))
                remove_store(inst, object);
        }
    }
}

const Pass dead_store_pass = {"dead-stores", .run = dead_store_run, .needs = DOMINATORS};
