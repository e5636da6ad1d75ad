// Follows each byte of an integer back through shifts, masks and `or`. Bytes that come in order, or
// in reverse, from one value or from neighbouring memory become one operation: a byte swap or a
// wide load. Neighbouring narrow stores of such bytes, or of constants, likewise become one.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { WORD = 4, MAX_DEPTH = 10, MAX_STEPS = 48, MAX_DISTANCE = 64, MAX_RUN = 16 };

// Byte number `index` of `source`; zero if that is NULL.
typedef struct {
    Value *source;
    uint32_t index;
} Byte;

typedef struct {
    Byte at[WORD];
} Bytes;

static bool is_word_or_less(Type type) {
    return type == TYPE_I8 || type == TYPE_I16 || type == TYPE_I32;
}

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

static Bytes bytes_of(Value *value) {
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

static Value *from_one_value(Builder *b, const Byte *bytes, uint32_t count) {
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

static Value *from_memory(Builder *b, const Target *target, const Byte *bytes, uint32_t count) {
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

static bool is_joining(const Inst *inst) {
    if (inst->op == OP_ROTR)
        return inst_result(inst)->type == TYPE_I32 && value_match(inst_arg(inst, 0), OP_OR);
    return (inst->op == OP_OR || inst->op == OP_ADD) && inst_result(inst)->type == TYPE_I32 &&
           (value_match(inst_arg(inst, 0), OP_SHL) || value_match(inst_arg(inst, 1), OP_SHL) ||
            (inst->op == OP_OR && !value_is_number(inst_arg(inst, 1))));
}

// The bytes above a half may be zero, or anything if only the half is used.
static void join_bytes(const Context *ctx, Inst *inst, bool with_memory) {
    Bytes bytes = bytes_of(inst_result(inst));
    const Use *use = inst_result(inst)->uses;
    bool is_cut =
        use && !use->next && use->user->op == OP_TRUNC && inst_result(use->user)->type == TYPE_I16;
    uint32_t count = is_cut || (!bytes.at[2].source && !bytes.at[3].source) ? 2 : WORD;
    for (uint32_t i = 0; i < count; i++)
        if (!bytes.at[i].source || bytes.at[i].source == inst_result(inst))
            return;
    Builder b = builder_before(inst);
    Value *joined = from_one_value(&b, bytes.at, count);
    if (!joined && with_memory)
        joined = from_memory(&b, ctx->target, bytes.at, count);
    if (joined) {
        value_replace_uses(inst_result(inst), joined);
        remove_with_operands(inst);
    }
}

// A byte or a half that is all that is used of a load can be loaded by itself.
static void narrow_load(Inst *mask) {
    Value *source = inst_arg(mask, 0);
    uint32_t size = value_equals(inst_arg(mask, 1), 0xff) ? 1 : 2, offset = 0;
    const Inst *shift = value_has_one_use(source) ? value_match(source, OP_LSHR) : NULL;
    if (shift && value_is_number(inst_arg(shift, 1)) &&
        inst_arg(shift, 1)->bits % (8 * size) == 0) {
        offset = (uint32_t)inst_arg(shift, 1)->bits / 8;
        source = inst_arg(shift, 0);
    }
    if (value_has_one_use(source) && (value_match(source, OP_ZEXT) || value_match(source, OP_SEXT)))
        source = inst_arg(source->inst, 0);
    Inst *load = value_has_one_use(source) ? value_match(source, OP_LOAD) : NULL;
    if (!load || inst_has_effect(load) || offset >= type_bytes(source->type) ||
        size > type_bytes(source->type) - offset)
        return;
    Builder b = builder_before(load);
    MemAccess access = load->access;
    access.align = (uint8_t)MIN(access.align, size);
    Value *part = build_load(&b, type_int(size * 8),
                             build_offset(&b, inst_arg(load, 0), (int32_t)offset), access);
    value_replace_uses(inst_result(mask), build_convert(&b, OP_ZEXT, TYPE_I32, part));
    remove_with_operands(mask);
}

static bool is_low_mask(const Inst *inst) {
    return inst->op == OP_AND && inst_result(inst)->type == TYPE_I32 &&
           (value_equals(inst_arg(inst, 1), 0xff) || value_equals(inst_arg(inst, 1), 0xffff));
}

// Narrow stores to one base that don't overlap, with no other access among them.
typedef struct {
    Inst *stores[MAX_RUN];
    MemRef refs[MAX_RUN];
    uint32_t count;
} Run;

static Value *joined_data(Builder *b, const Target *target, Inst *const *stores,
                          uint32_t store_count) {
    Byte bytes[WORD] = {{0}};
    uint64_t number = 0;
    uint32_t count = 0, numbers = 0, zeros = 0;
    for (uint32_t s = 0; s < store_count; s++) {
        Value *data = inst_arg(stores[s], 1);
        Bytes part = bytes_of(data);
        numbers += value_is_number(data);
        number |= value_is_number(data) ? data->bits << 8 * count : 0;
        for (uint32_t i = 0; i < type_bytes(data->type); i++) {
            zeros += !part.at[i].source;
            bytes[count++] = part.at[i];
        }
    }
    if (numbers > 0 || zeros > 0)
        return numbers == store_count ? const_bits(b->func, TYPE_I32, number) : NULL;
    Value *word = from_one_value(b, bytes, count);
    return word ? word : from_memory(b, target, bytes, count);
}

static uint32_t store_at(const Run *run, uint32_t offset) {
    uint32_t i = 0;
    while (i < run->count && !(run->stores[i] && (uint32_t)run->refs[i].offset == offset))
        i++;
    return i;
}

// Tries the stores that exactly fill `size` bytes from that of number `first`.
static void merge_stores(const Context *ctx, Run *run, uint32_t first, uint32_t size) {
    Inst *stores[WORD];
    uint32_t members[WORD], count = 0, filled = 0, latest = 0;
    while (filled < size) {
        uint32_t i = store_at(run, (uint32_t)run->refs[first].offset + filled);
        if (i == run->count)
            return;
        filled += run->refs[i].size;
        latest = MAX(latest, i);
        members[count] = i;
        stores[count++] = run->stores[i];
    }
    if (filled != size || count < 2 ||
        (stores[0]->access.align < size && !ctx->target->unaligned_access))
        return;
    Builder b = builder_before(run->stores[latest]);
    Value *word = joined_data(&b, ctx->target, stores, count);
    if (!word)
        return;
    MemAccess access = {.align = stores[0]->access.align};
    build_store(&b, inst_arg(stores[0], 0), build_resize(&b, type_int(size * 8), word, false),
                access);
    for (uint32_t i = 0; i < count; i++) {
        remove_with_operands(stores[i]);
        run->stores[members[i]] = NULL;
    }
}

// Aligned words come first, so that they are not broken up by others.
static void finish_run(const Context *ctx, Run *run) {
    for (unsigned pass = 0; pass < 3 && run->count > 1; pass++)
        for (uint32_t i = 0; i < run->count; i++)
            if (run->stores[i] && (pass > 0 || run->stores[i]->access.align >= WORD))
                merge_stores(ctx, run, i, pass < 2 ? WORD : 2);
    run->count = 0;
}

static bool fits_run(const Run *run, const MemRef *ref) {
    for (uint32_t i = 0; i < run->count; i++) {
        uint32_t gap = (uint32_t)ref->offset - (uint32_t)run->refs[i].offset;
        if (!mem_refs_share_base(ref, &run->refs[i]) || gap < run->refs[i].size ||
            0 - gap < ref->size)
            return false;
    }
    return run->count < MAX_RUN;
}

static void merge_stores_in(const Context *ctx, const Block *block) {
    Run run;
    run.count = 0;
    for (Inst *inst = block->first; inst; inst = inst->next) {
        if (!op_has(inst->op, OP_MAY_READ | OP_MAY_WRITE | OP_HAS_EFFECT | OP_IS_TERMINATOR))
            continue;
        bool is_plain = inst->op == OP_STORE && access_is_plain(inst->access);
        MemRef ref = is_plain ? mem_ref_of(inst) : (MemRef){0};
        if (!is_plain || !fits_run(&run, &ref))
            finish_run(ctx, &run);
        if (is_plain && is_word_or_less(inst_arg(inst, 1)->type) && ref.size < WORD) {
            run.stores[run.count] = inst;
            run.refs[run.count++] = ref;
        }
    }
}

// Backwards, so that a whole word is met before its halves.
static void join_in_function(Context *ctx, Func *func, bool with_memory) {
    InstVec roots = {0};
    FOR_BLOCKS(block, func) {
        for (Inst *inst = block->first; inst; inst = inst->next)
            if (is_joining(inst) || (with_memory && is_low_mask(inst)))
                vec_push(ctx->scratch, &roots, inst);
        if (with_memory)
            merge_stores_in(ctx, block);
    }
    while (roots.count > 0) {
        Inst *root = vec_pop(&roots);
        if (root->block && root->op == OP_AND)
            narrow_load(root);
        else if (root->block)
            join_bytes(ctx, root, with_memory);
    }
}

static void swaps_run(Context *ctx, Func *func) {
    join_in_function(ctx, func, false);
}

static void widen_run(Context *ctx, Func *func) {
    join_in_function(ctx, func, true);
}

const Pass byte_swaps_pass = {"byte-swaps", .run = swaps_run};
const Pass widen_accesses_pass = {"widen-accesses", .run = widen_run};
