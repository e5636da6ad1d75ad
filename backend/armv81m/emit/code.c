// Collects a function's items. An instruction that names no label is encoded as it arrives.
#include "backend/armv81m/emit/layout.h"
#include "backend/armv81m/isa/encode.h"
#include "cc/support/map.h"

// Below this size, with room for its literals, a function is within reach of any TBH.
enum { HUGE_BYTES = 100000, LARGEST_LITERAL = 16, POOL_OVERHEAD = 6 };

Code *code_begin(Object *object, Arena *scratch, SectionId section, SymbolId symbol,
                 uint32_t alignment) {
    Code *code = NEW(scratch, Code);
    *code = (Code){.object = object,
                   .arena = scratch,
                   .section = section,
                   .symbol = symbol,
                   .alignment = MAX(alignment, 2),
                   .serial = ++object->code_serial};
    return code;
}

static Item *add_item(Code *code, Item item) {
    vec_push(code->arena, &code->items, item);
    return &vec_last(&code->items);
}

static bool is_placed(const Code *code, Label label) {
    return code->object->labels.items[label].code_serial == code->serial;
}

void code_label(Code *code, Label label) {
    CHECK(label != 0 && !is_placed(code, label) && code->block_length == 0);
    LabelPlace *place = &code->object->labels.items[label];
    place->code_serial = code->serial;
    place->item = code->items.count;
    add_item(code, (Item){ITEM_LABEL, .label = label});
}

const Item *code_label_item(const Code *code, Label label) {
    if (!is_placed(code, label))
        internal_error("branch to .L%lu, which is not in this function", (unsigned long)label);
    return &code->items.items[code->object->labels.items[label].item];
}

static const char *any_symbol(const void *owner, SymbolId symbol) {
    return object_symbol_name(owner, symbol);
}

static _Noreturn void reject(const Code *code, const McInst *inst, const char *why) {
    Buffer text = {0};
    inst_print(&text, inst, false, (SymbolNamer){any_symbol, code->object});
    internal_error("'%s' (%s) %s", buffer_string(&text), inst_info(inst->kind)->name, why);
}

// Checks that each instruction has the predicate that its place gives it, since the bits won't
// show.
static void follow_blocks(Code *code, const McInst *inst) {
    unsigned cond = inst->kind == INST_B_COND ? inst->cond : ARM_AL, vpt = VPT_NONE;
    if (code->block_length > 0) {
        bool is_else = last_operand_of(&code->block)->value >> code->block_done & 1;
        ArmCond first = (ArmCond)code->block.operands[0].value;
        if (code->block.kind == INST_IT)
            cond = is_else ? arm_cond_invert(first) : first;
        else
            vpt = is_else ? VPT_ELSE : VPT_THEN;
        if (++code->block_done == code->block_length)
            code->block_length = 0;
        if (inst->kind == INST_B_COND || (inst_changes_flow(inst) && code->block_length > 0))
            reject(code, inst, "may not branch from that place in a block");
    }
    if (inst->cond != cond || inst->vpt != vpt)
        reject(code, inst, "does not have the predicate of its block");
    if (inst_has(inst->kind, ROW_OPENS_BLOCK)) {
        code->block = *inst;
        code->block_length = block_mask_length(last_operand_of(&code->block)->value);
        code->block_done = 0;
    }
}

static Gap gap_here(const Code *code, bool is_barrier) {
    if (code->block_length > 0)
        return GAP_NONE;
    if (code->span_depth > 0)
        return is_barrier ? GAP_BARRIER_IN_SPAN : GAP_IN_SPAN;
    return is_barrier ? GAP_BARRIER : GAP_OPEN;
}

static ItemKind kind_of_item(McInst *inst) {
    unsigned count = inst_info(inst->kind)->operand_count;
    if (count == 0)
        return ITEM_FIXED;
    unsigned field = inst_operand(inst->kind, count - 1).field;
    if (last_operand_of(inst)->kind == MC_SYMBOL && field < FIELD_LITERAL)
        return ITEM_SYMBOLIC;
    return field >= FIELD_BRANCH_SHORT ? ITEM_RELATIVE : ITEM_FIXED;
}

static Item *add_inst(Code *code, const McInst *inst, bool is_pooled, uint32_t tag) {
    follow_blocks(code, inst);
    McInst *copy = arena_copy(code->arena, inst, sizeof *inst);
    bool loads_pc = inst_has(copy->kind, ROW_LOADS) && !inst_has(copy->kind, ROW_CALL) &&
                    inst_changes_flow(copy);
    bool is_barrier =
        copy->cond == ARM_AL && (inst_has(copy->kind, ROW_NO_FALL_THROUGH) || loads_pc);
    Item *item =
        add_item(code, (Item){(uint8_t)kind_of_item(copy), (uint8_t)gap_here(code, is_barrier),
                              .size = 4, .tag = tag, .inst = copy});
    if (item->kind == ITEM_RELATIVE) {
        const McOperand *target = last_operand_of(copy);
        if (target->kind == MC_LABEL && !(is_pooled && copy->kind == INST_LDR_LIT))
            item->label = target->label;
        else
            code->has_literals = true;
    }
    return item;
}

void code_inst(Code *code, const McInst *inst, uint32_t tag) {
    if (!machine_has(code->object->options.machine, inst_info(inst->kind)->features))
        reject(code, inst, "needs a feature that the target lacks");
    Item *item = add_inst(code, inst, true, tag);
    if (item->kind == ITEM_FIXED) {
        McInst chosen = *item->inst;
        item->size = inst_choose_encoding(&chosen, false, &item->bits);
        if (item->size == 0)
            reject(code, item->inst, "can't be encoded");
    }
}

void code_exact_inst(Code *code, const McInst *inst, unsigned form, uint32_t tag) {
    Item *item = add_inst(code, inst, form & EXACT_POOLED, tag);
    item->is_exact = true;
    item->is_wide = form & EXACT_WIDE;
    if (inst->kind == INST_UDF) // the fault's handler may go on after it
        item->gap = (uint8_t)gap_here(code, false);
    if (item->kind == ITEM_FIXED) {
        CHECK(inst_encode(inst, &item->bits));
        item->size = inst_is_narrow(inst->kind) ? 2 : 4;
    } else if (item->label && !inst_has(inst->kind, ROW_BRANCH | ROW_CALL)) {
        code->alignment = MAX(code->alignment, 4); // it counts from a whole word
    }
}

void code_jump_table(Code *code, Reg index, const Label *targets, uint32_t count) {
    CHECK(count > 0 && count <= CODE_MAX_JUMP_TABLE && code->block_length == 0);
    JumpTable *table = NEW(code->arena, JumpTable);
    *table = (JumpTable){index, count, NEW_ARRAY(code->arena, uint32_t, count), false};
    add_item(code, (Item){ITEM_TABLE, .table = table});
    Map stubs = {0};
    for (uint32_t i = 0; i < count; i++) {
        MapValue *stub = map_slot(code->arena, &stubs, targets[i]);
        if (!stub->number) {
            stub->number = code->items.count;
            McInst branch = {INST_B, .operands = {mc_label(targets[i])}};
            add_item(code, (Item){ITEM_STUB, .is_present = is_placed(code, targets[i]),
                                  .label = targets[i],
                                  .inst = arena_copy(code->arena, &branch, sizeof branch)});
        }
        table->stubs[i] = (uint32_t)stub->number;
    }
    vec_last(&code->items).gap = (uint8_t)gap_here(code, true);
}

void code_align_loop(Code *code) {
    CHECK(code->block_length == 0);
    add_item(code, (Item){.kind = ITEM_ALIGN});
}

void code_begin_span(Code *code) {
    code->span_depth++;
}

void code_end_span(Code *code) {
    CHECK(code->span_depth > 0);
    code->span_depth--;
    if (code->items.count > 0) {
        Item *last = &vec_last(&code->items);
        bool is_barrier = last->gap == GAP_BARRIER_IN_SPAN || last->gap == GAP_BARRIER;
        last->gap = (uint8_t)gap_here(code, is_barrier);
    }
}

uint32_t code_position(const Code *code) {
    return code->items.count;
}

static Label needed_mark(Code *code, Label *mark) {
    if (!*mark)
        *mark = object_new_label(code->object);
    return *mark;
}

Label code_mark_before(Code *code, uint32_t position) {
    return needed_mark(code, &code->items.items[position].mark_before);
}

Label code_mark_after(Code *code, uint32_t position) {
    return needed_mark(code, &code->items.items[position].mark_after);
}

Label code_mark_end(Code *code) {
    return needed_mark(code, &code->end_mark);
}

static bool is_huge(const Code *code) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < code->items.count; i++) {
        const Item *item = &code->items.items[i];
        size += item_largest_size(code, item);
        size += item_has_literal(item) ? LARGEST_LITERAL + POOL_OVERHEAD : 0;
    }
    return size > HUGE_BYTES;
}

bool code_finish(Code *code, uint32_t *failed_tag) {
    CHECK(code->span_depth == 0 && code->block_length == 0);
    code->is_huge = is_huge(code);
    if (code->has_literals)
        pools_place(code);
    if (!relax_code(code, failed_tag))
        return false;
    write_code(code);
    return true;
}
