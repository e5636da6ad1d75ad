// What inline assembly puts into a function besides instructions: data, symbols, padding, and text
// that only GNU as can read.
#include "backend/armv81m/emit/layout.h"

static void add_written(Code *code, Written written, uint32_t size) {
    CHECK(code->block_length == 0);
    vec_push(code->arena, &code->items,
             (Item){ITEM_WRITTEN, .size = size,
                    .written = arena_copy(code->arena, &written, sizeof written)});
}

void code_bytes(Code *code, const uint8_t *bytes, uint32_t size) {
    if (size > 0)
        add_written(code, (Written){WRITTEN_BYTES, .bytes = arena_copy(code->arena, bytes, size)},
                    size);
}

void code_address(Code *code, McOperand address) {
    add_written(code, (Written){WRITTEN_ADDRESS, .address = address}, 4);
}

void code_bits(Code *code, uint32_t bits, uint32_t size) {
    add_written(code, (Written){WRITTEN_BITS, .number = bits}, size);
}

void code_align(Code *code, uint32_t alignment) {
    vec_push(code->arena, &code->items, (Item){ITEM_PADDING, .bits = alignment});
}

void code_symbol(Code *code, SymbolId symbol, bool is_function) {
    add_written(code, (Written){is_function ? WRITTEN_FUNCTION : WRITTEN_LABEL, .number = symbol},
                0);
}

void code_symbol_end(Code *code, SymbolId symbol) {
    add_written(code, (Written){WRITTEN_SIZE, .number = symbol}, 0);
}

void code_text(Code *code, const char *text, uint32_t size) {
    add_written(code, (Written){WRITTEN_TEXT, .text = text}, size);
    code->is_inexact |= size > 0;
}

static void define_symbol(Object *object, Symbol *symbol, bool is_function) {
    symbol->section = object->current;
    symbol->value = object_current(object)->size;
    symbol->type = is_function ? HOLDS_CODE : HOLDS_UNKNOWN;
    symbol->is_from_assembly = true;
    if (!symbol->is_announced && symbol->binding != BIND_WEAK)
        symbol->binding = BIND_LOCAL;
    text_symbol(object, symbol);
}

void write_written(Object *object, const Written *written, uint32_t size) {
    Symbol *symbols = object->symbols.items;
    if (size > 0)
        object_map(object, written->kind == WRITTEN_BITS);
    switch (written->kind) {
    case WRITTEN_BYTES: object_bytes(object, written->bytes, size); break;
    case WRITTEN_ADDRESS: object_address(object, written->address); break;
    case WRITTEN_BITS:
        object_put_inst(object, written->number, size);
        text_line(object, "\t.inst.%c 0x%lx", size == 2 ? 'n' : 'w',
                  (unsigned long)written->number);
        break;
    case WRITTEN_LABEL:
    case WRITTEN_FUNCTION:
        define_symbol(object, &symbols[written->number], written->kind == WRITTEN_FUNCTION);
        break;
    case WRITTEN_SIZE: object_end_at_here(object, &symbols[written->number]); break;
    case WRITTEN_TEXT:
        for (uint32_t done = 0; done < size; done += 2)
            object_put(object, 0, 2);
        text_line(object, "%s", written->text);
        object->section_is_in_doubt |= size > 0;
    }
}
