// Replaces a switch, or a chain of tests that makes one, by something cheaper where it can:
// arithmetic or a table of values if the cases only choose constants, or a test of a bit mask if
// they go to few places. The back end lowers the rest.
#include "cc/analysis/range.h"
#include "cc/opt/cfg.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/opt/switch_chain.h"

enum {
    FEWEST_TABLE_CASES = 3,
    MAX_TABLE_ENTRIES = 1 << 16,
    MAX_TABLES = 3,
    MASK_BITS = 32,
};

// A switch as an edge for each value from `low` on.
typedef struct {
    Context *ctx;
    Block *block;
    Edge *otherwise, **edges;
    uint32_t case_count, count;
    int64_t low;
    bool is_covered; // the selector is never outside
} Cases;

static bool spread_cases(Context *ctx, Block *block, Cases *c) {
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (uint32_t i = 1; i < block->succs.count; i++) {
        low = MIN(low, (int32_t)block->succs.items[i]->case_value);
        high = MAX(high, (int32_t)block->succs.items[i]->case_value);
    }
    if (block->succs.count <= FEWEST_TABLE_CASES || high - low >= MAX_TABLE_ENTRIES ||
        high - low >= (int64_t)block->succs.count * MASK_BITS)
        return false;
    // A few more entries cost less than a subtraction or a test.
    Range range = range_at(inst_arg(block->last, 0), block);
    if (range.smax - range.smin <= high - low + 2 && range.smin <= high && range.smax >= low) {
        low = MIN(low, range.smin);
        high = MAX(high, range.smax);
    }
    Edge *otherwise = block->succs.items[0];
    *c = (Cases){ctx,
                 block,
                 otherwise,
                 NULL,
                 block->succs.count - 1,
                 (uint32_t)(high - low + 1),
                 low,
                 (range.smin >= low && range.smax <= high) ||
                     otherwise->to->first->op == OP_UNREACHABLE};
    c->edges = NEW_ARRAY(ctx->scratch, Edge *, c->count);
    for (uint32_t i = 0; i < c->count; i++)
        c->edges[i] =
            otherwise->to->first->op == OP_UNREACHABLE ? block->succs.items[1] : otherwise;
    for (uint32_t i = 1; i < block->succs.count; i++)
        c->edges[(int32_t)block->succs.items[i]->case_value - low] = block->succs.items[i];
    return true;
}

// Starts the new code, and leaves the builder where the selector is known to be among the cases.
static Value *build_index(const Cases *c, Builder *b) {
    Value *selector = inst_arg(c->block->last, 0);
    *b = block_retire_terminator(c->block);
    Value *index = build_with_int(b, OP_ADD, selector, -c->low);
    if (!c->is_covered) {
        Value *inside = build_compare(b, COND_ULT, index, const_int(b->func, TYPE_I32, c->count));
        BUILD(b, OP_BRANCH, TYPE_VOID, inside);
        b->block = edge_new(c->block, block_new(b->func, c->block))->to;
        edge_new_like(c->block, c->otherwise);
    }
    return index;
}

static bool varies(const Cases *c, uint32_t position) {
    for (uint32_t i = 1; i < c->count; i++)
        if (edge_arg(c->edges[i], position) != edge_arg(c->edges[0], position))
            return true;
    return false;
}

static bool chooses_constants(const Cases *c) {
    uint32_t tables = 0;
    for (uint32_t i = 0; i < c->count; i++)
        if (c->edges[i]->to != c->edges[0]->to)
            return false;
    for (uint32_t p = 0; p < c->edges[0]->args.count; p++) {
        bool is_table = varies(c, p);
        tables += is_table;
        for (uint32_t i = 0; is_table && i < c->count; i++) {
            const Value *arg = edge_arg(c->edges[i], p);
            if (type_is_vector(arg->type) || (!value_is_number(arg) && arg->kind != VALUE_SYMBOL))
                return false;
        }
    }
    return tables <= MAX_TABLES &&
           c->count <= c->case_count * (optimising_for_size(c->ctx) ? 4 : 8);
}

static Value *build_linear(const Cases *c, Builder *b, uint32_t position, Value *index) {
    const Value *first = edge_arg(c->edges[0], position);
    if (first->type != TYPE_I32)
        return NULL;
    uint64_t step = edge_arg(c->edges[1], position)->bits - first->bits;
    for (uint32_t i = 0; i < c->count; i++)
        if (!value_equals(edge_arg(c->edges[i], position), (int64_t)(first->bits + i * step)))
            return NULL;
    return build_with_int(b, OP_ADD, build_with_int(b, OP_MUL, index, (int64_t)step),
                          (int64_t)first->bits);
}

static Value *build_mask_bit(Builder *b, uint32_t mask, Value *index) {
    return build_with_int(b, OP_AND,
                          build_binary(b, OP_LSHR, const_bits(b->func, TYPE_I32, mask), index), 1);
}

static Symbol *make_table(const Cases *c, uint32_t position, uint32_t entry_bytes) {
    Unit *unit = c->block->func->unit;
    Symbol *table = unit_fresh_symbol(unit, c->ctx->names, "switch", SYMBOL_DATA, LINKAGE_PRIVATE);
    table->flags |= SYMBOL_READ_ONLY;
    table->align = entry_bytes;
    table->size = table->byte_count = c->count * entry_bytes;
    uint8_t *bytes = arena_alloc(unit->arena, table->size);
    table->bytes = bytes;
    for (uint32_t i = 0; i < c->count; i++) {
        const Value *arg = edge_arg(c->edges[i], position);
        for (uint32_t k = 0; value_is_number(arg) && k < entry_bytes; k++)
            bytes[i * entry_bytes + k] = (uint8_t)(arg->bits >> 8 * k);
        if (arg->kind == VALUE_SYMBOL) {
            arg->symbol->flags &= ~(uint32_t)SYMBOL_ADDRESS_HIDDEN;
            vec_push(unit->arena, &table->addresses,
                     (DataAddress){i * 4, arg->symbol, NULL, arg->offset});
        }
    }
    return table;
}

// Integers are stored as narrowly as they can be, and single bits in a constant.
static Value *build_lookup(const Cases *c, Builder *b, uint32_t position, Value *index) {
    Type type = edge_arg(c->edges[0], position)->type, stored = type == TYPE_I1 ? TYPE_I8 : type;
    bool is_signed = false;
    if (type_is_int(type)) {
        Range range = range_of(edge_arg(c->edges[0], position));
        uint32_t mask = 0;
        for (uint32_t i = 0; i < c->count; i++) {
            range = range_union(range, range_of(edge_arg(c->edges[i], position)));
            mask |= (uint32_t)edge_arg(c->edges[i], position)->bits << i % MASK_BITS;
        }
        if (range.umax <= 1 && c->count <= MASK_BITS)
            return build_resize(b, type, build_mask_bit(b, mask, index), false);
        for (stored = TYPE_I8; !range_fits_unsigned(range, type_bits(stored)) &&
                               !range_fits_signed(range, type_bits(stored));)
            stored++;
        is_signed = !range_fits_unsigned(range, type_bits(stored));
    }
    uint32_t entry_bytes = type_bytes(stored);
    Value *table = const_symbol(b->func, make_table(c, position, entry_bytes), 0);
    Value *address = build_flagged(b, OP_PTR_ADD, FLAG_INBOUNDS, table,
                                   build_with_int(b, OP_MUL, index, entry_bytes));
    return build_resize(b, type,
                        build_load(b, stored, address, (MemAccess){.align = (uint8_t)entry_bytes}),
                        is_signed);
}

static void replace_by_lookup(const Cases *c) {
    Builder b;
    Value *index = build_index(c, &b);
    const Edge *model = c->edges[0];
    Value **args = NEW_ARRAY(c->ctx->scratch, Value *, model->args.count);
    for (uint32_t p = 0; p < model->args.count; p++) {
        args[p] = varies(c, p) ? build_linear(c, &b, p, index) : edge_arg(model, p);
        args[p] = args[p] ? args[p] : build_lookup(c, &b, p, index);
    }
    Edge *edge = build_jump(&b, model->to);
    for (uint32_t p = 0; p < model->args.count; p++)
        edge_add_arg(edge, args[p]);
}

static bool replace_by_bit_tests(const Cases *c) {
    const Edge *places[2] = {0};
    uint32_t masks[2] = {0}, runs = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->edges[i] == c->otherwise)
            continue;
        unsigned place = places[0] && !edges_agree(places[0], c->edges[i]);
        if (i >= MASK_BITS || (place == 1 && places[1] && !edges_agree(places[1], c->edges[i])))
            return false;
        places[place] = c->edges[i];
        runs += i == 0 || !(masks[place] >> (i - 1) & 1);
        masks[place] |= 1U << i;
    }
    if (runs < (places[1] ? 5U : 3U) + optimising_for_size(c->ctx) || c->count > MASK_BITS)
        return false;
    Builder b;
    Value *index = build_index(c, &b), *zero = const_bits(b.func, TYPE_I32, 0);
    for (unsigned place = 0; place < 2 && places[place]; place++) {
        Value *is_member =
            build_compare(&b, COND_NE, build_mask_bit(&b, masks[place], index), zero);
        BUILD(&b, OP_BRANCH, TYPE_VOID, is_member);
        edge_new_like(b.block, places[place]);
        b.block = edge_new(b.block, block_new(b.func, b.block))->to;
    }
    build_op(&b, OP_JUMP, TYPE_VOID, NULL, 0);
    edge_new_like(b.block, c->otherwise);
    return true;
}

static void switch_run(Context *ctx, Func *func) {
    const DomTree *tree = dom_tree(func);
    bool changed = false;
    for (uint32_t i = 0; i < tree->count; i++) {
        Block *block = tree->order[i];
        changed |= switch_from_chain(ctx, block);
        Cases cases;
        if (block->last->op != OP_SWITCH || inst_arg(block->last, 0)->type != TYPE_I32 ||
            !spread_cases(ctx, block, &cases))
            continue;
        bool is_lookup = chooses_constants(&cases);
        if (is_lookup)
            replace_by_lookup(&cases);
        changed |= is_lookup || replace_by_bit_tests(&cases);
    }
    if (changed)
        simplify_function(ctx, func);
}

const Pass switch_pass = {"switch", .run = switch_run, .needs = DOMINATORS};
