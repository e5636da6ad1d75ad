// Lowers loads and stores. Neighbouring elements are one contiguous access, which widens or narrows
// as the lanes require. Anything else is a gather or scatter, whose offsets must fit the lanes
// without a sign; so the base is put at the lowest address.
#include "cc/vector/widen.h"

typedef struct {
    Value *base, *offsets; // no offsets if it is contiguous
    bool is_scaled;
} Address;

typedef struct {
    Value *value;  // fills the lanes
    bool is_fixed; // someone relies on how it is extended
} Loaded;

// Where a pointer stands once the rounds that whole vectors have done are past.
static Value *first_pointer(Widener *w, const Poly *start, const Pointer *pointer) {
    if (!w->handover)
        return widen_expand(w, start, TYPE_PTR);
    for (uint32_t i = 0; i < w->handover->pointers.count; i++) {
        const LeftPointer *left = &w->handover->pointers.items[i];
        if (left->pointer.base == pointer->base && left->pointer.round_step == pointer->round_step)
            return build_binary(
                &w->before, OP_PTR_ADD, left->value,
                const_int(w->func, TYPE_I32, pointer->offset - left->pointer.offset));
    }
    Value *way = build_binary(&w->before, OP_MUL, w->handover->done,
                              widen_expand(w, pointer->round_step, TYPE_I32));
    return build_binary(&w->before, OP_PTR_ADD, widen_expand(w, start, TYPE_PTR), way);
}

Value *widen_pointer(Widener *w, const Poly *start, const Access *access) {
    PolyTable *table = &w->kernel->scev->table;
    if (!start || poly_equals(access->step, 0))
        return start ? widen_expand(w, start, TYPE_PTR) : NULL;
    const Poly *base = poly_variable_part(table, start);
    const Poly *step = poly_scale(table, access->step, w->lanes / MAX(access->period, 1));
    uint32_t i = 0;
    while (i < w->pointers.count &&
           (w->pointers.items[i].base != base || w->pointers.items[i].step != step))
        i++;
    if (i == w->pointers.count) {
        const Poly *round_step =
            w->kernel->pairs_rounds
                ? poly_divide_exactly(table, access->step, 2)
                : poly_scale(table, access->step, access->period ? 1 : w->kernel->packing);
        Pointer added = {base, step, round_step, poly_signed(start), 0};
        added.carried = widen_carry(w, first_pointer(w, start, &added));
        vec_push(w->arena, &w->pointers, added);
    }
    const Pointer *pointer = &w->pointers.items[i];
    Value *param = w->carried.items[pointer->carried].param;
    int64_t offset = poly_signed(start) - pointer->offset;
    if (offset == 0)
        return param;
    Value *args[3] = {param, const_int(w->func, TYPE_I32, offset), NULL};
    return build_binary(widen_place_for(w, args, false), OP_PTR_ADD, args[0], args[1]);
}

// The offsets of a constant stride, or of a repeating pattern. Gives the least in `lowest`.
static Value *constant_offsets(Widener *w, const Access *access, int64_t *lowest, bool *is_scaled) {
    unsigned period = MAX(access->period, 1);
    int64_t offsets[MAX_LANES], highest = INT64_MIN, size = access_size(access), all_bits = 0;
    *lowest = INT64_MAX;
    for (unsigned i = 0; i < w->lanes; i++) {
        offsets[i] = i / period * poly_signed(access->step) +
                     (access->period ? access->offsets[i % period] : 0);
        *lowest = MIN(*lowest, offsets[i]);
        highest = MAX(highest, offsets[i]);
        all_bits |= offsets[i] - offsets[0];
    }
    *is_scaled = (uint64_t)(highest - *lowest) > low_bits(w->width) && all_bits % size == 0;
    int64_t unit = *is_scaled ? size : 1;
    if ((uint64_t)((highest - *lowest) / unit) > low_bits(w->width))
        return widen_fail(w, "its stride is too long");
    Value *scalars[MAX_LANES] = {NULL};
    for (unsigned i = 0; i < w->lanes; i++)
        scalars[i] = const_int(w->func, type_element(w->ints), (offsets[i] - *lowest) / unit);
    if (period > 1)
        return inst_result(build_op(&w->before, OP_VECTOR, w->ints, scalars, w->lanes));
    Value *step = const_int(w->func, type_element(w->ints), poly_signed(access->step) / unit);
    return lanes_op(w, OP_IOTA, w->ints, scalars[0], step, NULL);
}

static Value *index_offsets(Widener *w, const Access *access, int64_t *lowest, bool *is_scaled) {
    Node *index = access->index;
    int64_t factor, size = access_size(access);
    *is_scaled = size > 1 && node_is_with(index, NODE_MUL, &factor) && factor % size == 0;
    if (*is_scaled)
        index = node_with(w->graph, NODE_MUL, index->args[0], factor / size);
    if (w->width < 32 && index->bounds.low < 0 && index->bounds.low > INT32_MIN) {
        *lowest = index->bounds.low * (*is_scaled ? size : 1);
        index = node_with(w->graph, NODE_SUB, index, index->bounds.low);
    }
    return w->width == 32 ? widen_low(w, index, 32) : widen_exact(w, index, false);
}

static Address address_of(Widener *w, const Access *access) {
    PolyTable *table = &w->kernel->scev->table;
    unsigned period = MAX(access->period, 1);
    bool moves = !poly_equals(access->step, 0), descends = moves && w->is_descending;
    bool is_plain = descends || access_is_contiguous(access);
    Address address = {0};
    int64_t lowest = descends ? (1 - (int64_t)w->lanes) * access_size(access) : 0;
    if (w->lanes % period != 0 || access_size(access) * 8 > w->width)
        return address;
    if (access->align < access_size(access) && (!is_plain || access_size(access) * 8 != w->width)) {
        widen_fail(w, "its elements may be misaligned");
        return address;
    }
    if (access->index && !moves) {
        address.offsets = index_offsets(w, access, &lowest, &address.is_scaled);
    } else if (!access->index && poly_is_constant(access->step)) {
        address.offsets =
            is_plain ? NULL : constant_offsets(w, access, &lowest, &address.is_scaled);
    } else if (w->width == 32 && period == 1) {
        Value *step = widen_expand(w, access->step, TYPE_I32);
        address.offsets =
            lanes_op(w, OP_IOTA, w->ints, const_int(w->func, TYPE_I32, 0), step, NULL);
        if (access->index)
            address.offsets =
                lanes_binary(w, OP_ADD, address.offsets, widen_low(w, access->index, 32));
    }
    if (is_plain || address.offsets)
        address.base = widen_pointer(w, poly_offset(table, access->start, lowest), access);
    if (address.base && access->inner_step)
        address.base = widen_inner_pointer(w, address.base, access->inner_step);
    return address;
}

void widen_merge_tags(const Widener *w, const Access *access, Inst *inst) {
    const Kernel *kernel = w->kernel;
    for (uint32_t i = 0; i < kernel->footprints.count; i++)
        if (kernel->accesses.items[kernel->footprints.items[i].position] == access)
            access_merge(&inst->access, kernel->footprints.items[i].ref.access);
}

void widen_note_access(Widener *w, const Access *access, Inst *inst) {
    inst->loc = access->inst->loc;
    inst->access = access->inst->access;
    widen_merge_tags(w, access, inst);
    inst->access.align = (uint8_t)MIN(access->align, access_size(access));
    // An access that stands for several may stand for several types.
    if (w->kernel->accesses.count != w->kernel->footprints.count || access->condition ||
        access->is_store || access->is_record)
        inst->access.type_class = 0;
    for (uint32_t i = 0; i < w->kernel->accesses.count; i++)
        if (w->kernel->accesses.items[i] == access && w->plan->order[i] == 0)
            w->plan->order[i] = ++w->access_count;
}

Type widen_memory_type(const Widener *w, const Access *access) {
    return type_vector(access->type == TYPE_PTR ? TYPE_I32 : access->type, w->lanes);
}

// All lanes want one element, which changes only with the inner loop.
static Value *load_uniform(Widener *w, const Access *access, bool is_signed) {
    Value *pointer = widen_expand(w, access->start, TYPE_PTR);
    pointer = widen_inner_pointer(w, pointer, access->inner_step);
    if (!pointer)
        return NULL;
    Value *scalar = build_load(&w->body, type_element(widen_memory_type(w, access)), pointer,
                               access->inst->access);
    widen_note_access(w, access, scalar->inst);
    if (type_is_float(access->type))
        return type_bits(access->type) == w->width ? lanes_splat(w, scalar) : NULL;
    return lanes_splat(w, build_resize(&w->body, type_element(w->ints), scalar, is_signed));
}

static Value *load_lanes(Widener *w, const Access *access, bool is_signed) {
    if (access->inner_step && !access->index && !access->condition && poly_equals(access->step, 0))
        return load_uniform(w, access, is_signed);
    Value *part = widen_interleaved_load(w, access);
    if (part)
        return part;
    Address address = address_of(w, access);
    Value *mask = address.base ? widen_mask(w, access->condition) : NULL;
    if (!mask)
        return NULL;
    Type type = widen_memory_type(w, access);
    Inst *load = address.offsets ? BUILD(&w->body, address.is_scaled ? OP_GATHER_SCALED : OP_GATHER,
                                         type, address.base, address.offsets, mask)
                                 : BUILD(&w->body, OP_MASKED_LOAD, type, address.base, mask);
    widen_note_access(w, access, load);
    return type_is_float(type) ? inst_result(load)
                               : build_resize(&w->body, w->ints, inst_result(load), is_signed);
}

Value *widen_load(Widener *w, const Node *node, unsigned bits) {
    const Access *access = node->access;
    uint64_t key = (uint64_t)1 << 62 | access->data->id;
    Loaded *loaded = map_pointer(&w->loads, key);
    if (!loaded) {
        loaded = NEW(w->arena, Loaded);
        loaded->value = load_lanes(w, access, node->is_signed);
        map_slot(w->arena, &w->loads, key)->pointer = loaded;
    }
    if (!loaded->value || bits <= node->bits)
        return loaded->value;
    Value *scalar = splat_scalar(w, loaded->value);
    Inst *extension = (scalar ? scalar : loaded->value)->inst;
    Op wanted = node->is_signed ? OP_SEXT : OP_ZEXT;
    if (!loaded->is_fixed)
        extension->op = wanted;
    loaded->is_fixed = true;
    return extension->op == wanted ? loaded->value
                                   : lanes_extension(w, loaded->value, node->bits, node->is_signed);
}

static bool widen_store(Widener *w, const Access *access) {
    if (access_size(access) * 8 > w->width)
        return false;
    Value *data = type_is_float(access->type)
                      ? widen_value(w, access->data)
                      : widen_narrowed(w, access->data, type_bits(access->type));
    Address address = data ? address_of(w, access) : (Address){0};
    Value *mask = address.base ? widen_mask(w, access->condition) : NULL;
    if (!mask)
        return false;
    widen_note_access(w, access,
                      address.offsets
                          ? BUILD(&w->body, address.is_scaled ? OP_SCATTER_SCALED : OP_SCATTER,
                                  TYPE_VOID, address.base, data, address.offsets, mask)
                          : BUILD(&w->body, OP_MASKED_STORE, TYPE_VOID, address.base, data, mask));
    return true;
}

// A load that comes before a store stays before it, if they might meet.
static void load_before(Widener *w, uint32_t store) {
    const Kernel *kernel = w->kernel;
    MemRef stored = mem_ref_untyped(mem_ref_of(kernel->accesses.items[store]->inst));
    for (uint32_t i = 0; i < store; i++) {
        const Access *access = kernel->accesses.items[i];
        MemRef loaded = mem_ref_of(access->inst);
        if (!access->is_store && !access->is_hoisted && !access->inner_step &&
            !alias_never(kernel->aliases, &loaded, &stored))
            widen_load(w, access->data, 1);
    }
}

bool widen_stores(Widener *w) {
    for (uint32_t i = 0; i < w->kernel->accesses.count; i++) {
        const Access *access = w->kernel->accesses.items[i];
        if (!access->is_store)
            continue;
        // Its own operands come first, so that loads stand near their uses.
        if (type_is_float(access->type))
            widen_value(w, access->data);
        else if (type_bits(access->type) <= w->width)
            widen_narrowed(w, access->data, type_bits(access->type));
        load_before(w, i);
        if (widen_interleaves_store(w, access) ? !widen_interleaved_store(w, access)
                                               : !widen_store(w, access))
            return false;
    }
    return true;
}
