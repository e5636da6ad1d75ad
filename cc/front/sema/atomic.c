// GCC's __atomic and __sync builtins, reduced to a few operations on unsigned integers.
#include <string.h>

#include "cc/front/sema/builtin.h"
#include "cc/front/sema/constant.h"

typedef struct AtomicRow AtomicRow;

typedef struct {
    Sema *sema;
    const AtomicRow *row;
    Arguments arguments;      // values
    const CType *type, *word; // of the object, and the unsigned integer of its size
    Expr *pointer;            // to the object, as a word
    Expr *setup;              // to evaluate first
    CMemoryOrder order;
    bool has_failed;
} Atomic;

struct AtomicRow {
    const char *name;
    Expr *(*build)(Atomic *atomic);
    uint8_t count;    // of arguments
    uint8_t order_at; // the argument that gives the order; NO_ORDER for the __sync forms
    Builtin id;
    bool is_indirect; // values come and go through pointers, so the object may have any type
};

enum { NO_ORDER = 9 };

static Expr *fail(Atomic *atomic, uint32_t index, const char *wanted) {
    const Expr *argument = atomic->arguments.args[index];
    if (!atomic->has_failed)
        expr_error(atomic->sema, argument, "argument %u of '%s' must be %s, not %s",
                   (unsigned)index + 1, atomic->row->name, wanted,
                   sema_type_text(atomic->sema, argument->type));
    atomic->has_failed = true;
    return expr_invalid(atomic->sema, argument->loc);
}

static Expr *operation(Atomic *atomic, Builtin id, const CType *type, Expr *b, Expr *c) {
    Expr *args[] = {atomic->pointer, b, c};
    uint32_t count = c ? 3 : b ? 2 : atomic->pointer ? 1 : 0;
    for (uint32_t i = 0; i < count; i++)
        atomic->has_failed |= expr_is_invalid(args[i]);
    if (atomic->has_failed)
        return expr_invalid(atomic->sema, atomic->arguments.loc);
    Arguments arguments = {args, count, atomic->arguments.loc, atomic->arguments.close};
    Expr *expr = expr_call_node(atomic->sema, NULL, id, type, arguments);
    expr->call->order = atomic->order;
    expr->call->is_full_barrier = atomic->row->order_at == NO_ORDER;
    return expr;
}

// The argument as a pointer to a word that may stand for an object of any type.
static Expr *word_pointer(Atomic *atomic, uint32_t index) {
    Expr *pointer = atomic->arguments.args[index];
    if (pointer->type->kind != CTYPE_POINTER ||
        (pointer->type->base->kind != CTYPE_VOID &&
         ctype_size(pointer->type->base) != atomic->word->size))
        return fail(atomic, index, "a pointer to an object of the same size");
    CType *word = ctype_variant(atomic->sema->types, atomic->word);
    word->may_alias = true;
    if (pointer->type->base->kind != CTYPE_VOID)
        word->align = MIN(ctype_align(pointer->type->base), word->own_align);
    return expr_convert(atomic->sema, pointer, ctype_pointer(atomic->sema->types, word));
}

static Expr *word_place(Atomic *atomic, uint32_t index) {
    return expr_unary(atomic->sema, EXPR_DEREF, word_pointer(atomic, index), atomic->arguments.loc);
}

static Expr *operand(Atomic *atomic, uint32_t index) {
    Expr *value = atomic->arguments.args[index];
    if (atomic->row->is_indirect)
        return expr_value(atomic->sema, word_place(atomic, index));
    if (!ctype_is_real(value->type) && value->type->kind != CTYPE_POINTER)
        return fail(atomic, index, "an integer or a pointer");
    if (ctype_is_integer(atomic->type))
        value = expr_convert(atomic->sema, value, atomic->type);
    return expr_convert(atomic->sema, value, atomic->word);
}

static Expr *as_void(Atomic *atomic, Expr *effect) {
    return expr_convert(atomic->sema, effect, sema_basic(atomic->sema, CTYPE_VOID));
}

// Gives the word as the object's type, or stores it through the argument.
static Expr *deliver(Atomic *atomic, Expr *word, uint32_t index) {
    if (!atomic->row->is_indirect)
        return expr_convert(atomic->sema, word, atomic->type);
    return as_void(atomic, expr_assign(atomic->sema, EXPR_ASSIGN, word_place(atomic, index), word,
                                       atomic->arguments.loc));
}

static Expr *build_load(Atomic *atomic) {
    return deliver(atomic, operation(atomic, BUILTIN_ATOMIC_LOAD, atomic->word, NULL, NULL), 1);
}

static Expr *store(Atomic *atomic, Expr *value) {
    const CType *nothing = sema_basic(atomic->sema, CTYPE_VOID);
    return operation(atomic, BUILTIN_ATOMIC_STORE, nothing, value, NULL);
}

static Expr *build_store(Atomic *atomic) {
    return store(atomic, operand(atomic, 1));
}

static Expr *build_clear(Atomic *atomic) {
    return store(atomic, expr_integer(atomic->sema, atomic->word, 0, atomic->arguments.loc));
}

static Expr *build_test_and_set(Atomic *atomic) {
    Expr *one = expr_integer(atomic->sema, atomic->word, 1, atomic->arguments.loc);
    Expr *old = operation(atomic, BUILTIN_ATOMIC_EXCHANGE, atomic->word, one, NULL);
    return expr_convert(atomic->sema, old, sema_basic(atomic->sema, CTYPE_BOOL));
}

static Expr *build_fetch(Atomic *atomic) {
    Expr *old = operation(atomic, atomic->row->id, atomic->word, operand(atomic, 1), NULL);
    return deliver(atomic, old, 2);
}

// The new value is worked out again from the old.
static Expr *build_then_fetch(Atomic *atomic) {
    Sema *sema = atomic->sema;
    SourceLoc loc = atomic->arguments.loc;
    Builtin id = atomic->row->id;
    ExprKind op = id == BUILTIN_ATOMIC_FETCH_ADD   ? EXPR_ADD
                  : id == BUILTIN_ATOMIC_FETCH_SUB ? EXPR_SUB
                  : id == BUILTIN_ATOMIC_FETCH_OR  ? EXPR_BIT_OR
                  : id == BUILTIN_ATOMIC_FETCH_XOR ? EXPR_BIT_XOR
                                                   : EXPR_BIT_AND;
    Expr *value = expr_save(sema, operand(atomic, 1), &atomic->setup);
    Expr *result =
        expr_binary(sema, op, operation(atomic, id, atomic->word, value, NULL), value, loc);
    if (id == BUILTIN_ATOMIC_FETCH_NAND)
        result = expr_unary(sema, EXPR_BIT_NOT, result, loc);
    return deliver(atomic, expr_convert(sema, result, atomic->word), 0);
}

static Expr *compare_exchange(Atomic *atomic, Expr *expected) {
    return operation(atomic, BUILTIN_ATOMIC_COMPARE_EXCHANGE, sema_basic(atomic->sema, CTYPE_BOOL),
                     expected, operand(atomic, 2));
}

static Expr *build_compare_exchange(Atomic *atomic) {
    const Expr *on_failure = atomic->arguments.args[5];
    if (on_failure->kind != EXPR_INT ||
        (on_failure->bits != C_ORDER_RELAXED && on_failure->bits != atomic->order &&
         atomic->order != C_ORDER_ACQ_REL) ||
        on_failure->bits == C_ORDER_SEQ_CST)
        atomic->order = C_ORDER_SEQ_CST;
    return compare_exchange(atomic, word_pointer(atomic, 1));
}

// The id is BUILTIN_NONE to give success, and anything else to give the old value.
static Expr *build_compare_and_swap(Atomic *atomic) {
    Sema *sema = atomic->sema;
    Expr *given = operand(atomic, 1);
    if (expr_is_invalid(given))
        return given;
    Expr *expected =
        expr_save(sema, expr_node(sema, EXPR_CONVERT, atomic->word, given, NULL), &atomic->setup);
    Expr *swap = compare_exchange(atomic, expr_unary(sema, EXPR_ADDRESS, expected->a, given->loc));
    if (atomic->row->id == BUILTIN_NONE || expr_is_invalid(swap))
        return swap;
    return expr_sequence(sema, swap, deliver(atomic, expected, 0));
}

static Expr *build_fence(Atomic *atomic) {
    return operation(atomic, atomic->row->id, sema_basic(atomic->sema, CTYPE_VOID), NULL, NULL);
}

// The exclusive loads and stores go up to a word.
static Expr *build_is_lock_free(Atomic *atomic) {
    Sema *sema = atomic->sema;
    SourceLoc loc = atomic->arguments.loc;
    if (!ctype_is_integer(atomic->arguments.args[0]->type))
        return fail(atomic, 0, "a size");
    Expr *size = expr_save(sema, atomic->arguments.args[0], &atomic->setup), *result = NULL;
    if (atomic->arguments.args[1]->has_effects)
        atomic->setup = expr_sequence(sema, atomic->setup, atomic->arguments.args[1]);
    for (uint32_t bytes = 1; bytes <= POINTER_BITS / 8; bytes *= 2) {
        Expr *is =
            expr_binary(sema, EXPR_EQ, size, expr_integer(sema, size->type, bytes, loc), loc);
        result = result ? expr_binary(sema, EXPR_OR, result, is, loc) : is;
    }
    return expr_convert(sema, result, sema_basic(sema, CTYPE_BOOL));
}

#define FETCH_ROWS(op, id)                                                                         \
    {"__atomic_fetch_" op, build_fetch, 3, 2, id, false},                                          \
        {"__atomic_" op "_fetch", build_then_fetch, 3, 2, id, false},                              \
        {"__sync_fetch_and_" op, build_fetch, 2, NO_ORDER, id, false}, {                           \
        "__sync_" op "_and_fetch", build_then_fetch, 2, NO_ORDER, id, false                        \
    }

static const AtomicRow rows[] = {
    {"__atomic_load_n", build_load, 2, 1, BUILTIN_NONE, false},
    {"__atomic_load", build_load, 3, 2, BUILTIN_NONE, true},
    {"__atomic_store_n", build_store, 3, 2, BUILTIN_NONE, false},
    {"__atomic_store", build_store, 3, 2, BUILTIN_NONE, true},
    {"__atomic_exchange_n", build_fetch, 3, 2, BUILTIN_ATOMIC_EXCHANGE, false},
    {"__atomic_exchange", build_fetch, 4, 3, BUILTIN_ATOMIC_EXCHANGE, true},
    {"__atomic_compare_exchange_n", build_compare_exchange, 6, 4, BUILTIN_NONE, false},
    {"__atomic_compare_exchange", build_compare_exchange, 6, 4, BUILTIN_NONE, true},
    {"__atomic_test_and_set", build_test_and_set, 2, 1, BUILTIN_NONE, false},
    {"__atomic_clear", build_clear, 2, 1, BUILTIN_NONE, false},
    {"__atomic_thread_fence", build_fence, 1, 0, BUILTIN_ATOMIC_THREAD_FENCE, false},
    {"__atomic_signal_fence", build_fence, 1, 0, BUILTIN_ATOMIC_SIGNAL_FENCE, false},
    {"__atomic_is_lock_free", build_is_lock_free, 2, NO_ORDER, BUILTIN_NONE, false},
    {"__atomic_always_lock_free", build_is_lock_free, 2, NO_ORDER, BUILTIN_NONE, false},
    FETCH_ROWS("add", BUILTIN_ATOMIC_FETCH_ADD),
    FETCH_ROWS("sub", BUILTIN_ATOMIC_FETCH_SUB),
    FETCH_ROWS("and", BUILTIN_ATOMIC_FETCH_AND),
    FETCH_ROWS("or", BUILTIN_ATOMIC_FETCH_OR),
    FETCH_ROWS("xor", BUILTIN_ATOMIC_FETCH_XOR),
    FETCH_ROWS("nand", BUILTIN_ATOMIC_FETCH_NAND),
    {"__sync_bool_compare_and_swap", build_compare_and_swap, 3, NO_ORDER, BUILTIN_NONE, false},
    {"__sync_val_compare_and_swap", build_compare_and_swap, 3, NO_ORDER, BUILTIN_ATOMIC_LOAD,
     false},
    {"__sync_lock_test_and_set", build_fetch, 2, NO_ORDER, BUILTIN_ATOMIC_EXCHANGE, false},
    {"__sync_lock_release", build_clear, 1, NO_ORDER, BUILTIN_NONE, false},
    {"__sync_synchronize", build_fence, 0, NO_ORDER, BUILTIN_ATOMIC_THREAD_FENCE, false},
};

static const AtomicRow *find_row(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows) && name[0] == '_'; i++)
        if (strcmp(rows[i].name, name) == 0)
            return &rows[i];
    return NULL;
}

bool builtin_is_atomic(const char *name) {
    return find_row(name) != NULL;
}

static bool find_object(Atomic *atomic) {
    Sema *sema = atomic->sema;
    const AtomicRow *row = atomic->row;
    Expr *pointer = atomic->arguments.args[0];
    const CType *type = pointer->type->kind == CTYPE_POINTER ? pointer->type->base : NULL;
    if (type && (row->build == build_test_and_set ||
                 (row->build == build_clear && row->order_at != NO_ORDER)))
        type = sema_basic(sema, CTYPE_UCHAR);
    if (!type || !(row->is_indirect || ctype_is_integer(type) || type->kind == CTYPE_POINTER)) {
        fail(atomic, 0, row->is_indirect ? "a pointer" : "a pointer to an integer or a pointer");
        return false;
    }
    atomic->type = type->plain;
    atomic->word = ctype_integer_of_size(sema->types, ctype_size(type), false);
    if (!atomic->word || !ctype_is_complete(type)) {
        fail(atomic, 0, "a pointer to an object of 1, 2, 4 or 8 bytes");
        return false;
    }
    atomic->pointer = expr_convert(sema, pointer, ctype_pointer(sema->types, atomic->word));
    return true;
}

// An order that is not constant is taken to be the strongest.
static void find_order(Atomic *atomic) {
    const AtomicRow *row = atomic->row;
    CConstant order;
    atomic->order = C_ORDER_SEQ_CST;
    if (row->order_at == NO_ORDER)
        return;
    Expr *given = atomic->arguments.args[row->order_at];
    if (!ctype_is_integer(given->type))
        fail(atomic, row->order_at, "a memory order");
    else if (constant_evaluate(given, &order) && order.bits <= C_ORDER_SEQ_CST)
        atomic->order = (CMemoryOrder)order.bits;
    uint32_t first = row->order_at - (row->build == build_compare_exchange ? 1U : 0U);
    for (uint32_t i = first; i < row->count; i++)
        if (atomic->arguments.args[i]->has_effects)
            atomic->setup = expr_sequence(atomic->sema, atomic->setup, atomic->arguments.args[i]);
}

Expr *builtin_atomic_call(Sema *sema, const Name *name, Arguments arguments) {
    const AtomicRow *row = find_row(name->text);
    // The __sync forms may list the variables that they protect.
    uint32_t most = row->order_at == NO_ORDER ? UINT32_MAX : row->count;
    if (!expr_check_count(sema, row->name, arguments, row->count, most))
        return expr_invalid(sema, arguments.loc);
    for (uint32_t i = 0; i < row->count; i++) {
        arguments.args[i] = expr_value(sema, arguments.args[i]);
        if (expr_is_invalid(arguments.args[i]))
            return arguments.args[i];
    }
    Atomic atomic = {.sema = sema, .row = row, .arguments = arguments};
    if (row->build != build_fence && row->build != build_is_lock_free && !find_object(&atomic))
        return expr_invalid(sema, arguments.loc);
    find_order(&atomic);
    Expr *result = row->build(&atomic);
    if (atomic.has_failed)
        return expr_invalid(sema, arguments.loc);
    result->is_from_builtin = true;
    return expr_sequence(sema, atomic.setup, result);
}
