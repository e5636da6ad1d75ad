// Makes one operation, a byte swap or a wide load, of a word that is put together from bytes.
// Neighbouring narrow stores of such bytes, or of constants, likewise become one.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/opt/bytes.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { MAX_RUN = 16 };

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
    Value *joined = bytes_from_one_value(&b, bytes.at, count);
    if (!joined && with_memory)
        joined = bytes_from_memory(&b, ctx->target, bytes.at, count);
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
    Value *word = bytes_from_one_value(b, bytes, count);
    return word ? word : bytes_from_memory(b, target, bytes, count);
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
