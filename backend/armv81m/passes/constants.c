// Selection makes a constant beside each use. This pass takes them out of loops, and lets uses
// share one where that saves time or bytes. If registers run short, the allocator makes them again.

#include "backend/armv81m/mir/dom.h"
#include "backend/armv81m/passes/passes.h"
#include "cc/ir/debug_point.h"

typedef struct {
    Context *ctx;
    MFunc *func;
    MDomTree dom;
    Map latest;       // by constant: the instruction that made it most recently
    Reg *replacement; // by virtual register
    uint32_t *epochs; // by instruction id: how many calls and blocks came before it
    uint32_t epoch;
} Sharing;

static uint64_t operand_key(const MOperand *operand) {
    uint64_t key = operand->kind;
    switch (operand->kind) {
    case MO_SYMBOL: return hash_mix(hash_mix(key, operand->symbol->id), (uint32_t)operand->offset);
    case MO_BLOCK: return hash_mix(key, operand->block->id);
    case MO_FRAME: return hash_mix(key, operand->frame_object);
    case MO_LITERAL:
        for (uint32_t i = 0; i < operand->literal_size; i++)
            key = hash_mix(key, operand->bytes[i]);
        return key;
    default: return hash_mix(key, (uint64_t)operand->imm);
    }
}

static uint64_t constant_key(const MInst *inst) {
    uint64_t key = hash_mix(inst->kind, (uint64_t)inst->size << 32);
    for (uint32_t i = 1; i < inst->operand_count; i++)
        key = hash_mix(key, operand_key(&inst->operands[i]));
    return key;
}

static bool same_constant(const MInst *a, const MInst *b) {
    if (a->kind != b->kind || a->size != b->size)
        return false;
    for (uint32_t i = 1; i < a->operand_count; i++)
        if (!moperand_equal(&a->operands[i], &b->operands[i]))
            return false;
    return true;
}

// Whether making it again costs no more than a copy of it would.
static bool is_cheap(const MInst *inst) {
    const MOperand *what = &inst->operands[1];
    return inst->kind == PSEUDO_FRAME_ADDRESS ||
           (inst->kind == PSEUDO_CONSTANT && what->kind == MO_IMM && what->imm >= 0 &&
            what->imm <= UINT8_MAX);
}

// Before the comparison, if there is one, so that a 16-bit move that sets the flags will do.
static void move_to_end(MInst *inst, MBlock *block) {
    MInst *before = mblock_tail(block);
    if (before->prev && minst_has(before->prev, ROW_SETS_FLAGS) && !minst_reads_flags(before->prev))
        before = before->prev;
    minst_place(inst, block, minst_bundle_start(before));
    inst->loc = debug_displaced(block->func->source, inst->loc);
}

// Whether `earlier` can serve for `inst` too, perhaps once it has moved up.
static bool try_share(Sharing *sharing, MInst *earlier, const MInst *inst, const MBlock *home) {
    bool is_near = sharing->epochs[earlier->id] == sharing->epoch;
    if (is_cheap(inst) && !is_near && !(home != inst->block && earlier->block == home))
        return false;
    MBlock *common = mdom_common(&sharing->dom, earlier->block, inst->block);
    if (common == earlier->block)
        return true;
    if (common->frequency > earlier->block->frequency + home->frequency &&
        !optimising_for_size(sharing->ctx))
        return false;
    move_to_end(earlier, common);
    return true;
}

// A value that an edge passes, or a call wants in a set register, would only have to be copied.
static void mark_direct_uses(const MFunc *func, bool *is_direct) {
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            FOR_OPERANDS(operand, inst)
                if (operand_is_use(operand) && reg_is_virtual(operand->reg) &&
                    (operand->fixed || operand->tied_to != NOT_TIED ||
                     inst->kind == PSEUDO_SUCC_ARGS))
                    is_direct[vreg_index(operand->reg)] = true;
}

static void share(Sharing *sharing, MInst *inst, bool is_direct) {
    bool is_one_move =
        is_cheap(inst) || (inst->operands[1].kind == MO_IMM && inst->kind == PSEUDO_CONSTANT &&
                           !optimising_for_size(sharing->ctx));
    if (is_direct && is_one_move)
        return;
    bool stays = optimising_for_size(sharing->ctx) &&
                 class_is_core(mir_reg_class(sharing->func, minst_reg(inst, 0)));
    MBlock *home =
        stays ? inst->block : mdom_coolest(&sharing->dom, inst->block, sharing->func->entry);
    MapValue *entry = map_slot(sharing->ctx->scratch, &sharing->latest, constant_key(inst));
    MInst *earlier = entry->pointer;
    if (earlier && same_constant(earlier, inst) && try_share(sharing, earlier, inst, home)) {
        sharing->replacement[vreg_index(minst_reg(inst, 0))] = minst_reg(earlier, 0);
        minst_remove(inst);
        return;
    }
    entry->pointer = inst;
    sharing->epochs[inst->id] = home == inst->block ? sharing->epoch : 0;
    if (home != inst->block)
        move_to_end(inst, home);
}

static void share_constants(Context *ctx, MFunc *func) {
    Sharing sharing = {.ctx = ctx, .func = func, .dom = mdom_build(ctx->scratch, func)};
    sharing.replacement = NEW_ARRAY(ctx->scratch, Reg, func->vregs.count);
    sharing.epochs = NEW_ARRAY(ctx->scratch, uint32_t, func->inst_count);
    bool *is_direct = NEW_ARRAY(ctx->scratch, bool, func->vregs.count);
    mark_direct_uses(func, is_direct);
    for (uint32_t i = 0; i < sharing.dom.count; i++) {
        sharing.epoch++;
        FOR_EVERY_MINST(inst, sharing.dom.order[i]) {
            sharing.epoch += inst->kind == PSEUDO_CALL;
            if (inst->kind != PSEUDO_UNDEF && minst_is_rematerialisable(inst))
                share(&sharing, inst, is_direct[vreg_index(minst_reg(inst, 0))]);
        }
    }
    mir_replace_uses(func, sharing.replacement);
}

const Pass share_constants_pass = {"share-constants", .run_on_machine = share_constants};
