// The unary, binary and conditional operators (C17 6.5.3, 6.5.5 to 6.5.15, 6.5.17).
#include "cc/front/sema/arithmetic.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/vector.h"
#include "cc/front/sema/warn.h"

const char *expr_operator_text(ExprKind op) {
    static const char *const texts[] = {
        [EXPR_REAL] = "__real__", [EXPR_IMAG] = "__imag__", [EXPR_NEG] = "-",
        [EXPR_BIT_NOT] = "~",     [EXPR_NOT] = "!",         [EXPR_ADD] = "+",
        [EXPR_SUB] = "-",         [EXPR_MUL] = "*",         [EXPR_DIV] = "/",
        [EXPR_REM] = "%",         [EXPR_BIT_AND] = "&",     [EXPR_BIT_OR] = "|",
        [EXPR_BIT_XOR] = "^",     [EXPR_SHL] = "<<",        [EXPR_SHR] = ">>",
        [EXPR_EQ] = "==",         [EXPR_NE] = "!=",         [EXPR_LT] = "<",
        [EXPR_LE] = "<=",         [EXPR_GT] = ">",          [EXPR_GE] = ">=",
        [EXPR_AND] = "&&",        [EXPR_OR] = "||",
    };
    return texts[op];
}

static Expr *int_constant(Sema *sema, bool value, SourceLoc loc) {
    Expr *constant = expr_integer(sema, sema_basic(sema, CTYPE_INT), value, loc);
    constant->is_folded = true;
    return constant;
}

// Whether a condition has been folded, and if so to what.
static bool is_decided(const Expr *condition, bool *truth) {
    return expr_is_number(condition) && constant_condition(condition, truth);
}

// ---- Unary ----

static Expr *take_address(Sema *sema, Expr *place) {
    const Decl *root = expr_root_variable(place);
    if (!place->is_lvalue && place->type->kind != CTYPE_FUNCTION)
        return expr_error(sema, place, "cannot take the address of a value of type %s",
                          sema_type_text(sema, place->type));
    if (expr_bit_field(place))
        return expr_error(sema, place, "cannot take the address of a bit-field");
    if (root && root->is_register)
        return expr_error(sema, place, "address of register variable '%s' requested",
                          root->name->text);
    const CType *pointer = derive_pointer(sema, place->type, place->loc);
    return pointer->kind == CTYPE_ERROR ? expr_invalid(sema, place->loc)
                                        : expr_address_of(sema, place, pointer);
}

static Expr *dereference(Sema *sema, Expr *pointer) {
    if (pointer->type->kind != CTYPE_POINTER || pointer->type->is_nullptr)
        return expr_error(sema, pointer, "unary '*' needs a pointer, not %s",
                          sema_type_text(sema, pointer->type));
    Expr *place = expr_node(sema, EXPR_DEREF, pointer->type->base, pointer, NULL);
    place->is_lvalue = place->type->kind != CTYPE_FUNCTION;
    return place;
}

static Expr *complex_part(Sema *sema, ExprKind op, Expr *operand) {
    const CType *type = operand->type;
    if (type->kind != CTYPE_COMPLEX) {
        if (op == EXPR_REAL)
            return operand;
        Expr *zero = expr_convert(sema, int_constant(sema, false, operand->loc), type);
        return operand->has_effects ? expr_sequence(sema, expr_value(sema, operand), zero) : zero;
    }
    if (type->quals & QUAL_ATOMIC)
        operand = expr_value(sema, operand);
    const CType *part = ctype_qualified(sema->types, type->base, operand->type->quals);
    Expr *place = expr_node(sema, op, part, operand, NULL);
    place->is_lvalue = operand->is_lvalue;
    return place;
}

static bool suits_unary(ExprKind op, const CType *type) {
    if (op == EXPR_NOT)
        return ctype_is_scalar(type);
    if (type->kind == CTYPE_VECTOR && op != EXPR_REAL && op != EXPR_IMAG)
        type = type->base;
    return ctype_is_arithmetic(type) && (op != EXPR_BIT_NOT || !ctype_is_float(type));
}

static Expr *build_unary(Sema *sema, ExprKind op, Expr *operand, SourceLoc loc) {
    bool keeps_place = op == EXPR_ADDRESS || op == EXPR_REAL || op == EXPR_IMAG;
    if (!keeps_place)
        operand = expr_value(sema, operand);
    if (expr_is_invalid(operand))
        return operand;
    if (op == EXPR_ADDRESS || op == EXPR_DEREF)
        return op == EXPR_ADDRESS ? take_address(sema, operand) : dereference(sema, operand);
    if (!suits_unary(op, operand->type))
        return expr_error(sema, operand, "invalid operand to unary '%s' (%s)",
                          expr_operator_text(op), sema_type_text(sema, operand->type));
    if (keeps_place)
        return complex_part(sema, op, operand);
    if (op == EXPR_NOT)
        return expr_fold(sema, expr_node(sema, op, sema_basic(sema, CTYPE_INT), operand, NULL));
    operand = expr_promote(sema, operand);
    if (op == EXPR_ADD)
        return operand;
    Expr *node = expr_node(sema, op, operand->type, operand, NULL);
    node->loc = loc;
    return expr_limit_precision(sema, expr_fold(sema, node));
}

Expr *expr_unary(Sema *sema, ExprKind op, Expr *operand, SourceLoc loc) {
    SourceLoc last = operand->range.last;
    return expr_located(build_unary(sema, op, operand, loc), loc, loc, last);
}

// ---- Binary ----

typedef struct {
    Sema *sema;
    ExprKind op;
    Expr *a, *b; // values
    SourceLoc loc;
} Binary;

// Something to point a diagnostic at.
static Expr whole(const Binary *binary) {
    return (Expr){.loc = binary->loc, .range = {binary->a->range.first, binary->b->range.last}};
}

static Expr *invalid_operands(const Binary *binary) {
    Expr at = whole(binary);
    return expr_error(binary->sema, &at, "invalid operands to binary '%s' (%s and %s)",
                      expr_operator_text(binary->op), sema_type_text(binary->sema, binary->a->type),
                      sema_type_text(binary->sema, binary->b->type));
}

static Expr *binary_node(const Binary *binary, ExprKind kind, const CType *type) {
    Expr *node = expr_node(binary->sema, kind, type, binary->a, binary->b);
    node->loc = binary->loc;
    return node;
}

static bool is_data_pointer(const CType *type) {
    return type->kind == CTYPE_POINTER && !type->is_nullptr;
}

static Expr *with_element_size(const Binary *binary, Expr *node) {
    Sema *sema = binary->sema;
    const CType *element = node->a->type->base;
    if (element->kind == CTYPE_VOID || element->kind == CTYPE_FUNCTION)
        sema_extension(sema, binary->loc, "arithmetic on a pointer to void or to a function");
    else if (!ctype_is_complete(element))
        return expr_error(sema, node, "arithmetic on a pointer to the incomplete type %s",
                          sema_type_text(sema, element));
    node->c = expr_size_of(sema, element, binary->loc);
    expr_adopt(sema, node, node->c);
    return node;
}

static Expr *pointer_arithmetic(Binary *binary) {
    Sema *sema = binary->sema;
    if (binary->op == EXPR_ADD && is_data_pointer(binary->b->type)) {
        Expr *index = binary->a;
        binary->a = binary->b;
        binary->b = index;
    }
    const CType *a = binary->a->type, *b = binary->b->type;
    if (is_data_pointer(a) && ctype_is_integer(b)) {
        binary->b = expr_promote(sema, binary->b);
        if (binary->b->type->size != a->size)
            binary->b = expr_convert(sema, binary->b, sema->types->ptrdiff_type);
        ExprKind kind = binary->op == EXPR_ADD ? EXPR_PTR_ADD : EXPR_PTR_SUB;
        return with_element_size(binary, binary_node(binary, kind, a));
    }
    if (binary->op != EXPR_SUB || !is_data_pointer(a) || !is_data_pointer(b) ||
        !ctype_compatible_unqualified(a->base, b->base))
        return invalid_operands(binary);
    Expr *node = binary_node(binary, EXPR_PTR_DIFF, sema->types->ptrdiff_type);
    node = with_element_size(binary, node);
    if (!expr_is_invalid(node) && node->c->kind == EXPR_INT && node->c->bits == 0)
        return expr_error(sema, node, "subtraction of pointers to %s, which has no size",
                          sema_type_text(sema, a->base));
    return node;
}

static Expr *compare_pointers(Binary *binary) {
    Sema *sema = binary->sema;
    const CType *a = binary->a->type, *b = binary->b->type;
    Expr at = whole(binary);
    if (a->kind != b->kind) {
        Expr **number = a->kind == CTYPE_POINTER ? &binary->b : &binary->a;
        if (!ctype_is_integer((*number)->type))
            return invalid_operands(binary);
        if (!expr_is_null_pointer(*number))
            expr_warning(sema, WARN_NONCONFORMING, &at,
                         "comparison between a pointer and an integer (%s and %s)",
                         sema_type_text(sema, a), sema_type_text(sema, b));
        *number = expr_convert(sema, *number, a->kind == CTYPE_POINTER ? a : b);
    } else if (!ctype_compatible_unqualified(a->base, b->base) &&
               (binary->op > EXPR_NE ||
                (a->base->kind != CTYPE_VOID && b->base->kind != CTYPE_VOID))) {
        expr_warning(sema, WARN_NONCONFORMING, &at,
                     "comparison of distinct pointer types (%s and %s)", sema_type_text(sema, a),
                     sema_type_text(sema, b));
    }
    return expr_fold(sema, binary_node(binary, binary->op, sema_basic(sema, CTYPE_INT)));
}

static bool suits_binary(ExprKind op, const CType *type) {
    if (op >= EXPR_REM && op <= EXPR_SHR)
        return ctype_is_integer(type);
    return op >= EXPR_LT ? ctype_is_real(type) : ctype_is_arithmetic(type);
}

// C17 6.3.1.8 does not change an operand's domain, which matters to infinities and signed zeros.
static const CType *balance_operands(Binary *binary) {
    Expr *a = binary->a, *b = binary->b;
    const CType *type = expr_balance(binary->sema, &binary->a, &binary->b);
    if (type->kind == CTYPE_COMPLEX && ctype_is_float(type->base) && binary->op <= EXPR_DIV) {
        if (a->type->kind != CTYPE_COMPLEX)
            binary->a = expr_convert(binary->sema, a, type->base);
        if (b->type->kind != CTYPE_COMPLEX)
            binary->b = expr_convert(binary->sema, b, type->base);
    }
    return type;
}

static Expr *number_operator(Binary *binary) {
    Sema *sema = binary->sema;
    ExprKind op = binary->op;
    if (!suits_binary(op, binary->a->type) || !suits_binary(op, binary->b->type))
        return invalid_operands(binary);
    const Expr *a = binary->a = expr_promote(sema, binary->a);
    const Expr *b = binary->b = expr_promote(sema, binary->b);
    const CType *type =
        op == EXPR_SHL || op == EXPR_SHR ? binary->a->type : balance_operands(binary);
    Expr *node = binary_node(binary, op, op >= EXPR_EQ ? sema_basic(sema, CTYPE_INT) : type);
    warn_operands(sema, node, a, b);
    return expr_limit_precision(sema, expr_fold(sema, node));
}

static Expr *logical_operator(const Binary *binary) {
    Sema *sema = binary->sema;
    bool a, b;
    if (!ctype_is_scalar(binary->a->type) || !ctype_is_scalar(binary->b->type))
        return invalid_operands(binary);
    if (is_decided(binary->a, &a) && !binary->b->has_label) {
        if (a == (binary->op == EXPR_OR))
            return int_constant(sema, a, binary->loc);
        if (is_decided(binary->b, &b))
            return int_constant(sema, b, binary->loc);
    }
    return binary_node(binary, binary->op, sema_basic(sema, CTYPE_INT));
}

static Expr *build_binary(Binary *binary) {
    ExprKind op = binary->op;
    if (expr_is_invalid(binary->a) || expr_is_invalid(binary->b))
        return expr_invalid(binary->sema, binary->loc);
    if (op == EXPR_COMMA) {
        Expr *comma = binary_node(binary, op, binary->b->type);
        comma->is_explicit = true;
        return comma;
    }
    if (op == EXPR_AND || op == EXPR_OR)
        return logical_operator(binary);
    if (binary->a->type->kind == CTYPE_VECTOR || binary->b->type->kind == CTYPE_VECTOR) {
        Expr *lanewise = vector_binary(binary->sema, op, binary->a, binary->b, binary->loc);
        return lanewise ? lanewise : invalid_operands(binary);
    }
    if (binary->a->type->kind == CTYPE_POINTER || binary->b->type->kind == CTYPE_POINTER) {
        if (op == EXPR_ADD || op == EXPR_SUB)
            return pointer_arithmetic(binary);
        if (op >= EXPR_EQ)
            return compare_pointers(binary);
    }
    return number_operator(binary);
}

Expr *expr_binary(Sema *sema, ExprKind op, Expr *a, Expr *b, SourceLoc loc) {
    SourceRange range = {a->range.first, b->range.last};
    Binary binary = {.sema = sema, .op = op, .loc = loc};
    binary.a = op == EXPR_COMMA ? expr_discard(sema, a) : expr_value(sema, a);
    binary.b = expr_value(sema, b);
    return expr_located(build_binary(&binary), loc, range.first, range.last);
}

// ---- Conditional ----

// It promises no more of alignment and aliasing than both do.
static const CType *either_pointee(Sema *sema, const CType *a, const CType *b) {
    const CType *type = ctype_composite(sema->types, a, b);
    if (a->align == b->align && a->may_alias == b->may_alias)
        return type;
    CType *weaker = ctype_variant(sema->types, type);
    weaker->align = MIN(ctype_align(a), ctype_align(b));
    weaker->may_alias = a->may_alias || b->may_alias;
    return weaker;
}

static const CType *common_pointer_type(const Binary *arms) {
    Sema *sema = arms->sema;
    const CType *a = arms->a->type, *b = arms->b->type;
    Expr at = whole(arms);
    if (a->kind == CTYPE_POINTER && expr_is_null_pointer(arms->b))
        return a;
    if (b->kind == CTYPE_POINTER && expr_is_null_pointer(arms->a))
        return b;
    if (a->kind != b->kind) {
        if (!ctype_is_integer(a) && !ctype_is_integer(b))
            return NULL;
        expr_warning(sema, WARN_INT_CONVERSION, &at,
                     "'?:' chooses between a pointer and an integer (%s and %s)",
                     sema_type_text(sema, a), sema_type_text(sema, b));
        return a->kind == CTYPE_POINTER ? a : b;
    }
    const CType *pointee = sema_basic(sema, CTYPE_VOID);
    unsigned quals = ctype_quals(a->base) | ctype_quals(b->base);
    if (ctype_compatible_unqualified(a->base, b->base))
        pointee = either_pointee(sema, a->base, b->base);
    else if (a->base->kind != CTYPE_VOID && b->base->kind != CTYPE_VOID)
        expr_warning(sema, WARN_INCOMPATIBLE_POINTER_TYPES, &at,
                     "'?:' chooses between incompatible pointer types (%s and %s)",
                     sema_type_text(sema, a), sema_type_text(sema, b));
    return ctype_pointer(sema->types, ctype_qualified(sema->types, pointee, quals));
}

// NULL if the arms don't go together.
static const CType *common_arm_type(Binary *arms) {
    Sema *sema = arms->sema;
    const CType *a = arms->a->type, *b = arms->b->type;
    if (ctype_is_arithmetic(a) && ctype_is_arithmetic(b)) {
        arms->a = expr_promote(sema, arms->a);
        arms->b = expr_promote(sema, arms->b);
        return expr_balance(sema, &arms->a, &arms->b);
    }
    if (a->kind == CTYPE_VOID || b->kind == CTYPE_VOID)
        return sema_basic(sema, CTYPE_VOID);
    if (a->kind == CTYPE_VECTOR || b->kind == CTYPE_VECTOR)
        return vector_converts_to(sema, b, a) ? a : vector_converts_to(sema, a, b) ? b : NULL;
    if (a->kind == CTYPE_POINTER || b->kind == CTYPE_POINTER)
        return common_pointer_type(arms);
    return a->tag == b->tag ? a : NULL;
}

static Expr *build_conditional(Binary *arms, Expr *condition) {
    Sema *sema = arms->sema;
    if (expr_is_invalid(condition) || expr_is_invalid(arms->a) || expr_is_invalid(arms->b))
        return expr_invalid(sema, arms->loc);
    const CType *type = common_arm_type(arms);
    if (!type) {
        Expr at = whole(arms);
        return expr_error(sema, &at, "'?:' chooses between incompatible types (%s and %s)",
                          sema_type_text(sema, arms->a->type), sema_type_text(sema, arms->b->type));
    }
    Expr *then = expr_convert(sema, arms->a, type), *otherwise = expr_convert(sema, arms->b, type);
    bool truth;
    if (is_decided(condition, &truth) && !(truth ? otherwise : then)->has_label) {
        Expr *chosen = arena_copy(sema->arena, truth ? then : otherwise, sizeof(Expr));
        chosen->is_folded = chosen->is_parenthesised = true;
        return chosen;
    }
    Expr *node = expr_node(sema, EXPR_CONDITIONAL, type, condition, then);
    node->c = otherwise;
    expr_adopt(sema, node, otherwise);
    return node;
}

Expr *expr_conditional(Sema *sema, Expr *condition, Expr *then, Expr *otherwise, SourceLoc loc) {
    SourceRange range = {condition->range.first, otherwise->range.last};
    Expr *setup = NULL;
    bool truth;
    Binary arms = {.sema = sema, .loc = loc};
    condition = expr_condition(sema, condition);
    if (then) {
        arms.a = expr_value(sema, then);
    } else if (!expr_is_invalid(condition) && constant_condition(condition, &truth)) {
        arms.a = condition; // sharing it instead would double the work at each level
        condition = int_constant(sema, truth, loc);
    } else {
        arms.a = condition = expr_save(sema, expr_promote(sema, condition), &setup);
    }
    arms.b = expr_value(sema, otherwise);
    Expr *result = expr_sequence(sema, setup, build_conditional(&arms, condition));
    return expr_located(result, loc, range.first, range.last);
}
