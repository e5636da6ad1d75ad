// A place is loaded before the loop, and stored at its exits if nothing inside could tell.
#include "cc/analysis/effects.h"
#include "cc/analysis/poison.h"
#include "cc/ir/build.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/hoist.h"
#include "cc/opt/slots.h"

enum { MAX_PROMOTED = 8 };

// All the loop's accesses to one place.
typedef struct {
    InstVec members;
    MemAccess access;
    Type type;
    bool is_loaded, is_sure_to_access;
    bool is_sure_to_store; // before any exit
    bool others_read;
    // A store of another type may take the memory over (C17 6.5p6), and must then stay the last.
    bool is_taken_over;
} Place;

static bool gather_place(Hoister *h, const Inst *store, Place *place) {
    MemRef ref = mem_ref_of(store);
    *place = (Place){.access = store->access, .type = inst_accessed_type(store)};
    MemRef untyped = mem_ref_untyped(ref);
    const Block *taken_in = NULL; // where the latest such store is, until one of ours follows it
    for (uint32_t i = 0; i < h->accesses.count; i++) {
        Inst *inst = h->accesses.items[i];
        if (!inst->block || !loop_contains(h->loop, inst->block))
            continue;
        if (!inst_is_plain_load_or_store(inst) || inst_arg(inst, 0) != inst_arg(store, 0) ||
            inst_accessed_type(inst) != place->type ||
            inst->access.type_class != store->access.type_class) {
            if (alias_may_write(&h->aliases, inst, &ref))
                return false;
            // A volatile access may start a device that reads the place.
            place->others_read |=
                alias_may_read(&h->aliases, inst, &ref) || inst_is_volatile_access(inst);
            if (alias_may_write(&h->aliases, inst, &untyped)) {
                place->is_taken_over |= taken_in && taken_in != inst->block;
                taken_in = inst->block;
            }
            continue;
        }
        if (inst->op == OP_STORE && inst->block == taken_in)
            taken_in = NULL;
        bool always_runs = !h->may_stop && dom_dominates(h->tree, inst->block, h->floor);
        vec_push(h->ctx->scratch, &place->members, inst);
        access_merge(&place->access, inst->access);
        place->is_loaded |= inst->op == OP_LOAD;
        place->is_sure_to_access |= always_runs;
        place->is_sure_to_store |= always_runs && inst->op == OP_STORE;
    }
    place->is_taken_over |= taken_in != NULL;
    return true;
}

// A store is never added to a path that had none, since an interrupt handler could tell. Where the
// stores have to stay, the loads can still go.
static bool promote_place(Hoister *h, const Inst *store) {
    Value *address = inst_arg(store, 0);
    Place place;
    if (!gather_place(h, store, &place))
        return false;
    bool can_load =
        place.is_sure_to_access || address_is_dereferenceable(address, place.type, place.access);
    bool sinks = place.is_sure_to_store && !place.others_read && !place.is_taken_over &&
                 h->loop->exits.count > 0 &&
                 (h->loop->exits.count == 1 || !optimising_for_size(h->ctx));
    if (!sinks && !(place.is_loaded && can_load))
        return false;
    if (!place.is_sure_to_access)
        value_drop_promises(address);
    Value *slot = slot_new(h->func, type_bytes(place.type), 1, NULL)->address;
    const MemAccess in_slot = {.align = 1};
    Builder b = builder_at_end(h->loop->preheader);
    SourceLoc loc = debug_displaced(h->func, store->loc);
    b.loc = loc;
    build_store(&b, slot, build_load(&b, place.type, address, place.access), in_slot);
    for (uint32_t i = 0; i < place.members.count; i++) {
        Inst *member = place.members.items[i];
        b = builder_before(member);
        if (member->op == OP_STORE && !sinks)
            build_store(&b, slot, inst_arg(member, 1), in_slot);
        else
            inst_set_arg(member, 0, slot);
    }
    for (uint32_t i = 0; sinks && i < h->loop->exits.count; i++) {
        const Edge *exit = h->loop->exits.items[i];
        b = builder_before(exit->to->first);
        b.loc = loc;
        if (exit->pred_index == 0)
            build_store(&b, address, build_load(&b, place.type, slot, in_slot), place.access);
    }
    return true;
}

void hoist_places(Hoister *h) {
    unsigned promoted = 0;
    uint32_t count = h->accesses.count;
    for (uint32_t i = 0; count <= MAX_ACCESSES && i < count && promoted < MAX_PROMOTED; i++) {
        const Inst *store = h->accesses.items[i];
        const Value *address = store->op == OP_STORE ? inst_arg(store, 0) : NULL;
        if (address && inst_is_plain_load_or_store(store) && loop_is_invariant(h->loop, address) &&
            !(address->kind == VALUE_SLOT && slot_scalar_type(address->slot)))
            promoted += promote_place(h, store);
    }
    h->made_slots |= promoted > 0;
}
