// Checks and builds expressions. Operands come as the parser got them, places included, and any
// may be an EXPR_ERROR. Operators are named by the ExprKind that they have for numbers.
#pragma once

#include "cc/front/lex/token.h"
#include "cc/front/sema/sema.h"

// A type name, and the assignments that must run first to give its variable arrays their lengths.
typedef struct {
    const CType *type;
    Expr *sizes; // may be NULL
} TypeName;

static inline bool expr_is_invalid(const Expr *expr) {
    return expr->type->kind == CTYPE_ERROR;
}

// ---- Nodes, with no checks (node.c) ----

Expr *expr_leaf(Sema *sema, ExprKind kind, const CType *type, SourceLoc loc);
Expr *expr_invalid(Sema *sema, SourceLoc loc);
Expr *expr_integer(Sema *sema, const CType *type, uint64_t bits, SourceLoc loc);
// `b` may be NULL. The node stands where `a` does, and spans both.
Expr *expr_node(Sema *sema, ExprKind kind, const CType *type, Expr *a, Expr *b);
// Counts the effects and depth of `child` in `parent`.
void expr_adopt(Sema *sema, Expr *parent, const Expr *child);
// Turns an operator on constants into a constant.
Expr *expr_fold(Sema *sema, Expr *expr);
// Says where `expr` is written, unless it is invalid.
Expr *expr_located(Expr *expr, SourceLoc loc, SourceLoc first, SourceLoc last);
Expr *expr_of_decl(Sema *sema, Decl *decl, SourceLoc loc);
Expr *expr_address_of(Sema *sema, Expr *place, const CType *pointer);
Expr *expr_store(Sema *sema, Expr *place, Expr *value);
// Evaluates `first` for its effects, then `then`. Either may be NULL.
Expr *expr_sequence(Sema *sema, Expr *first, Expr *then);
// Appends to `*setup` the storing of `value` in a hidden variable, and returns a read of that.
// A constant is returned as it is. The result may be used many times.
Expr *expr_save(Sema *sema, Expr *value, Expr **setup);
// The size of a complete type, which may be variable.
Expr *expr_size_of(Sema *sema, const CType *type, SourceLoc loc);
// The variable that the place is, or is a part of; or NULL.
Decl *expr_root_variable(const Expr *place);
// The bit-field that a place is, or that a value came straight from; or NULL.
const Member *expr_bit_field(const Expr *expr);
// Looks through the conversions that the checker added.
const Expr *expr_as_written(const Expr *expr);

// ---- Conversions (convert.c) ----

// Reads a place, or decays an array or function.
Expr *expr_value(Sema *sema, Expr *expr);
// These take values.
Expr *expr_convert(Sema *sema, Expr *value, const CType *type);
Expr *expr_promote(Sema *sema, Expr *value);
Expr *expr_promote_argument(Sema *sema, Expr *value);
// Applies the usual arithmetic conversions to promoted values, and returns the common type.
const CType *expr_balance(Sema *sema, Expr **a, Expr **b);
// Cuts a result to the width of the wide bit-field that its type came from, if it did.
Expr *expr_limit_precision(Sema *sema, Expr *value);
bool expr_is_null_pointer(const Expr *value);

Expr *expr_condition(Sema *sema, Expr *expr);
// For an expression whose value is not used.
Expr *expr_discard(Sema *sema, Expr *expr);
Expr *expr_cast(Sema *sema, TypeName type, Expr *operand, SourceLoc open);
// False, with an error that starts with `what`, unless `expr` is an integer constant.
bool expr_require_integer(Sema *sema, Expr *expr, const char *what, uint64_t *bits);

typedef enum { FOR_ASSIGNMENT, FOR_INITIALISER, FOR_ARGUMENT, FOR_RETURN } Purpose;
// Converts as if by assignment (C17 6.5.16.1).
Expr *expr_convert_for(Sema *sema, Purpose purpose, Expr *expr, const CType *type);

// ---- Operators (operator.c, assign.c) ----

const char *expr_operator_text(ExprKind op);
// EXPR_ADD for unary plus; also NEG, BIT_NOT, NOT, ADDRESS, DEREF, REAL and IMAG.
Expr *expr_unary(Sema *sema, ExprKind op, Expr *operand, SourceLoc loc);
// From EXPR_ADD to EXPR_GE; also AND, OR and COMMA.
Expr *expr_binary(Sema *sema, ExprKind op, Expr *a, Expr *b, SourceLoc loc);
// `then` is NULL for `a ?: b`.
Expr *expr_conditional(Sema *sema, Expr *condition, Expr *then, Expr *otherwise, SourceLoc loc);
// `op` is EXPR_ASSIGN, or the operator of a compound assignment.
Expr *expr_assign(Sema *sema, ExprKind op, Expr *place, Expr *value, SourceLoc loc);
Expr *expr_increment(Sema *sema, ExprKind op, Expr *place, bool is_postfix, SourceLoc loc);
// Reports why the place can't be assigned, if it can't.
bool expr_check_modifiable(Sema *sema, const Expr *place, SourceLoc loc);

// ---- Primary and postfix expressions (primary.c, call.c) ----

Expr *expr_number(Sema *sema, const Token *token);
Expr *expr_character(Sema *sema, const Token *token);
Expr *expr_string(Sema *sema, const Token *tokens, uint32_t count);
// A string literal of const characters.
Expr *expr_text(Sema *sema, const char *text, SourceLoc loc);
Expr *expr_function_name(Sema *sema, SourceLoc loc);
// An undeclared name that `is_called` gets an implicit declaration.
Expr *expr_identifier(Sema *sema, const Name *name, SourceLoc loc, bool is_called);
Expr *expr_index(Sema *sema, Expr *a, Expr *b, SourceLoc close);
Expr *expr_member(Sema *sema, Expr *base, bool is_arrow, SourceLoc op, const Token *name);
// `operand` is NULL for a type name.
Expr *expr_sizeof(Sema *sema, TypeName type, Expr *operand, SourceLoc loc);
Expr *expr_alignof(Sema *sema, const CType *type, const Expr *operand, SourceLoc loc);
// The index in `tag` of the member, or of the anonymous member that holds it; else UINT32_MAX.
uint32_t expr_find_member(Sema *sema, Tag *tag, const Name *name);
void expr_report_no_member(Sema *sema, const CType *type, const Token *name);

// A call as written. `args` is the caller's to reuse afterwards, and may be changed.
typedef struct {
    Expr **args;
    uint32_t count;
    SourceLoc loc, close;
} Arguments;

Expr *expr_call(Sema *sema, Expr *callee, Arguments arguments);
// Reports a number of arguments outside the range.
bool expr_check_count(Sema *sema, const char *name, Arguments arguments, uint32_t least,
                      uint32_t most);
// Checks the number of arguments and converts them for `function`. `name` may be NULL.
bool expr_convert_arguments(Sema *sema, const CType *function, const char *name,
                            Arguments arguments);
// An EXPR_CALL, or with no callee an EXPR_BUILTIN, of arguments that need no more conversion.
Expr *expr_call_node(Sema *sema, Expr *callee, Builtin builtin, const CType *result,
                     Arguments arguments);
