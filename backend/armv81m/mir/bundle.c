#include "backend/armv81m/mir/bundle.h"

MEffects bundle_effects(const MInst *header) {
    MEffects sum = {0};
    for (const MInst *inst = header; inst->glued;) {
        inst = inst->next;
        MEffects effects = minst_effects(inst);
        sum.uses |= effects.uses & ~sum.defs;
        sum.defs |= effects.defs;
        sum.flags |= effects.flags;
    }
    // What is predicated may be skipped, and can't be predicated again.
    sum.flags &= ~(uint32_t)(ROW_NO_FALL_THROUGH | ROW_IT_PREDICABLE | ROW_VPT_PREDICABLE |
                             ROW_MAY_SET_FLAGS | ROW_COMMUTES | ROW_OPENS_BLOCK);
    return sum;
}

MInst *mir_bundle(MInst *first, MInst *last) {
    MBuilder b = mbuilder_before(first);
    MInst *header = mir_build(&b, PSEUDO_BUNDLE, NULL, 0);
    for (MInst *inst = header; inst != last; inst = inst->next)
        inst->glued = true;
    MEffects effects = bundle_effects(header);
    header->summary = arena_copy(b.func->arena, &effects, sizeof effects);
    return header;
}
