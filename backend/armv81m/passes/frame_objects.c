// Addresses frame objects, once their places are known.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/passes/frame.h"

void frame_add_constant(MBuilder *b, Reg to, Reg from, int32_t amount) {
    InstKind kind = amount < 0 ? INST_SUB_IMM : INST_ADD_IMM;
    uint32_t left = amount < 0 ? 0U - (uint32_t)amount : (uint32_t)amount;
    if (left == 0 && to != from)
        MIR(b, INST_MOV_REG, mo_def(to), mo_use(from));
    while (left > 0) {
        uint32_t step = left;
        if (!inst_reaches_immediate(kind, left, false))
            step &= (uint32_t)0xff << (bit_length(left) - 8);
        MIR(b, kind, mo_def(to), mo_use(from), mo_imm(step));
        from = to;
        left -= step;
    }
}

static Reg frame_base(const MFunc *func) {
    return func->frame.is_dynamic ? FRAME_POINTER : REG_SP;
}

static int32_t object_offset(const MFunc *func, const FrameLayout *layout,
                             const MOperand *operand) {
    const FrameObject *object = &func->frame.objects.items[operand->frame_object];
    int32_t top = object->kind == FRAME_INCOMING ? (int32_t)layout->total_bytes : 0;
    return top + object->offset + (int32_t)operand[1].imm;
}

static Reg lowest_core(uint64_t units) {
    return REG_R0 + trailing_zeros(units);
}

// The offset is beyond the instruction's reach, so the address goes through a register: the one
// that it loads, or a dead one, or else one that is saved around it.
static void address_far(MInst *inst, MOperand *base, int32_t offset, uint64_t dead,
                        const FrameLayout *layout) {
    MFunc *func = inst->block->func;
    MEffects effects = minst_effects(inst);
    uint64_t spare = (dead | effects.defs) & ~effects.uses & 0x1fff & ~func->reserved_units;
    Reg scratch = lowest_core(spare ? spare : ~(effects.uses | effects.defs));
    MBuilder b = mbuilder_before(inst);
    if (!spare) {
        MIR(&b, INST_PUSH, mo_list(reg_units(scratch)));
        func->frame.most_bytes = layout->total_bytes + 4;
        offset += frame_base(func) == REG_SP ? 4 : 0;
        MBuilder after = mbuilder_after(inst);
        MIR(&after, INST_POP, mo_list(reg_units(scratch)));
    }
    frame_add_constant(&b, scratch, frame_base(func), offset);
    base[0] = mo_use(scratch);
    base[1].imm = 0;
}

// Resolves what is within reach, and says whether that was all.
static bool resolve_near(MInst *inst, const FrameLayout *layout) {
    const MFunc *func = inst->block->func;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        MOperand *operand = &inst->operands[i];
        if (operand->kind != MO_FRAME)
            continue;
        int32_t offset = object_offset(func, layout, operand);
        if (inst->kind == PSEUDO_FRAME_ADDRESS) {
            MBuilder b = mbuilder_before(inst);
            frame_add_constant(&b, minst_reg(inst, 0), frame_base(func), offset);
            minst_remove(inst);
        } else if (inst_accepts_immediate((InstKind)inst->kind, inst->size, i + 1, offset)) {
            operand[0] = mo_use(frame_base(func));
            operand[1].imm = offset;
        } else {
            return false;
        }
    }
    return true;
}

static void resolve_far(MBlock *block, const FrameLayout *layout) {
    uint64_t owned = UNITS_CALLER_SAVED | layout->core_saved, live = mblock_live_out(block);
    FOR_MINSTS_BACKWARDS(inst, block) {
        uint64_t after = live;
        live = live_before(minst_effects(inst), live);
        FOR_OPERANDS(operand, inst)
            if (operand->kind == MO_FRAME)
                address_far(inst, operand, object_offset(block->func, layout, operand),
                            owned & ~(live | after), layout);
    }
}

void frame_resolve_objects(MFunc *func, const FrameLayout *layout) {
    bool all_near = true;
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            all_near &= resolve_near(inst, layout);
    if (all_near)
        return;
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func)
        resolve_far(block, layout);
}
