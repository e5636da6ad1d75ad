// Lowering of `switch`. The sorted cases are joined into ranges, dense runs of those become jump
// tables, and a balanced tree of comparisons chooses among what is left.
#include <stdlib.h>

#include "backend/armv81m/emit/code.h"
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/select/selector.h"
#include "cc/analysis/range.h"

enum { FEWEST_TABLE_RANGES = 4, LONGEST_CHAIN = 3 };

typedef struct {
    int64_t low, high;
    Edge *edge;
    MBlock *block;
} CaseRange;

// One range, or several that share a table.
typedef struct {
    const CaseRange *first;
    uint32_t count;
} Cluster;

typedef struct {
    Selector *s;
    Reg selector;
    MBlock *otherwise;
    bool is_exhaustive; // the default can't happen
} Switch;

// What the selector is known to lie within.
typedef struct {
    int64_t low, high;
} Bounds;

static int compare_cases(const void *left, const void *right) {
    const CaseRange *a = left, *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

// Edges that go to one block with the same arguments share the block that passes them.
static MBlock *case_block(Selector *s, Map *seen, Edge *edge) {
    if (edge->args.count == 0)
        return s->blocks[edge->to->id];
    uint64_t key = edge->to->id;
    for (uint32_t i = 0; i < edge->args.count; i++)
        key = hash_mix(key << 1, edge_arg(edge, i)->id);
    const Destination *known = map_pointer(seen, key);
    if (known && edges_are_alike(known->edge, edge))
        return known->block;
    Destination made = {edge_destination(s, edge, true).block, edge};
    map_slot(s->ctx->scratch, seen, key)->pointer = arena_copy(s->ctx->scratch, &made, sizeof made);
    return made.block;
}

static uint32_t collect_ranges(Selector *s, Map *seen, CaseRange *ranges) {
    const EdgeVec *edges = &s->block->succs;
    uint32_t count = 0, kept = 0;
    for (uint32_t i = 1; i < edges->count; i++) {
        int64_t value = (int32_t)edges->items[i]->case_value;
        if (!edges_are_alike(edges->items[i], edges->items[0]))
            ranges[count++] = (CaseRange){value, value, edges->items[i], NULL};
    }
    qsort(ranges, count, sizeof *ranges, compare_cases);
    for (uint32_t i = 0; i < count; i++) {
        ranges[i].block = case_block(s, seen, ranges[i].edge);
        CaseRange *last = kept ? &ranges[kept - 1] : NULL;
        if (last && last->block == ranges[i].block && last->high + 1 == ranges[i].low)
            last->high++;
        else
            ranges[kept++] = ranges[i];
    }
    return kept;
}

// How many ranges from the first can share a table. An entry takes a byte or two, and a range that
// is compared takes four or more. The search gives up once the run has become far too sparse.
static uint32_t table_length(const Selector *s, const CaseRange *ranges, uint32_t count) {
    int64_t entries_per_range = optimising_for_size(s->ctx) ? 4 : 10;
    uint32_t best = 1;
    for (uint32_t n = 2; n <= count; n++) {
        int64_t span = ranges[n - 1].high - ranges[0].low + 1;
        if (span > CODE_MAX_JUMP_TABLE || span > entries_per_range * (best + 64))
            break;
        if (span <= entries_per_range * n && n >= FEWEST_TABLE_RANGES)
            best = n;
    }
    return best;
}

static void compare_with(Selector *s, Reg reg, int64_t number) {
    if (inst_reaches_immediate(INST_CMP_IMM, (int32_t)number, true))
        MIR(&s->b, INST_CMP_IMM, mo_use(reg), mo_imm((int32_t)number));
    else
        MIR(&s->b, INST_CMP_REG, mo_use(reg), mo_use(constant_reg(s, number)));
}

static Reg rebased(const Switch *sw, int64_t low) {
    if (low == 0)
        return sw->selector;
    Selector *s = sw->s;
    Reg index = temp_reg(s, CLASS_GPR);
    if (inst_reaches_immediate(INST_SUB_IMM, low, false))
        MIR(&s->b, INST_SUB_IMM, mo_def(index), mo_use(sw->selector), mo_imm(low));
    else
        MIR(&s->b, INST_SUB_REG, mo_def(index), mo_use(sw->selector), mo_use(constant_reg(s, low)));
    return index;
}

static void branch_between(Selector *s, ArmCond cond, MBlock *taken, MBlock *otherwise) {
    emit_branch(s, cond, (Destination){taken, NULL}, (Destination){otherwise, NULL});
}

static void emit_table(const Switch *sw, Cluster cluster, Bounds known, MBlock *missed) {
    Selector *s = sw->s;
    int64_t low = cluster.first->low, high = cluster.first[cluster.count - 1].high;
    bool is_certain =
        (known.low >= low && known.high <= high) || (sw->is_exhaustive && missed == sw->otherwise);
    // A few more entries cost less than a subtraction.
    if (low > 0 && low <= 2 && missed == sw->otherwise)
        low = 0;
    Reg index = rebased(sw, low);
    if (!is_certain) {
        MBlock *inside = side_block(s, s->b.block, s->b.block->frequency);
        compare_with(s, index, high - low);
        branch_between(s, ARM_HI, missed, inside);
        continue_in(s, inside);
    }
    uint32_t count = (uint32_t)(high - low + 1);
    MOperand *operands = NEW_ARRAY(s->ctx->scratch, MOperand, count + 1);
    operands[0] = mo_use(index);
    const CaseRange *range = cluster.first;
    for (int64_t value = low; value <= high; value++) {
        range += value > range->high;
        MBlock *target = value >= range->low ? range->block : sw->otherwise;
        operands[value - low + 1] = mo_block(target);
        mir_add_edge(s->b.block, target);
    }
    mir_build(&s->b, PSEUDO_JUMP_TABLE, operands, count + 1);
}

static void emit_range(const Switch *sw, const CaseRange *range, Bounds known, MBlock *missed) {
    Selector *s = sw->s;
    bool covers_low = range->low <= known.low, covers_high = range->high >= known.high;
    if ((covers_low && covers_high) || (sw->is_exhaustive && missed == sw->otherwise)) {
        emit_jump(s, (Destination){range->block, NULL});
    } else if (range->low == range->high || covers_low || covers_high) {
        compare_with(s, sw->selector, covers_low ? range->high : range->low);
        ArmCond cond = range->low == range->high ? ARM_EQ : covers_low ? ARM_LE : ARM_GE;
        branch_between(s, cond, range->block, missed);
    } else {
        compare_with(s, rebased(sw, range->low), range->high - range->low);
        branch_between(s, ARM_LS, range->block, missed);
    }
}

static void emit_chain(const Switch *sw, const Cluster *clusters, uint32_t count, Bounds known) {
    Selector *s = sw->s;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rest = s->b.block->frequency / (count - i + 1) * (count - i);
        MBlock *missed = i + 1 < count ? side_block(s, s->b.block, rest) : sw->otherwise;
        if (clusters[i].count > 1)
            emit_table(sw, clusters[i], known, missed);
        else
            emit_range(sw, clusters[i].first, known, missed);
        if (clusters[i].first->low <= known.low)
            known.low = MAX(known.low, clusters[i].first[clusters[i].count - 1].high + 1);
        continue_in(s, missed);
    }
}

static void emit_tree(const Switch *sw, const Cluster *clusters, uint32_t count, Bounds known) {
    Selector *s = sw->s;
    if (count <= (optimising_for_size(s->ctx) ? 3 * LONGEST_CHAIN : LONGEST_CHAIN)) {
        emit_chain(sw, clusters, count, known);
        return;
    }
    uint32_t half = count / 2;
    int64_t pivot = clusters[half].first->low;
    MBlock *above = side_block(s, s->b.block, s->b.block->frequency / 2);
    MBlock *below = side_block(s, s->b.block, s->b.block->frequency / 2);
    compare_with(s, sw->selector, pivot);
    branch_between(s, ARM_GE, above, below);
    continue_in(s, below);
    emit_tree(sw, clusters, half, (Bounds){known.low, pivot - 1});
    continue_in(s, above);
    emit_tree(sw, clusters + half, count - half, (Bounds){pivot, known.high});
}

void select_switch(Selector *s, Inst *inst) {
    Edge *by_default = s->block->succs.items[0];
    Map seen = {0};
    CaseRange *ranges = NEW_ARRAY(s->ctx->scratch, CaseRange, s->block->succs.count);
    uint32_t range_count = collect_ranges(s, &seen, ranges), count = 0;
    Switch sw = {s, select_reg(s, inst_arg(inst, 0)), case_block(s, &seen, by_default),
                 by_default->to->first->op == OP_UNREACHABLE};
    Cluster *clusters = NEW_ARRAY(s->ctx->scratch, Cluster, range_count);
    for (uint32_t i = 0; i < range_count; i += clusters[count++].count)
        clusters[count] = (Cluster){&ranges[i], table_length(s, &ranges[i], range_count - i)};
    Range range =
        s->ctx->options.level == LEVEL_O0 ? range_full(32) : range_at(inst_arg(inst, 0), s->block);
    if (count == 0)
        emit_jump(s, (Destination){sw.otherwise, NULL});
    else
        emit_tree(&sw, clusters, count, (Bounds){range.smin, range.smax});
}
