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
        value->watch->value = value;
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

void watch_split(Func *func, const Value *wide, Value *low, Value *high) {
    if (wide->watch && low && high) {
        wide->watch->low = watch_of(func, low);
        wide->watch->high = watch_of(func, high);
    }
}
