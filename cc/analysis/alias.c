#include "cc/analysis/alias.h"

#include "cc/analysis/effects.h"
#include "cc/analysis/range.h"

enum { MAX_MERGES = 16, MAX_CHAIN = 64, MAX_MERGED_VALUES = 48 };
enum { ESCAPE_UNKNOWN, ESCAPE_NO, ESCAPE_YES };

static Value *strip_offsets(Value *address) {
    for (unsigned i = 0; i < MAX_CHAIN && value_match(address, OP_PTR_ADD); i++)
        address = inst_arg(address->inst, 0);
    return address;
}

static bool is_merge(const Value *value) {
    return value->kind == VALUE_PARAM ? value->block->preds.count > 0
                                      : value_match(value, OP_SELECT) != NULL;
}

bool alias_same_object(const Value *a, const Value *b) {
    return a == b || (a->kind == VALUE_SYMBOL && b->kind == VALUE_SYMBOL && a->symbol == b->symbol);
}

typedef struct {
    Value *merges[MAX_MERGES], *origin;
    unsigned count;
} Tracer;

static bool trace(Tracer *tracer, Value *value) {
    value = strip_offsets(value);
    if (value->kind == VALUE_UNDEF)
        return true;
    if (!is_merge(value)) {
        tracer->origin = tracer->origin ? tracer->origin : value;
        return alias_same_object(tracer->origin, value);
    }
    for (unsigned i = 0; i < tracer->count; i++)
        if (tracer->merges[i] == value)
            return true;
    if (tracer->count == MAX_MERGES)
        return false;
    tracer->merges[tracer->count++] = value;
    return true;
}

Value *alias_object(Value *address) {
    address = strip_offsets(address);
    if (!is_merge(address))
        return address;
    Tracer tracer = {{address}, NULL, 1};
    unsigned budget = MAX_MERGED_VALUES;
    for (unsigned i = 0; i < tracer.count; i++) {
        const Value *merge = tracer.merges[i];
        bool is_param = merge->kind == VALUE_PARAM;
        for (uint32_t j = 0; j < (is_param ? merge->block->preds.count : 2); j++) {
            Value *from = is_param ? edge_arg(merge->block->preds.items[j], merge->position)
                                   : inst_arg(merge->inst, j + 1);
            if (budget-- == 0 || !trace(&tracer, from))
                return address;
        }
    }
    return tracer.origin ? tracer.origin : address;
}

MemRef mem_ref(Value *address, uint32_t size, MemAccess access) {
    uint32_t offset = 0;
    const Inst *add;
    while ((add = value_match(address, OP_PTR_ADD)) && value_is_number(inst_arg(add, 1))) {
        offset += (uint32_t)inst_arg(add, 1)->bits;
        address = inst_arg(add, 0);
    }
    MemRef ref = {address, alias_object(address), (int32_t)offset, size, access, false};
    if (address->kind == VALUE_SYMBOL || address->kind == VALUE_NUMBER) {
        offset += value_is_number(address) ? (uint32_t)address->bits : (uint32_t)address->offset;
        ref.offset = (int32_t)offset;
        ref.base = NULL;
    }
    return ref;
}

static uint32_t size_touched(const Inst *inst) {
    switch (inst->op) {
    case OP_LOAD:
    case OP_MASKED_LOAD:
    case OP_LOAD_EXCLUSIVE: return type_bytes(inst_result(inst)->type);
    case OP_STORE:
    case OP_MASKED_STORE:
    case OP_STORE_EXCLUSIVE: return type_bytes(inst_arg(inst, 1)->type);
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
        return value_is_number(inst_arg(inst, 2)) ? (uint32_t)inst_arg(inst, 2)->bits
                                                  : SIZE_UNKNOWN;
    default: return SIZE_UNKNOWN;
    }
}

MemRef mem_ref_of(const Inst *inst) {
    MemRef ref = mem_ref(inst_arg(inst, 0), size_touched(inst), inst->access);
    ref.may_overhang = inst->op == OP_MASKED_STORE ||
                       (inst->result_count > 0 && type_is_vector(inst_result(inst)->type));
    return ref;
}

// What a `memcpy` or `memmove` reads.
static MemRef mem_ref_of_source(const Inst *inst) {
    return mem_ref(inst_arg(inst, 1), size_touched(inst), inst->access);
}

// Adds the pointers that the use derives to `pending`.
static unsigned classify_use(const Use *use, ValueVec *pending, Arena *arena) {
    const Inst *user = use->user;
    Value *derived = use->edge ? use_param(use) : NULL;
    if (!use->edge && (user->op == OP_PTR_ADD || user->op == OP_SELECT))
        derived = inst_result(user);
    if (derived) {
        for (uint32_t i = 0; is_merge(derived) && i < pending->count; i++)
            if (pending->items[i] == derived)
                return 0;
        vec_push(arena, pending, derived);
        return alias_same_object(alias_object(derived), pending->items[0]) ? 0 : USE_ESCAPES;
    }
    if (use->edge ||
        (user->op != OP_ICMP && user->op != OP_SLOT_END && !op_has(user->op, OP_HAS_ACCESS)))
        return USE_ESCAPES;
    if (!op_has(user->op, OP_HAS_ACCESS))
        return 0;
    unsigned uses = access_is_plain(user->access) ? 0 : USE_IS_VOLATILE;
    if (inst_is_block_copy(user))
        return uses | (use == &user->args[0] ? USE_WRITES : USE_READS);
    if (use != &user->args[0])
        return USE_ESCAPES;
    return uses | (op_has(user->op, OP_MAY_READ) ? USE_READS : 0U) |
           (op_has(user->op, OP_MAY_WRITE) ? USE_WRITES : 0U);
}

unsigned alias_pointer_uses(Value *pointer, Arena *arena) {
    ValueVec pending = {0};
    vec_push(arena, &pending, pointer);
    unsigned uses = 0;
    for (uint32_t i = 0; i < pending.count && !(uses & USE_ESCAPES); i++)
        for (const Use *use = pending.items[i]->uses; use && !(uses & USE_ESCAPES); use = use->next)
            uses |= classify_use(use, &pending, arena);
    return uses;
}

bool alias_slot_escapes(Aliases *aliases, const Slot *slot) {
    vec_extend(aliases->arena, &aliases->escapes, aliases->func->slots.count);
    uint8_t *known = &aliases->escapes.items[slot->id];
    if (*known == ESCAPE_UNKNOWN) {
        bool escapes = aliases->func->calls_returns_twice ||
                       (alias_pointer_uses(slot->address, aliases->arena) & USE_ESCAPES);
        *known = escapes ? ESCAPE_YES : ESCAPE_NO;
    }
    return *known == ESCAPE_YES;
}

static bool is_private(Aliases *aliases, const Value *object) {
    if (object->kind == VALUE_SYMBOL)
        return (object->symbol->flags & SYMBOL_ADDRESS_HIDDEN) != 0;
    return object->kind == VALUE_SLOT && !alias_slot_escapes(aliases, object->slot);
}

static bool is_fresh(const Value *object) {
    const Symbol *callee = value_match(object, OP_CALL) ? inst_callee(object->inst) : NULL;
    return object->kind == VALUE_SLOT || (callee && (callee->flags & SYMBOL_MALLOC));
}

static bool is_argument(const Value *object) {
    return object->kind == VALUE_PARAM && object->block->preds.count == 0;
}

static const Symbol *true_symbol(const Value *object) {
    const Symbol *symbol = object->symbol;
    for (unsigned i = 0; i < MAX_CHAIN && symbol->alias_of; i++)
        symbol = symbol->alias_of;
    return symbol;
}

// Whether `other` may be a pointer that `alias_object` gave up on, and so lead to any object.
static bool is_untraced(const Value *other) {
    return is_merge(other) || value_match(other, OP_PTR_ADD) || value_match(other, OP_INTTOPTR);
}

static bool distinct_one_way(Aliases *aliases, const Value *a, const Value *b) {
    if (is_fresh(a) && (is_fresh(b) || is_argument(b) || b->kind == VALUE_SYMBOL))
        return true;
    return !is_untraced(b) && is_private(aliases, a);
}

static bool objects_differ(Aliases *aliases, const Value *a, const Value *b) {
    if (a->kind == VALUE_SYMBOL && b->kind == VALUE_SYMBOL)
        return true_symbol(a) != true_symbol(b);
    return a != b && (distinct_one_way(aliases, a, b) || distinct_one_way(aliases, b, a));
}

static bool tags_differ(MemAccess a, MemAccess b) {
    return (a.type_class && b.type_class && a.type_class != b.type_class) ||
           (a.scope && a.scope == b.scope && a.base != b.base);
}

// An access that is larger than an object is not within it.
static bool is_too_small(const Value *object, const MemRef *ref) {
    uint32_t size = ref->may_overhang ? 0 : ref->size;
    if (object->kind == VALUE_SLOT)
        return object->slot->size < size;
    return object->kind == VALUE_SYMBOL && symbol_is_final(object->symbol) &&
           object->symbol->size > 0 && object->symbol->size < size;
}

bool alias_never(Aliases *aliases, const MemRef *a, const MemRef *b) {
    if (alias_same_object(a->object, b->object) && value_is_constant(a->object))
        return false;
    return tags_differ(a->access, b->access) || objects_differ(aliases, a->object, b->object) ||
           is_too_small(a->object, b) || is_too_small(b->object, a);
}

// An address as a pointer and the range of what is added to it.
typedef struct {
    const Value *root;
    Range offset;
} Spread;

static Spread spread_of(const MemRef *ref, bool stays_guarded) {
    Spread spread = {ref->base ? ref->base : ref->object, range_exactly((uint32_t)ref->offset, 32)};
    const Inst *add;
    for (unsigned i = 0; i < 4 && (add = value_match(spread.root, OP_PTR_ADD)); i++) {
        Range index = stays_guarded ? range_query(inst_arg(add, 1), add->block, RANGE_QUICK)
                                    : range_when_speculated(inst_arg(add, 1), RANGE_QUICK);
        spread.offset = range_apply(OP_ADD, 0, spread.offset, index, 32);
        spread.root = inst_arg(add, 0);
    }
    if (ref->base && spread.root->kind == VALUE_SYMBOL) {
        Range start = range_exactly((uint32_t)spread.root->offset, 32);
        spread.offset = range_apply(OP_ADD, 0, spread.offset, start, 32);
    }
    return spread;
}

// Two indexed addresses are apart if their ranges are, or their places within a common stride.
static bool spreads_are_apart(const MemRef *a, const MemRef *b) {
    Spread x = spread_of(a, true), y = spread_of(b, true);
    if (!alias_same_object(x.root, y.root) || value_is_number(x.root))
        return false;
    if (x.offset.smax + a->size <= y.offset.smin || y.offset.smax + b->size <= x.offset.smin)
        return true;
    uint64_t known = (x.offset.zeros | x.offset.ones) & (y.offset.zeros | y.offset.ones);
    uint64_t stride = (uint64_t)1 << trailing_zeros(~known);
    uint64_t gap = (y.offset.ones - x.offset.ones) & (stride - 1);
    return gap >= a->size && stride - gap >= b->size;
}

bool mem_refs_share_base(const MemRef *a, const MemRef *b) {
    return a->base == b->base && (a->base || alias_same_object(a->object, b->object) ||
                                  (value_is_number(a->object) && value_is_number(b->object)));
}

void access_merge(MemAccess *access, MemAccess other) {
    access->align = MIN(access->align, other.align);
    if (access->type_class != other.type_class)
        access->type_class = 0;
    if (access->scope != other.scope || access->base != other.base)
        access->scope = access->base = 0;
}

void access_share(MemAccess *access, MemAccess other) {
    other.align = access->align;
    access_merge(access, other);
}

bool mem_ref_covers(const MemRef *outer, const MemRef *inner) {
    return mem_refs_share_base(outer, inner) && inner->size != SIZE_UNKNOWN &&
           inner->size <= outer->size &&
           (uint32_t)inner->offset - (uint32_t)outer->offset <= outer->size - inner->size;
}

AliasResult alias_query(Aliases *aliases, const MemRef *a, const MemRef *b) {
    bool sized = a->size != SIZE_UNKNOWN && b->size != SIZE_UNKNOWN;
    if (sized && mem_refs_share_base(a, b)) {
        uint32_t gap = (uint32_t)b->offset - (uint32_t)a->offset;
        if (gap == 0 && a->size == b->size)
            return ALIAS_MUST;
        return gap >= a->size && 0 - gap >= b->size ? ALIAS_NO : ALIAS_MAY;
    }
    if (alias_never(aliases, a, b))
        return ALIAS_NO;
    return sized && alias_same_object(a->object, b->object) && spreads_are_apart(a, b) ? ALIAS_NO
                                                                                       : ALIAS_MAY;
}

// A `const` alias may name an object that others write.
bool mem_ref_is_constant(const MemRef *ref) {
    return ref->object->kind == VALUE_SYMBOL &&
           (ref->object->symbol->flags & true_symbol(ref->object)->flags & SYMBOL_READ_ONLY) &&
           !ref->access.is_volatile;
}

static bool touches_only_its_own(const Inst *inst) {
    return op_has(inst->op, OP_HAS_ACCESS) && inst->access.ordering != ORDER_ACQUIRE_RELEASE;
}

static bool is_out_of_reach(Aliases *aliases, const MemRef *ref) {
    return ref->object->kind == VALUE_SLOT && !alias_slot_escapes(aliases, ref->object->slot);
}

static bool touches(Aliases *aliases, MemRef touched, const MemRef *ref) {
    return alias_query(aliases, &touched, ref) != ALIAS_NO;
}

bool alias_may_write(Aliases *aliases, const Inst *inst, const MemRef *ref) {
    if (!inst_may_write(inst) || mem_ref_is_constant(ref))
        return false;
    if (inst->op == OP_SLOT_END)
        return touches(aliases, mem_ref(inst_arg(inst, 0), SIZE_UNKNOWN, (MemAccess){0}), ref);
    if (op_has(inst->op, OP_HAS_ACCESS) && touches(aliases, mem_ref_of(inst), ref))
        return true;
    return !touches_only_its_own(inst) && !is_out_of_reach(aliases, ref);
}

bool alias_may_read(Aliases *aliases, const Inst *inst, const MemRef *ref) {
    if (!inst_may_read(inst))
        return false;
    bool copies = inst_is_block_copy(inst);
    if (op_has(inst->op, OP_HAS_ACCESS) &&
        touches(aliases, copies ? mem_ref_of_source(inst) : mem_ref_of(inst), ref))
        return true;
    return !touches_only_its_own(inst) && !is_out_of_reach(aliases, ref);
}

// The branches above an address say nothing here, since the access may be about to move past them.
bool address_is_dereferenceable(Value *address, Type type, MemAccess access) {
    MemRef ref = mem_ref(address, type_bytes(type), access);
    if (ref.object->kind != VALUE_SLOT && ref.object->kind != VALUE_SYMBOL)
        return false;
    Spread spread = spread_of(&ref, false);
    uint32_t room = 0, align = 1;
    if (spread.root->kind == VALUE_SLOT) {
        room = spread.root->slot->size;
        align = spread.root->slot->align;
    } else if (spread.root->kind == VALUE_SYMBOL && spread.root->symbol->kind == SYMBOL_DATA &&
               spread.root->symbol->linkage != LINKAGE_WEAK &&
               (spread.root->symbol->flags & SYMBOL_DEFINED)) {
        room = spread.root->symbol->size;
        align = spread.root->symbol->align;
    }
    return spread.offset.smin >= 0 && spread.offset.smax + ref.size <= room &&
           access.align <= 1U << trailing_zeros(MAX(align, 1U) | ~spread.offset.zeros);
}
