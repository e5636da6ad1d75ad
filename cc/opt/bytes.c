#include "cc/opt/bytes.h"

#include "cc/analysis/alias.h"

enum { MAX_DEPTH = 10, MAX_STEPS = 48, MAX_DISTANCE = 64 };

static Bytes own_bytes(Value *value) {
    Bytes bytes = {0};
    for (uint32_t i = 0; i < type_bytes(value->type); i++)
        bytes.at[i] = (Byte){value, i};
    return bytes;
}

static Bytes shifted(Bytes from, Op op, uint32_t count, uint32_t size) {
    Bytes to = {0};
    for (uint32_t i = 0; i < size; i++) {
        uint32_t source = op == OP_SHL ? i - count : op == OP_ROTR ? (i + count) % size : i + count;
        if (op == OP_BSWAP)
            source = size - 1 - i;
        if (source < size)
            to.at[i] = from.at[source];
    }
    return to;
}

static Bytes trace(Value *value, unsigned depth, unsigned *steps);

static Bytes trace_mask(Value *value, uint64_t mask, unsigned depth, unsigned *steps) {
    Bytes bytes = trace(inst_arg(value->inst, 0), depth, steps);
    for (uint32_t i = 0; i < WORD; i++, mask >>= 8) {
        if ((mask & 0xff) == 0)
            bytes.at[i] = (Byte){0};
        else if ((mask & 0xff) != 0xff && bytes.at[i].source)
            return own_bytes(value);
    }
    return bytes;
}

static Bytes trace_union(Value *value, unsigned depth, unsigned *steps) {
    Bytes bytes = trace(inst_arg(value->inst, 0), depth, steps);
    Bytes other = trace(inst_arg(value->inst, 1), depth, steps);
    for (uint32_t i = 0; i < WORD; i++) {
        if (bytes.at[i].source && other.at[i].source)
            return own_bytes(value);
        if (other.at[i].source)
            bytes.at[i] = other.at[i];
    }
    return bytes;
}

static Bytes trace(Value *value, unsigned depth, unsigned *steps) {
    const Inst *inst = value_inst(value);
    if (!inst || depth-- == 0 || ++*steps > MAX_STEPS || inst->arg_count == 0 ||
        !is_word_or_less(inst_arg(inst, 0)->type))
        return own_bytes(value);
    const Value *last = inst_arg(inst, inst->arg_count - 1);
    uint32_t size = type_bytes(value->type);
    switch (inst->op) {
    case OP_OR:
    case OP_XOR:
    case OP_ADD: return value_is_number(last) ? own_bytes(value) : trace_union(value, depth, steps);
    case OP_AND:
        return value_is_number(last) ? trace_mask(value, last->bits, depth, steps)
                                     : own_bytes(value);
    case OP_ZEXT:
    case OP_TRUNC:
    case OP_BSWAP: return shifted(trace(inst_arg(inst, 0), depth, steps), inst->op, 0, size);
    case OP_SEXT:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_ROTR: break;
    default: return own_bytes(value);
    }
    if (inst->op != OP_SEXT &&
        (!value_is_number(last) || last->bits % 8 != 0 || last->bits >= size * 8))
        return own_bytes(value);
    uint32_t count = inst->op == OP_SEXT ? 0 : (uint32_t)last->bits / 8;
    Bytes bytes = shifted(trace(inst_arg(inst, 0), depth, steps), inst->op, count, size);
    uint32_t first_sign = inst->op == OP_SEXT   ? type_bytes(last->type)
                          : inst->op == OP_ASHR ? size - count
                                                : size;
    for (uint32_t i = first_sign; i < size; i++)
        bytes.at[i] = (Byte){value, i};
    return bytes;
}

Bytes bytes_of(Value *value) {
    unsigned steps = 0;
    return trace(value, MAX_DEPTH, &steps);
}

// 1 if the places count up by one, -1 if they count down, else 0.
static int direction_of(const uint32_t *places, uint32_t count) {
    uint32_t step = places[1] - places[0];
    for (uint32_t i = 2; i < count; i++)
        if (places[i] - places[i - 1] != step)
            return 0;
    return step == 1 ? 1 : step == UINT32_MAX ? -1 : 0;
}

// A swapped half is the top of a swapped word.
static Value *in_order(Builder *b, Value *word, uint32_t count, int direction) {
    if (direction < 0)
        word = build_with_int(b, OP_LSHR, build_unary(b, OP_BSWAP, word), (WORD - count) * 8);
    return build_with_int(b, OP_AND, word, (int64_t)low_bits(count * 8));
}

Value *bytes_from_one_value(Builder *b, const Byte *bytes, uint32_t count) {
    uint32_t places[WORD] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (bytes[i].source != bytes[0].source)
            return NULL;
        places[i] = bytes[i].index;
    }
    int direction = direction_of(places, count);
    if (direction == 0)
        return NULL;
    Value *word = build_resize(b, TYPE_I32, bytes[0].source, false);
    return in_order(b, build_with_int(b, OP_LSHR, word, MIN(places[0], places[count - 1]) * 8),
                    count, direction);
}

// The latest of the loads, if they are near each other in one block with no write among them.
static Inst *last_of_loads(const Byte *bytes, uint32_t count, Inst *from) {
    Inst *last = NULL;
    uint32_t found = 0;
    for (unsigned distance = 0; from && found < count && distance < MAX_DISTANCE;
         distance++, from = from->prev) {
        if (last && inst_has_effect(from))
            return NULL;
        for (uint32_t i = 0; i < count; i++)
            found += bytes[i].source->inst == from;
        last = !last && found > 0 ? from : last;
    }
    return found == count ? last : NULL;
}

Value *bytes_from_memory(Builder *b, const Target *target, const Byte *bytes, uint32_t count) {
    uint32_t places[WORD] = {0};
    MemRef first = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Inst *load = value_match(bytes[i].source, OP_LOAD);
        if (!load || inst_has_effect(load))
            return NULL;
        MemRef ref = mem_ref_of(load);
        first = i == 0 ? ref : first;
        if (!mem_refs_share_base(&ref, &first))
            return NULL;
        places[i] = (uint32_t)ref.offset + bytes[i].index;
    }
    int direction = direction_of(places, count);
    Byte lowest = bytes[direction > 0 ? 0 : count - 1];
    Inst *last = direction && lowest.index == 0 ? last_of_loads(bytes, count, b->before) : NULL;
    if (!last || (lowest.source->inst->access.align < count && !target->unaligned_access))
        return NULL;
    Builder there = builder_before(last->next);
    MemAccess access = {.align = lowest.source->inst->access.align};
    Value *wide = build_load(&there, type_int(count * 8), inst_arg(lowest.source->inst, 0), access);
    return in_order(b, build_resize(&there, TYPE_I32, wide, false), count, direction);
}
