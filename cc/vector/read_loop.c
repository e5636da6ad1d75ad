// Reads a loop's body into a kernel's graph and accesses.
//
// Control flow becomes conditions. The set of rounds in which a block runs is held as a truth table
// over the body's branch conditions, so that it is exact: stores on both sides of an `if` are seen
// to cover every round, and a merge turns back into the nest of choices that led to it.
#include "cc/ir/build.h"
#include "cc/vector/kernel.h"

enum { MAX_CONDITIONS = 6, MAX_ACCESSES = 64 };

// Bit i is set if it holds when each condition c has the value of bit c of i.
typedef uint64_t Truths;
static const Truths always = UINT64_MAX;
static const Truths when_true[MAX_CONDITIONS] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                                 0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                                 0xffff0000ffff0000U, 0xffffffff00000000U};

typedef struct {
    Truths when;
    Node *value;
} Choice;

typedef struct {
    Access *access; // NULL once a later store has taken it over
    MemRef ref;
    Truths when;
    VEC(Choice) choices; // of what is stored
} Site;

typedef struct {
    Kernel *kernel;
    Graph *graph;
    const Loop *loop;
    unsigned condition_count;
    Node *conditions[MAX_CONDITIONS];
    Value *tested[MAX_CONDITIONS];
    Truths inner_runs; // if the inner loop has a guard
    Map taken;         // by edge_key: Truths
    VEC(Site) sites;
} Reader;

static uint64_t edge_key(const Edge *edge) {
    return (uint64_t)edge->to->id << 32 | edge->pred_index;
}

static Truths when_taken(const Reader *r, const Edge *edge) {
    return map_find(&r->taken, edge_key(edge))->number;
}

static void set_taken(Reader *r, const Edge *edge, Truths when) {
    map_slot(r->graph->arena, &r->taken, edge_key(edge))->number = when;
}

// Whether knowing the condition tells anything about `when`, among the rounds in `care`.
static bool depends_on(Truths when, Truths care, unsigned condition) {
    unsigned distance = 1U << condition;
    Truths both_matter = care & (care >> distance) & ~when_true[condition];
    return ((when ^ (when >> distance)) & both_matter) != 0;
}

// The choices cover `care` and don't overlap there.
static Node *choose(Reader *r, const Choice *choices, uint32_t count, Truths care, unsigned first,
                    unsigned bits) {
    Node *only = NULL;
    bool is_decided = true;
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].when & care) {
            is_decided = is_decided && (!only || only == choices[i].value);
            only = choices[i].value;
        }
    }
    for (unsigned c = first; !is_decided && c < r->condition_count; c++) {
        bool matters = c + 1 == r->condition_count;
        for (uint32_t i = 0; i < count; i++)
            matters = matters || depends_on(choices[i].when, care, c);
        // Choices that no single condition tells apart are split by each in turn.
        bool any_later = false;
        for (uint32_t i = 0; i < count * MAX_CONDITIONS; i++)
            any_later = any_later ||
                        (i % MAX_CONDITIONS > c &&
                         depends_on(choices[i / MAX_CONDITIONS].when, care, i % MAX_CONDITIONS));
        if ((!matters && any_later) || !(care & when_true[c]) || !(care & ~when_true[c]))
            continue;
        return node_select(r->graph, r->conditions[c],
                           choose(r, choices, count, care & when_true[c], c + 1, bits),
                           choose(r, choices, count, care & ~when_true[c], c + 1, bits), bits);
    }
    return is_decided || first == 0 ? only : choose(r, choices, count, care, 0, bits);
}

// NULL if it always holds.
static Node *condition_of(Reader *r, Truths when) {
    Choice choices[] = {{when, node_truth(r->graph, true)}, {~when, node_truth(r->graph, false)}};
    return when == always ? NULL : choose(r, choices, 2, always, 0, 0);
}

static void define(Reader *r, const Value *value, Node *node) {
    map_slot(r->graph->arena, &r->kernel->nodes, value->id)->pointer = node;
}

static bool define_if_affine(Reader *r, Value *value) {
    Scev *scev = r->kernel->scev;
    Node model = {.kind = NODE_INDUCTION};
    if (value->type == TYPE_I1 || value->type == TYPE_I64 ||
        !scev_recurrence(scev, value, r->loop, &model.recurrence))
        return false;
    const Block *block = value_block(value);
    const Poly *poly = scev_at(scev, value, block);
    if (!poly_split(&scev->table, poly, r->loop, &model.recurrence))
        return false;
    bool is_address = value->type == TYPE_PTR ||
                      (value_has_one_use(value) && value->uses->user->op == OP_PTR_ADD);
    model.range = is_address ? range_full(POINTER_BITS) : scev_range(scev, poly, r->loop->header);
    define(r, value, node_of_bits(r->graph, model, value->type));
    return true;
}

static void define_carried(Reader *r, Value *param) {
    Node model = {.kind = NODE_CARRIED, .value = param};
    if (!type_is_float(param->type))
        model.range = range_full(type_bits(param->type));
    Node *node = node_of_bits(r->graph, model, param->type);
    define(r, param,
           param->type == TYPE_I1 ? node_compare(r->graph, COND_NE, node, node_number(r->graph, 0))
                                  : node);
}

// Splits a polynomial into its start and its steps in the loop and in the inner one.
static bool set_affine_address(Reader *r, Access *access, const Poly *address) {
    PolyTable *table = &r->kernel->scev->table;
    const InnerLoop *inner = r->kernel->inner;
    Recurrence outer, within = {address, NULL};
    if (inner && loop_contains(inner->loop, access->inst->block) &&
        (!poly_split(table, address, inner->loop, &within) ||
         !poly_is_invariant(within.step, r->loop)))
        return false;
    if (!poly_split(table, within.start, r->loop, &outer))
        return false;
    access->start = outer.start;
    access->step = outer.step;
    access->inner_step = within.step;
    return true;
}

// What is not affine in a chain of offsets becomes the index.
static bool read_address(Reader *r, Access *access) {
    Scev *scev = r->kernel->scev;
    const Block *block = access->inst->block;
    Value *pointer = inst_arg(access->inst, 0);
    const Poly *added = poly_constant(&scev->table, 32, 0);
    while (!set_affine_address(r, access,
                               poly_add(&scev->table, scev_at(scev, pointer, block), added))) {
        const Inst *sum = value_match(pointer, OP_PTR_ADD);
        Node *offset = sum ? kernel_node(r->kernel, inst_arg(sum, 1)) : NULL;
        if (!offset || !added)
            return false;
        if (offset->is_invariant)
            added = poly_add(&scev->table, added, scev_at(scev, inst_arg(sum, 1), block));
        else
            access->index =
                access->index ? node_binary(r->graph, NODE_ADD, access->index, offset) : offset;
        pointer = inst_arg(sum, 0);
    }
    if (access->index)
        access->index = node_unwrapped(access->index, 32);
    return true;
}

static bool same_address(const Access *a, const Access *b) {
    return a->start == b->start && a->step == b->step && a->index == b->index &&
           a->inner_step == b->inner_step && a->type == b->type;
}

// Whether a store and a later access may touch the same byte within one round.
static bool may_meet(Reader *r, const Site *a, const Site *b) {
    const Access *x = a->access, *y = b->access;
    MemRef earlier = y->is_store ? mem_ref_untyped(a->ref) : a->ref;
    if (!(a->when & b->when) || alias_never(r->kernel->aliases, &earlier, &b->ref))
        return false;
    const Poly *gap = poly_sub(&r->kernel->scev->table, y->start, x->start);
    if (!poly_is_constant(gap) || x->step != y->step || x->index != y->index || x->inner_step ||
        y->inner_step)
        return true;
    return poly_signed(gap) > -access_size(y) && poly_signed(gap) < access_size(x);
}

static Node *stored_value(Reader *r, const Site *site, Truths care) {
    return choose(r, site->choices.items, site->choices.count, care, 0,
                  type_bits(site->access->type));
}

static Node *find_known_value(Reader *r, const Site *load) {
    for (uint32_t i = r->sites.count; i-- > 0;) {
        Site *site = &r->sites.items[i];
        if (!site->access)
            continue;
        if (!site->access->is_store && same_address(site->access, load->access) &&
            (site->when | load->when) == always) {
            if (site->when != always)
                access_merge(&site->ref.access, load->ref.access);
            site->when = always;
            site->access->align = MIN(site->access->align, load->access->align);
        }
        if (same_address(site->access, load->access) && (load->when & ~site->when) == 0) {
            if (site->access->is_store)
                return stored_value(r, site, load->when);
            access_share(&site->ref.access, load->ref.access);
            return site->access->data;
        }
        if (site->access->is_store && may_meet(r, site, load))
            break;
    }
    return NULL;
}

// Takes over the last store to the same address, if that can wait until now.
static void absorb_earlier_store(Reader *r, Site *store) {
    for (uint32_t i = r->sites.count; i-- > 0;) {
        Site *site = &r->sites.items[i];
        if (!site->access || !site->access->is_store || !same_address(site->access, store->access))
            continue;
        for (uint32_t j = i + 1; j < r->sites.count; j++)
            if (r->sites.items[j].access && may_meet(r, site, &r->sites.items[j]))
                return;
        for (uint32_t j = 0; j < site->choices.count; j++) {
            Choice choice = site->choices.items[j];
            vec_push(r->graph->arena, &store->choices,
                     (Choice){choice.when & ~store->when, choice.value});
        }
        store->when |= site->when;
        store->access->align = MIN(store->access->align, site->access->align);
        access_merge(&store->ref.access, site->ref.access);
        site->access = NULL;
        return;
    }
}

// One that is made under a condition never moves out, since that could add a store to some path.
static bool refuse_fixed_store(Remark *remark, const Inst *store, Truths when) {
    const char *name = remark_name(remark, store, "memory");
    if (when == always)
        return remark_refuse(remark, "every round stores to the same place in %s", name);
    remark_advise(remark, "a local variable that is stored after the loop");
    return remark_refuse(remark, "some rounds store to the same place in %s", name);
}

static bool read_access(Reader *r, Inst *inst, Truths when) {
    Kernel *kernel = r->kernel;
    Remark *remark = kernel->remark;
    bool is_store = inst->op == OP_STORE;
    Value *data = is_store ? inst_arg(inst, 1) : inst_result(inst);
    Access *access = NEW(r->graph->arena, Access);
    *access = (Access){.inst = inst,
                       .is_store = is_store,
                       .type = data->type,
                       .align = inst->access.align,
                       .is_hoisted = !is_store && map_find(&kernel->hoisted, data->id)};
    Site site = {.access = access, .ref = mem_ref_of(inst), .when = when};
    if (r->sites.count == MAX_ACCESSES)
        return remark_refuse(remark, "it has too many loads and stores");
    if (!read_address(r, access))
        return remark_refuse(remark, "the address of %s follows no pattern",
                             remark_name(remark, inst, "an access"));
    if (!access->is_hoisted && type_bits(data->type) > 32)
        return remark_refuse(remark, "%s has 64-bit elements, which vectors lack",
                             remark_name(remark, inst, "an array"));
    if (is_store && !access->index && poly_equals(access->step, 0))
        return refuse_fixed_store(remark, inst, when);
    if (is_store) {
        Node *value = kernel_node(kernel, data);
        if (!value || access->inner_step)
            return remark_refuse(remark, "what it stores has no vector form");
        vec_push(r->graph->arena, &site.choices, (Choice){when, value});
        absorb_earlier_store(r, &site);
    } else if (!access->is_hoisted) {
        Node *known = find_known_value(r, &site);
        access->data = known ? known : access_load_node(r->graph, access);
        define(r, data, access->data);
        if (known)
            return true;
    }
    vec_push(r->graph->arena, &r->sites, site);
    return true;
}

static bool refuse_inst(const Reader *r, const Inst *inst) {
    Remark *remark = r->kernel->remark;
    if (op_has(inst->op, OP_IS_LANEWISE) && op_has(inst->op, OP_MAY_TRAP))
        return remark_refuse(remark, "it divides %s, which vectors can't",
                             inst_result(inst)->type == TYPE_I64 ? "64-bit numbers"
                                                                 : "by something that changes");
    return remark_refuse(remark, "'%s' has no vector form", op_table[inst->op].text);
}

static bool read_inst(Reader *r, Inst *inst, Truths when) {
    if (inst->op == OP_LOAD || inst->op == OP_STORE)
        return read_access(r, inst, when);
    if (inst->op == OP_SLOT_END)
        return true;
    if (inst->result_count != 1 || inst_has_effect(inst))
        return refuse_inst(r, inst);
    Value *result = inst_result(inst);
    bool may_be_affine = false;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const Node *arg = map_pointer(&r->kernel->nodes, inst_arg(inst, i)->id);
        may_be_affine = may_be_affine || (arg && arg->kind == NODE_INDUCTION);
    }
    if (map_find(&r->kernel->hoisted, result->id) || (may_be_affine && define_if_affine(r, result)))
        return true;
    Node *node = kernel_read_operation(r->kernel, inst);
    define(r, result, node);
    // Within an inner loop, what has no node may yet be wanted only for an address.
    return node || (r->kernel->inner && inst_is_speculatable(inst)) || refuse_inst(r, inst);
}

static bool read_condition(Reader *r, Value *condition, Truths *holds) {
    Node *test = kernel_node(r->kernel, condition);
    unsigned c = 0;
    while (c < r->condition_count && r->conditions[c] != test)
        c++;
    if (!test || c == MAX_CONDITIONS)
        return remark_refuse(r->kernel->remark, "it has too many branches");
    r->conditions[c] = test;
    r->tested[c] = condition;
    r->condition_count = MAX(r->condition_count, c + 1);
    *holds = when_true[c];
    return true;
}

static bool read_branch(Reader *r, const Block *block, Truths when) {
    Kernel *kernel = r->kernel;
    Edge *const *succs = block->succs.items;
    Truths first = when, second = when;
    bool is_exit = false;
    for (uint32_t i = 0; i < block->succs.count; i++)
        is_exit = is_exit || !loop_contains(loop_of(r->loop->forest, block), succs[i]->to);
    if (block->last->op == OP_BRANCH &&
        (succs[0] == kernel->early_exit || succs[1] == kernel->early_exit)) {
        Node *test = kernel_node(kernel, inst_arg(block->last, 0));
        if (!test)
            return remark_refuse(kernel->remark, "its exit test has no vector form");
        test = succs[0] == kernel->early_exit ? test : node_not(r->graph, test);
        kernel->stop = node_both(r->graph, condition_of(r, when), test);
    } else if (block->last->op == OP_BRANCH && !is_exit) {
        Truths holds = 0;
        if (!read_condition(r, inst_arg(block->last, 0), &holds))
            return false;
        first = when & holds;
        second = when & ~holds;
    }
    for (uint32_t i = 0; i < block->succs.count; i++)
        set_taken(r, succs[i], i == 0 ? first : second);
    return true;
}

// It is read as a chain of tests, which are left in the block as dead code.
static bool read_switch(Reader *r, const Block *block, Truths when) {
    Value *selector = inst_arg(block->last, 0);
    for (uint32_t i = 0; i < block->succs.count; i++)
        if (!loop_contains(r->loop, block_succ(block, i)))
            return remark_refuse(r->kernel->remark, "it can end from within a switch");
    for (uint32_t i = 1; i < block->succs.count; i++) {
        const Edge *edge = block->succs.items[i];
        Builder b = builder_before(block->last);
        Value *test = build_compare(&b, COND_EQ, selector,
                                    const_bits(b.func, selector->type, edge->case_value));
        Truths holds = 0;
        if (!read_inst(r, test->inst, when) || !read_condition(r, test, &holds))
            return false;
        set_taken(r, edge, when & holds);
        when &= ~holds;
    }
    set_taken(r, block->succs.items[0], when);
    return true;
}

// An inner loop that is skipped leaves its accumulators as they began, so no choice is needed.
static void skip_inner_guard(const Reader *r, Choice *choices, unsigned bits) {
    for (unsigned i = 0; i < 2; i++) {
        const Node *final = node_unwrapped(choices[i].value, bits);
        if (final->kind == NODE_FINAL && final->bits == bits && choices[i].when == r->inner_runs &&
            r->kernel->inner->starts[final->value->position] == choices[1 - i].value)
            choices[1 - i].value = choices[i].value;
    }
}

static void read_merge(Reader *r, const Block *block, Truths when) {
    Choice *choices = NEW_ARRAY(r->graph->arena, Choice, block->preds.count);
    for (uint32_t i = 0; i < block->params.count; i++) {
        Value *param = block->params.items[i];
        bool is_known = !define_if_affine(r, param);
        for (uint32_t j = 0; is_known && j < block->preds.count; j++) {
            const Edge *edge = block->preds.items[j];
            choices[j] = (Choice){when_taken(r, edge), kernel_node(r->kernel, edge_arg(edge, i))};
            is_known = choices[j].value != NULL;
        }
        if (is_known && block->preds.count == 2)
            skip_inner_guard(r, choices, type_bits(param->type));
        if (is_known)
            define(r, param,
                   choose(r, choices, block->preds.count, when, 0, type_bits(param->type)));
    }
}

// The inner loop must run in every round, or in none; `when` says in which.
static bool find_inner_guard(Reader *r, Truths when) {
    InnerLoop *inner = r->kernel->inner;
    for (unsigned c = 0; c < r->condition_count && when != always; c++) {
        if ((when == when_true[c] || when == ~when_true[c]) && r->conditions[c]->is_invariant) {
            Value *hoisted = map_pointer(&r->kernel->hoisted, r->tested[c]->id);
            inner->guard = hoisted ? hoisted : r->tested[c];
            inner->guard_sense = when == when_true[c];
            r->inner_runs = when;
        }
    }
    return when == always || (inner->guard && loop_is_invariant(r->loop, inner->guard));
}

// Afterwards, only what follows from the accumulators' last values has a node.
static void leave_inner_loop(Reader *r, Block *block) {
    Kernel *kernel = r->kernel;
    InnerLoop *inner = kernel->inner;
    FOR_INSTS(inst, block)
        if (inst->result_count == 1)
            define(r, inst_result(inst), NULL);
    for (uint32_t i = 0; i < block->params.count; i++) {
        Value *param = block->params.items[i], *next = edge_arg(inner->loop->back_edge, i);
        Node model = {
            .kind = NODE_FINAL, .value = param, .range = range_full(type_bits(param->type))};
        define(r, param, NULL);
        if (inner->starts[i] && value_block(next) == block)
            define(r, next, node_of_bits(r->graph, model, param->type));
    }
    FOR_INSTS(inst, block)
        if (inst->result_count == 1 && inst_is_speculatable(inst) &&
            !kernel_node(kernel, inst_result(inst)))
            define(r, inst_result(inst), kernel_read_operation(kernel, inst));
}

static bool read_inner_loop(Reader *r, Block *block) {
    Kernel *kernel = r->kernel;
    InnerLoop *inner = kernel->inner;
    Truths when = when_taken(r, inner->loop->entry_edge);
    const TripCount *count = scev_latch_count(kernel->scev, inner->loop);
    if (!count || count->may_wrap || !poly_is_invariant(count->rounds, r->loop) ||
        !find_inner_guard(r, when))
        return remark_refuse(kernel->remark,
                             "its inner loop does not run equally often in every round");
    inner->rounds = count->rounds;
    inner->starts = NEW_ARRAY(r->graph->arena, Node *, block->params.count);
    inner->nexts = NEW_ARRAY(r->graph->arena, Node *, block->params.count);
    for (uint32_t i = 0; i < block->params.count; i++) {
        Recurrence recurrence;
        if (block->params.items[i]->type == TYPE_I1 ||
            scev_recurrence(kernel->scev, block->params.items[i], inner->loop, &recurrence))
            continue;
        inner->starts[i] = kernel_node(kernel, edge_arg(inner->loop->entry_edge, i));
        if (inner->starts[i])
            define_carried(r, block->params.items[i]);
    }
    // The guard becomes a real branch, so the loads need no condition.
    for (Inst *inst = block->first; inst != block->last; inst = inst->next)
        if (!read_inst(r, inst, always))
            return false;
    for (uint32_t i = 0; i < block->params.count; i++)
        if (inner->starts[i] &&
            !(inner->nexts[i] = kernel_node(kernel, edge_arg(inner->loop->back_edge, i))))
            return remark_refuse(kernel->remark, "its inner loop has no vector form");
    leave_inner_loop(r, block);
    return read_branch(r, block, when);
}

static bool read_block(Reader *r, Block *block) {
    if (r->kernel->inner && block == r->kernel->inner->loop->header)
        return read_inner_loop(r, block);
    Truths when = block == r->loop->header ? always : 0;
    for (uint32_t i = 0; block != r->loop->header && i < block->preds.count; i++) {
        if (!map_find(&r->taken, edge_key(block->preds.items[i])))
            return remark_refuse(r->kernel->remark, "its control flow is tangled");
        when |= when_taken(r, block->preds.items[i]);
    }
    if (when == 0)
        return remark_refuse(r->kernel->remark, "part of it can never run");
    if (block != r->loop->header)
        read_merge(r, block, when);
    for (Inst *inst = block->first; inst != block->last; inst = inst->next)
        if (!read_inst(r, inst, when))
            return false;
    return block->last->op == OP_SWITCH ? read_switch(r, block, when) : read_branch(r, block, when);
}

static Footprint footprint_of(Reader *r, const Site *site) {
    const Access *access = site->access;
    Footprint footprint = {.start = access->start,
                           .step = access->step,
                           .ref = site->ref,
                           .size = (uint32_t)access_size(access),
                           .is_store = access->is_store,
                           .is_conditional = access->condition != NULL};
    if (access->index && node_fits(access->index, 31, true)) {
        footprint.start =
            poly_offset(&r->kernel->scev->table, access->start, access->index->bounds.low);
        footprint.spread = (uint64_t)(access->index->bounds.high - access->index->bounds.low);
    } else if (access->index) {
        footprint.spread = UINT64_MAX;
    }
    if (access->inner_step) {
        footprint.inner_step = access->inner_step;
        footprint.inner_rounds = r->kernel->inner->rounds;
    }
    return footprint;
}

static void list_accesses(Reader *r) {
    Kernel *kernel = r->kernel;
    for (uint32_t i = 0; i < r->sites.count; i++) {
        const Site *site = &r->sites.items[i];
        Access *access = site->access;
        if (!access)
            continue;
        Truths when = site->when;
        // What the round touches anyway can be loaded anyway.
        for (uint32_t j = 0; j < r->sites.count && !access->is_store; j++)
            if (r->sites.items[j].access && same_address(r->sites.items[j].access, access))
                when |= r->sites.items[j].when;
        access->condition = condition_of(r, when == always ? when : site->when);
        if (access->is_store)
            access->data = stored_value(r, site, site->when);
        Footprint footprint = footprint_of(r, site);
        footprint.position = kernel->accesses.count;
        vec_push(r->graph->arena, &kernel->footprints, footprint);
        vec_push(r->graph->arena, &kernel->footprint_insts, access->inst);
        vec_push(r->graph->arena, &kernel->accesses, access);
    }
}

bool kernel_read_body(Kernel *kernel) {
    const Loop *loop = kernel->loop;
    Reader r = {.kernel = kernel, .graph = kernel->graph, .loop = loop};
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        if (!define_if_affine(&r, loop->header->params.items[i]))
            define_carried(&r, loop->header->params.items[i]);
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        if (!read_block(&r, loop->blocks.items[i]))
            return false;
    list_accesses(&r);
    return true;
}
