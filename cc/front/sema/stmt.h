// Checks and builds statements, and resolves labels and jumps.
#pragma once

#include "cc/front/sema/expr.h"

// Statements linked by `next`. A zeroed one is empty.
typedef struct {
    Stmt *first, *last;
} StmtList;

// Appends `stmt`, which may be NULL, with those that follow it.
void stmt_append(StmtList *list, Stmt *stmt);
Stmt *stmt_new(Sema *sema, StmtKind kind, SourceLoc loc);
// NULL for a NULL `expr`, which is not checked.
Stmt *stmt_evaluate(Sema *sema, Expr *expr);
// The block for the current scope, which the caller then leaves.
Stmt *stmt_block(Sema *sema, StmtList list, SourceLoc loc);
// Sets `has_label`, given the function's `entry_count` when the statement began.
Stmt *stmt_finish(Sema *sema, Stmt *stmt, uint32_t entries_before);
// Stops jumps into the rest of the scope, which is that of `decl` or a statement expression.
void stmt_add_fence(Sema *sema, const Decl *decl, SourceLoc loc);

// What a loop or switch hides while its body is parsed.
typedef struct {
    JumpTarget on_break, on_continue;
    Stmt *switch_stmt;
    const Fence *switch_fence;
    const CType *written_type;
} OuterTargets;

OuterTargets stmt_enter_loop(Sema *sema, Stmt *loop);
void stmt_leave_loop(Sema *sema, const OuterTargets *outer);
OuterTargets stmt_enter_switch(Sema *sema, Stmt *stmt, Expr *subject);
void stmt_leave_switch(Sema *sema, const OuterTargets *outer);
// `low` is NULL for `default`, and `high` unless it is a range.
Stmt *stmt_case(Sema *sema, Expr *low, Expr *high, SourceLoc loc);

CLabel *stmt_use_label(Sema *sema, const Token *name);
void stmt_declare_local_label(Sema *sema, const Token *name);
Stmt *stmt_label(Sema *sema, const Token *name, bool may_be_unused);
Stmt *stmt_goto(Sema *sema, const Token *name, SourceLoc loc);
Stmt *stmt_computed_goto(Sema *sema, Expr *address, SourceLoc loc);
Stmt *stmt_break_or_continue(Sema *sema, StmtKind kind, SourceLoc loc);
Stmt *stmt_return(Sema *sema, Expr *value, SourceLoc loc);
// At the end of a function.
void stmt_resolve_labels(Sema *sema);

// Checks an operand of `asm`, and adds it.
void stmt_add_asm_operand(Sema *sema, CAsm *assembly, CAsmOperand operand, bool is_output);
