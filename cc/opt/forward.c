// From each load a search goes backwards, within a budget, until every path meets an access that
// gives the value or a write that may spoil it. If only a few paths lack the value, and they are
// sure to reach the load, it is loaded on those alone.
#include "cc/opt/forward.h"

#include "cc/analysis/effects.h"
#include "cc/ir/lanes.h"
#include "cc/opt/ssa.h"
#include "cc/opt/stored_value.h"

enum {
    MAX_BLOCKS = 160,
    STEP_BUDGET = 400,
    WIDE_JOIN = 6,
    WIDE_JOIN_BUDGET = 3000,
    ACCESS_COST = 6,
    MAX_INSERTIONS = 2
};

typedef enum { FOUND_NOTHING, FOUND_VALUE, FOUND_CLOBBER } Found;

// A block that the search has scanned from its end.
typedef struct {
    Block *block;
    Found found;
    Inst *source;
    bool lacks_value; // at its end, on some path
    bool leads_to_load;
} Visit;

typedef struct {
    Value *address; // what `ref` was made from
    MemRef ref;
} CachedRef;

struct Forwarder {
    Context *ctx;
    Func *func;
    Aliases aliases;
    VEC(CachedRef *) refs; // by instruction id
    uint8_t *visit_of;     // by block id: an index into `visits`, if that agrees

    // The current search.
    MemRef ref;
    int budget;
    Visit visits[MAX_BLOCKS];
    uint32_t visit_count;
};

Forwarder *forwarder_new(Context *ctx, Func *func) {
    Forwarder *f = NEW(ctx->scratch, Forwarder);
    f->ctx = ctx;
    f->func = func;
    f->aliases = (Aliases){.func = func, .arena = ctx->scratch};
    f->visit_of = NEW_ARRAY(ctx->scratch, uint8_t, func->block_count);
    return f;
}

static bool is_removed(const Value *value) {
    return value && value->kind == VALUE_RESULT && !value->inst->block;
}

static const MemRef *ref_of(Forwarder *f, const Inst *inst) {
    vec_extend(f->ctx->scratch, &f->refs, f->func->inst_count);
    CachedRef **cached = &f->refs.items[inst->id];
    if (!*cached)
        *cached = NEW(f->ctx->scratch, CachedRef);
    if ((*cached)->address != inst_arg(inst, 0) || is_removed((*cached)->ref.base) ||
        is_removed((*cached)->ref.object))
        **cached = (CachedRef){inst_arg(inst, 0), mem_ref_of(inst)};
    return &(*cached)->ref;
}

// Whether the access holds all the bytes sought, in a form that they can be taken from.
static bool supplies(Forwarder *f, const Inst *inst, const MemRef *held, Type type) {
    if (!mem_ref_covers(held, &f->ref) || !access_is_plain(inst->access))
        return false;
    const Value *data = inst_accessed_value(inst);
    if (inst->op == OP_MEMSET)
        return value_is_number(data);
    if (data->type == type)
        return true;
    if (type_bytes(type) == FULL_VECTOR_BYTES && type_bytes(data->type) == FULL_VECTOR_BYTES)
        return true;
    // A narrow load is cheaper than taking a wider one apart.
    return !type_is_vector(data->type) && !type_is_vector(type) &&
           (inst->op == OP_STORE || held->size == f->ref.size);
}

// A store that writes what was loaded from the place sought leaves it as it was, even if it is to
// that place. Being aligned, the two can't overlap in part.
static bool writes_back_same(Forwarder *f, const Inst *store, Type type) {
    const Inst *load =
        store->op == OP_STORE ? value_match(inst_accessed_value(store), OP_LOAD) : NULL;
    if (!load || load->block != store->block || inst_accessed_value(store)->type != type ||
        !access_is_plain(store->access) ||
        MIN(load->access.align, store->access.align) < f->ref.size ||
        !supplies(f, load, ref_of(f, load), type))
        return false;
    for (const Inst *inst = store->prev; inst != load; inst = inst->prev)
        if (--f->budget < 0 || inst_may_write(inst))
            return false;
    return true;
}

// Scans backwards from `inst`. Above its definition, an address means another place.
static Found scan(Forwarder *f, Inst *inst, const Block *block, Type type, Inst **source) {
    const Inst *definition = f->ref.base ? value_inst(f->ref.base) : NULL;
    for (; inst; inst = inst->prev) {
        if (inst == definition || --f->budget < 0)
            return FOUND_CLOBBER;
        if (!op_has(inst->op, OP_MAY_READ | OP_MAY_WRITE))
            continue;
        f->budget -= ACCESS_COST;
        bool is_simple = inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_MEMSET;
        if (!is_simple || inst->access.ordering) {
            if (alias_may_write(&f->aliases, inst, &f->ref))
                return FOUND_CLOBBER;
            continue;
        }
        const MemRef *touched = ref_of(f, inst);
        *source = inst;
        if (supplies(f, inst, touched, type))
            return FOUND_VALUE;
        if (inst->op != OP_LOAD && !mem_ref_is_constant(&f->ref) &&
            alias_query(&f->aliases, touched, &f->ref) != ALIAS_NO &&
            !writes_back_same(f, inst, type))
            return FOUND_CLOBBER;
    }
    bool defines_base = f->ref.base && value_block(f->ref.base) == block;
    return defines_base || block->preds.count == 0 ? FOUND_CLOBBER : FOUND_NOTHING;
}

static void share_load(Forwarder *f, Inst *source) {
    access_share(&source->access, f->ref.access);
    f->refs.items[source->id]->ref.access = source->access;
}

static Value *value_from(Forwarder *f, Builder *b, Inst *source, Type type) {
    if (source->op == OP_LOAD)
        share_load(f, source);
    if (source->op == OP_MEMSET)
        return const_filled(f->func, type, inst_accessed_value(source));
    uint32_t offset = (uint32_t)f->ref.offset - (uint32_t)ref_of(f, source)->offset;
    return build_extract_bytes(b, inst_accessed_value(source), offset, type);
}

static Visit *visit_of(Forwarder *f, const Block *block) {
    uint32_t index = f->visit_of[block->id];
    return index < f->visit_count && f->visits[index].block == block ? &f->visits[index] : NULL;
}

static bool visit_preds(Forwarder *f, const Block *block, Type type) {
    for (uint32_t i = 0; i < block->preds.count; i++) {
        Block *pred = block_pred(block, i);
        if (visit_of(f, pred))
            continue;
        if (f->visit_count == MAX_BLOCKS)
            return false;
        f->visit_of[pred->id] = (uint8_t)f->visit_count;
        Visit *visit = &f->visits[f->visit_count++];
        *visit = (Visit){.block = pred};
        visit->found = scan(f, pred->last, pred, type, &visit->source);
    }
    return true;
}

static void mark_lacking(Forwarder *f, Visit *visit) {
    visit->lacks_value = true;
    for (uint32_t i = 0; i < visit->block->succs.count && i < MAX_BLOCKS; i++) {
        Visit *next = visit_of(f, block_succ(visit->block, i));
        if (next && next->found == FOUND_NOTHING && !next->lacks_value)
            mark_lacking(f, next);
    }
}

// False if no path gives the value.
static bool search_paths(Forwarder *f, const Inst *load) {
    Type type = inst_result(load)->type;
    f->visit_count = 0;
    if (!visit_preds(f, load->block, type))
        return false;
    bool any_value = false;
    for (uint32_t i = 0; i < f->visit_count; i++) {
        Visit *visit = &f->visits[i];
        if (visit->block->succs.count > MAX_BLOCKS ||
            (visit->found == FOUND_NOTHING && !visit_preds(f, visit->block, type)))
            visit->found = FOUND_CLOBBER;
        any_value |= visit->found == FOUND_VALUE;
    }
    for (uint32_t i = 0; i < f->visit_count && any_value; i++) {
        Visit *visit = &f->visits[i];
        if (visit->block->succs.count > MAX_BLOCKS)
            return false;
        if (visit->found == FOUND_CLOBBER)
            mark_lacking(f, visit);
    }
    return any_value;
}

static bool may_stop_before(const Inst *inst) {
    for (inst = inst->prev; inst; inst = inst->prev)
        if (op_has(inst->op, OP_HAS_EFFECT) || inst_is_volatile_access(inst))
            return true;
    return false;
}

typedef struct {
    Block *blocks[MAX_INSERTIONS];
    uint32_t count, limit, served;
} Insertions;

// Chooses the blocks to load in, among those that are sure to lead on to `block`.
static bool plan_insertions(Forwarder *f, const Block *block, Insertions *plan) {
    for (uint32_t i = 0; i < block->preds.count; i++) {
        Visit *visit = visit_of(f, block_pred(block, i));
        Block *pred = visit->block;
        if (!visit->lacks_value) {
            plan->served++;
            continue;
        }
        if (pred->last->op != OP_JUMP || visit->leads_to_load)
            return false;
        visit->leads_to_load = true;
        Insertions deeper = *plan;
        if (visit->found == FOUND_NOTHING && !may_stop_before(pred->last) &&
            plan_insertions(f, pred, &deeper) && deeper.served > plan->served)
            *plan = deeper;
        else if (plan->count < plan->limit)
            plan->blocks[plan->count++] = pred;
        else
            return false;
    }
    return true;
}

static Value *reload(Forwarder *f, Builder *b, const Inst *load) {
    Value *address = f->ref.base ? build_binary(b, OP_PTR_ADD, f->ref.base,
                                                const_int(f->func, TYPE_I32, f->ref.offset))
                     : f->ref.object->kind == VALUE_SYMBOL
                         ? const_symbol(f->func, f->ref.object->symbol, f->ref.offset)
                         : const_int(f->func, TYPE_PTR, f->ref.offset);
    return inst_result(build_like(b, load, &address));
}

// Narrow values travel between blocks extended, as their users want them.
static void join_values(Forwarder *f, Inst *load, const Insertions *plan) {
    Value *result = inst_result(load);
    Op extension =
        result->type == TYPE_I8 || result->type == TYPE_I16 ? preferred_extension(result) : OP_NONE;
    Type type = extension == OP_NONE ? result->type : TYPE_I32;
    SsaVariable variable = {f->func, f->ctx->scratch, type, {0}, {0}, {0}};
    for (uint32_t i = 0; i < f->visit_count + plan->count; i++) {
        const Visit *visit = i < f->visit_count ? &f->visits[i] : NULL;
        if (visit && visit->found != FOUND_VALUE)
            continue;
        Builder b = builder_at_end(visit ? visit->block : plan->blocks[i - f->visit_count]);
        Value *value = visit ? value_from(f, &b, visit->source, result->type) : reload(f, &b, load);
        if (extension != OP_NONE)
            value = build_convert(&b, extension, type, value);
        ssa_define(&variable, b.block, value);
    }
    Value *joined = ssa_value_at_start(&variable, load->block);
    Builder b = builder_before(load);
    if (extension == OP_NONE)
        value_replace_uses(result, joined);
    else
        replace_by_extended(&b, result, joined, extension);
}

static bool forward_load(Forwarder *f, Inst *load) {
    Value *result = inst_result(load);
    Inst *source;
    Found found = scan(f, load->prev, load->block, result->type, &source);
    if (found == FOUND_VALUE) {
        Builder b = builder_before(load);
        value_replace_uses(result, value_from(f, &b, source, result->type));
        return true;
    }
    if (found == FOUND_CLOBBER || !search_paths(f, load))
        return false;
    Insertions plan = {.limit = optimising_for_size(f->ctx) ? 1 : MAX_INSERTIONS};
    if (!plan_insertions(f, load->block, &plan) || plan.served == 0 ||
        (plan.count > 0 && may_stop_before(load)))
        return false;
    join_values(f, load, &plan);
    return true;
}

// A store of what the place already holds does nothing. But a store of any type since then may
// have taken the memory over, and so may this one if its type is not the load's (C17 6.5p6).
static bool is_idle_store(Forwarder *f, const Inst *store) {
    const Value *data = inst_arg(store, 1);
    if (!value_match(data, OP_LOAD) || data->inst->block != store->block)
        return false;
    bool may_retype = store->access.type_class == 0
                          ? f->ctx->options.strict_aliasing && f->ref.size > 1
                          : store->access.type_class != data->inst->access.type_class;
    if (may_retype)
        return false;
    Inst *source;
    f->ref = mem_ref_untyped(f->ref);
    return scan(f, store->prev, store->block, data->type, &source) == FOUND_VALUE &&
           source->op != OP_MEMSET && inst_accessed_value(source) == data;
}

bool forward_access(Forwarder *f, Inst *access) {
    if (!access_is_plain(access->access))
        return false;
    f->ref = *ref_of(f, access);
    // Where the cases of an interpreter meet, it pays to look through them all.
    const Block *block = access->block;
    bool is_wide = block->preds.count >= WIDE_JOIN;
    for (uint32_t i = 0; i < block->preds.count && !is_wide; i++)
        is_wide = block_pred(block, i)->preds.count >= WIDE_JOIN;
    f->budget = is_wide ? WIDE_JOIN_BUDGET : STEP_BUDGET;
    return access->op == OP_LOAD ? forward_load(f, access) : is_idle_store(f, access);
}
