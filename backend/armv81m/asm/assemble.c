// Gives the parsed items to the layout. A first walk finds the label that each reference means, and
// whatever would stop the second, which then cannot fail.
#include "backend/armv81m/asm/assemble.h"

#include <string.h>

#include "backend/armv81m/asm/parse.h"
#include "cc/ir/ir.h"
#include "cc/support/limits.h"

enum { NOT_HERE = UINT32_MAX };

typedef struct {
    Assembler *a;
    AsmText text;
    uint32_t *targets;           // by item: the label item that it names, or NOT_HERE
    Label *labels;               // by item
    Map functions, weak, places; // by name; `places` holds one more than a label's item
} Piece;

static bool is_numeric(const Name *name) {
    return name->text[0] >= '0' && name->text[0] <= '9';
}

static bool is_symbol(const Name *name) {
    return !is_numeric(name) && strcmp(name->text, ".") != 0;
}

static const AsmValue *reference_of(const AsmItem *item) {
    if (item->kind == ASM_ITEM_INST && item->inst.has_target)
        return &item->inst.target;
    return item->kind == ASM_ITEM_VALUE ? &item->value : NULL;
}

// Going forwards finds "1b", "." and the names behind; going backwards, "1f" and the names ahead.
static void find_targets(Piece *p, bool backwards) {
    Context *ctx = p->a->ctx;
    uint32_t count = p->text.items.count;
    p->places = (Map){0};
    for (uint32_t step = 0; step < count; step++) {
        uint32_t i = backwards ? count - 1 - step : step;
        const AsmItem *item = &p->text.items.items[i];
        const AsmValue *reference = reference_of(item);
        const Name *name = reference ? reference->name : NULL;
        if (item->kind == ASM_ITEM_LABEL)
            map_slot(ctx->scratch, &p->places, item->name->id)->number = i + 1;
        if (!name || p->targets[i] != NOT_HERE)
            continue;
        if (is_numeric(name) && (name->text[name->length - 1] == 'f') != backwards)
            continue;
        if (is_numeric(name))
            name = name_intern(ctx->names, name->text, name->length - 1);
        const MapValue *place = map_find(&p->places, name->id);
        p->targets[i] = place ? (uint32_t)place->number - 1 : NOT_HERE;
    }
}

static bool is_defined_elsewhere(const Assembler *a, const Name *name) {
    const Symbol *own = unit_find_symbol(a->unit, name);
    return (own && (own->flags & SYMBOL_DEFINED)) || map_find(&a->defined, name->id) ||
           object_symbol_is_defined(a->object, object_symbol(a->object, name->text));
}

// Whether the linker can fill the operand in, so that its label need not be in this piece.
static bool can_relocate(const AsmItem *item) {
    InstKind kind = item->inst.inst.kind;
    return item->kind == ASM_ITEM_VALUE || item->inst.is_pooled || kind == INST_B ||
           kind == INST_B_COND || kind == INST_BL || kind == INST_MOVW || kind == INST_MOVT;
}

static const char *check_item(const Piece *p, uint32_t index) {
    const AsmItem *item = &p->text.items.items[index];
    const AsmValue *reference = reference_of(item);
    const MapValue *first = item->name ? map_find(&p->places, item->name->id) : NULL;
    if (item->kind == ASM_ITEM_LABEL && is_symbol(item->name) &&
        (first->number != index + 1 || is_defined_elsewhere(p->a, item->name)))
        return "defines a symbol that is already defined";
    if ((item->kind == ASM_ITEM_FUNCTION || item->kind == ASM_ITEM_SIZE) && !first)
        return "describes a symbol that this 'asm' does not define";
    if ((item->kind == ASM_ITEM_GLOBAL || item->kind == ASM_ITEM_WEAK) &&
        is_defined_elsewhere(p->a, item->name))
        return "changes a symbol that is defined elsewhere";
    if (!reference || !reference->name)
        return NULL;
    if (p->targets[index] == NOT_HERE && !(is_symbol(reference->name) && can_relocate(item)))
        return "names a label that this 'asm' does not define";
    bool is_small = reference->number >= INT16_MIN && reference->number <= INT16_MAX;
    if (item->kind == ASM_ITEM_INST && !item->inst.is_pooled &&
        (!is_small || (item->inst.part != PART_WHOLE && !is_symbol(reference->name)) ||
         (inst_has(item->inst.inst.kind, ROW_BRANCH | ROW_CALL) && (reference->number & 1))))
        return "has an address that only GNU as takes";
    return NULL;
}

static const char *resolve(Piece *p) {
    Arena *arena = p->a->ctx->scratch;
    uint32_t count = p->text.items.count;
    p->targets = NEW_ARRAY(arena, uint32_t, count);
    p->labels = NEW_ARRAY(arena, Label, count);
    for (uint32_t i = 0; i < count; i++)
        p->targets[i] = NOT_HERE;
    find_targets(p, false);
    find_targets(p, true);
    for (uint32_t i = 0; i < count; i++) {
        const AsmItem *item = &p->text.items.items[i];
        const char *why = check_item(p, i);
        if (why)
            return arena_printf(arena, "'%s' %s", item->line, why);
        if (item->kind == ASM_ITEM_FUNCTION || item->kind == ASM_ITEM_WEAK)
            map_slot(arena, item->kind == ASM_ITEM_WEAK ? &p->weak : &p->functions, item->name->id);
        if (p->targets[i] != NOT_HERE && !p->labels[p->targets[i]])
            p->labels[p->targets[i]] = object_new_label(p->a->object);
    }
    return NULL;
}

// An address that is kept goes by its symbol, which knows whether it has the Thumb bit. So does a
// branch that the linker may send elsewhere.
static McOperand operand_for(const Piece *p, uint32_t index) {
    const AsmItem *item = &p->text.items.items[index];
    const AsmValue *value = reference_of(item);
    int64_t number = sign_extend((uint64_t)value->number, 32);
    if (!value->name)
        return mc_imm(number);
    bool is_kept = item->kind == ASM_ITEM_VALUE || item->inst.is_pooled || item->inst.part;
    if (is_symbol(value->name) && can_relocate(item) &&
        (is_kept || p->targets[index] == NOT_HERE || map_find(&p->weak, value->name->id)))
        return mc_symbol(object_symbol(p->a->object, value->name->text), number,
                         item->kind == ASM_ITEM_INST ? (AddressPart)item->inst.part : PART_WHOLE);
    McOperand label = mc_label(p->labels[p->targets[index]]);
    bool is_function_address =
        !is_kept && item->inst.inst.kind == INST_ADR && map_find(&p->functions, value->name->id);
    label.value = number + is_function_address;
    return label;
}

static void emit_instruction(const Piece *p, uint32_t index, uint32_t tag) {
    const AsmInst *written = &p->text.items.items[index].inst;
    McInst inst = written->inst;
    if (written->has_target)
        inst.operands[inst_info(inst.kind)->operand_count - 1] = operand_for(p, index);
    unsigned form = (written->is_wide ? EXACT_WIDE : 0) | (written->is_pooled ? EXACT_POOLED : 0);
    code_exact_inst(p->a->code, &inst, form, tag);
}

static void emit_value(const Piece *p, uint32_t index) {
    const AsmItem *item = &p->text.items.items[index];
    uint8_t bytes[8];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)((uint64_t)item->value.number >> 8 * i);
    if (item->value.name)
        code_address(p->a->code, operand_for(p, index));
    else
        code_bytes(p->a->code, bytes, item->size);
}

// A numeric label stays in the text, in case a piece that goes to GNU as names it.
static void emit_label(const Piece *p, uint32_t index) {
    Assembler *a = p->a;
    const Name *name = p->text.items.items[index].name;
    if (p->labels[index])
        code_label(a->code, p->labels[index]);
    if (is_numeric(name)) {
        code_text(a->code, arena_printf(a->ctx->scratch, "%s:", name->text), 0);
    } else if (is_symbol(name)) {
        map_slot(a->ctx->scratch, &a->defined, name->id);
        code_symbol(a->code, object_symbol(a->object, name->text),
                    map_find(&p->functions, name->id) != NULL);
    }
}

static void emit_item(const Piece *p, uint32_t index, uint32_t tag) {
    const AsmItem *item = &p->text.items.items[index];
    Object *object = p->a->object;
    Code *code = p->a->code;
    switch (item->kind) {
    case ASM_ITEM_INST: emit_instruction(p, index, tag); break;
    case ASM_ITEM_LABEL: emit_label(p, index); break;
    case ASM_ITEM_VALUE: emit_value(p, index); break;
    case ASM_ITEM_BYTES:
        code_bytes(code, item->bytes ? item->bytes : arena_alloc(p->a->ctx->scratch, item->size),
                   item->size);
        break;
    case ASM_ITEM_RAW_INST: code_bits(code, (uint32_t)item->value.number, item->size); break;
    case ASM_ITEM_ALIGN: code_align(code, item->size); break;
    case ASM_ITEM_GLOBAL:
    case ASM_ITEM_WEAK:
        object_announce(object, object_symbol(object, item->name->text),
                        item->kind == ASM_ITEM_WEAK);
        break;
    case ASM_ITEM_SIZE: code_symbol_end(code, object_symbol(object, item->name->text)); break;
    case ASM_ITEM_FUNCTION: break;
    }
}

bool assemble_charge(Assembler *a, uint64_t bytes, SourceLoc loc) {
    a->unit->assembly_bytes += bytes;
    return limit_allows(a->ctx->diag, loc, LIMIT_ASSEMBLY_BYTES, a->unit->assembly_bytes);
}

void assemble_text(Assembler *a, const char *text, SourceLoc loc, uint32_t tag) {
    Context *ctx = a->ctx;
    if (!assemble_charge(a, strlen(text), loc))
        return;
    Piece p = {.a = a,
               .text = asm_parse(ctx->scratch, ctx->names, text, ctx->target->machine->hardware,
                                 a->is_at_file_scope)};
    const char *why = p.text.failure ? p.text.failure : resolve(&p);
    uint64_t bytes = 0;
    for (uint32_t i = 0; !why && i < p.text.items.count; i++)
        bytes += p.text.items.items[i].size;
    if (!assemble_charge(a, bytes, loc))
        return;
    code_begin_span(a->code);
    if (why)
        assemble_elsewhere(a, text, loc, why);
    for (uint32_t i = 0; !why && i < p.text.items.count; i++)
        emit_item(&p, i, tag);
    code_end_span(a->code);
}

// The pieces make one Code, since one may leave a section or a macro open for the next.
void assemble_file_scope(Context *ctx, Unit *unit, Object *object) {
    if (unit->assemblies.count == 0)
        return;
    SectionSpec spec = {SECTION_PROGBITS, SECTION_ALLOC | SECTION_EXECUTE, 0};
    Assembler a = {ctx, unit, object,
                   code_begin(object, ctx->scratch, object_section(object, ".text", spec), 0, 2),
                   .is_at_file_scope = true};
    for (uint32_t i = 0; i < unit->assemblies.count; i++)
        assemble_text(&a, unit->assemblies.items[i].text, unit->assemblies.items[i].loc, i);
    uint32_t failed;
    if (!code_finish(a.code, &failed))
        diag_error(ctx->diag, unit->assemblies.items[failed].loc,
                   "an instruction in this 'asm' cannot reach its label");
}

bool unit_has_assembly(const Unit *unit) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Func *func = unit->symbols.items[i]->body;
        for (const Block *block = func ? func->entry : NULL; block; block = block->next)
            for (const Inst *inst = block->first; inst; inst = inst->next)
                if (inst->op == OP_ASM && inst->assembly->text[0])
                    return true;
    }
    return unit->assemblies.count > 0;
}
