// Unroll-and-jam. In a filter or a matrix product, every round of the outer loop loads the same
// coefficients. Several rounds are therefore run in lockstep through one copy of the inner loop:
// what depends on the outer round is repeated for each, and the rest, those loads and all the
// control flow, is done once. The old nest stays, for the rounds left over and for buffers that
// overlap.
#include "cc/vector/vectorise.h"

#include "cc/analysis/dependence.h"
#include "cc/ir/close.h"
#include "cc/opt/clone.h"
#include "cc/opt/counted_loop.h"
#include "cc/vector/remark.h"

enum { MAX_COPIES = 4, MAX_INSTS = 90, MAX_ACCESSES = 24, CORE_BUDGET = 10, VECTOR_BUDGET = 6 };

typedef struct {
    Scev *scev;
    Arena *arena;
    const Loop *loop, *inner;
    Map varying; // by value id: it depends on the outer round
    unsigned copies;
    Value *rounds;
    ValueVec steps;   // by parameter of the outer header
    ValueVec overlap; // for each test, its value and its limit
} Jam;

static bool varies(const Jam *jam, const Value *value) {
    return map_find(&jam->varying, value->id) != NULL;
}

static void mark_varying(Jam *jam, Value *value, ValueVec *pending) {
    if (!varies(jam, value)) {
        map_slot(jam->arena, &jam->varying, value->id);
        vec_push(jam->arena, pending, value);
    }
}

// False if control flow within the round depends on it.
static bool find_varying(Jam *jam) {
    const Loop *loop = jam->loop;
    ValueVec pending = {0};
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        mark_varying(jam, loop->header->params.items[i], &pending);
    while (pending.count > 0) {
        const Value *value = vec_pop(&pending);
        FOR_USES(use, value) {
            Inst *user = use->user;
            if (use->edge && loop_contains(loop, use->edge->to))
                mark_varying(jam, use_param(use), &pending);
            else if (!use->edge && user == user->block->last && user->block != loop->latch)
                return false;
            for (uint32_t i = 0; !use->edge && i < user->result_count; i++)
                mark_varying(jam, &user->results[i], &pending);
        }
    }
    return true;
}

static bool inst_varies(const Jam *jam, const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (varies(jam, inst_arg(inst, i)))
            return true;
    return false;
}

// The copies of a pointer that lie a short, fixed way apart share a register.
static bool copies_are_neighbours(const Jam *jam, Value *param) {
    Recurrence within, across;
    return param->type == TYPE_PTR && scev_recurrence(jam->scev, param, jam->inner, &within) &&
           poly_split(&jam->scev->table, within.start, jam->loop, &across) &&
           poly_is_constant(across.step) && across.step->constant <= 64;
}

// As many as the inner loop has registers for; 0 if they would share no load.
static unsigned choose_copies(const Jam *jam) {
    const Block *body = jam->inner->header;
    unsigned shared = 0, own = 0, own_vectors = 0, shared_loads = 0;
    for (uint32_t i = 0; i < body->params.count; i++) {
        Value *param = body->params.items[i];
        if (!varies(jam, param) || copies_are_neighbours(jam, param))
            shared += !type_is_vector(param->type);
        else if (type_is_vector(param->type))
            own_vectors++;
        else
            own += type_is_float(param->type) ? 0 : type_bytes(param->type) > 4 ? 2 : 1;
    }
    // A scalar loop has yet to be given its pointers.
    FOR_INSTS(inst, body) {
        shared_loads += inst_may_read(inst) && !inst_varies(jam, inst);
        if (inst->op == OP_LOAD && value_inst(inst_arg(inst, 0)))
            *(inst_varies(jam, inst) && !copies_are_neighbours(jam, inst_arg(inst, 0)) ? &own
                                                                                       : &shared) +=
                1;
    }
    unsigned copies = MAX_COPIES;
    while (copies > 1 &&
           (shared + copies * own > CORE_BUDGET || copies * own_vectors > VECTOR_BUDGET))
        copies /= 2;
    return shared_loads > 0 ? copies : 0;
}

// In a loop of intrinsics, a load may be under some other mask than the loop's.
static bool is_within_count(const Inst *inst, const Inst *end) {
    if (inst->op != OP_MASKED_LOAD)
        return false;
    const Inst *mask = value_match(inst_arg(inst, 1), OP_ACTIVE_MASK);
    return !end->block->hints.has_own_masks || (mask && inst_arg(mask, 0) == inst_arg(end, 0));
}

// A masked access in a vector loop covers the loop's elements; a scalar one, its rounds.
static bool find_inner_extent(const Jam *jam, const Inst *inst, Footprint *footprint) {
    const Inst *end = loop_hardware_end(jam->inner);
    if (!end) {
        const TripCount *count = scev_latch_count(jam->scev, jam->inner);
        footprint->inner_rounds = count && !count->may_wrap ? count->rounds : NULL;
    } else if (is_within_count(inst, end) && poly_equals(footprint->inner_step, footprint->size)) {
        const Value *start = edge_arg(jam->inner->entry_edge, inst_arg(end, 0)->position);
        footprint->size /= type_lanes(inst_result(inst)->type);
        footprint->inner_step = poly_constant(&jam->scev->table, 32, footprint->size);
        footprint->inner_rounds =
            value_match(start, OP_LOOP_ELEMENTS)
                ? scev_at(jam->scev, inst_arg(start->inst, 0), jam->inner->preheader)
                : NULL;
    }
    return footprint->inner_rounds && poly_is_invariant(footprint->inner_rounds, jam->loop) &&
           poly_is_invariant(footprint->inner_step, jam->loop);
}

static Footprint footprint_of(const Jam *jam, const Inst *inst, unsigned position) {
    PolyTable *table = &jam->scev->table;
    MemRef ref = mem_ref_of(inst);
    Footprint footprint = {
        .size = ref.size, .ref = ref, .is_store = inst_may_write(inst), .position = position};
    footprint.is_conditional = !dom_dominates(jam->scev->dom, inst->block, jam->loop->latch) &&
                               inst->block != jam->inner->header;
    Recurrence within = {scev_at(jam->scev, inst_arg(inst, 0), inst->block), NULL}, across;
    bool is_known = ref.size != SIZE_UNKNOWN;
    if (inst->block == jam->inner->header) {
        is_known = is_known && poly_split(table, within.start, jam->inner, &within);
        footprint.inner_step = within.step;
        is_known = is_known && find_inner_extent(jam, inst, &footprint);
    }
    if (is_known && poly_split(table, within.start, jam->loop, &across)) {
        footprint.start = across.start;
        footprint.step = across.step;
    } else {
        footprint.start = footprint.step = poly_constant(table, 32, 0);
        footprint.spread = UINT64_MAX;
    }
    return footprint;
}

// Gives how many there are, or 0 if the nest does more than load, compute and store a round's
// results.
static unsigned find_footprints(const Jam *jam, Footprint *footprints) {
    unsigned count = 0, size = 0;
    for (uint32_t i = 0; i < jam->loop->blocks.count; i++) {
        Block *block = jam->loop->blocks.items[i];
        if (!block_can_be_cloned(block) || block->hints.is_fallback)
            return 0;
        for (const Inst *inst = block->first; inst != block->last; inst = inst->next) {
            bool is_plain_store = inst->op == OP_STORE && !inst->access.is_volatile &&
                                  inst->access.ordering == ORDER_NONE &&
                                  block != jam->inner->header && varies(jam, inst_arg(inst, 0));
            bool reads_unseen = inst_may_read(inst) && !op_has(inst->op, OP_HAS_ACCESS);
            if (++size > MAX_INSTS || (inst_has_effect(inst) && !is_plain_store) || reads_unseen ||
                count == MAX_ACCESSES || (op_has(inst->op, OP_IS_PINNED) && inst_varies(jam, inst)))
                return 0;
            if (op_has(inst->op, OP_HAS_ACCESS)) {
                footprints[count] = footprint_of(jam, inst, count);
                count++;
            }
        }
    }
    return count;
}

static bool plan_jam(Jam *jam, Aliases *aliases) {
    Scev *scev = jam->scev;
    const Loop *loop = jam->loop;
    Footprint footprints[MAX_ACCESSES];
    const TripCount *count = find_varying(jam) ? scev_latch_count(scev, loop) : NULL;
    if (!count || count->may_wrap)
        return false;
    jam->copies = choose_copies(jam);
    while (jam->copies > count->max_rounds)
        jam->copies /= 2;
    DependenceQuery query = {footprints, find_footprints(jam, footprints), count->rounds,
                             .rounds_at_once = jam->copies};
    if (jam->copies < 2 || query.count == 0)
        return false;
    Dependences found = dependences_find(scev, aliases, loop, &query);
    Recurrence recurrence;
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        if (!scev_recurrence(scev, loop->header->params.items[i], loop, &recurrence))
            return false;
    if (found.kind != DEPENDENCE_NONE)
        return false;
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        scev_recurrence(scev, loop->header->params.items[i], loop, &recurrence);
        Value *step =
            scev_expand(scev, recurrence.step, type_int(recurrence.step->bits), loop->preheader);
        vec_push(jam->arena, &jam->steps, step);
    }
    jam->rounds = scev_expand(scev, count->rounds, TYPE_I32, loop->preheader);
    for (uint32_t i = 0; i < found.tests.count; i++) {
        OverlapTest test = overlap_test_in_one_step(&scev->table, found.tests.items[i]);
        for (unsigned j = 0; j < 2; j++) {
            Value *value =
                scev_expand(scev, j == 0 ? test.value : test.limit, TYPE_I32, loop->preheader);
            vec_push(jam->arena, &jam->overlap, value);
        }
    }
    return true;
}

static unsigned copies_of(const Jam *jam, const Value *value) {
    return varies(jam, value) ? jam->copies : 1;
}

static void define_copies(const Jam *jam, Cloner *cloners, const Value *value, Block *block) {
    for (unsigned c = 0; c < jam->copies; c++)
        clone_set_value(&cloners[c], value,
                        c < copies_of(jam, value) ? block_add_param(block, value->type)
                                                  : clone_value(&cloners[0], (Value *)value));
}

static void copy_block(const Jam *jam, Cloner *cloners, const Block *block, Block *const *made) {
    const BlockVec *blocks = &jam->loop->blocks;
    Builder b = {block->func, NULL, NULL, 0};
    for (uint32_t i = 0; i < blocks->count; i++)
        b.block = blocks->items[i] == block ? made[i] : b.block;
    for (const Inst *inst = block->first; inst != block->last; inst = inst->next) {
        const Inst *first = clone_inst(&cloners[0], &b, inst);
        for (unsigned c = 1; c < jam->copies; c++) {
            if (inst_varies(jam, inst))
                clone_inst(&cloners[c], &b, inst);
            for (uint32_t i = 0; i < inst->result_count && !inst_varies(jam, inst); i++)
                clone_set_value(&cloners[c], &inst->results[i], &first->results[i]);
        }
    }
    if (block == jam->loop->latch)
        return;
    Value *condition =
        block->last->arg_count > 0 ? clone_value(&cloners[0], inst_arg(block->last, 0)) : NULL;
    build_like(&b, block->last, &condition);
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const Edge *old = block->succs.items[i];
        uint32_t to = 0;
        while (blocks->items[to] != old->to)
            to++;
        Edge *edge = edge_new(b.block, made[to]);
        edge->hint = old->hint;
        edge->case_value = old->case_value;
        for (uint32_t j = 0; j < old->args.count; j++)
            for (unsigned c = 0; c < copies_of(jam, old->to->params.items[j]); c++)
                edge_add_arg(edge, clone_value(&cloners[c], edge_arg(old, j)));
    }
}

static Value *stepped(Builder *b, Value *value, Value *step) {
    return build_binary(b, value->type == TYPE_PTR ? OP_PTR_ADD : OP_ADD, value, step);
}

// Gives the blocks of the jammed loop. Its header has the old one's parameters; its latch lacks a
// branch.
static Block **copy_loop(const Jam *jam, Cloner *cloners) {
    const Loop *loop = jam->loop;
    Block **made = NEW_ARRAY(jam->arena, Block *, loop->blocks.count);
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        const Block *block = loop->blocks.items[i];
        made[i] = block_new(block->func, i == 0 ? loop->preheader : made[i - 1]);
        made[i]->hints = block->hints;
        made[i]->hints.unroll = 1;
        for (uint32_t j = 0; i > 0 && j < block->params.count; j++)
            define_copies(jam, cloners, block->params.items[j], made[i]);
    }
    Builder b = {made[0]->func, made[0], NULL, loop->header->hints.loc};
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *value = block_add_param(made[0], loop->header->params.items[i]->type);
        for (unsigned c = 0; c < jam->copies; c++) {
            clone_set_value(&cloners[c], loop->header->params.items[i], value);
            value = stepped(&b, value, jam->steps.items[i]);
        }
    }
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        copy_block(jam, cloners, loop->blocks.items[i], made);
    return made;
}

static void apply_jam(const Jam *jam) {
    const Loop *loop = jam->loop;
    Func *func = loop->header->func;
    Cloner cloners[MAX_COPIES];
    for (unsigned c = 0; c < MAX_COPIES; c++)
        cloners[c] = (Cloner){.into = func, .arena = jam->arena};
    Block **made = copy_loop(jam, cloners), *latch = NULL;
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        latch = loop->blocks.items[i] == loop->latch ? made[i] : latch;
    Value *copies = const_int(func, TYPE_I32, jam->copies);
    Block *after = block_new(func, made[loop->blocks.count - 1]);
    Builder b = {func, latch, NULL, loop->header->hints.loc};
    Value *left =
        build_with_int(&b, OP_ADD, block_add_param(made[0], TYPE_I32), -(int64_t)jam->copies);
    build_branch(&b, build_compare(&b, COND_UGE, left, copies), made[0], after);
    b.block = after;
    build_branch(&b, build_compare(&b, COND_NE, left, const_int(func, TYPE_I32, 0)), loop->header,
                 loop->exits.items[0]->to);
    for (uint32_t i = 0; i < loop->exits.items[0]->args.count; i++)
        edge_add_arg(after->succs.items[1],
                     clone_value(&cloners[jam->copies - 1], edge_arg(loop->exits.items[0], i)));

    Block *old_entry = block_split_before(loop->preheader->last), *block = loop->preheader;
    for (uint32_t i = 0; i <= jam->overlap.count; i += 2) {
        Block *next = i < jam->overlap.count ? block_new(func, block) : made[0];
        b.block = block;
        Value *declines = i == 0 ? build_compare(&b, COND_ULT, jam->rounds, copies)
                                 : build_compare(&b, COND_ULT, jam->overlap.items[i - 2],
                                                 jam->overlap.items[i - 1]);
        build_branch(&b, declines, old_entry, next);
        block = next;
    }
    Edge *entry = b.block->succs.items[1];
    b = builder_at_end(latch);
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *next =
            stepped(&b, clone_value(&cloners[jam->copies - 1], loop->header->params.items[i]),
                    jam->steps.items[i]);
        edge_add_arg(entry, edge_arg(loop->entry_edge, i));
        edge_add_arg(latch->succs.items[0], next);
        edge_add_arg(after->succs.items[0], next);
    }
    edge_add_arg(entry, jam->rounds);
    edge_add_arg(latch->succs.items[0], left);
    loop->header->hints.unroll = 1;
}

static bool is_simple_nest(const Loop *loop) {
    return loop->children.count == 1 && loop->children.items[0]->blocks.count == 1 &&
           loop->exits.count == 1 && loop->exits.items[0]->from == loop->latch &&
           loop->header->hints.unroll == 0;
}

static void jam_run(Context *ctx, Func *func) {
    separate_drop_loose_scopes(func);
    const LoopVec *loops = &loop_forest(func)->loops;
    Aliases aliases = {.func = func, .arena = ctx->scratch};
    VEC(Jam) jams = {0};
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        if (is_simple_nest(loop) &&
            ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch))
            vec_push(ctx->scratch, &jams,
                     (Jam){.arena = ctx->scratch, .loop = loop, .inner = loop->children.items[0]});
    }
    for (uint32_t i = 0; i < jams.count; i++) {
        jams.items[i].scev = scev_new(ctx, func);
        if (!plan_jam(&jams.items[i], &aliases))
            jams.items[i].copies = 0;
    }
    for (uint32_t i = 0, next = 0; i < loops->count; i++) {
        LoopHints *hints = &loops->items[i]->header->hints;
        const Jam *jam = next < jams.count && jams.items[next].loop == loops->items[i]
                             ? &jams.items[next++]
                             : NULL;
        Remark remark = {ctx, func, hints->loc, .reason = "its inner loop is, instead"};
        if (jam && jam->copies > 0)
            remark_detail(&remark, "%u rounds share that loop's loads", jam->copies);
        if (hints->remark_is_due)
            remark_print(&remark);
        hints->remark_is_due = false;
        if (jam && jam->copies > 0)
            apply_jam(jam);
    }
}

const Pass jam_pass = {"unroll-and-jam", jam_run, .needs = SIMPLE_LOOPS};
