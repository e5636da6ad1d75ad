// Warnings about valid code. None is checked yet.
#include "cc/front/sema/warn.h"

void warn_unused_local(Sema *sema, const Decl *decl) {
    (void)sema;
    (void)decl;
}

void warn_unused_global(Sema *sema, const Decl *decl) {
    (void)sema;
    (void)decl;
}

void warn_definition(Sema *sema, const Decl *function, bool had_prototype, bool is_prototype) {
    (void)sema;
    (void)function;
    (void)had_prototype;
    (void)is_prototype;
}

void warn_shadow(Sema *sema, const Decl *decl) {
    (void)sema;
    (void)decl;
}

void warn_deprecated(Sema *sema, const Decl *decl, SourceLoc loc) {
    (void)sema;
    (void)decl;
    (void)loc;
}

void warn_unused_value(Sema *sema, const Expr *expr) {
    (void)sema;
    (void)expr;
}

void warn_condition(Sema *sema, const Expr *condition) {
    (void)sema;
    (void)condition;
}

void warn_precedence(Sema *sema, ExprKind op, const Expr *a, const Expr *b) {
    (void)sema;
    (void)op;
    (void)a;
    (void)b;
}

void warn_operands(Sema *sema, const Expr *node) {
    (void)sema;
    (void)node;
}

void warn_conversion(Sema *sema, const Expr *value, const CType *type) {
    (void)sema;
    (void)value;
    (void)type;
}

void warn_bit_field_value(Sema *sema, const Expr *value, const Member *field) {
    (void)sema;
    (void)value;
    (void)field;
}

void warn_double_promotion(Sema *sema, const Expr *value, const CType *type) {
    (void)sema;
    (void)value;
    (void)type;
}

void warn_switch(Sema *sema, const Stmt *stmt, const CType *written_type) {
    (void)sema;
    (void)stmt;
    (void)written_type;
}

void warn_returned_address(Sema *sema, const Expr *value) {
    (void)sema;
    (void)value;
}

void warn_format(Sema *sema, const Decl *function, Arguments arguments) {
    (void)sema;
    (void)function;
    (void)arguments;
}

void warn_flow(Sema *sema, const Decl *function) {
    (void)sema;
    (void)function;
}
