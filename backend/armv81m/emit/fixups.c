// Settles each reference to a symbol or label, or leaves a relocation for it. Arm's relocations
// keep their addend in the bytes that they patch.
#include "backend/armv81m/emit/contents.h"
#include "backend/armv81m/isa/encode.h"

enum {
    R_ARM_NONE = 0,
    R_ARM_ABS32 = 2,
    R_ARM_THM_CALL = 10,
    R_ARM_THM_JUMP24 = 30,
    R_ARM_TARGET1 = 38,
    R_ARM_THM_MOVW_ABS_NC = 47,
    R_ARM_THM_MOVT_ABS = 48,
    R_ARM_THM_JUMP19 = 51,
    R_ARM_TLS_LDO32 = 106,
    R_ARM_TLS_LE32 = 108,
};

static void patch(Section *section, uint32_t offset, uint64_t value, unsigned size) {
    for (unsigned i = 0; i < size; i++)
        section->bytes.data[offset + i] = (char)(value >> 8 * i & 0xff);
}

static bool patch_inst(Section *section, uint32_t offset, const McInst *inst) {
    uint32_t bits;
    if (!inst_encode(inst, &bits))
        return false;
    patch(section, offset, bits << 16 | bits >> 16, 4);
    return true;
}

static const LabelPlace *label_place(const Object *object, Label label) {
    if (!object->labels.items[label].section)
        internal_error("label .L%lu is used but never placed", (unsigned long)label);
    return &object->labels.items[label];
}

// An alias of something undefined stands for that thing.
static McOperand final_target(const Object *object, McOperand target) {
    if (target.kind != MC_SYMBOL)
        return target;
    const Symbol *symbol = &object->symbols.items[target.symbol];
    if (symbol->alias_of && !symbol->section) {
        target.value += symbol->value;
        target.symbol = symbol->alias_of;
    }
    return target;
}

// A local symbol gives way to its section, unless the linker needs to know more than its address.
static bool section_will_do(const Object *object, const Symbol *symbol, int64_t addend) {
    return symbol->binding == BIND_LOCAL && symbol->section && symbol->type == HOLDS_DATA &&
           (addend == 0 || !(object_section_spec(object, symbol->section).flags & SECTION_MERGE));
}

static Relocation apply_word(const Object *object, Section *section, const Fixup *fixup) {
    McOperand target = fixup->target;
    Relocation relocation = {fixup->offset, R_ARM_ABS32, 0, 0};
    if (target.part == PART_TLS_OFFSET)
        relocation.type = R_ARM_TLS_LE32;
    else if (target.part == PART_TLS_BLOCK_OFFSET)
        relocation.type = R_ARM_TLS_LDO32;
    else if (section->spec.type >= SECTION_INIT_ARRAY &&
             section->spec.type <= SECTION_PREINIT_ARRAY)
        relocation.type = R_ARM_TARGET1;
    if (target.kind == MC_LABEL) {
        const LabelPlace *place = label_place(object, target.label);
        relocation.section = place->section;
        target.value += place->offset;
    } else if (section_will_do(object, &object->symbols.items[target.symbol], target.value)) {
        relocation.section = object->symbols.items[target.symbol].section;
        target.value += symbol_offset(object, &object->symbols.items[target.symbol]);
    } else {
        relocation.symbol = target.symbol;
    }
    patch(section, fixup->offset, (uint64_t)target.value, 4);
    return relocation;
}

static Relocation apply_branch(const Object *object, Section *section, const Fixup *fixup) {
    const Symbol *symbol = &object->symbols.items[fixup->target.symbol];
    int64_t addend = fixup->target.value - 4;
    McInst inst = {fixup->inst, .cond = fixup->cond};
    if (symbol->binding == BIND_LOCAL && &object->sections.items[symbol->section] == section) {
        inst.operands[0] = mc_offset(addend + symbol_offset(object, symbol) - fixup->offset);
        if (patch_inst(section, fixup->offset, &inst))
            return (Relocation){.type = R_ARM_NONE};
    }
    inst.operands[0] = mc_offset(addend);
    CHECK(patch_inst(section, fixup->offset, &inst));
    uint8_t type = inst.kind == INST_BL  ? R_ARM_THM_CALL
                   : inst.kind == INST_B ? R_ARM_THM_JUMP24
                                         : R_ARM_THM_JUMP19;
    return (Relocation){fixup->offset, type, fixup->target.symbol, 0};
}

// Both halves hold the whole addend, as a signed number.
static Relocation apply_half_address(Section *section, const Fixup *fixup) {
    CHECK(fixup->target.value >= INT16_MIN && fixup->target.value <= INT16_MAX);
    McOperand reg = mc_reg(fixup->reg), addend = mc_imm(fixup->target.value & 0xffff);
    McInst inst = {fixup->inst, .operands = {reg, fixup->inst == INST_MOVT ? reg : addend, addend}};
    CHECK(patch_inst(section, fixup->offset, &inst));
    uint8_t type = fixup->target.part == PART_UPPER16 ? R_ARM_THM_MOVT_ABS : R_ARM_THM_MOVW_ABS_NC;
    return (Relocation){fixup->offset, type, fixup->target.symbol, 0};
}

static void apply_difference(const Object *object, Section *section, const Fixup *fixup) {
    const LabelPlace *label = label_place(object, fixup->target.label);
    const LabelPlace *base = label_place(object, fixup->base);
    CHECK(label->section == base->section);
    patch(section, fixup->offset, (uint64_t)(fixup->target.value + label->offset - base->offset),
          fixup->size);
}

RelocationVec fixups_apply(Object *object, Section *section) {
    RelocationVec relocations = {0};
    for (uint32_t i = 0; i < section->fixups.count; i++) {
        Fixup *fixup = &section->fixups.items[i];
        fixup->target = final_target(object, fixup->target);
        Relocation relocation = {.type = R_ARM_NONE};
        switch (fixup->kind) {
        case FIXUP_WORD: relocation = apply_word(object, section, fixup); break;
        case FIXUP_BRANCH: relocation = apply_branch(object, section, fixup); break;
        case FIXUP_HALF_ADDRESS: relocation = apply_half_address(section, fixup); break;
        case FIXUP_DIFFERENCE: apply_difference(object, section, fixup); break;
        }
        if (relocation.type != R_ARM_NONE)
            vec_push(object->arena, &relocations, relocation);
    }
    return relocations;
}
