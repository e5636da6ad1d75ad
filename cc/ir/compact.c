// The first walk copies each thing and leaves its new address in the old one, over a field that is
// no longer needed. The second follows those addresses to mend the copies' pointers.
#include "cc/ir/compact.h"

#include "cc/ir/debug_point.h"

enum { MOVED = UINT8_MAX }; // as a value's kind

static void leave_value(Value *old, Value *copy) {
    old->kind = MOVED;
    old->uses = (Use *)copy;
}

static void leave_uses(Use *old, Use *copies, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        old[i].link = (Use **)&copies[i];
}

static Value *new_value(Value *old) {
    return old->kind == MOVED ? (Value *)old->uses : old;
}

static Use *new_use(const Use *old) {
    return old ? (Use *)old->link : NULL;
}

static Edge *new_edge(const Edge *old) {
    return (Edge *)old->from;
}

static Block *new_block(const Block *old) {
    return old->prev;
}

#define COPY_VEC(arena, vec)                                                                       \
    ((vec)->capacity = (vec)->count,                                                               \
     (vec)->items = arena_copy(arena, (vec)->items, (vec)->count * sizeof *(vec)->items))

static void copy_inst(Arena *arena, Inst *old, Block *block) {
    Inst *inst = arena_copy(arena, old, sizeof *old);
    inst->results = arena_copy(arena, old->results, old->result_count * sizeof(Value));
    inst->args = arena_copy(arena, old->args, old->arg_count * sizeof(Use));
    for (uint32_t i = 0; i < old->result_count; i++) {
        inst->results[i].inst = inst;
        leave_value(&old->results[i], &inst->results[i]);
    }
    leave_uses(old->args, inst->args, old->arg_count);
    inst->block = block;
    inst->prev = block->last;
    *(block->last ? &block->last->next : &block->first) = inst;
    block->last = inst;
}

static Edge *copy_edge(Arena *arena, Edge *old, Block *from) {
    Edge *edge = arena_copy(arena, old, sizeof *old);
    edge->from = from;
    COPY_VEC(arena, &edge->args);
    leave_uses(old->args.items, edge->args.items, old->args.count);
    old->from = (Block *)edge;
    return edge;
}

static Block *copy_block(Arena *arena, Block *old) {
    Block *block = arena_copy(arena, old, sizeof *old);
    COPY_VEC(arena, &block->params);
    COPY_VEC(arena, &block->preds);
    COPY_VEC(arena, &block->succs);
    for (uint32_t i = 0; i < old->params.count; i++) {
        block->params.items[i] = arena_copy(arena, old->params.items[i], sizeof(Value));
        block->params.items[i]->block = block;
        leave_value(old->params.items[i], block->params.items[i]);
    }
    block->first = block->last = NULL;
    for (Inst *inst = old->first; inst; inst = inst->next)
        copy_inst(arena, inst, block);
    for (uint32_t i = 0; i < old->succs.count; i++)
        block->succs.items[i] = copy_edge(arena, old->succs.items[i], block);
    old->prev = block;
    return block;
}

static void mend_uses(Use *uses, uint32_t count, Inst *user, Edge *edge) {
    for (Use *use = uses; use < uses + count; use++) {
        CHECK(value_is_constant(new_value(use->value)) || use->value->kind == MOVED);
        bool is_first = use->link == &use->value->uses;
        *use = (Use){new_value(use->value), user, edge, new_use(use->next), use->link};
        if (use->next)
            use->next->link = &use->next;
        if (is_first) {
            use->link = &use->value->uses;
            use->value->uses = use;
        }
    }
}

static void mend_block(Block *block) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        block->preds.items[i] = new_edge(block->preds.items[i]);
    for (Inst *inst = block->first; inst; inst = inst->next)
        mend_uses(inst->args, inst->arg_count, inst, NULL);
    for (uint32_t i = 0; i < block->succs.count; i++) {
        Edge *edge = block->succs.items[i];
        edge->to = new_block(edge->to);
        mend_uses(edge->args.items, edge->args.count, block->last, edge);
    }
}

// A value that was removed lives on as a parameter of no block, which keeps its id and type.
static Value *watched_value(Func *func, Value *old) {
    if (old->kind == MOVED || value_is_constant(old) || (old->kind == VALUE_PARAM && !old->block))
        return new_value(old);
    Value *ghost = NEW(func->arena, Value);
    *ghost = (Value){.id = old->id, .type = old->type, .kind = VALUE_PARAM, .watch = old->watch};
    return ghost;
}

// Those that are merged or spent will never be looked through again.
static void mend_watches(Func *func) {
    for (Watch **link = &func->watches; *link;) {
        Watch *watch = *link;
        if (watch->merged || watch->spent_by) {
            watch->value = watch->copy = NULL;
            watch->spent_by = watch;
            *link = watch->older;
        } else {
            watch->value = watched_value(func, watch->value);
            link = &watch->older;
        }
    }
}

// Data and constants may point to a block whose address is taken.
static bool can_move(const Func *func) {
    for (const Block *block = func->entry; block; block = block->next)
        if (block->address_taken)
            return false;
    return true;
}

void func_compact(Func *func, uint32_t least) {
    uint32_t removed = func->inst_count - func->placed_count - func->reclaimed_count;
    if (removed < least || removed < func->placed_count / 2 || !can_move(func))
        return;
    Arena arena = {0};
    Block *last = NULL;
    for (Block *old = func->entry; old; old = old->next) {
        Block *block = copy_block(&arena, old);
        block->prev = last;
        *(last ? &last->next : &func->entry) = block;
        last = block;
    }
    func->last_block = last;
    for (Block *block = func->entry; block; block = block->next)
        mend_block(block);
    mend_watches(func);
    arena_free(&func->code_arena);
    func->code_arena = arena;
    func->reclaimed_count += removed;
    func->analyses = NULL;
    arena_free(&func->analysis_arena);
}
