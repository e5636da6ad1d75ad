// Scopes, points and watches.
#include <string.h>

#include "cc/ir/debug_point.h"

DebugScope *debug_scope_new(DebugUnit *debug, DebugScope *parent, DebugScope *origin) {
    DebugScope *scope = NEW(debug->arena, DebugScope);
    scope->id = debug->scope_count++;
    scope->depth = parent ? parent->depth + 1 : 0;
    scope->parent = parent;
    scope->origin = origin ? origin : scope;
    scope->function = origin ? origin->function : NULL;
    if (parent && !origin)
        vec_push(debug->arena, &parent->children, scope);
    return scope;
}

bool debug_scope_holds(const DebugScope *outer, const DebugScope *inner) {
    while (inner->depth > outer->depth)
        inner = inner->parent;
    return inner == outer;
}

SourceLoc debug_point_new(DebugUnit *debug, SourceLoc loc, DebugPoint point) {
    vec_push(debug->arena, &debug->points, point);
    return source_add_alias(debug->sources, loc);
}

DebugPoint debug_point_at(const DebugUnit *debug, SourceLoc loc) {
    return source_is_alias(loc) ? debug->points.items[source_alias_index(loc)] : (DebugPoint){0};
}

SourceLoc debug_displaced(const Func *func, SourceLoc loc) {
    if (!source_is_alias(loc))
        return loc;
    DebugPoint point = debug_point_at(func->unit->debug, loc);
    if (point.is_displaced)
        return loc;
    point.is_displaced = true;
    return debug_point_new(func->unit->debug, loc, point);
}

static bool state_has(const DebugState *state, DebugBinding binding) {
    for (; state; state = state->rest)
        for (uint32_t i = 0; i < state->count; i++)
            if (state->bindings[i].part == binding.part)
                return watch_root(state->bindings[i].watch) == watch_root(binding.watch);
    return false;
}

static const DebugState *common_state(Func *func, const DebugState *a, const DebugState *b) {
    VEC(DebugBinding) common = {0};
    for (; a; a = a->rest)
        for (uint32_t i = 0; i < a->count; i++)
            if (state_has(b, a->bindings[i]))
                vec_push(func->arena, &common, a->bindings[i]);
    return debug_state_new(func, NULL, common.items, common.count);
}

SourceLoc debug_speculated(Func *func, SourceLoc loc, SourceLoc there) {
    if (!source_is_alias(loc))
        return loc;
    DebugUnit *debug = func->unit->debug;
    DebugPoint point = debug_point_at(debug, loc);
    const DebugState *other = debug_point_at(debug, there).state;
    if (point.state == other)
        return loc;
    point.state = common_state(func, point.state, other);
    return debug_point_new(debug, loc, point);
}

SourceLoc debug_shared(Func *func, SourceLoc kept, SourceLoc other) {
    if (kept == other || !source_is_alias(kept))
        return kept;
    DebugUnit *debug = func->unit->debug;
    DebugPoint point = debug_point_at(debug, kept), second = debug_point_at(debug, other);
    if (point.state != second.state)
        point.state = common_state(func, point.state, second.state);
    for (; second.scope && !debug_scope_holds(point.scope, second.scope) && point.scope->parent;
         point.scope = point.scope->parent)
        kept = point.scope->call ? point.scope->call : kept;
    return debug_point_new(debug, kept, point);
}

SourceLoc debug_shared_return(Func *func, const InstVec *returns) {
    if (!func->debug)
        return vec_last(returns)->loc;
    DebugUnit *debug = func->unit->debug;
    DebugPoint point = {func->debug->body, debug_point_at(debug, vec_last(returns)->loc).state,
                        false, false};
    for (uint32_t i = 0; i + 1 < returns->count; i++)
        point.state =
            common_state(func, point.state, debug_point_at(debug, returns->items[i]->loc).state);
    return debug_point_new(debug, func->debug->end, point);
}

const DebugState *debug_state_new(Func *func, const DebugState *rest, const DebugBinding *bindings,
                                  uint32_t count) {
    if (count == 0)
        return rest;
    DebugState *state = arena_alloc(func->arena, sizeof *state + count * sizeof *bindings);
    state->rest = rest;
    state->count = count;
    memcpy(state->bindings, bindings, count * sizeof *bindings);
    return state;
}

const DebugPart *debug_part_within(Func *func, const DebugPart *whole, uint32_t offset,
                                   uint32_t size) {
    if (!whole || offset >= whole->size)
        return NULL;
    DebugPart part = {whole->scope, whole->variable, whole->offset + offset,
                      MIN(size, whole->size - offset)};
    return arena_copy(func->arena, &part, sizeof part);
}

Watch *watch_of(Func *func, Value *value) {
    if (!value->watch) {
        value->watch = NEW(func->arena, Watch);
        *value->watch = (Watch){.value = value, .older = func->watches};
        func->watches = value->watch;
    }
    return value->watch;
}

Watch *watch_root(Watch *watch) {
    for (; watch->merged; watch = watch->merged)
        if (watch->merged->merged)
            watch->merged = watch->merged->merged;
    return watch;
}

void watch_hand_over(Value *old, Value *replacement) {
    bool is_stand_in = replacement->kind == VALUE_PARAM && !replacement->block;
    if (is_stand_in)
        return;
    if (replacement->watch) {
        old->watch->merged = replacement->watch;
    } else {
        replacement->watch = old->watch;
        old->watch->value = replacement;
    }
    old->watch = NULL;
}

void watch_drop(Value *value) {
    if (value->watch) {
        value->watch->spent_by = value;
        value->watch = NULL;
    }
}

void watch_drop_all(const BlockVec *blocks) {
    for (uint32_t i = 0; i < blocks->count && blocks->items[i]->func->debug; i++) {
        const Block *block = blocks->items[i];
        for (uint32_t k = 0; k < block->params.count; k++)
            watch_drop(block->params.items[k]);
        FOR_INSTS(inst, block)
            for (uint32_t k = 0; k < inst->result_count; k++)
                watch_drop(&inst->results[k]);
    }
}

void watch_split(Func *func, const Value *wide, Value *low, Value *high) {
    if (wide->watch && low && high) {
        wide->watch->low = watch_of(func, low);
        wide->watch->high = watch_of(func, high);
    }
}
