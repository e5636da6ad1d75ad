// Adds a function that has been laid out to its object, as bytes and as text.
#include "backend/armv81m/emit/layout.h"
#include "backend/armv81m/isa/encode.h"

static unsigned size_of_row(InstKind kind) {
    return inst_is_narrow(kind) ? 2 : 4;
}

// Names a place that only the text needs a name for.
static Label text_only_label(Object *object) {
    return object->options.as_text ? object_new_label(object) : 0;
}

static void write_label(Object *object, Label label) {
    text_line(object, ".L%lu:", (unsigned long)label);
}

static void write_fixed(Object *object, const Item *item) {
    uint32_t bits = item->bits;
    if (item->is_exact) {
        bool is_open = item->is_wide && inst_has_narrow_form(item->inst->kind);
        text_inst(object, item->inst, bits, is_open && inst_takes_wide_suffix(item->inst->kind));
    } else if (item->is_widened || object->options.as_text) {
        McInst chosen = *item->inst;
        inst_choose_encoding(&chosen, item->is_widened, &bits);
        text_inst(object, &chosen, bits, item->is_widened && inst_takes_wide_suffix(chosen.kind));
    }
    object_put_inst(object, bits, item->size);
}

static void write_symbolic(Object *object, const Item *item) {
    McInst *inst = item->inst;
    bool is_branch = inst_has(inst->kind, ROW_BRANCH | ROW_CALL);
    CHECK(!is_branch || inst_info(inst->kind)->operand_count == 1);
    object_put_fixup(object, (Fixup){is_branch ? FIXUP_BRANCH : FIXUP_HALF_ADDRESS,
                                     .target = *last_operand_of(inst), .inst = inst->kind,
                                     .cond = inst->cond,
                                     .reg = is_branch ? 0 : (uint8_t)inst->operands[0].reg});
    text_inst(object, inst, 0, inst_has(inst->kind, ROW_BRANCH));
}

// The text says ".w" wherever an assembler would have to work the width out.
static bool width_is_open(const McInst *inst) {
    if (inst->kind == INST_LDR_LIT || inst->kind == INST_ADR)
        return reg_is_low(inst->operands[0].reg);
    return inst->kind == INST_B || inst->kind == INST_B_COND;
}

static void write_relative(const Code *code, const Item *item) {
    Object *object = code->object;
    Expansion expansion;
    item_expand(code, item, &expansion);
    CHECK(expansion.reaches);
    McOperand *target = last_operand_of(&expansion.insts[expansion.count - 1]);
    if (item->label) {
        *target = *last_operand_of(item->inst);
    } else {
        if (!item->literal_pool->label)
            item->literal_pool->label = text_only_label(object);
        *target = mc_label(item->literal_pool->label);
        target->value = item->literal_offset;
    }
    for (unsigned i = 0; i < expansion.count; i++) {
        const McInst *inst = &expansion.insts[i];
        object_put_inst(object, expansion.bits[i], size_of_row(inst->kind));
        text_inst(object, inst, expansion.bits[i], width_is_open(inst));
    }
}

static void write_plain(Object *object, const McInst *inst) {
    uint32_t bits;
    CHECK(inst_encode(inst, &bits));
    object_put_inst(object, bits, size_of_row(inst->kind));
    text_inst(object, inst, bits, false);
}

static void write_table(const Code *code, const Item *item) {
    Object *object = code->object;
    const JumpTable *table = item->table;
    write_plain(object, &(McInst){table->has_halfwords ? INST_TBH : INST_TBB,
                                  .operands = {mc_reg(REG_PC), mc_reg(table->index)}});
    Label start = text_only_label(object);
    const char *directive = table->has_halfwords ? "short" : "byte";
    write_label(object, start);
    object_map(object, false);
    for (uint32_t i = 0; i < table->count; i++) {
        const Item *stub = &code->items.items[table->stubs[i]];
        uint32_t entry = table_entry(code, item, i);
        object_put(object, entry, table->has_halfwords ? 2 : 1);
        if (stub->is_present)
            text_line(object, "\t.%s %lu @ by a branch to .L%lu", directive, (unsigned long)entry,
                      (unsigned long)stub->label);
        else
            text_line(object, "\t.%s (.L%lu-.L%lu)/2", directive, (unsigned long)stub->label,
                      (unsigned long)start);
    }
    if (!table->has_halfwords && table->count % 2 != 0)
        object_zeros(object, 1);
    object_map(object, true);
}

static void write_pool(Object *object, const Pool *pool) {
    Label after = pool->branch_size ? text_only_label(object) : 0;
    if (pool->branch_size) {
        int64_t skip = (int64_t)pool->address + pool->size - object_current(object)->size - 4;
        McInst branch = {pool->branch_size == 2 ? INST_T_B : INST_B, .operands = {mc_offset(skip)}};
        uint32_t bits;
        CHECK(inst_encode(&branch, &bits));
        object_put_inst(object, bits, pool->branch_size);
        branch.operands[0] = mc_label(after);
        text_inst(object, &branch, bits, width_is_open(&branch));
    }
    object_align(object, 4);
    object_map(object, false);
    write_label(object, pool->label);
    for (uint32_t i = 0; i < pool->entries.count; i++) {
        const PoolEntry *entry = &pool->entries.items[i];
        if (entry->address.kind == MC_NONE)
            object_bytes(object, entry->bytes, entry->size);
        else
            object_address(object, entry->address);
    }
    if (after)
        write_label(object, after);
}

static void write_item(const Code *code, const Item *item) {
    Object *object = code->object;
    CHECK(object_current(object)->size == item->address);
    if (item->size > 0 && item->kind != ITEM_WRITTEN && item->kind != ITEM_PADDING)
        object_map(object, true);
    if (item->mark_before)
        object_place_label(object, item->mark_before);
    switch (item->kind) {
    case ITEM_LABEL: object_place_label(object, item->label); break;
    case ITEM_ALIGN: object_align(object, item->is_present ? 4 : 1); break;
    case ITEM_PADDING: object_align(object, item->bits); break;
    case ITEM_WRITTEN: write_written(object, item->written, item->size); break;
    case ITEM_FIXED: write_fixed(object, item); break;
    case ITEM_SYMBOLIC: write_symbolic(object, item); break;
    case ITEM_TABLE: write_table(code, item); break;
    default:
        if (item->size > 0)
            write_relative(code, item);
    }
    if (item->mark_after)
        object_place_label(object, item->mark_after);
    if (item->pool_after)
        write_pool(object, item->pool_after);
}

void write_code(Code *code) {
    object_begin_symbol(code->object, code->section, code->symbol, code->alignment, HOLDS_CODE);
    for (uint32_t i = 0; i < code->items.count; i++)
        write_item(code, &code->items.items[i]);
    if (code->end_mark)
        object_place_label(code->object, code->end_mark);
    if (code->is_inexact) // GNU as may have literals to place, and has other addresses
        text_line(code->object, "\t.ltorg");
    object_end_symbol(code->object);
    object_align(code->object, code->is_inexact ? 4 : 1);
}
