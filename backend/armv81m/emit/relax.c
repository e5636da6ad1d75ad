// Gives every item its size and address. Branches, literal loads and jump tables start in their
// smallest form, and each round grows those that don't reach. Growth can set off more growth, so
// after a few rounds one is run with every item at its largest, which ends any such chain.
#include "backend/armv81m/emit/layout.h"
#include "backend/armv81m/isa/encode.h"

enum { PATIENT_ROUNDS = 8, WIDENING_WINDOW = 12 };

// The forms of a branch. One on a register's value has all four; B has only NARROW and WIDE, as do
// LDR and ADR; the loop instructions and the other literal loads have only WIDE.
enum {
    LEVEL_COMPARING, // CBZ or CBNZ itself. The later forms start with a CMP
    LEVEL_NARROW,
    LEVEL_WIDE,
    LEVEL_INVERTED, // the opposite condition skips a B.W
};

static bool tests_register(InstKind kind) {
    return kind == INST_CBZ || kind == INST_CBNZ;
}

static bool is_conditional(InstKind kind) {
    return kind == INST_B_COND || tests_register(kind);
}

static InstKind narrow_row(InstKind kind) {
    switch (kind) {
    case INST_B: return INST_T_B;
    case INST_B_COND: return INST_T_B_COND;
    case INST_LDR_LIT: return INST_T_LDR_LIT;
    case INST_ADR: return INST_T_ADR;
    default: return INST_NONE;
    }
}

static unsigned first_level(const Code *code, const Item *item) {
    const McInst *inst = item->inst;
    if (tests_register(inst->kind))
        return item->is_exact || (reg_is_low(inst->operands[0].reg) && !code->is_inexact)
                   ? LEVEL_COMPARING
                   : LEVEL_NARROW;
    if (item->is_wide)
        return LEVEL_WIDE;
    if (inst->kind == INST_B || inst->kind == INST_B_COND)
        return LEVEL_NARROW;
    bool may_be_narrow = narrow_row(inst->kind) && (!item->label || item->is_exact) &&
                         reg_is_low(inst->operands[0].reg);
    return may_be_narrow ? LEVEL_NARROW : LEVEL_WIDE;
}

static unsigned last_level(const Item *item) {
    if (item->is_exact && tests_register(item->inst->kind))
        return LEVEL_COMPARING;
    return is_conditional(item->inst->kind) ? LEVEL_INVERTED : LEVEL_WIDE;
}

static uint32_t size_at_level(const Item *item, unsigned level) {
    if (level == LEVEL_COMPARING)
        return 2;
    uint32_t size = level == LEVEL_NARROW ? 2 : level == LEVEL_WIDE ? 4 : 6;
    if (tests_register(item->inst->kind))
        size += reg_is_low(item->inst->operands[0].reg) ? 2 : 4;
    return size;
}

static uint32_t table_size(const JumpTable *table, bool has_halfwords) {
    return 4 + (has_halfwords ? 2 * table->count : align_up(table->count, 2));
}

uint32_t item_largest_size(const Code *code, const Item *item) {
    switch (item->kind) {
    case ITEM_LABEL: return 0;
    case ITEM_ALIGN: return 2;
    case ITEM_PADDING: return item->bits;
    case ITEM_RELATIVE: return size_at_level(item, code->is_huge ? last_level(item) : LEVEL_WIDE);
    case ITEM_TABLE: return table_size(item->table, true);
    case ITEM_STUB: return item->is_present || code->is_huge ? 4 : 0;
    case ITEM_FIXED: return item->is_widened ? 2 : item->size; // the alignment counts the rest
    default: return item->size;
    }
}

static uint32_t current_size(const Item *item) {
    switch (item->kind) {
    case ITEM_ALIGN: return 0;
    case ITEM_PADDING: return align_up(item->address, item->bits) - item->address;
    case ITEM_RELATIVE: return size_at_level(item, item->level);
    case ITEM_TABLE: return table_size(item->table, item->table->has_halfwords);
    case ITEM_STUB: return item->is_present ? size_at_level(item, item->level) : 0;
    default: return item->is_widened ? 2 : item->size;
    }
}

static uint32_t target_address(const Code *code, const Item *item) {
    if (!item->label)
        return item->literal_pool->address + item->literal_offset;
    return code_label_item(code, item->label)->address +
           (uint32_t)last_operand_of(item->inst)->value;
}

static void expand_with(Expansion *out, const McInst *inst) {
    out->insts[out->count] = *inst;
    out->reaches = inst_encode(inst, &out->bits[out->count]);
    out->count++;
}

void item_expand(const Code *code, const Item *item, Expansion *out) {
    McInst inst = *item->inst;
    unsigned level = item->level + item->is_widened;
    out->count = 0;
    if (tests_register(inst.kind) && level != LEVEL_COMPARING) {
        McOperand reg = inst.operands[0];
        expand_with(out, &(McInst){reg_is_low(reg.reg) ? INST_T_CMP_IMM : INST_CMP_IMM,
                                   .operands = {reg, mc_imm(0)}});
        CHECK(out->reaches);
        inst = (McInst){INST_B_COND, .cond = inst.kind == INST_CBZ ? ARM_EQ : ARM_NE};
    }
    if (level == LEVEL_INVERTED) {
        expand_with(out, &(McInst){INST_T_B_COND, .cond = (uint8_t)arm_cond_invert(inst.cond),
                                   .operands = {mc_offset(2)}});
        inst = (McInst){.kind = INST_B};
    }
    if (level == LEVEL_NARROW)
        inst.kind = narrow_row(inst.kind);
    uint32_t address = item->address + item->size - (inst_is_narrow(inst.kind) ? 2 : 4);
    *last_operand_of(&inst) =
        mc_offset((int64_t)target_address(code, item) - inst_pc_base(inst.kind, address));
    expand_with(out, &inst);
}

uint32_t table_entry(const Code *code, const Item *table, uint32_t index) {
    const Item *stub = &code->items.items[table->table->stubs[index]];
    return ((stub->is_present ? stub->address : target_address(code, stub)) - table->address - 4) /
           2;
}

static bool can_widen(const Item *item) {
    if (item->kind == ITEM_RELATIVE)
        return item->level == LEVEL_NARROW;
    if (item->kind != ITEM_FIXED || item->size != 2)
        return false;
    McInst wide = *item->inst;
    uint32_t bits;
    return inst_choose_encoding(&wide, true, &bits) == 4;
}

static bool ends_a_loop(const Code *code, const Item *item) {
    return item->kind == ITEM_RELATIVE && item->label && code_label_item(code, item->label) < item;
}

// Moves `align` on by two bytes at no cost in time, if an instruction just before it allows.
static bool widen_before(Code *code, Item *align) {
    Item *first = align - MIN(align - code->items.items, WIDENING_WINDOW);
    for (Item *item = align; item > first;) {
        item--;
        bool is_barrier = item->gap == GAP_BARRIER || item->gap == GAP_BARRIER_IN_SPAN;
        if (is_barrier || item->pool_after || item->kind == ITEM_ALIGN || ends_a_loop(code, item))
            return false;
        if (item->is_exact || item->kind == ITEM_WRITTEN || item->kind == ITEM_PADDING)
            return false;
        if (can_widen(item)) {
            item->is_widened = true;
            item->size += 2;
            while (++item <= align)
                item->address += 2;
            return true;
        }
    }
    return false;
}

// Only a 32-bit instruction can straddle two fetches.
static bool heads_with_wide(const Code *code, const Item *align) {
    const Item *end = code->items.items + code->items.count, *head = align + 1;
    while (head < end && head->kind == ITEM_LABEL)
        head++;
    return head < end && current_size(head) >= 4;
}

static void align_loop(Code *code, Item *align) {
    align->is_present = heads_with_wide(code, align);
    if (align->is_present && align->address % 4 != 0 && !widen_before(code, align))
        align->size = 2;
}

static void assign_addresses(Code *code, bool at_largest) {
    uint32_t address = align_up(code->object->sections.items[code->section].size, code->alignment);
    for (uint32_t i = 0; i < code->items.count; i++) {
        Item *item = &code->items.items[i];
        item->address = address;
        item->size = at_largest ? item_largest_size(code, item) : current_size(item);
        item->is_widened = false;
        if (item->kind == ITEM_ALIGN && !at_largest)
            align_loop(code, item);
        address = item->address + item->size;
        Pool *pool = item->pool_after;
        if (pool) {
            pool->address = align_up(address + pool->branch_size, 4);
            address = pool->address + pool->size + (at_largest ? 2 : 0);
        }
    }
}

static bool grow_table(Code *code, const Item *item) {
    JumpTable *table = item->table;
    bool grew = false;
    for (uint32_t i = 0; i < table->count; i++) {
        uint32_t entry = table_entry(code, item, i);
        if (entry > UINT8_MAX && !table->has_halfwords)
            table->has_halfwords = grew = true;
        if (entry > UINT16_MAX)
            code->items.items[table->stubs[i]].is_present = grew = true;
    }
    return grew;
}

// Returns whether anything grew, and notes the first item that would have to but can't.
static bool grow_items(Code *code, const Item **stuck) {
    bool grew = false;
    *stuck = NULL;
    for (uint32_t i = 0; i < code->items.count; i++) {
        Item *item = &code->items.items[i];
        if (item->kind == ITEM_TABLE)
            grew |= grow_table(code, item);
        if (item->kind != ITEM_RELATIVE &&
            (item->kind != ITEM_STUB || item->size == 0 || !item->is_present))
            continue;
        Expansion expansion;
        item_expand(code, item, &expansion);
        if (expansion.reaches)
            continue;
        if (item->level < last_level(item)) {
            item->level++;
            grew = true;
        } else if (!*stuck) {
            *stuck = item;
        }
    }
    return grew;
}

bool relax_code(Code *code, uint32_t *failed_tag) {
    for (uint32_t i = 0; i < code->items.count; i++) {
        Item *item = &code->items.items[i];
        if (item->kind == ITEM_RELATIVE || item->kind == ITEM_STUB)
            item->level = (uint8_t)first_level(code, item);
        else if (item->kind == ITEM_TABLE)
            item->table->has_halfwords = code->is_inexact;
    }
    const Item *stuck;
    for (unsigned round = 1;; round++) {
        assign_addresses(code, false);
        if (!grow_items(code, &stuck))
            break;
        if (round % PATIENT_ROUNDS == 0) {
            assign_addresses(code, true);
            grow_items(code, &stuck);
        }
    }
    if (stuck && !stuck->label)
        internal_error("%s can't load its literal", inst_info(stuck->inst->kind)->name);
    if (stuck)
        *failed_tag = stuck->tag;
    return !stuck;
}
