// Atomic operations. Objects of up to a word use ordered loads and stores, and loops of exclusive
// ones. Other sizes call the __atomic_ functions that GCC would.
#include "cc/front/lower/lowering.h"

typedef struct {
    Place place;
    uint32_t size;
    CMemoryOrder order;
} Atomic;

static bool is_lock_free(uint32_t size) {
    return size <= WORD_BYTES && is_power_of_two(size);
}

static bool is_integer_sized(uint32_t size) {
    return size <= 2 * WORD_BYTES && is_power_of_two(size);
}

static MemAccess atomic_access(Atomic atomic, bool is_store) {
    CMemoryOrder order = atomic.order;
    bool is_relaxed =
        is_store ? order <= C_ORDER_ACQUIRE : order == C_ORDER_RELAXED || order == C_ORDER_RELEASE;
    return (MemAccess){.align = (uint8_t)atomic.size,
                       .is_volatile = atomic.place.is_volatile,
                       .ordering = is_relaxed ? ORDER_RELAXED : ORDER_ACQUIRE_RELEASE};
}

// ---- Calls ----

static const CType *basic(const Lowering *l, CTypeKind kind) {
    return l->owner->tree->types.basic[kind];
}

static Argument pointer_argument(const Lowering *l, Value *pointer) {
    return (Argument){l->owner->tree->types.void_pointer, scalar_operand(pointer)};
}

static Argument int_argument(Lowering *l, uint32_t number) {
    return (Argument){basic(l, CTYPE_INT), scalar_operand(word_constant(l, number))};
}

// __atomic_NAME_8(pointer, value, order), where `value` may be left out.
static Value *call_doubleword(Lowering *l, const char *name, Atomic atomic, Value *value,
                              CTypeKind result) {
    Argument args[3] = {pointer_argument(l, atomic.place.address)};
    uint32_t count = 1;
    if (value)
        args[count++] = (Argument){basic(l, CTYPE_ULONG_LONG), scalar_operand(value)};
    args[count++] = int_argument(l, atomic.order);
    name = arena_printf(l->ctx->scratch, "__atomic_%s_8", name);
    return call_runtime(l, name, basic(l, result), args, count).value;
}

// __atomic_load or __atomic_store, which go through memory.
static void call_generic(Lowering *l, const char *name, Atomic atomic, Place other) {
    Argument size = int_argument(l, atomic.size), order = int_argument(l, atomic.order);
    Argument args[] = {size, pointer_argument(l, atomic.place.address),
                       pointer_argument(l, other.address), order};
    call_runtime(l, name, basic(l, CTYPE_VOID), args, COUNT_OF(args));
}

static CMemoryOrder failure_order(CMemoryOrder order) {
    return order == C_ORDER_ACQ_REL   ? C_ORDER_ACQUIRE
           : order == C_ORDER_RELEASE ? C_ORDER_RELAXED
                                      : order;
}

// `desired` is an i64, or for other sizes a pointer. Gives an i1.
static Value *call_compare_exchange(Lowering *l, Atomic atomic, Place expected, Value *desired) {
    bool is_generic = desired->type == TYPE_PTR;
    Argument args[6];
    uint32_t count = 0;
    if (is_generic)
        args[count++] = int_argument(l, atomic.size);
    args[count++] = pointer_argument(l, atomic.place.address);
    args[count++] = pointer_argument(l, expected.address);
    args[count++] = is_generic ? pointer_argument(l, desired)
                               : (Argument){basic(l, CTYPE_ULONG_LONG), scalar_operand(desired)};
    args[count++] = int_argument(l, atomic.order);
    args[count++] = int_argument(l, failure_order(atomic.order));
    const char *name = is_generic ? "__atomic_compare_exchange" : "__atomic_compare_exchange_8";
    const CType *result = basic(l, CTYPE_BOOL);
    return operand_truth(l, call_runtime(l, name, result, args, count), result);
}

// ---- Integers of 1, 2, 4 or 8 bytes ----

static Value *load_bits(Lowering *l, Atomic atomic) {
    if (!is_lock_free(atomic.size))
        return call_doubleword(l, "load", atomic, NULL, CTYPE_ULONG_LONG);
    return build_load(&l->b, type_int(atomic.size * 8), atomic.place.address,
                      atomic_access(atomic, false));
}

static void store_bits(Lowering *l, Atomic atomic, Value *bits) {
    if (is_lock_free(atomic.size))
        build_store(&l->b, atomic.place.address, bits, atomic_access(atomic, true));
    else
        call_doubleword(l, "store", atomic, bits, CTYPE_VOID);
}

// Starts the loop whose head is `retry`, and gives the object's value.
static Value *begin_exclusive(Lowering *l, Atomic atomic, Block *retry) {
    flow_into(l, retry);
    Inst *load = BUILD(&l->b, OP_LOAD_EXCLUSIVE, type_int(atomic.size * 8), atomic.place.address);
    load->access = atomic_access(atomic, false);
    return inst_result(load);
}

static void end_exclusive(Lowering *l, Atomic atomic, Block *retry, Value *bits) {
    Inst *store = BUILD(&l->b, OP_STORE_EXCLUSIVE, TYPE_I32, atomic.place.address, bits);
    store->access = atomic_access(atomic, true);
    Block *done = flow_new_block(l);
    Value *failed = build_compare(&l->b, COND_NE, inst_result(store), word_constant(l, 0));
    flow_branch(l, failed, retry, done, HINT_UNLIKELY);
    flow_into(l, done);
}

// Gives an i1. On failure, `expected` gets what the object held.
static Value *compare_exchange(Lowering *l, Atomic atomic, Place expected, Value *desired) {
    if (!is_lock_free(atomic.size))
        return call_compare_exchange(l, atomic, expected, desired);
    Value *wanted = build_load(&l->b, desired->type, expected.address, place_access(expected));
    Block *retry = flow_new_block(l), *equal = flow_new_block(l), *unequal = flow_new_block(l);
    Block *join = flow_new_block(l);
    Value *found = begin_exclusive(l, atomic, retry);
    flow_branch(l, build_compare(&l->b, COND_EQ, found, wanted), equal, unequal, HINT_NONE);
    flow_into(l, equal);
    end_exclusive(l, atomic, retry, desired);
    flow_jump_with(l, join, scalar_operand(const_bits(l->func, TYPE_I1, 1)));
    flow_into(l, unequal);
    build_store(&l->b, expected.address, found, place_access(expected));
    flow_jump_with(l, join, scalar_operand(const_bits(l->func, TYPE_I1, 0)));
    flow_into(l, join);
    return block_add_param(join, TYPE_I1);
}

static const struct {
    Builtin builtin;
    Op op;
    char name[12];
} modifiers[] = {
    {BUILTIN_ATOMIC_EXCHANGE, OP_NONE, "exchange"},
    {BUILTIN_ATOMIC_FETCH_ADD, OP_ADD, "fetch_add"},
    {BUILTIN_ATOMIC_FETCH_SUB, OP_SUB, "fetch_sub"},
    {BUILTIN_ATOMIC_FETCH_AND, OP_AND, "fetch_and"},
    {BUILTIN_ATOMIC_FETCH_OR, OP_OR, "fetch_or"},
    {BUILTIN_ATOMIC_FETCH_XOR, OP_XOR, "fetch_xor"},
    {BUILTIN_ATOMIC_FETCH_NAND, OP_AND, "fetch_nand"},
};

static Value *fetch_and_modify(Lowering *l, Builtin builtin, Atomic atomic, Value *value) {
    size_t row = 0;
    while (modifiers[row].builtin != builtin)
        row++;
    if (!is_lock_free(atomic.size))
        return call_doubleword(l, modifiers[row].name, atomic, value, CTYPE_ULONG_LONG);
    Block *retry = flow_new_block(l);
    Value *old = begin_exclusive(l, atomic, retry);
    if (modifiers[row].op != OP_NONE)
        value = build_binary(&l->b, modifiers[row].op, old, value);
    if (builtin == BUILTIN_ATOMIC_FETCH_NAND)
        value = build_with_int(&l->b, OP_XOR, value, -1);
    end_exclusive(l, atomic, retry, value);
    return old;
}

static void build_fence(Lowering *l, const CCall *call) {
    if (call->order == C_ORDER_RELAXED)
        return;
    if (call->builtin == BUILTIN_ATOMIC_THREAD_FENCE)
        build_op(&l->b, OP_FENCE, TYPE_VOID, NULL, 0);
    else
        build_compiler_barrier(l);
}

Value *lower_atomic_builtin(Lowering *l, const Expr *expr) {
    const CCall *call = expr->call;
    if (call->count == 0) {
        build_fence(l, call);
        return NULL;
    }
    Atomic atomic = {lower_pointee(l, call->args[0]), ctype_size(call->args[0]->type->base),
                     call->order};
    Place expected = call->count > 2 ? lower_pointee(l, call->args[1]) : (Place){0};
    Value *value = call->count > 1 ? lower_scalar(l, call->args[call->count - 1]) : NULL;
    l->b.loc = expr->loc;
    switch (call->builtin) {
    case BUILTIN_ATOMIC_LOAD: return load_bits(l, atomic);
    case BUILTIN_ATOMIC_STORE: store_bits(l, atomic, value); return NULL;
    default: break;
    }
    Value *result = call->builtin == BUILTIN_ATOMIC_COMPARE_EXCHANGE
                        ? compare_exchange(l, atomic, expected, value)
                        : fetch_and_modify(l, call->builtin, atomic, value);
    // A store that releases holds back what came before it, but not what follows.
    if (call->is_full_barrier)
        build_op(&l->b, OP_FENCE, TYPE_VOID, NULL, 0);
    return result;
}

// ---- Objects of _Atomic type ----

static Atomic atomic_object(Place place, const CType *type) {
    return (Atomic){place, ctype_size(type), C_ORDER_SEQ_CST};
}

Operand load_atomic(Lowering *l, Place place, const CType *type) {
    Atomic atomic = atomic_object(place, type);
    if (is_integer_sized(atomic.size))
        return operand_from_bits(l, load_bits(l, atomic), type);
    Place copy = temporary_place(l, type);
    call_generic(l, "__atomic_load", atomic, copy);
    return load_place(l, copy, type);
}

void store_atomic(Lowering *l, Place place, const CType *type, Operand operand) {
    Atomic atomic = atomic_object(place, type);
    if (is_integer_sized(atomic.size))
        store_bits(l, atomic, operand_to_bits(l, operand, type));
    else
        call_generic(l, "__atomic_store", atomic, operand_place(l, operand, type));
}

// Whether working out `expr` takes a few instructions and no call.
static bool is_brief(const Expr *expr) {
    bool is_word = ctype_size(expr->type) <= WORD_BYTES;
    if (!is_word || !(ctype_is_integer(expr->type) || expr->type->kind == CTYPE_POINTER))
        return false;
    switch (expr->kind) {
    case EXPR_INT:
    case EXPR_OLD: return true;
    case EXPR_LOAD: return expr->a->kind == EXPR_DECL && expr->a->decl->storage == STORAGE_AUTO;
    case EXPR_CONVERT: return is_brief(expr->a);
    case EXPR_PTR_ADD:
    case EXPR_PTR_SUB: return is_brief(expr->a) && is_brief(expr->b);
    default:
        return expr->kind >= EXPR_ADD && expr->kind <= EXPR_SHR && is_brief(expr->a) &&
               is_brief(expr->b);
    }
}

// An interrupt clears the exclusive monitor, so only a brief update is made under it. Any other is
// worked out first, and then offered to a compare-and-exchange. Signed overflow wraps.
Operand lower_atomic_update(Lowering *l, Place place, const Expr *update) {
    const CType *type = update->b->type;
    Atomic atomic = atomic_object(place, type);
    uint16_t signed_flags = l->signed_flags;
    l->signed_flags = 0;
    Block *retry = flow_new_block(l);
    Operand old, updated;
    if (is_brief(update->b)) {
        old = operand_from_bits(l, begin_exclusive(l, atomic, retry), type);
        updated = lower_updated_value(l, update, old);
        end_exclusive(l, atomic, retry, operand_to_bits(l, updated, type));
    } else {
        Place expected = operand_place(l, load_atomic(l, place, type), type);
        flow_into(l, retry);
        old = load_place(l, expected, type);
        updated = lower_updated_value(l, update, old);
        Value *desired = is_integer_sized(atomic.size) ? operand_to_bits(l, updated, type)
                                                       : operand_place(l, updated, type).address;
        Block *done = flow_new_block(l);
        flow_branch(l, compare_exchange(l, atomic, expected, desired), done, retry, HINT_LIKELY);
        flow_into(l, done);
    }
    l->signed_flags = signed_flags;
    return update->is_postfix ? old : updated;
}
