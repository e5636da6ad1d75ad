// The interpreter's memory, and the instructions that touch it.
#include <stdlib.h>
#include <string.h>

#include "cc/ir/interpret/state.h"

enum { GAP = 64, FIXED_BASE = 0x10000, STACK_BASE = 0x20000000, STACK_SIZE = 0x4000000 };

static uint32_t allocate(Interpreter *in, Region *region, Object object, uint32_t align) {
    object.address = align_up(region->next, MAX(align, 8));
    if ((uint64_t)object.address + object.size + GAP > region->limit) {
        interpreter_stop(in, RUN_UNSUPPORTED, "the program needs more memory than it can have");
        return 0;
    }
    object.bytes = calloc((size_t)object.size + 1, 2);
    if (!object.bytes)
        out_of_memory();
    region->next = object.address + object.size + GAP;
    vec_push(&in->arena, &region->objects, object);
    return object.address;
}

uint32_t memory_push(Interpreter *in, uint32_t size, uint32_t align) {
    uint32_t address = allocate(in, &in->stack, (Object){.size = size}, align);
    if (address)
        memory_fill(in, address, in->filler, size);
    return address;
}

void memory_pop_to(Interpreter *in, uint32_t address) {
    while (in->stack.objects.count > 0 && vec_last(&in->stack.objects).address >= address)
        free(vec_pop(&in->stack.objects).bytes);
    in->stack.next = MIN(in->stack.next, MAX(address, STACK_BASE));
}

// The last object that starts at or before `address`, or NULL.
static Object *object_before(const Interpreter *in, uint32_t address) {
    const Region *region = address >= STACK_BASE ? &in->stack : &in->fixed;
    uint32_t low = 0, high = region->objects.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (region->objects.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &region->objects.items[low - 1] : NULL;
}

const Object *memory_object(const Interpreter *in, uint32_t address) {
    const Object *object = object_before(in, address);
    return object && address - object->address < MAX(object->size, 1) ? object : NULL;
}

bool memory_stays_in_bounds(const Interpreter *in, uint32_t from, int32_t offset) {
    const Object *object = object_before(in, from);
    if (!object || object->size == 0 || from - object->address > object->size)
        return true;
    int64_t place = (int64_t)(from - object->address) + offset;
    return place >= 0 && place <= object->size;
}

uint32_t memory_take_from_heap(Interpreter *in, uint32_t size) {
    uint32_t address = allocate(in, &in->fixed, (Object){.size = size, .is_on_heap = true}, 8);
    if (address)
        memory_fill(in, address, in->filler, size);
    return address;
}

// Its addresses are not used again, so any later access is out of bounds.
void memory_give_to_heap(Interpreter *in, uint32_t address) {
    Object *object = object_before(in, address);
    if (!object || object->address != address || !object->is_on_heap) {
        interpreter_stop(in, RUN_UNDEFINED, "'free' is given what is not on the heap");
        return;
    }
    free(object->bytes);
    *object = (Object){.address = address};
}

uint8_t *interpreter_memory(Interpreter *in, uint32_t address, uint32_t size) {
    const Object *object = memory_object(in, address);
    if (!object || !object->bytes || size > object->size - (address - object->address))
        return NULL;
    return object->bytes + (address - object->address);
}

uint32_t interpreter_allocate(Interpreter *in, const void *bytes, uint32_t size) {
    uint32_t address = allocate(in, &in->fixed, (Object){.size = size}, 8);
    if (address && bytes)
        memcpy(interpreter_memory(in, address, size), bytes, size);
    return address;
}

static uint32_t address_for(Interpreter *in, uint64_t key, Object object, uint32_t align) {
    MapValue *entry = map_slot(&in->arena, &in->addresses, key);
    if (!entry->number)
        entry->number = allocate(in, &in->fixed, object, align);
    return (uint32_t)entry->number;
}

// The C library's word for the stack protector, which is all of that library's data that is known.
static bool is_stack_guard(const Symbol *symbol) {
    return strcmp(symbol->name->text, "__stack_chk_guard") == 0;
}

uint32_t interpreter_address_of(Interpreter *in, const Symbol *symbol) {
    while (symbol->alias_of)
        symbol = symbol->alias_of;
    bool is_defined = symbol->flags & SYMBOL_DEFINED;
    if (!is_defined && symbol->linkage == LINKAGE_WEAK)
        return 0;
    Object object = {.size = is_defined ? symbol->size : 0, .symbol = symbol};
    if (!is_defined && is_stack_guard(symbol))
        object = (Object){.size = POINTER_BITS / 8};
    return address_for(in, symbol->id, object, symbol->align);
}

uint32_t memory_block_address(Interpreter *in, const Block *block) {
    uint64_t key = (uint64_t)(block->id + 1) << 32 | block->func->symbol->id;
    return address_for(in, key, (Object){.block = block}, 0);
}

static void initialise(Interpreter *in, const Symbol *symbol) {
    uint8_t *bytes = interpreter_memory(in, interpreter_address_of(in, symbol), symbol->size);
    if (bytes && symbol->byte_count > 0)
        memcpy(bytes, symbol->bytes, symbol->byte_count);
    for (uint32_t i = 0; bytes && i < symbol->addresses.count; i++) {
        const DataAddress *entry = &symbol->addresses.items[i];
        uint32_t address = entry->block ? memory_block_address(in, entry->block)
                                        : interpreter_address_of(in, entry->symbol);
        for (uint32_t j = 0; j < POINTER_BITS / 8; j++)
            bytes[entry->offset + j] = (uint8_t)((address + (uint32_t)entry->addend) >> 8 * j);
    }
}

void memory_start(Interpreter *in) {
    in->fixed = (Region){.next = FIXED_BASE, .limit = STACK_BASE};
    in->stack = (Region){.next = STACK_BASE, .limit = STACK_BASE + STACK_SIZE};
}

void memory_lay_out_data(Interpreter *in) {
    for (uint32_t i = 0; i < in->unit->symbols.count; i++)
        if (in->unit->symbols.items[i]->kind == SYMBOL_DATA)
            initialise(in, in->unit->symbols.items[i]);
}

typedef struct {
    uint8_t *bytes, *poison;
} Span;

// Stops the run, and gives null pointers, unless the access is allowed.
static Span locate(Interpreter *in, uint32_t address, uint32_t size, bool writes) {
    const Object *object = memory_object(in, address);
    const Symbol *symbol = object ? object->symbol : NULL;
    uint8_t *bytes = interpreter_memory(in, address, size);
    if (symbol && !(symbol->flags & SYMBOL_DEFINED))
        interpreter_stop(in, RUN_UNSUPPORTED, "'%s' is defined elsewhere", symbol->name->text);
    else if (!bytes || !object)
        interpreter_stop(in, RUN_UNDEFINED, "a %s of %lu byte%s %s", writes ? "write" : "read",
                         (unsigned long)size, size == 1 ? "" : "s",
                         address == 0 ? "through a null pointer" : "is out of bounds");
    else if (writes && symbol && (symbol->flags & SYMBOL_READ_ONLY))
        interpreter_stop(in, RUN_UNDEFINED, "a write to read-only '%s'", symbol->name->text);
    else
        return (Span){bytes, bytes + object->size};
    return (Span){NULL, NULL};
}

void memory_load(Interpreter *in, uint32_t address, Type type, RunValue *value, unsigned lane) {
    uint32_t size = type_bytes(type_element(type));
    Span span = locate(in, address, size, false);
    value->lanes[lane] = 0;
    for (uint32_t i = 0; span.bytes && i < size; i++) {
        value->lanes[lane] |= (uint64_t)span.bytes[i] << 8 * i;
        value->poison |= (uint64_t)span.poison[i] << lane;
    }
}

void memory_store(Interpreter *in, uint32_t address, Type type, const RunValue *value,
                  unsigned lane) {
    uint32_t size = type_bytes(type_element(type));
    Span span = locate(in, address, size, true);
    for (uint32_t i = 0; span.bytes && i < size; i++) {
        span.bytes[i] = (uint8_t)(value->lanes[lane] >> 8 * i);
        span.poison[i] = value->poison >> lane & 1;
    }
}

void memory_copy(Interpreter *in, uint32_t to, uint32_t from, uint32_t size, bool may_overlap) {
    if (size == 0)
        return;
    Span source = locate(in, from, size, false), target = locate(in, to, size, true);
    if (!may_overlap && to != from && MAX(to, from) - MIN(to, from) < size)
        interpreter_stop(in, RUN_UNDEFINED, "the two sides of a memcpy overlap");
    if (source.bytes && target.bytes) {
        memmove(target.bytes, source.bytes, size);
        memmove(target.poison, source.poison, size);
    }
}

void memory_fill(Interpreter *in, uint32_t to, uint8_t byte, uint32_t size) {
    Span target = size > 0 ? locate(in, to, size, true) : (Span){NULL, NULL};
    if (target.bytes) {
        memset(target.bytes, byte, size);
        memset(target.poison, 0, size);
    }
}

void memory_check_alignment(Interpreter *in, uint32_t address, unsigned align) {
    if (address % align != 0)
        interpreter_stop(in, RUN_UNDEFINED, "an address is not aligned to %u bytes, as promised",
                         align);
}

static void run_block_access(Interpreter *in, const Inst *inst, uint32_t to) {
    uint32_t source = defined_word(in, &in->operands.items[1], "an argument");
    uint32_t size = defined_word(in, &in->operands.items[2], "a size");
    memory_check_alignment(in, size ? to | (inst->op == OP_MEMSET ? 0 : source) : 0,
                           inst->access.align);
    if (inst->op == OP_MEMSET)
        memory_fill(in, to, (uint8_t)source, size);
    else
        memory_copy(in, to, source, size, inst->op == OP_MEMMOVE);
}

// One of `count` vectors whose lanes take turns in memory; usually there is one.
static void move_lanes(Interpreter *in, const Inst *inst, uint32_t index, uint32_t count) {
    Op op = inst->op;
    const RunValue *args = in->operands.items;
    bool stores = inst->result_count == 0 || op == OP_STORE_EXCLUSIVE;
    bool is_scaled = op == OP_GATHER_SCALED || op == OP_SCATTER_SCALED;
    bool has_offsets = is_scaled || op == OP_GATHER || op == OP_SCATTER;
    bool has_mask = has_offsets || op == OP_MASKED_LOAD || op == OP_MASKED_STORE;
    const RunValue *mask = &args[inst->arg_count - 1];
    Type type = stores ? inst_arg(inst, 1 + index)->type : inst->results[index].type;
    uint32_t size = type_bytes(type_element(type));
    for (unsigned lane = 0; lane < type_lanes(type); lane++) {
        in->results[index].lanes[lane] = 0;
        if (has_mask && (mask->poison >> lane & 1))
            interpreter_stop(in, RUN_UNDEFINED, "poison is used as a mask");
        if (has_mask && !mask->lanes[lane])
            continue;
        uint32_t address = defined_word(in, &args[0], "an address");
        if (has_offsets && (mask[-1].poison >> lane & 1))
            interpreter_stop(in, RUN_UNDEFINED, "poison is used as an offset");
        if (has_offsets)
            address += (uint32_t)mask[-1].lanes[lane] * (is_scaled ? size : 1);
        memory_check_alignment(in, address, inst->access.align);
        if (!has_offsets)
            address += (lane * count + index) * size;
        if (stores)
            memory_store(in, address, type, &args[1 + index], lane);
        else
            memory_load(in, address, type, &in->results[index], lane);
    }
}

void run_access(Interpreter *in, const Inst *inst) {
    if (inst->op == OP_MEMCPY || inst->op == OP_MEMMOVE || inst->op == OP_MEMSET) {
        run_block_access(in, inst, defined_word(in, &in->operands.items[0], "an address"));
        return;
    }
    uint32_t count =
        inst->op == OP_STORE_INTERLEAVED ? inst->arg_count - 1 : MAX(inst->result_count, 1);
    for (uint32_t i = 0; i < count; i++)
        move_lanes(in, inst, i, count);
}
