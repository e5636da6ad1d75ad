// Carries a value from one round of a loop to the next in a register. If every round stores or
// loads at the address that the next round loads from, as in `a[i] += a[i - 1]`, that load becomes
// a parameter of the header, and only the first round's is made, before the loop.
#include "cc/opt/counted_loop.h"

#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/ir/build.h"

enum { MAX_ACCESSES = 32, MAX_CARRIED = 4 };

typedef struct {
    Inst *inst;
    Recurrence address; // without a start if the address is not affine
    MemRef ref;
    Value *carried; // the parameter that has replaced a load
} Access;

typedef struct {
    Scev *scev;
    Aliases *aliases;
    const Loop *loop;
    unsigned count;
    Access accesses[MAX_ACCESSES];
} Carrier;

static bool gather_accesses(Carrier *c) {
    FOR_INSTS(inst, c->loop->header) {
        if (inst->op != OP_LOAD && inst->op != OP_STORE) {
            if (inst_has_effect(inst) && inst != c->loop->header->last)
                return false;
            continue;
        }
        if (c->count == MAX_ACCESSES || !access_is_plain(inst->access))
            return false;
        Access *access = &c->accesses[c->count++];
        *access = (Access){.inst = inst, .ref = mem_ref_of(inst)};
        if (!scev_recurrence(c->scev, inst_arg(inst, 0), c->loop, &access->address) ||
            !poly_is_constant(access->address.step))
            access->address.start = NULL;
    }
    return true;
}

// How many bytes `b` lies beyond `a` in every round; false if that is not fixed.
static bool distance_between(Carrier *c, const Access *a, const Access *b, int64_t *distance) {
    const Poly *gap = poly_sub(&c->scev->table, b->address.start, a->address.start);
    if (!poly_is_constant(gap) || a->address.step != b->address.step)
        return false;
    *distance = poly_signed(gap);
    return true;
}

// Whether a store may change the bytes after `source` has seen them and before `load` would.
static bool is_disturbed(Carrier *c, unsigned source, unsigned load) {
    const Access *loaded = &c->accesses[load];
    for (unsigned i = 0; i < c->count; i++) {
        const Access *store = &c->accesses[i];
        int64_t distance;
        if (store->inst->op != OP_STORE || alias_never(c->aliases, &store->ref, &loaded->ref))
            continue;
        if (!distance_between(c, loaded, store, &distance))
            return true;
        int64_t earlier = distance - poly_signed(store->address.step);
        int64_t below = -(int64_t)store->ref.size, above = loaded->ref.size;
        if ((i < load && distance > below && distance < above) ||
            (i > source && earlier > below && earlier < above))
            return true;
    }
    return false;
}

static bool carry_load(Carrier *c, unsigned load) {
    Access *loaded = &c->accesses[load];
    Type type = inst_accessed_type(loaded->inst);
    for (unsigned i = c->count; i-- > 0;) {
        const Access *source = &c->accesses[i];
        int64_t distance;
        if (i == load || !distance_between(c, loaded, source, &distance) || distance == 0 ||
            distance != poly_signed(loaded->address.step) ||
            inst_accessed_type(source->inst) != type)
            continue;
        // A value that is only loaded would have to be copied, which costs as much as the load.
        bool is_stored = source->inst->op == OP_STORE || source->carried;
        if (!is_stored || is_disturbed(c, i, load))
            continue;
        Value *address = scev_expand(c->scev, loaded->address.start, TYPE_PTR, c->loop->preheader);
        Builder b = builder_at_end(c->loop->preheader);
        edge_add_arg(c->loop->entry_edge, build_load(&b, type, address, loaded->inst->access));
        edge_add_arg(c->loop->back_edge,
                     source->carried ? source->carried : inst_accessed_value(source->inst));
        loaded->carried = block_add_param(c->loop->header, type);
        value_replace_uses(inst_accessed_value(loaded->inst), loaded->carried);
        return true;
    }
    return false;
}

static void carry_loads_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    Aliases aliases = {.func = func, .arena = ctx->scratch};
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        if (loop->blocks.count != 1 || loop->header->hints.is_fallback)
            continue;
        Carrier c = {.scev = scev_new(ctx, func), .aliases = &aliases, .loop = loop};
        unsigned carried = 0;
        if (!gather_accesses(&c))
            continue;
        // A load that is carried can feed another, in either order.
        for (unsigned j = 0; j < 2 * c.count && carried < MAX_CARRIED; j++) {
            const Access *access = &c.accesses[j % c.count];
            carried +=
                access->inst->op == OP_LOAD && !access->carried && carry_load(&c, j % c.count);
        }
        if (carried > 0)
            loop_remove_dead_code(ctx, loop);
    }
}

const Pass carry_loads_pass = {"carry-loads", carry_loads_run, .needs = SIMPLE_LOOPS};
