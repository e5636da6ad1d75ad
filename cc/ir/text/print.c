// Prints IR, leaving out whatever the parser would assume.
#include "cc/ir/print.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cc/ir/text/spelling.h"
#include "cc/support/floats.h"

typedef struct {
    Buffer *out;
    Arena arena;
    const Func *func;
    Map values, blocks, slots; // from id to number
} Printer;

static void put(Printer *p, const char *text) {
    buffer_text(p->out, text);
}

static void put_word(Printer *p, bool wanted, const char *word) {
    if (wanted && word)
        buffer_printf(p->out, " %s", word);
}

static void put_setting(Printer *p, bool wanted, const char *word, uint32_t number) {
    if (wanted)
        buffer_printf(p->out, " %s %lu", word, (unsigned long)number);
}

static void put_flags(Printer *p, const Spelling *table, uint32_t flags) {
    for (; table->text[0]; table++) {
        if ((flags & table->value) == table->value) {
            put_word(p, true, table->text);
            flags &= ~table->value;
        }
    }
}

static void put_comma(Printer *p, uint32_t index) {
    put(p, index > 0 ? ", " : "");
}

static void put_byte(Printer *p, uint8_t byte) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
        buffer_char(p->out, (char)byte);
    else
        buffer_printf(p->out, "\\%02x", byte);
}

static void put_string(Printer *p, const char *text) {
    put(p, "\"");
    while (*text)
        put_byte(p, (uint8_t)*text++);
    put(p, "\"");
}

static void put_symbol(Printer *p, const Symbol *symbol, int32_t offset) {
    const char *text = symbol->name->text, *end = text;
    while (is_name_character(*end))
        end++;
    put(p, "@");
    (*end || end == text ? put_string : put)(p, text);
    if (offset != 0)
        buffer_printf(p->out, "%+ld", (long)offset);
}

void ir_print_type(Buffer *out, Type type) {
    const char *element = spelling_of(element_spellings, type_element(type));
    buffer_text(out, element ? element : "void");
    if (type_is_vector(type))
        buffer_printf(out, "x%u", type_lanes(type));
}

static void assign_number(Printer *p, Map *numbers, uint32_t id) {
    uint32_t next = numbers->count;
    map_slot(&p->arena, numbers, id)->number = next;
}

static void number_func(Printer *p, const Func *func) {
    if (p->func == func)
        return;
    arena_reset(&p->arena);
    *p = (Printer){.out = p->out, .arena = p->arena, .func = func};
    for (uint32_t i = 0; i < func->slots.count; i++)
        if (func->slots.items[i]->address->uses)
            assign_number(p, &p->slots, i);
    FOR_BLOCKS(block, func) {
        assign_number(p, &p->blocks, block->id);
        for (uint32_t i = 0; i < block->params.count; i++)
            assign_number(p, &p->values, block->params.items[i]->id);
        FOR_INSTS(inst, block)
            for (uint32_t i = 0; i < inst->result_count; i++)
                assign_number(p, &p->values, inst->results[i].id);
    }
}

static void put_numbered(Printer *p, const char *prefix, const Map *numbers, uint32_t id) {
    const MapValue *number = map_find(numbers, id);
    if (number)
        buffer_printf(p->out, "%s%lu", prefix, (unsigned long)number->number);
    else
        buffer_printf(p->out, "%s<removed>", prefix);
}

static void put_label(Printer *p, const Block *block) {
    put_numbered(p, "b", &p->blocks, block->id);
}

// The shortest decimal that reads back the same, or else the bits.
static void put_float(Printer *p, uint64_t bits, unsigned width) {
    double value = float_from_bits(bits, width);
    if (fabs(value) < 1e9 && value == floor(value)) {
        buffer_printf(p->out, "%.1f", value);
        return;
    }
    for (int digits = 1; isfinite(value) && digits <= 17; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (float_to_bits(strtod(text, NULL), width) == bits) {
            put(p, text);
            return;
        }
    }
    buffer_printf(p->out, "0x%llx", (unsigned long long)bits);
}

static void put_number(Printer *p, Type type, uint64_t bits) {
    if (type_is_float(type))
        put_float(p, bits, type_bits(type));
    else if (type_element(type) == TYPE_I1)
        put(p, bits ? "true" : "false");
    else if (type_element(type) == TYPE_PTR && bits != 0)
        buffer_printf(p->out, "0x%llx", (unsigned long long)bits);
    else
        buffer_printf(p->out, "%lld", (long long)sign_extend(bits, MAX(type_bits(type), 1)));
}

static void put_value(Printer *p, const Value *value, Type implied) {
    if (!value) {
        put(p, "<missing>");
        return;
    }
    if ((value->kind == VALUE_NUMBER || value->kind == VALUE_UNDEF) && value->type != implied) {
        ir_print_type(p->out, value->type);
        put(p, " ");
    }
    switch (value->kind) {
    case VALUE_NUMBER: put_number(p, value->type, value->bits); break;
    case VALUE_UNDEF: put(p, "undef"); break;
    case VALUE_SYMBOL: put_symbol(p, value->symbol, value->offset); break;
    case VALUE_SLOT: put_numbered(p, "$", &p->slots, value->slot->id); break;
    case VALUE_BLOCK: put_numbered(p, "&b", &p->blocks, value->block->id); break;
    default: put_numbered(p, "%", &p->values, value->id); break;
    }
}

static void put_arg(Printer *p, const Inst *inst, uint32_t index) {
    put_value(p, index < inst->arg_count ? inst_arg(inst, index) : NULL,
              implied_arg_type(inst, index));
}

static void put_definition(Printer *p, const Value *value) {
    put_value(p, value, TYPE_VOID);
    put(p, ": ");
    ir_print_type(p->out, value->type);
}

static bool could_use_fp_registers(Type type) {
    return type_is_float(type) || type_is_vector(type);
}

static void put_abi_values(Printer *p, const AbiValue *values, uint32_t count,
                           const ValueVec *names) {
    for (uint32_t i = 0; i < count; i++) {
        const AbiValue *value = &values[i];
        put_comma(p, i);
        if (names && i < names->count)
            put_definition(p, names->items[i]);
        else
            ir_print_type(p->out, value->type);
        put_word(p, value->in_fp_registers, "fp");
        put_word(p, !value->in_fp_registers && could_use_fp_registers(value->type), "core");
        put_word(p, value->continues, "continues");
        put_word(p, value->align8, "align8");
        put_word(p, value->starts_quad, "quad");
        put_setting(p, value->extension, spelling_of(extension_spellings, value->extension),
                    value->narrow_bits);
        put_word(p, value->is_restrict, "restrict");
        put_setting(p, value->extent, "extent", value->extent);
        put_setting(p, value->copy_size, "copy", value->copy_size);
        put_setting(p, value->copy_size, "align", value->copy_align);
    }
}

static bool is_plain_value(const AbiValue *value) {
    return !could_use_fp_registers(value->type) && !value->in_fp_registers && !value->continues &&
           !value->align8 && !value->starts_quad && !value->extension && !value->is_restrict &&
           !value->extent && !value->copy_size;
}

static void put_signature(Printer *p, const Signature *signature, const ValueVec *names) {
    put(p, "(");
    put_abi_values(p, signature->params, signature->param_count, names);
    if (signature->is_variadic)
        put(p, signature->param_count > 0 ? ", ..." : "...");
    put(p, ")");
    put_word(p, signature->is_non_secure, "non_secure");
    if (signature->result_count == 0)
        return;
    bool is_bare = signature->result_count == 1 && is_plain_value(signature->results);
    put(p, is_bare ? " -> " : " -> (");
    put_abi_values(p, signature->results, signature->result_count, NULL);
    put(p, is_bare ? "" : ")");
}

static bool are_plain(const AbiValue *values, const AbiValue *others, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!is_plain_value(&values[i]) || !is_plain_value(&others[i]) ||
            values[i].type != others[i].type)
            return false;
    return true;
}

// Whether the parser would work it out, with or without sight of the callee.
static bool has_obvious_signature(const Inst *call) {
    const Symbol *callee = inst_arg(call, 0) ? inst_callee(call) : NULL;
    const Signature *own = call->signature;
    const Signature *other = callee && callee->body ? callee->body->signature : own;
    return !own->is_non_secure && !other->is_non_secure && !own->is_variadic &&
           !other->is_variadic && own->param_count == other->param_count &&
           own->result_count == other->result_count &&
           are_plain(own->params, other->params, own->param_count) &&
           are_plain(own->results, other->results, own->result_count);
}

static void put_call(Printer *p, const Inst *call) {
    put(p, " ");
    put_arg(p, call, 0);
    put(p, "(");
    for (uint32_t i = 1; i < call->arg_count; i++) {
        put_comma(p, i - 1);
        put_arg(p, call, i);
    }
    put(p, ")");
    if (call->signature && !has_obvious_signature(call)) {
        put(p, " as ");
        put_signature(p, call->signature, NULL);
    }
}

static void put_named_text(Printer *p, const char *word, const char *text) {
    if (text) {
        put_word(p, true, word);
        put(p, " ");
        put_string(p, text);
    }
}

static void put_assembly(Printer *p, const Inst *inst) {
    const Assembly *assembly = inst->assembly;
    put(p, " ");
    put_string(p, assembly->text);
    put(p, " (");
    for (uint32_t i = 0, arg = 0; i < assembly->operand_count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        put_comma(p, i);
        put(p, spelling_of(role_spellings, operand->role));
        if (operand->letter) {
            put(p, " ");
            put_string(p, (char[]){operand->letter, '\0'});
        }
        if (operand->role != ASM_OUTPUT) {
            put(p, " ");
            put_arg(p, inst, arg++);
        }
        put_word(p, operand->continues, "continues");
        put_word(p, operand->early_clobber, "early");
        put_named_text(p, "constants", operand->constants);
        put_named_text(p, "register", operand->register_name);
        put_word(p, operand->sets_register, "sets");
        put_setting(p, operand->tied_to >= 0, "tied", (uint8_t)operand->tied_to);
    }
    put(p, ")");
    put_word(p, assembly->is_volatile, "volatile");
    put_word(p, assembly->clobbers_memory, "memory");
    put_word(p, assembly->defines_symbol, "defines");
    put_setting(p, assembly->label_count > 0, "labels", assembly->label_count);
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        put_named_text(p, "clobber", assembly->clobbers[i]);
}

static void put_access(Printer *p, const Inst *inst) {
    MemAccess access = inst->access;
    put_setting(p, access.align != implied_alignment(inst), "align", access.align);
    put_word(p, access.is_volatile, "volatile");
    put_word(p, true, spelling_of(ordering_spellings, access.ordering));
    put_setting(p, access.type_class, "class", access.type_class);
    put_setting(p, access.scope, "scope", access.scope);
    put_setting(p, access.base, "base", access.base);
}

static void put_edge(Printer *p, const Edge *edge) {
    const ValueVec *params = &edge->to->params;
    put_label(p, edge->to);
    for (uint32_t i = 0; i < edge->args.count; i++) {
        put(p, i > 0 ? ", " : "(");
        put_value(p, edge_arg(edge, i), i < params->count ? params->items[i]->type : TYPE_VOID);
    }
    put(p, edge->args.count > 0 ? ")" : "");
    put_word(p, true, spelling_of(hint_spellings, edge->hint));
}

static void put_edges(Printer *p, const Inst *inst) {
    const EdgeVec *edges = &inst->block->succs;
    for (uint32_t i = 0; i < edges->count; i++) {
        put(p, i + inst->arg_count > 0 ? ", " : " ");
        if (inst->op == OP_SWITCH && i > 0 && inst->arg_count > 0 && inst_arg(inst, 0)) {
            put_number(p, inst_arg(inst, 0)->type, edges->items[i]->case_value);
            put(p, ": ");
        }
        put_edge(p, edges->items[i]);
    }
}

static void put_inst(Printer *p, const Inst *inst) {
    for (uint32_t i = 0; i < inst->result_count; i++) {
        put_comma(p, i);
        put_definition(p, &inst->results[i]);
    }
    put(p, inst->result_count > 0 ? " = " : "");
    put(p, op_table[inst->op].text);
    put_flags(p, flag_spellings, inst->flags);
    if (op_has_cond(inst->op) && (unsigned)inst->cond < COND_LIMIT)
        put_word(p, true, cond_text(inst->cond));
    if (inst->op == OP_CALL && inst->arg_count > 0) {
        put_call(p, inst);
    } else if (inst->op == OP_ASM && inst->assembly) {
        put_assembly(p, inst);
    } else {
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            put(p, i > 0 ? ", " : " ");
            put_arg(p, inst, i);
        }
    }
    if (op_has(inst->op, OP_HAS_ACCESS))
        put_access(p, inst);
    if (op_has(inst->op, OP_IS_TERMINATOR))
        put_edges(p, inst);
}

static void put_block(Printer *p, const Block *block) {
    put_label(p, block);
    if (block != p->func->entry && block->params.count > 0) {
        for (uint32_t i = 0; i < block->params.count; i++) {
            put(p, i > 0 ? ", " : "(");
            put_definition(p, block->params.items[i]);
        }
        put(p, ")");
    }
    put(p, ":");
    put_word(p, block->address_taken, "address_taken");
    put_setting(p, block->hints.unroll, "unroll", block->hints.unroll);
    put_word(p, block->hints.independent, "independent");
    put_word(p, block->hints.may_be_endless, "may_be_endless");
    put_word(p, block->hints.no_vectorise, "no_vectorise");
    put_word(p, block->hints.is_fallback, "fallback");
    put(p, "\n");
    FOR_INSTS(inst, block) {
        put(p, "    ");
        put_inst(p, inst);
        put(p, "\n");
    }
}

// `shown` are the flags that the rest of the line implies.
static void put_symbol_attributes(Printer *p, const Symbol *symbol, uint32_t shown) {
    put_word(p, true, spelling_of(linkage_spellings, symbol->linkage));
    put_word(p, true, spelling_of(visibility_spellings, symbol->visibility));
    put_flags(p, symbol_flag_spellings, symbol->flags & ~shown);
    put_setting(p, symbol->constructor_priority != DEFAULT_PRIORITY, "constructor_priority",
                symbol->constructor_priority);
    put_setting(p, symbol->destructor_priority != DEFAULT_PRIORITY, "destructor_priority",
                symbol->destructor_priority);
    put_setting(p, symbol->size || (shown && symbol->kind == SYMBOL_DATA), "size", symbol->size);
    put_setting(p, symbol->extent, "extent", symbol->extent);
    put_setting(p, symbol->align, "align", symbol->align);
    if (symbol->section) {
        put(p, " section ");
        put_string(p, symbol->section);
    }
    if (symbol->alias_of) {
        put(p, " alias ");
        put_symbol(p, symbol->alias_of, 0);
    }
}

static void put_slot(Printer *p, const Slot *slot) {
    put(p, "    ");
    put_value(p, slot->address, TYPE_PTR);
    put(p, " = slot");
    put_setting(p, true, "size", slot->size);
    put_setting(p, true, "align", slot->align);
    if (slot->name) {
        put(p, " ");
        put_string(p, slot->name->text);
    }
    put(p, "\n");
}

static void put_func(Printer *p, const Func *func) {
    number_func(p, func);
    put(p, "func ");
    put_symbol(p, func->symbol, 0);
    put_signature(p, func->signature, &func->entry->params);
    put_symbol_attributes(p, func->symbol, SYMBOL_DEFINED);
    put_word(p, func->calls_returns_twice, "calls_returns_twice");
    put_word(p, func->is_closed, "closed");
    put(p, " {\n");
    for (uint32_t i = 0; i < func->slots.count; i++)
        if (func->slots.items[i]->address->uses)
            put_slot(p, func->slots.items[i]);
    FOR_BLOCKS(block, func)
        put_block(p, block);
    put(p, "}\n");
}

// Where a string that starts at `from` ends: before a long run of zeros, or those that reach `to`.
static uint32_t string_end(const Symbol *symbol, uint32_t from, uint32_t to) {
    enum { MOST_ZEROS = 64 };
    uint32_t end = from;
    for (uint32_t i = from; i < MIN(to, symbol->byte_count) && i - end <= MOST_ZEROS; i++)
        if (symbol->bytes[i] != 0)
            end = i + 1;
    return end;
}

static uint32_t zeros_end(const Symbol *symbol, uint32_t from, uint32_t to) {
    for (uint32_t i = from, end = MIN(to, symbol->byte_count); i < end; i++)
        if (symbol->bytes[i] != 0)
            return i;
    return to;
}

// The bytes from `from` up to `to`. Zeros between strings are counted, and at the symbol's end
// implied.
static void put_bytes(Printer *p, const Symbol *symbol, uint32_t from, uint32_t to,
                      uint32_t *items) {
    while (from < to) {
        uint32_t end = string_end(symbol, from, to);
        if (end > from) {
            put_comma(p, (*items)++);
            put(p, "\"");
            for (uint32_t i = from; i < end; i++)
                put_byte(p, symbol->bytes[i]);
            put(p, "\"");
        }
        from = zeros_end(symbol, end, to);
        if (end < from && (from < to || to < symbol->size)) {
            put_comma(p, (*items)++);
            buffer_printf(p->out, "zero %lu", (unsigned long)(from - end));
        }
    }
}

static void put_data_address(Printer *p, const DataAddress *address) {
    put_symbol(p, address->symbol, 0);
    if (address->block && address->symbol->body) {
        number_func(p, address->symbol->body);
        put_numbered(p, "&b", &p->blocks, address->block->id);
    }
    if (address->addend != 0)
        buffer_printf(p->out, "%+ld", (long)address->addend);
}

static void put_initial_data(Printer *p, const Symbol *symbol) {
    uint32_t at = 0, items = 0;
    put(p, " = ");
    for (uint32_t i = 0; i < symbol->addresses.count; i++) {
        const DataAddress *address = &symbol->addresses.items[i];
        put_bytes(p, symbol, at, address->offset, &items);
        put_comma(p, items++);
        put_data_address(p, address);
        at = address->offset + POINTER_BITS / 8;
    }
    put_bytes(p, symbol, at, symbol->size, &items);
    put(p, items == 0 ? "zero" : "");
}

static void put_bodiless(Printer *p, const Symbol *symbol) {
    bool is_data = symbol->kind == SYMBOL_DATA;
    bool has_data = is_data && (symbol->flags & SYMBOL_DEFINED) && !symbol->alias_of;
    put(p, is_data ? "data " : "declare ");
    put_symbol(p, symbol, 0);
    put_symbol_attributes(p, symbol, has_data ? SYMBOL_DEFINED : 0);
    if (has_data)
        put_initial_data(p, symbol);
    put(p, "\n");
}

void ir_print_unit(Buffer *out, const Unit *unit) {
    Printer p = {.out = out};
    bool wants_gap = unit->source_name != NULL;
    if (unit->source_name) {
        put(&p, "source ");
        put_string(&p, unit->source_name);
        put(&p, "\n");
    }
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        put(&p, wants_gap || (symbol->body && i > 0) ? "\n" : "");
        wants_gap = symbol->body != NULL;
        if (symbol->body)
            put_func(&p, symbol->body);
        else
            put_bodiless(&p, symbol);
    }
    arena_free(&p.arena);
}

void ir_print_func(Buffer *out, const Func *func) {
    Printer p = {.out = out};
    put_func(&p, func);
    arena_free(&p.arena);
}

void ir_print_inst(Buffer *out, const Inst *inst) {
    Printer p = {.out = out};
    number_func(&p, inst->block->func);
    put_inst(&p, inst);
    arena_free(&p.arena);
}

void ir_dump(const Func *func) {
    Buffer text = {0};
    ir_print_func(&text, func);
    fputs(buffer_string(&text), stderr);
    buffer_free(&text);
}
