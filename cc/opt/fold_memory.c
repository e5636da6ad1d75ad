// Folds what reads or writes memory: loads of constant data, calls of the C library whose arguments
// are known, and small or empty block operations.
#include <string.h>

#include "cc/opt/fold.h"
#include "cc/opt/stored_value.h"

enum { MAX_TEXT = 4096 };

// The first address in its data at or after `offset`, or NULL.
static const DataAddress *symbol_address_from(const Symbol *symbol, uint32_t offset) {
    uint32_t low = 0, high = symbol->addresses.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (symbol->addresses.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < symbol->addresses.count ? &symbol->addresses.items[low] : NULL;
}

// The number that `size` bytes of its initial data make. False if part of them is an address.
static bool symbol_read_bytes(const Symbol *symbol, uint32_t offset, uint32_t size,
                              uint64_t *bits) {
    *bits = 0;
    for (uint32_t i = 0; i < size && offset + i < symbol->byte_count; i++)
        *bits |= (uint64_t)symbol->bytes[offset + i] << 8 * i;
    const DataAddress *address = symbol_address_from(symbol, offset < 3 ? 0 : offset - 3);
    return !address || address->offset >= offset + size;
}

// Whether its initial data is what the program will always see.
static bool symbol_is_constant_data(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DATA && (symbol->flags & SYMBOL_READ_ONLY) &&
           symbol_is_final(symbol) && !symbol->alias_of;
}

Value *fold_load(Func *func, Type type, const Value *address) {
    if (address->kind != VALUE_SYMBOL || type_is_vector(type) || address->offset < 0)
        return NULL;
    const Symbol *symbol = address->symbol;
    uint32_t offset = (uint32_t)address->offset;
    if (!symbol_is_constant_data(symbol) || offset + type_bytes(type) > symbol->size)
        return NULL;
    uint64_t bits;
    if (symbol_read_bytes(symbol, offset, type_bytes(type), &bits))
        return const_bits(func, type, bits);
    const DataAddress *held = symbol_address_from(symbol, offset);
    if (type != TYPE_PTR || !held || held->offset != offset || held->block)
        return NULL;
    return const_symbol(func, held->symbol, held->addend);
}

// One integer is as good as its bytes, and later passes can see through it. Eight bytes are left
// alone, since they are more often two words than one.
bool fold_block_operation(Inst *inst) {
    const Value *size = inst_arg(inst, 2);
    Value *to = inst_arg(inst, 0), *from = inst_arg(inst, 1);
    if (inst->access.is_volatile)
        return false;
    if (inst->op == OP_MEMMOVE && from->kind == VALUE_SYMBOL &&
        symbol_is_constant_data(from->symbol))
        inst->op = OP_MEMCPY;
    if (value_equals(size, 0) || (inst->op != OP_MEMSET && to == from))
        return true;
    if (!value_is_number(size) || size->bits > 4 || size->bits == 3 ||
        (inst->op == OP_MEMSET && !value_is_number(from)))
        return false;
    Builder b = builder_before(inst);
    Type type = type_int((unsigned)size->bits * 8);
    MemAccess access = inst->access;
    access.align = (uint8_t)MIN(access.align, size->bits);
    Value *data = inst->op == OP_MEMSET ? const_filled(b.func, type, from)
                                        : build_load(&b, type, from, access);
    build_store(&b, to, data, access);
    return true;
}

// The length of the constant string at `address`, or -1.
static int known_length(const Value *address) {
    if (address->kind != VALUE_SYMBOL || !symbol_is_constant_data(address->symbol) ||
        address->offset < 0 || address->symbol->addresses.count > 0)
        return -1;
    const Symbol *symbol = address->symbol;
    for (uint32_t i = 0, at = (uint32_t)address->offset; i < MAX_TEXT && at + i < symbol->size; i++)
        if (at + i >= symbol->byte_count || symbol->bytes[at + i] == 0)
            return (int)i;
    return -1;
}

static int compare_texts(const Value *a, const Value *b) {
    for (uint32_t i = 0;; i++) {
        uint64_t x, y;
        symbol_read_bytes(a->symbol, (uint32_t)a->offset + i, 1, &x);
        symbol_read_bytes(b->symbol, (uint32_t)b->offset + i, 1, &y);
        if (x != y || x == 0)
            return (x > y) - (x < y);
    }
}

// Whether the call has `count` pointer arguments and one result of `type`.
static bool has_shape(const Inst *call, uint32_t count, Type type) {
    if (call->arg_count != count + 1 || call->result_count != 1 || inst_result(call)->type != type)
        return false;
    for (uint32_t i = 1; i <= count; i++)
        if (inst_arg(call, i)->type != TYPE_PTR)
            return false;
    return true;
}

static Value *fold_string_call(Inst *call, const char *name) {
    Func *func = call->block->func;
    int last = known_length(inst_arg(call, call->arg_count - 1));
    if (last < 0)
        return NULL;
    if (strcmp(name, "strlen") == 0 && has_shape(call, 1, TYPE_I32))
        return const_int(func, TYPE_I32, last);
    if (strcmp(name, "strcmp") == 0 && has_shape(call, 2, TYPE_I32) &&
        known_length(inst_arg(call, 1)) >= 0)
        return const_int(func, TYPE_I32, compare_texts(inst_arg(call, 1), inst_arg(call, 2)));
    if (strcmp(name, "strcpy") != 0 || !has_shape(call, 2, TYPE_PTR))
        return NULL;
    Builder b = builder_before(call);
    Value *size = const_int(func, TYPE_I32, last + 1);
    BUILD(&b, OP_MEMCPY, TYPE_VOID, inst_arg(call, 1), inst_arg(call, 2), size)->access.align = 1;
    return inst_arg(call, 1);
}

bool fold_call(Context *ctx, Inst *call) {
    const Symbol *callee = inst_callee(call);
    if (!callee || !library_is_known(ctx, callee->name->text) || (callee->flags & SYMBOL_DEFINED))
        return false;
    Value *result = fold_string_call(call, callee->name->text);
    if (result)
        value_replace_uses(inst_result(call), result);
    return result != NULL;
}
