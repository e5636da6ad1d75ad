// Packs isomorphic statements. A round that stores k neighbours, each worked out in the same way,
// is k rounds of a simpler loop: so are the channels of a pixel, and a loop that was unrolled by
// hand. The k expressions are walked together. Where their invariants differ they become a pattern,
// and where two differ in sign, as a complex number's parts do, an operation on pairs.
#include "cc/vector/kernel.h"

enum { MAX_MEMBERS = 16, MAX_TERMS_IN_ALL = 64, SHAPE_DEPTH = 5 };

// A new access, and the old ones that it does the work of.
typedef struct {
    Access *access;
    const Access *members[MAX_MEMBERS];
} Bundle;

typedef struct {
    const Kernel *old;
    Graph *graph;
    PolyTable *table;
    unsigned k;
    Map packed;
    VEC(Bundle) loads, stores;
} Packer;

typedef struct {
    Node *members[MAX_MEMBERS];
    Node *result;
} Packed;

static Node *pack(Packer *p, Node *const *members);

static bool commutes(const Node *node) {
    return node->kind == NODE_OPERATION ? op_has(node->op, OP_IS_COMMUTATIVE)
                                        : node->kind == NODE_ADD || node->kind == NODE_MUL ||
                                              (node->kind >= NODE_AND && node->kind <= NODE_MAX);
}

// Equal for nodes that are likely to pack.
static uint64_t shape_of(Packer *p, const Node *node, unsigned depth) {
    if (node->is_invariant || depth == 0)
        return 1;
    uint64_t shape = hash_mix(node->kind, node->op);
    if (node->kind == NODE_LOAD)
        return hash_mix(shape, poly_variable_part(p->table, node->access->start)->id);
    for (unsigned i = 0; i < 3 && node->args[i]; i++)
        shape += hash_mix(commutes(node) ? 0 : i, shape_of(p, node->args[i], depth - 1));
    return shape;
}

// Either all are NULL or none; `result` is then NULL too.
static bool pack_optional(Packer *p, Node *const *members, Node **result) {
    for (unsigned i = 0; i < p->k; i++)
        if (!members[i] != !members[0])
            return false;
    *result = members[0] ? pack(p, members) : NULL;
    return *result || !members[0];
}

static Access *pack_accesses(Packer *p, const Access *const *members) {
    Access model = *members[0];
    Node *indices[MAX_MEMBERS], *conditions[MAX_MEMBERS];
    int64_t *offsets = NEW_ARRAY(p->graph->arena, int64_t, p->k);
    const Poly *step = poly_divide_exactly(p->table, model.step, p->k);
    bool is_even = step != NULL;
    for (unsigned i = 0; i < p->k; i++) {
        const Poly *expected = poly_add(p->table, model.start, poly_scale(p->table, step, i));
        is_even = is_even && members[i]->start == expected && members[i]->step == model.step;
        model.align = MIN(model.align, members[i]->align);
        indices[i] = members[i]->index;
        conditions[i] = members[i]->condition;
        if (members[i]->type != model.type)
            return NULL;
    }
    for (unsigned i = 0; i < p->k && !is_even; i++)
        if (model.index || !poly_is_constant(model.step) ||
            !access_offset_from(p->old, members[0], members[i], &offsets[i]))
            return NULL;
    if (!pack_optional(p, indices, &model.index) || !pack_optional(p, conditions, &model.condition))
        return NULL;
    model.step = is_even ? step : model.step;
    model.period = is_even ? 0 : p->k;
    model.offsets = offsets;
    return arena_copy(p->graph->arena, &model, sizeof model);
}

// Whether the two are an element and the next, and the loop goes on from there.
static bool is_natural_pair(const Packer *p, const Node *even, const Node *odd) {
    int64_t offset;
    return even->kind == NODE_LOAD && odd->kind == NODE_LOAD &&
           poly_equals(even->access->step, 2 * access_size(even->access)) &&
           access_offset_from(p->old, even->access, odd->access, &offset) &&
           offset == access_size(even->access);
}

static Node *pack_pair(Packer *p, Node *even, Node *odd) {
    return pack(p, (Node *[]){even, odd});
}

static Node *pair_operation(Packer *p, Op op, unsigned turns, Node *a, Node *b, Node *c) {
    Node model = {.kind = NODE_OPERATION, .op = op, .number = turns, .args = {a, b, c}};
    return a && (b || op == OP_SWAP_PAIRS) && (c || op != OP_COMPLEX_FMA)
               ? node_of_bits(p->graph, model, a->type)
               : NULL;
}

static Node *pack_loads(Packer *p, Node *const *members) {
    Bundle bundle = {0};
    if (p->k == 2 && members[0]->type != TYPE_VOID && is_natural_pair(p, members[1], members[0]))
        return pair_operation(p, OP_SWAP_PAIRS, 0, pack_pair(p, members[1], members[0]), NULL,
                              NULL);
    for (unsigned i = 0; i < p->k; i++)
        bundle.members[i] = members[i]->access;
    for (uint32_t i = 0; i < p->loads.count && !bundle.access; i++) {
        bool is_same = true;
        for (unsigned j = 0; j < p->k; j++)
            is_same = is_same && p->loads.items[i].members[j] == bundle.members[j];
        bundle.access = is_same ? p->loads.items[i].access : NULL;
    }
    if (!bundle.access) {
        if (!(bundle.access = pack_accesses(p, bundle.members)))
            return NULL;
        bundle.access->data = access_load_node(p->graph, bundle.access);
        vec_push(p->graph->arena, &p->loads, bundle);
    }
    Node *node = bundle.access->data;
    return node->type == TYPE_VOID ? node_wrap(p->graph, node, node->bits, members[0]->is_signed)
                                   : node;
}

static Node *pack_inductions(Packer *p, Node *const *members) {
    Node model = *members[0];
    const Poly *step = poly_divide_exactly(p->table, model.recurrence.step, p->k);
    for (unsigned i = 0; i < p->k; i++) {
        if (!step || members[i]->recurrence.step != model.recurrence.step ||
            members[i]->recurrence.start !=
                poly_add(p->table, model.recurrence.start, poly_scale(p->table, step, i)))
            return NULL;
        model.range = range_union(model.range, members[i]->range);
    }
    model.recurrence.step = step;
    return node_wrap(p->graph, node_of_bits(p->graph, model, type_int(model.bits)), model.bits,
                     model.is_signed);
}

// One of the two products that make a part of a complex product.
typedef struct {
    Node *factors[2];
    bool is_negated;
} Product;

static bool find_products(const Node *node, Product products[2]) {
    if ((!node_is_op(node, OP_FADD) && !node_is_op(node, OP_FSUB)) ||
        !(node->flags & FLAG_CONTRACT))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        const Node *term = node->args[i];
        if (!node_is_op(term, OP_FMUL) || !(term->flags & FLAG_CONTRACT))
            return false;
        products[i] = (Product){{term->args[0], term->args[1]}, i == 1 && node->op == OP_FSUB};
    }
    return true;
}

static bool is_cheap_pair(const Packer *p, const Node *even, const Node *odd) {
    return even->kind != NODE_LOAD || is_natural_pair(p, even, odd);
}

// The parts are ±a * c ± b * d and ±a * d ± b * c, in any order, for pairs (a, b) and (c, d).
static Node *pack_complex_product(Packer *p, Node *const *members) {
    Product re[2], im[2];
    if (!find_products(members[0], re) || !find_products(members[1], im))
        return NULL;
    for (unsigned choice = 0; choice < 64; choice++) {
        const Product *ac = &re[choice & 1], *bd = &re[~choice & 1];
        const Product *ad = &im[choice >> 1 & 1], *bc = &im[~choice >> 1 & 1];
        unsigned i = choice >> 2 & 1, j = choice >> 3 & 1, m = choice >> 4 & 1, n = choice >> 5;
        Node *a = ac->factors[i], *c = ac->factors[1 - i], *b = bd->factors[j],
             *d = bd->factors[1 - j];
        if (ad->factors[m] != a || ad->factors[1 - m] != d || bc->factors[n] != b ||
            bc->factors[1 - n] != c || ac->is_negated != ad->is_negated ||
            bd->is_negated == bc->is_negated || !is_cheap_pair(p, a, b) || !is_cheap_pair(p, c, d))
            continue;
        Node *x = pack_pair(p, a, b), *y = pack_pair(p, c, d);
        Node *first = pair_operation(p, OP_COMPLEX_MUL, ac->is_negated ? 2 : 0, x, y, NULL);
        if (first)
            return pair_operation(p, OP_COMPLEX_FMA, bd->is_negated ? 1 : 3, x, y, first);
    }
    return NULL;
}

// One part adds what the other subtracts.
static Node *pack_complex_sum(Packer *p, Node *const *members) {
    unsigned turns = node_is_op(members[0], OP_FSUB) ? 1 : 3;
    if (!node_is_op(members[turns == 1], OP_FADD) || !node_is_op(members[turns != 1], OP_FSUB))
        return NULL;
    Node *const *re = members[0]->args, *const *im = members[1]->args;
    bool crosses = shape_of(p, re[0], SHAPE_DEPTH) != shape_of(p, im[0], SHAPE_DEPTH);
    unsigned i = crosses && turns == 3, j = crosses && turns == 1;
    Node *x = pack_pair(p, re[i], im[j]);
    return pair_operation(p, OP_COMPLEX_ADD, turns, x,
                          x ? pack_pair(p, im[1 - j], re[1 - i]) : NULL, NULL);
}

static bool is_like(const Node *a, const Node *b) {
    return a->kind == b->kind && a->type == b->type && a->op == b->op && a->cond == b->cond &&
           a->bits == b->bits && a->is_signed == b->is_signed && a->must_fuse == b->must_fuse;
}

// What is known of the first member alone need not hold for the others.
static Node model_for_all(const Packer *p, Node *const *members) {
    Node model = *members[0];
    for (unsigned i = 1; i < p->k; i++) {
        model.flags &= members[i]->flags;
        model.bounds = bounds_join(model.bounds, members[i]->bounds);
        if (model.kind == NODE_OPERATION && model.type == TYPE_VOID)
            model.range = range_union(model.range, members[i]->range);
    }
    return model;
}

static Node *pack_operands(Packer *p, Node *const *members) {
    Node model = model_for_all(p, members), *args[3] = {NULL};
    for (unsigned arg = 0; arg < 3 && model.args[arg]; arg++) {
        Node *operands[MAX_MEMBERS];
        for (unsigned i = 0; i < p->k; i++) {
            bool crosses = commutes(&model) && arg < 2 &&
                           shape_of(p, members[i]->args[0], SHAPE_DEPTH) !=
                               shape_of(p, model.args[0], SHAPE_DEPTH) &&
                           shape_of(p, members[i]->args[1], SHAPE_DEPTH) ==
                               shape_of(p, model.args[0], SHAPE_DEPTH);
            operands[i] = members[i]->args[crosses ? 1 - arg : arg];
        }
        if (!(args[arg] = pack(p, operands)))
            return NULL;
    }
    // A divisor can't be a pattern, since each one needs instructions of its own.
    if (model.kind == NODE_DIV && !node_is_number(args[1]))
        return NULL;
    return node_rebuild(p->graph, &model, args);
}

static Node *pack_afresh(Packer *p, Node *const *members) {
    const Node *first = members[0];
    bool all_same = true, all_invariant = true, all_alike = true;
    Bounds bounds = first->bounds;
    for (unsigned i = 0; i < p->k; i++) {
        all_same = all_same && members[i] == first;
        all_invariant =
            all_invariant && members[i]->is_invariant && members[i]->type == first->type;
        all_alike = all_alike && is_like(members[i], first);
        bounds = (Bounds){MIN(bounds.low, members[i]->bounds.low),
                          MAX(bounds.high, members[i]->bounds.high)};
    }
    if (all_invariant && all_same)
        return members[0];
    if (all_invariant && first->type != TYPE_I1)
        return node_intern(p->graph, (Node){.kind = NODE_PATTERN,
                                            .type = first->type,
                                            .number = p->k,
                                            .bits = first->type == TYPE_VOID ? 0 : first->bits,
                                            .bounds = bounds,
                                            .members = arena_copy(p->graph->arena, members,
                                                                  p->k * sizeof *members)});
    Node *result = p->k == 2 ? pack_complex_product(p, members) : NULL;
    if (result || !all_alike)
        return result || p->k != 2 ? result : pack_complex_sum(p, members);
    if (first->kind == NODE_LOAD)
        return pack_loads(p, members);
    if (first->kind == NODE_INDUCTION)
        return pack_inductions(p, members);
    result = first->kind >= NODE_OPERATION ? pack_operands(p, members) : NULL;
    return result && result->type == TYPE_VOID ? node_bounded(p->graph, result, bounds) : result;
}

static Node *pack(Packer *p, Node *const *members) {
    uint64_t key = 0;
    for (unsigned i = 0; i < p->k; i++)
        key = hash_mix(key, members[i]->id);
    const Packed *known = map_pointer(&p->packed, key);
    for (unsigned i = 0; known && i < p->k; i++)
        known = known->members[i] == members[i] ? known : NULL;
    if (known)
        return known->result;
    Packed *packed = NEW(p->graph->arena, Packed);
    for (unsigned i = 0; i < p->k; i++)
        packed->members[i] = members[i];
    packed->result = pack_afresh(p, members);
    map_slot(p->graph->arena, &p->packed, key)->pointer = packed;
    return packed->result;
}

// Whether `first` leads k stores of neighbours, which are then given.
static bool find_store_group(const Packer *p, const Access *first, const Access **members) {
    int64_t gap = poly_signed(first->step) / (int64_t)p->k, offset;
    unsigned found = 0;
    for (uint32_t i = 0; i < p->old->accesses.count && gap != 0; i++) {
        const Access *other = p->old->accesses.items[i];
        if (other->is_store && access_offset_from(p->old, first, other, &offset) &&
            offset % gap == 0 && offset / gap >= 0 && offset / gap < p->k) {
            members[offset / gap] = other;
            found |= 1U << offset / gap;
        }
    }
    return found == low_bits(p->k);
}

static bool pack_stores(Packer *p) {
    unsigned stores = 0;
    for (uint32_t i = 0; i < p->old->accesses.count; i++) {
        const Access *first = p->old->accesses.items[i];
        Bundle bundle = {0};
        stores += first->is_store;
        if (!first->is_store || !poly_is_constant(first->step) ||
            !find_store_group(p, first, bundle.members))
            continue;
        Node *data[MAX_MEMBERS];
        for (unsigned j = 0; j < p->k; j++) {
            // Groups that overlap would count a store twice.
            for (uint32_t g = 0; g < p->stores.count * p->k; g++)
                if (p->stores.items[g / p->k].members[g % p->k] == bundle.members[j])
                    return false;
            data[j] = node_unwrapped(bundle.members[j]->data, type_bits(first->type));
        }
        bundle.access = pack_accesses(p, bundle.members);
        if (!bundle.access || bundle.access->period != 0 || bundle.access->index ||
            !(bundle.access->data = pack(p, data)))
            return false;
        vec_push(p->graph->arena, &p->stores, bundle);
    }
    return stores == p->stores.count * p->k;
}

typedef struct {
    Contribution term;
    uint64_t shape;
    int64_t offset;
} SortedTerm;

static int64_t first_offset(const Node *node, unsigned depth) {
    if (!node || node->is_invariant || depth == 0)
        return INT64_MAX;
    if (node->kind == NODE_LOAD)
        return node->access->index ? first_offset(node->access->index, depth - 1)
                                   : poly_signed(node->access->start);
    int64_t left = first_offset(node->args[0], depth - 1),
            right = first_offset(node->args[1], depth - 1);
    return MIN(left, right);
}

// Takes sums apart, and keeps the terms in order of shape and then of address.
static void list_terms(Packer *p, const Reduction *reduction, Contribution term, SortedTerm *list,
                       unsigned *count) {
    Node *node = term.value =
        reduction->kind == REDUCTION_SUM ? node_unwrapped(term.value, reduction->bits) : term.value;
    bool splits = (reduction->kind == REDUCTION_SUM && node->kind == NODE_ADD) ||
                  (reduction->kind == REDUCTION_FLOAT_SUM && node_is_op(node, OP_FADD) &&
                   (node->flags & FLAG_REASSOC));
    for (unsigned i = 0; i < 2 && splits && *count < MAX_TERMS_IN_ALL; i++)
        list_terms(p, reduction, (Contribution){node->args[i], term.condition, term.is_negated},
                   list, count);
    if (splits || *count == MAX_TERMS_IN_ALL)
        return;
    SortedTerm item = {term, shape_of(p, node, SHAPE_DEPTH) + term.is_negated,
                       first_offset(node->is_invariant ? term.condition : node, SHAPE_DEPTH)};
    unsigned at = 0;
    while (at < *count && list[at].shape != item.shape)
        at++;
    while (at < *count && list[at].shape == item.shape && list[at].offset <= item.offset)
        at++;
    for (unsigned i = (*count)++; i > at; i--)
        list[i] = list[i - 1];
    list[at] = item;
}

static bool pack_reduction(Packer *p, Reduction *reduction) {
    SortedTerm list[MAX_TERMS_IN_ALL];
    unsigned count = 0;
    for (uint32_t i = 0; i < reduction->terms.count; i++)
        list_terms(p, reduction, reduction->terms.items[i], list, &count);
    if (reduction->kind >= REDUCTION_LAST || count % p->k != 0 || count == MAX_TERMS_IN_ALL)
        return false;
    reduction->terms.count = 0;
    for (unsigned first = 0; first < count; first += p->k) {
        Node *values[MAX_MEMBERS], *conditions[MAX_MEMBERS];
        Contribution packed = list[first].term;
        for (unsigned i = 0; i < p->k; i++) {
            values[i] = list[first + i].term.value;
            conditions[i] = list[first + i].term.condition;
            if (list[first + i].term.is_negated != packed.is_negated)
                return false;
        }
        if (!(packed.value = pack(p, values)) || !pack_optional(p, conditions, &packed.condition))
            return false;
        vec_push(p->graph->arena, &reduction->terms, packed);
    }
    return true;
}

// A loop that keeps k sums, one for each member, can keep them in the lanes of one vector.
static bool pack_across_sums(Packer *p, Kernel *kernel) {
    Reduction *sums = kernel->reductions.items;
    Node *values[MAX_MEMBERS];
    if (kernel->reductions.count != p->k || sums[1].terms.count == 0)
        return false;
    for (unsigned i = 0; i < p->k; i++) {
        for (unsigned j = i;
             j > 0 && first_offset(sums[j].terms.items[0].value, SHAPE_DEPTH) <
                          first_offset(sums[j - 1].terms.items[0].value, SHAPE_DEPTH);
             j--) {
            Reduction swap = sums[j];
            sums[j] = sums[j - 1];
            sums[j - 1] = swap;
        }
    }
    for (unsigned i = 0; i < p->k; i++) {
        const Contribution *term = sums[i].terms.items;
        if (sums[i].kind > REDUCTION_FLOAT_SUM || sums[i].start->type != sums[0].start->type ||
            sums[i].bits > 32 || sums[i].terms.count != 1 || term->condition ||
            term->is_negated != sums[0].terms.items[0].is_negated)
            return false;
        values[i] = node_unwrapped(term->value, 32);
        sums[0].flags &= sums[i].flags;
        sums[0].is_ordered = sums[0].is_ordered || sums[i].is_ordered;
        sums[i].period = p->k;
        sums[i].member = i;
    }
    return (sums[0].terms.items[0].value = pack(p, values)) != NULL;
}

// How many elements a round covers, by its first store, or else its first load that moves.
static unsigned count_members(const Kernel *kernel) {
    for (uint32_t i = 0; i < 2 * kernel->accesses.count; i++) {
        const Access *access = kernel->accesses.items[i % kernel->accesses.count];
        if ((!access->is_store && i < kernel->accesses.count) || poly_equals(access->step, 0))
            continue;
        int64_t elements =
            poly_is_constant(access->step) ? poly_signed(access->step) / access_size(access) : 0;
        return (unsigned)MIN(MAX(elements, -elements), MAX_MEMBERS + 1);
    }
    return 0;
}

static void list_bundles(const Packer *p, Kernel *kernel) {
    const Kernel *old = p->old;
    for (uint32_t i = 0; i < p->loads.count + p->stores.count; i++)
        vec_push(p->graph->arena, &kernel->accesses,
                 i < p->loads.count ? p->loads.items[i].access
                                    : p->stores.items[i - p->loads.count].access);
    uint32_t bundles = kernel->accesses.count;
    for (uint32_t i = 0; i < old->accesses.count; i++) {
        Access *access = old->accesses.items[i];
        if (access->is_hoisted) {
            kernel_add_footprint(kernel, old, i, kernel->accesses.count, 0);
            vec_push(p->graph->arena, &kernel->accesses, access);
        }
        for (uint32_t j = 0; j < bundles * p->k; j++) {
            uint32_t at = j / p->k;
            const Bundle *bundle =
                at < p->loads.count ? &p->loads.items[at] : &p->stores.items[at - p->loads.count];
            if (bundle->members[j % p->k] == access)
                kernel_add_footprint(kernel, old, i, at, j % p->k);
        }
    }
}

Kernel *kernel_pack(const Kernel *old) {
    Packer p = {
        .old = old, .graph = old->graph, .table = &old->scev->table, .k = count_members(old)};
    if (p.k < 2 || p.k > MAX_MEMBERS || old->early_exit || old->inner || !pack_stores(&p))
        return NULL;
    Kernel *kernel = kernel_copy(old);
    bool is_packed = true;
    for (uint32_t i = 0; i < kernel->reductions.count && is_packed; i++)
        is_packed = pack_reduction(&p, &kernel->reductions.items[i]);
    kernel = is_packed ? kernel : kernel_copy(old);
    if (!is_packed && !pack_across_sums(&p, kernel))
        return NULL;
    list_bundles(&p, kernel);
    kernel->packing = p.k;
    kernel->count = poly_scale(p.table, old->count, p.k);
    kernel->max_count = old->max_count * p.k;
    return kernel;
}
