// The builtins that are generic in their types. Each is checked by a routine of its own, and
// reduced to operators or to the few operations of builtins.def.
#include <stdlib.h>
#include <string.h>

#include "cc/front/sema/builtin.h"
#include "cc/front/sema/constant.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/vector.h"
#include "cc/support/floats.h"

typedef struct {
    Sema *sema;
    const char *name;
    Arguments arguments; // valid values, unless the row says otherwise
    unsigned detail;     // from the row
} Generic;

static Expr *argument(const Generic *call, uint32_t index) {
    return call->arguments.args[index];
}

static Expr *operation(const Generic *call, Builtin id, const CType *type, Expr **args,
                       uint32_t count) {
    Arguments arguments = {args, count, call->arguments.loc, call->arguments.close};
    return expr_call_node(call->sema, NULL, id, type, arguments);
}

static Expr *int_result(const Generic *call, uint64_t value) {
    return expr_integer(call->sema, sema_basic(call->sema, CTYPE_INT), value, call->arguments.loc);
}

static Expr *binary(const Generic *call, ExprKind op, Expr *a, Expr *b) {
    return expr_binary(call->sema, op, a, b, call->arguments.loc);
}

static Expr *wrong_argument(const Generic *call, uint32_t index, const char *wanted) {
    return expr_error(call->sema, argument(call, index), "argument %u of '%s' must be %s, not %s",
                      (unsigned)index + 1, call->name, wanted,
                      sema_type_text(call->sema, argument(call, index)->type));
}

static Expr *va_list_address(Sema *sema, Expr *list) {
    if (expr_is_invalid(list))
        return list;
    if (list->type->tag != sema->types->va_list_type->tag)
        return expr_error(sema, list, "expected a 'va_list', not %s",
                          sema_type_text(sema, list->type));
    return expr_unary(sema, EXPR_ADDRESS, list, list->range.first);
}

static Expr *check_va_start(const Generic *call) {
    Sema *sema = call->sema;
    Expr *list = va_list_address(sema, argument(call, 0));
    if (expr_is_invalid(list))
        return list;
    if (!sema->function.decl || !sema->function.decl->type->is_variadic)
        return expr_error(sema, list, "'va_start' used in a function with no '...'");
    return operation(call, BUILTIN_VA_START, sema_basic(sema, CTYPE_VOID), &list, 1);
}

// va_end and va_copy.
static Expr *check_va_end(const Generic *call) {
    Sema *sema = call->sema;
    Expr *effect = va_list_address(sema, argument(call, 0));
    if (!expr_is_invalid(effect) && call->arguments.count == 2)
        effect = expr_assign(sema, EXPR_ASSIGN, argument(call, 0), argument(call, 1), effect->loc);
    return expr_cast(sema, (TypeName){sema_basic(sema, CTYPE_VOID), NULL}, effect, effect->loc);
}

Expr *builtin_va_arg(Sema *sema, Expr *list, TypeName type, SourceLoc loc) {
    Expr *address = va_list_address(sema, list);
    if (expr_is_invalid(address) || type.type->kind == CTYPE_ERROR)
        return expr_invalid(sema, loc);
    if (!ctype_is_complete(type.type) || type.type->kind == CTYPE_ARRAY)
        return expr_error(sema, list, "'va_arg' cannot fetch a value of type %s",
                          sema_type_text(sema, type.type));
    const CType *passed = type.type;
    if (ctype_is_integer(passed) && ctype_underlying(passed)->kind < CTYPE_INT)
        passed = sema_basic(sema, CTYPE_INT);
    else if (passed->kind == CTYPE_FLOAT || passed->kind == CTYPE_FP16)
        passed = sema_basic(sema, CTYPE_DOUBLE);
    if (passed != type.type)
        sema_warning(sema, WARN_VARARGS, source_call_site(sema->diag->sources, loc),
                     "%s is promoted to %s when passed through '...'",
                     sema_type_text(sema, type.type), sema_type_text(sema, passed));
    Expr *value =
        expr_call_node(sema, NULL, BUILTIN_VA_ARG, passed, (Arguments){&address, 1, loc, loc});
    return expr_sequence(sema, type.sizes, expr_convert(sema, value, type.type));
}

Expr *builtin_offsetof(Sema *sema, Expr *place, SourceLoc loc) {
    CConstant offset;
    Expr *address = expr_unary(sema, EXPR_ADDRESS, place, loc);
    if (!expr_is_invalid(address) && constant_evaluate_pure(address, &offset))
        return expr_integer(sema, sema->types->size_type, offset.bits, loc);
    return expr_convert(sema, address, sema->types->size_type);
}

static Expr *check_constant_p(const Generic *call) {
    CConstant value;
    Expr *operand = argument(call, 0);
    if (!ctype_is_scalar(operand->type) || operand->has_effects)
        return int_result(call, 0);
    if (constant_evaluate(operand, &value))
        return int_result(call, !constant_is_address(&value) || value.base.string);
    if (operand->type->kind == CTYPE_COMPLEX || !call->sema->function.decl)
        return int_result(call, 0);
    Expr *test =
        operation(call, BUILTIN_CONSTANT_P, sema_basic(call->sema, CTYPE_INT), &operand, 1);
    test->has_effects = false;
    return test;
}

static Expr *check_expect_with_probability(const Generic *call) {
    const CType *type = sema_basic(call->sema, CTYPE_LONG);
    Expr *args[2];
    for (uint32_t i = 0; i < COUNT_OF(args); i++) {
        args[i] = expr_convert_for(call->sema, FOR_ARGUMENT, argument(call, i), type);
        if (expr_is_invalid(args[i]))
            return args[i];
    }
    return operation(call, BUILTIN_EXPECT, type, args, COUNT_OF(args));
}

// The detail is the operation, and above it the kind that the name fixes, or one of these.
enum { OVERFLOW_ANY = CTYPE_ERROR, OVERFLOW_TEST_ONLY = CTYPE_VOID, KIND_SHIFT = 8 };

static Expr *check_overflow(const Generic *call) {
    Sema *sema = call->sema;
    unsigned kind = call->detail >> KIND_SHIFT;
    Expr **args = call->arguments.args, *effects = NULL;
    for (uint32_t i = 0; i < 3 && kind > OVERFLOW_TEST_ONLY; i++) {
        const CType *type = sema_basic(sema, (CTypeKind)kind);
        args[i] = expr_convert_for(sema, FOR_ARGUMENT, args[i],
                                   i < 2 ? type : ctype_pointer(sema->types, type));
        if (expr_is_invalid(args[i]))
            return args[i];
    }
    for (uint32_t i = 0; i < (kind == OVERFLOW_TEST_ONLY ? 3U : 2U); i++)
        if (!ctype_is_integer(args[i]->type))
            return wrong_argument(call, i, "an integer");
    if (kind == OVERFLOW_TEST_ONLY) {
        if (expr_bit_field(args[2]))
            return expr_error(sema, args[2], "'%s' of a bit-field is not supported", call->name);
        effects = args[2]->has_effects ? args[2] : NULL;
        Decl *unused = decl_hidden(sema, STORAGE_AUTO, args[2]->type, args[2]->loc);
        args[2] =
            expr_unary(sema, EXPR_ADDRESS, expr_of_decl(sema, unused, unused->loc), unused->loc);
    }
    const CType *result = args[2]->type->kind == CTYPE_POINTER ? args[2]->type->base : NULL;
    if (!result || !ctype_is_integer(result) || result->kind <= CTYPE_BOOL ||
        (result->quals & QUAL_CONST))
        return wrong_argument(call, 2, "a pointer to a modifiable integer");
    Builtin id = (Builtin)(call->detail & low_bits(KIND_SHIFT));
    return expr_sequence(sema, effects, operation(call, id, sema_basic(sema, CTYPE_BOOL), args, 3));
}

static Expr *test_float(const Generic *call, Builtin id, Expr *value) {
    return operation(call, id, sema_basic(call->sema, CTYPE_INT), &value, 1);
}

// The detail is the test, or BUILTIN_NONE for isinf, and above it any kind that the name fixes.
static Expr *check_classification(const Generic *call) {
    Sema *sema = call->sema;
    Builtin id = (Builtin)(call->detail & low_bits(KIND_SHIFT));
    Expr *value = argument(call, 0);
    if (call->detail >> KIND_SHIFT)
        value = expr_convert_for(sema, FOR_ARGUMENT, value,
                                 sema_basic(sema, (CTypeKind)(call->detail >> KIND_SHIFT)));
    if (!ctype_is_float(value->type))
        return expr_is_invalid(value) ? value : wrong_argument(call, 0, "a real floating value");
    value = expr_promote(sema, value);
    if (id != BUILTIN_NONE)
        return test_float(call, id, value);
    return binary(call, EXPR_NE, test_float(call, BUILTIN_ISINF_SIGN, value), int_result(call, 0));
}

// The arguments are the results for NaN, infinite, normal, subnormal and zero, and the value.
static Expr *check_fpclassify(const Generic *call) {
    Sema *sema = call->sema;
    SourceLoc loc = call->arguments.loc;
    Expr *setup = NULL;
    if (!ctype_is_float(argument(call, 5)->type))
        return wrong_argument(call, 5, "a real floating value");
    Expr *value = expr_save(sema, expr_promote(sema, argument(call, 5)), &setup);
    Expr *is_zero = binary(call, EXPR_EQ, value, int_result(call, 0));
    Expr *result = expr_conditional(sema, is_zero, argument(call, 4), argument(call, 3), loc);
    static const Builtin tests[] = {BUILTIN_ISNAN, BUILTIN_ISINF_SIGN, BUILTIN_ISNORMAL};
    for (uint32_t i = COUNT_OF(tests); i-- > 0;)
        result = expr_conditional(sema, test_float(call, tests[i], value), argument(call, i),
                                  result, loc);
    return expr_sequence(sema, setup, result);
}

// The detail is a comparison, or with a kind shifted above it, a builtin.
static Expr *check_quiet_comparison(const Generic *call) {
    Sema *sema = call->sema;
    Expr *args[2];
    for (uint32_t i = 0; i < COUNT_OF(args); i++) {
        if (!ctype_is_real(argument(call, i)->type))
            return wrong_argument(call, i, "a real floating value");
        args[i] = expr_promote(sema, argument(call, i));
    }
    if (!ctype_is_float(expr_balance(sema, &args[0], &args[1])))
        return wrong_argument(call, 0, "a real floating value");
    if (call->detail >> KIND_SHIFT == 0)
        return binary(call, (ExprKind)call->detail, args[0], args[1]);
    return operation(call, (Builtin)(call->detail & low_bits(KIND_SHIFT)),
                     sema_basic(sema, CTYPE_INT), args, COUNT_OF(args));
}

// Infinity with no argument; else a NaN, whose payload the string gives.
enum { NAN_QUIET, NAN_SIGNALLING };

static Expr *check_special_float(const Generic *call) {
    Sema *sema = call->sema;
    const CType *type = sema_basic(sema, (CTypeKind)(call->detail >> KIND_SHIFT));
    uint64_t nan = float_default_nan(type->size * 8), infinity = nan & (nan - 1);
    uint64_t quiet_bit = nan ^ infinity;
    Expr *value = expr_leaf(sema, EXPR_FLOAT, type, call->arguments.loc);
    value->bits = infinity;
    if (call->arguments.count == 0)
        return value;
    const char *text = attribute_string(sema, argument(call, 0), "the payload of a NaN");
    uint64_t payload = text ? strtoull(text, NULL, 0) & (quiet_bit - 1) : 0;
    if (call->detail & NAN_SIGNALLING)
        value->bits |= payload ? payload : quiet_bit >> 1;
    else
        value->bits |= quiet_bit | payload;
    return value;
}

// `detail` says that the indices are constants, one to an argument.
static Expr *check_shuffle(const Generic *call) {
    return (call->detail ? vector_pick_lanes : vector_shuffle)(call->sema, call->arguments);
}

static Expr *check_complex(const Generic *call) {
    Expr *real = argument(call, 0), *imaginary = argument(call, 1);
    if (!ctype_is_float(real->type))
        return wrong_argument(call, 0, "a real floating value");
    if (imaginary->type->kind != real->type->kind)
        return wrong_argument(call, 1, sema_type_text(call->sema, real->type));
    return expr_node(call->sema, EXPR_COMPLEX, ctype_complex(call->sema->types, real->type), real,
                     imaginary);
}

// GCC's numbers, which <tgmath.h> and the like depend on.
static Expr *check_classify_type(const Generic *call) {
    const CType *type = argument(call, 0)->type;
    switch (type->kind) {
    case CTYPE_VOID: return int_result(call, 0);
    case CTYPE_POINTER: return int_result(call, 5);
    case CTYPE_COMPLEX: return int_result(call, 9);
    case CTYPE_STRUCT: return int_result(call, 12);
    case CTYPE_UNION: return int_result(call, 13);
    default: return int_result(call, ctype_is_float(type) ? 8 : 1);
    }
}

// How many bytes remain of the variable or string that `pointer` is plainly within, if it is.
static bool bytes_remaining(const Expr *pointer, uint64_t *bytes) {
    CConstant index;
    uint64_t offset = 0;
    for (const Expr *at = pointer; at->kind != EXPR_LOAD; at = at->a) {
        if (at->kind == EXPR_DECL || at->kind == EXPR_STRING) {
            uint32_t size = ctype_size(at->type);
            offset &= low_bits(POINTER_BITS);
            *bytes = offset < size ? size - offset : 0;
            return size != 0 && !(at->type->tag && at->type->tag->has_flexible_array);
        }
        if (at->kind == EXPR_PTR_ADD || at->kind == EXPR_INDEX) {
            if (at->c->kind != EXPR_INT || !constant_evaluate(at->b, &index))
                return false;
            offset += index.bits * at->c->bits;
        } else if (at->kind == EXPR_MEMBER) {
            offset += at->member->offset;
        } else if (at->kind != EXPR_ADDRESS && at->kind != EXPR_DEREF && at->kind != EXPR_CONVERT) {
            return false;
        }
    }
    return false;
}

// Modes 0 and 1 ask for an upper bound, and 2 and 3 for a lower one; odd modes, of the subobject.
static Expr *check_object_size(const Generic *call) {
    uint64_t mode, bytes;
    if (!expr_require_integer(call->sema, argument(call, 1), "the mode of an object size", &mode))
        return expr_invalid(call->sema, call->arguments.loc);
    if (mode == 3 || argument(call, 0)->has_effects || !bytes_remaining(argument(call, 0), &bytes))
        bytes = mode & 2 ? 0 : UINT64_MAX;
    return expr_integer(call->sema, call->sema->types->size_type, bytes, call->arguments.loc);
}

static Expr *any_pointer(const Generic *call) {
    if (argument(call, 0)->type->kind != CTYPE_POINTER && !expr_is_null_pointer(argument(call, 0)))
        return wrong_argument(call, 0, "a pointer");
    return expr_convert(call->sema, argument(call, 0), call->sema->types->void_pointer);
}

static Expr *check_prefetch(const Generic *call) {
    Expr *pointer = any_pointer(call);
    if (expr_is_invalid(pointer))
        return pointer;
    return operation(call, BUILTIN_PREFETCH, sema_basic(call->sema, CTYPE_VOID), &pointer, 1);
}

// As in GCC on bare metal, only the arguments are evaluated: cache maintenance is the firmware's.
static Expr *check_clear_cache(const Generic *call) {
    Expr *both = expr_sequence(call->sema, argument(call, 0), argument(call, 1));
    return expr_convert(call->sema, both, sema_basic(call->sema, CTYPE_VOID));
}

static Expr *check_assume_aligned(const Generic *call) {
    Expr *args[] = {any_pointer(call), argument(call, 1)}, *effects = NULL;
    for (uint32_t i = 1; i < call->arguments.count; i++)
        if (argument(call, i)->has_effects)
            effects = expr_sequence(call->sema, effects, argument(call, i));
    if (expr_is_invalid(args[0]) || call->arguments.count == 3 || args[1]->kind != EXPR_INT ||
        !is_power_of_two(args[1]->bits))
        return expr_sequence(call->sema, effects, args[0]);
    return operation(call, BUILTIN_ASSUME_ALIGNED, args[0]->type, args, COUNT_OF(args));
}

static Expr *check_frame_query(const Generic *call) {
    uint64_t level;
    if (!expr_require_integer(call->sema, argument(call, 0), "a frame's level", &level))
        return expr_invalid(call->sema, call->arguments.loc);
    // Frames are not chained, so a caller's return address is unknown. GCC too says so with null.
    if (level != 0 && call->detail == BUILTIN_RETURN_ADDRESS)
        return expr_integer(call->sema, call->sema->types->void_pointer, 0, call->arguments.loc);
    if (level != 0)
        return expr_error(call->sema, argument(call, 0), "'%s' is supported only for level 0",
                          call->name);
    return operation(call, (Builtin)call->detail, call->sema->types->void_pointer, NULL, 0);
}

static Expr *check_line(const Generic *call) {
    return int_result(call, source_position(call->sema->diag->sources, call->arguments.loc).line);
}

static Expr *check_file(const Generic *call) {
    Sema *sema = call->sema;
    const char *path = source_position(sema->diag->sources, call->arguments.loc).path;
    return expr_value(sema, expr_text(sema, path, call->arguments.loc));
}

static Expr *check_function(const Generic *call) {
    return expr_value(call->sema, expr_function_name(call->sema, call->arguments.loc));
}

typedef struct {
    const char *name;
    Expr *(*check)(const Generic *call);
    uint8_t least, most;
    uint16_t detail;
} GenericRow;

#define WITH_KIND(kind, id) ((kind) << KIND_SHIFT | (id))
#define OVERFLOW_ROW(name, kind, id)                                                               \
    { name, check_overflow, 3, 3, WITH_KIND(kind, id) }
#define OVERFLOW_ROWS(op, id)                                                                      \
    OVERFLOW_ROW(op "_overflow", OVERFLOW_ANY, id),                                                \
        OVERFLOW_ROW(op "_overflow_p", OVERFLOW_TEST_ONLY, id),                                    \
        OVERFLOW_ROW("s" op "_overflow", CTYPE_INT, id),                                           \
        OVERFLOW_ROW("s" op "l_overflow", CTYPE_LONG, id),                                         \
        OVERFLOW_ROW("s" op "ll_overflow", CTYPE_LONG_LONG, id),                                   \
        OVERFLOW_ROW("u" op "_overflow", CTYPE_UINT, id),                                          \
        OVERFLOW_ROW("u" op "l_overflow", CTYPE_ULONG, id),                                        \
        OVERFLOW_ROW("u" op "ll_overflow", CTYPE_ULONG_LONG, id)
#define FLOAT_ROW(name, check, count, kind, id)                                                    \
    { name, check, count, count, WITH_KIND(kind, id) }
#define SPECIAL_ROWS(name, count, id)                                                              \
    FLOAT_ROW(name, check_special_float, count, CTYPE_DOUBLE, id),                                 \
        FLOAT_ROW(name "f", check_special_float, count, CTYPE_FLOAT, id),                          \
        FLOAT_ROW(name "l", check_special_float, count, CTYPE_LONG_DOUBLE, id),                    \
        FLOAT_ROW(name "f16", check_special_float, count, CTYPE_FLOAT16, id)
#define CLASSIFY_ROWS(name, id)                                                                    \
    FLOAT_ROW(name, check_classification, 1, 0, id),                                               \
        FLOAT_ROW(name "f", check_classification, 1, CTYPE_FLOAT, id),                             \
        FLOAT_ROW(name "l", check_classification, 1, CTYPE_LONG_DOUBLE, id)

static const GenericRow generic_rows[] = {
    {"va_start", check_va_start, 1, 2, 0},
    {"va_end", check_va_end, 1, 1, 0},
    {"va_copy", check_va_end, 2, 2, 0},
    {"constant_p", check_constant_p, 1, 1, 0},
    {"expect_with_probability", check_expect_with_probability, 3, 3, 0},
    OVERFLOW_ROWS("add", BUILTIN_ADD_OVERFLOW),
    OVERFLOW_ROWS("sub", BUILTIN_SUB_OVERFLOW),
    OVERFLOW_ROWS("mul", BUILTIN_MUL_OVERFLOW),
    CLASSIFY_ROWS("isnan", BUILTIN_ISNAN),
    CLASSIFY_ROWS("isinf", BUILTIN_NONE),
    CLASSIFY_ROWS("signbit", BUILTIN_SIGNBIT),
    CLASSIFY_ROWS("finite", BUILTIN_ISFINITE),
    {"isinf_sign", check_classification, 1, 1, BUILTIN_ISINF_SIGN},
    {"isfinite", check_classification, 1, 1, BUILTIN_ISFINITE},
    {"isnormal", check_classification, 1, 1, BUILTIN_ISNORMAL},
    {"fpclassify", check_fpclassify, 6, 6, 0},
    {"isgreater", check_quiet_comparison, 2, 2, EXPR_GT},
    {"isgreaterequal", check_quiet_comparison, 2, 2, EXPR_GE},
    {"isless", check_quiet_comparison, 2, 2, EXPR_LT},
    {"islessequal", check_quiet_comparison, 2, 2, EXPR_LE},
    {"islessgreater", check_quiet_comparison, 2, 2, WITH_KIND(CTYPE_INT, BUILTIN_ISLESSGREATER)},
    {"isunordered", check_quiet_comparison, 2, 2, WITH_KIND(CTYPE_INT, BUILTIN_ISUNORDERED)},
    SPECIAL_ROWS("inf", 0, 0),
    SPECIAL_ROWS("huge_val", 0, 0),
    SPECIAL_ROWS("nan", 1, NAN_QUIET),
    SPECIAL_ROWS("nans", 1, NAN_SIGNALLING),
    {"shuffle", check_shuffle, 2, 3, 0},
    {"shufflevector", check_shuffle, 3, UINT8_MAX, true},
    {"complex", check_complex, 2, 2, 0},
    {"classify_type", check_classify_type, 1, 1, 0},
    {"object_size", check_object_size, 2, 2, 0},
    {"dynamic_object_size", check_object_size, 2, 2, 0},
    {"__clear_cache", check_clear_cache, 2, 2, 0},
    {"prefetch", check_prefetch, 1, 3, 0},
    {"assume_aligned", check_assume_aligned, 2, 3, 0},
    {"extract_return_addr", any_pointer, 1, 1, 0},
    {"return_address", check_frame_query, 1, 1, BUILTIN_RETURN_ADDRESS},
    {"frame_address", check_frame_query, 1, 1, BUILTIN_FRAME_ADDRESS},
    {"LINE", check_line, 0, 0, 0},
    {"FILE", check_file, 0, 0, 0},
    {"FUNCTION", check_function, 0, 0, 0},
};

static const GenericRow *find_generic(const char *name) {
    for (size_t i = 0; i < COUNT_OF(generic_rows); i++)
        if (strcmp(generic_rows[i].name, name) == 0)
            return &generic_rows[i];
    return NULL;
}

bool builtin_is_generic(const char *plain) {
    return find_generic(plain) != NULL;
}

Expr *builtin_generic_call(Sema *sema, const char *name, const char *plain, Arguments arguments) {
    const GenericRow *row = find_generic(plain);
    if (!expr_check_count(sema, name, arguments, row->least, row->most))
        return expr_invalid(sema, arguments.loc);
    bool takes_places = row->check == check_va_start || row->check == check_va_end;
    for (uint32_t i = 0; i < arguments.count && !takes_places; i++) {
        arguments.args[i] = expr_value(sema, arguments.args[i]);
        if (expr_is_invalid(arguments.args[i]))
            return arguments.args[i];
    }
    return row->check(&(Generic){sema, name, arguments, row->detail});
}
