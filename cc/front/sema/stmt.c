// Statements (C17 6.8): jumps and what they leave, switches, labels, and the operands of `asm`.
#include "cc/front/sema/stmt.h"

#include <stdlib.h>
#include <string.h>

#include "cc/front/sema/arithmetic.h"
#include "cc/front/sema/warn.h"

void stmt_append(StmtList *list, Stmt *stmt) {
    if (!stmt)
        return;
    *(list->last ? &list->last->next : &list->first) = stmt;
    while (stmt->next)
        stmt = stmt->next;
    list->last = stmt;
}

Stmt *stmt_new(Sema *sema, StmtKind kind, SourceLoc loc) {
    Stmt *stmt = NEW(sema->arena, Stmt);
    stmt->kind = kind;
    stmt->loc = loc;
    stmt->guard = stmt->kept_guard = sema->function.guard;
    if (kind >= STMT_WHILE && kind <= STMT_DEFAULT)
        stmt->id = sema->function.stmt_count++;
    if (kind >= STMT_CASE && kind <= STMT_LABEL) {
        stmt->has_label = true;
        sema->function.entry_count++;
    }
    return stmt;
}

Stmt *stmt_evaluate(Sema *sema, Expr *expr) {
    if (!expr)
        return NULL;
    Stmt *stmt = stmt_new(sema, STMT_EXPR, expr->range.first);
    stmt->expr = expr;
    stmt->has_label = expr->has_label;
    return stmt;
}

Stmt *stmt_block(Sema *sema, StmtList list, SourceLoc loc) {
    Stmt *block = stmt_new(sema, STMT_BLOCK, loc);
    block->body = list.first;
    block->kept_guard = sema->scope->guard;
    block->names = scope_declared_names(sema);
    return block;
}

Stmt *stmt_finish(Sema *sema, Stmt *stmt, uint32_t entries_before) {
    stmt->has_label |= sema->function.entry_count != entries_before;
    return stmt;
}

void stmt_add_fence(Sema *sema, const Decl *decl, SourceLoc loc) {
    Fence *fence = NEW(sema->arena, Fence);
    *fence = (Fence){decl, loc, sema->function.fence};
    sema->function.fence = fence;
}

static void check_jump(Sema *sema, SourceLoc loc, const Fence *from, const Fence *to) {
    while (from && from != to)
        from = from->outer;
    if (from == to)
        return;
    if (to->decl)
        sema_error(sema, loc, "jump into the scope of '%s', which has a variable length",
                   to->decl->name->text);
    else
        sema_error(sema, loc, "jump into a statement expression");
    sema_note(sema, to->loc, to->decl ? "it is declared here" : "it begins here");
}

// ---- Loops and switches ----

static OuterTargets enter_breakable(Sema *sema, Stmt *stmt) {
    FunctionState *function = &sema->function;
    OuterTargets outer = {function->on_break, function->on_continue, function->switch_stmt,
                          function->switch_fence, NULL};
    function->on_break = (JumpTarget){stmt, function->guard};
    return outer;
}

OuterTargets stmt_enter_loop(Sema *sema, Stmt *loop) {
    OuterTargets outer = enter_breakable(sema, loop);
    sema->function.on_continue = sema->function.on_break;
    return outer;
}

void stmt_leave_loop(Sema *sema, const OuterTargets *outer) {
    sema->function.on_break = outer->on_break;
    sema->function.on_continue = outer->on_continue;
}

OuterTargets stmt_enter_switch(Sema *sema, Stmt *stmt, Expr *subject) {
    OuterTargets outer = enter_breakable(sema, stmt);
    subject = expr_value(sema, subject);
    if (!expr_is_invalid(subject) && !ctype_is_integer(subject->type))
        subject = expr_error(sema, subject, "'switch' needs an integer, not %s",
                             sema_type_text(sema, subject->type));
    outer.written_type = subject->type;
    stmt->expr = expr_promote(sema, subject);
    sema->function.switch_stmt = stmt;
    sema->function.switch_fence = sema->function.fence;
    return outer;
}

static int compare_cases(uint64_t x, uint64_t y, const Stmt *a, const Stmt *b) {
    return x != y ? (x < y ? -1 : 1) : (a->id > b->id) - (a->id < b->id);
}

static int compare_unsigned_cases(const void *left, const void *right) {
    const Stmt *a = *(Stmt *const *)left, *b = *(Stmt *const *)right;
    return compare_cases(a->low, b->low, a, b);
}

// Flipping the sign bit puts signed numbers in unsigned order.
static const uint64_t sign_flip = (uint64_t)1 << 63;

static int compare_signed_cases(const void *left, const void *right) {
    const Stmt *a = *(Stmt *const *)left, *b = *(Stmt *const *)right;
    return compare_cases(a->low ^ sign_flip, b->low ^ sign_flip, a, b);
}

static bool is_below(const CType *type, uint64_t a, uint64_t b) {
    return type->is_signed ? (a ^ sign_flip) < (b ^ sign_flip) : a < b;
}

static void sort_cases(Sema *sema, Stmt *stmt) {
    const CType *type = stmt->expr->type;
    Stmt **cases = stmt->cases.items;
    if (stmt->cases.count > 1)
        qsort((void *)cases, stmt->cases.count, sizeof *cases,
              type->is_signed ? compare_signed_cases : compare_unsigned_cases);
    for (uint32_t i = 1; i < stmt->cases.count; i++) {
        if (is_below(type, cases[i - 1]->high, cases[i]->low))
            continue;
        bool in_order = cases[i - 1]->id < cases[i]->id;
        sema_error(sema, cases[in_order ? i : i - 1]->loc, "duplicate case value %lld",
                   (long long)cases[i]->low);
        sema_note(sema, cases[in_order ? i - 1 : i]->loc, "previous case is here");
    }
}

void stmt_leave_switch(Sema *sema, const OuterTargets *outer) {
    FunctionState *function = &sema->function;
    Stmt *stmt = function->switch_stmt;
    function->entry_count -= stmt->cases.count + (stmt->otherwise != NULL);
    sort_cases(sema, stmt);
    warn_switch(sema, stmt, outer->written_type);
    function->on_break = outer->on_break;
    function->switch_stmt = outer->switch_stmt;
    function->switch_fence = outer->switch_fence;
}

static bool case_value(Sema *sema, Expr *expr, const CType *type, uint64_t *value) {
    if (!expr_require_integer(sema, expr, "a case's value", value) || type->kind == CTYPE_ERROR)
        return false;
    warn_conversion(sema, expr, type);
    *value = arithmetic_wrap(type, *value);
    return true;
}

static Stmt *add_default(Sema *sema, Stmt *owner, SourceLoc loc) {
    if (!owner->otherwise)
        return owner->otherwise = stmt_new(sema, STMT_DEFAULT, loc);
    sema_error(sema, loc, "a 'switch' can have only one 'default'");
    sema_note(sema, owner->otherwise->loc, "the first is here");
    return NULL;
}

Stmt *stmt_case(Sema *sema, Expr *low, Expr *high, SourceLoc loc) {
    Stmt *owner = sema->function.switch_stmt;
    if (!owner) {
        sema_error(sema, loc, "'%s' is not within a 'switch'", low ? "case" : "default");
        return NULL;
    }
    check_jump(sema, loc, sema->function.switch_fence, sema->function.fence);
    if (!low)
        return add_default(sema, owner, loc);
    const CType *type = owner->expr->type;
    uint64_t first, last;
    if (!case_value(sema, low, type, &first) || (high && !case_value(sema, high, type, &last)))
        return NULL;
    if (high && is_below(type, last, first)) {
        expr_warning(sema, WARN_GENERAL, low, "the range of this case is empty");
        return NULL;
    }
    Stmt *stmt = stmt_new(sema, STMT_CASE, low->range.first);
    stmt->low = first;
    stmt->high = high ? last : first;
    vec_push(sema->arena, &owner->cases, stmt);
    return stmt;
}

// ---- Labels and jumps ----

static CLabel *new_label(Sema *sema, const Token *name) {
    FunctionBody *body = sema->function.body;
    NameInfo *info = scope_info(sema, name->name);
    CLabel *label = NEW(sema->arena, CLabel);
    *label = (CLabel){.name = name->name, .loc = name->loc, .function = sema->function.decl};
    label->id = body->labels.count;
    label->scope = NEW(sema->arena, LabelScope);
    label->scope->shadowed = info->label;
    vec_push(sema->arena, &body->labels, label);
    return info->label = label;
}

static CLabel *find_label(Sema *sema, const Token *name) {
    CLabel *label = scope_info(sema, name->name)->label;
    return label ? label : new_label(sema, name);
}

CLabel *stmt_use_label(Sema *sema, const Token *name) {
    CLabel *label = find_label(sema, name);
    label->is_used = true;
    return label;
}

void stmt_declare_local_label(Sema *sema, const Token *name) {
    CLabel *label = new_label(sema, name);
    label->scope->next_in_scope = sema->scope->labels;
    sema->scope->labels = label;
}

Stmt *stmt_label(Sema *sema, const Token *name, bool may_be_unused) {
    CLabel *label = find_label(sema, name);
    if (label->is_defined) {
        sema_error(sema, name->loc, "redefinition of label '%s'", name->name->text);
        sema_note(sema, label->loc, "previous definition is here");
        return NULL;
    }
    label->is_defined = true;
    label->is_used |= may_be_unused;
    label->loc = name->loc;
    label->guard = sema->function.guard;
    label->scope->fence = sema->function.fence;
    Stmt *stmt = stmt_new(sema, STMT_LABEL, name->loc);
    stmt->label = label;
    return stmt;
}

Stmt *stmt_goto(Sema *sema, const Token *name, SourceLoc loc) {
    Stmt *stmt = stmt_new(sema, STMT_GOTO, loc);
    stmt->label = stmt_use_label(sema, name);
    vec_push(sema->arena, &sema->function.gotos, (PendingGoto){stmt, sema->function.fence});
    return stmt;
}

Stmt *stmt_computed_goto(Sema *sema, Expr *address, SourceLoc loc) {
    Stmt *stmt = stmt_new(sema, STMT_COMPUTED_GOTO, loc);
    address = expr_value(sema, address);
    if (!expr_is_invalid(address) && address->type->kind != CTYPE_POINTER)
        address = expr_error(sema, address, "'goto *' needs a pointer, not %s",
                             sema_type_text(sema, address->type));
    stmt->expr = address;
    return stmt;
}

Stmt *stmt_break_or_continue(Sema *sema, StmtKind kind, SourceLoc loc) {
    JumpTarget target = kind == STMT_BREAK ? sema->function.on_break : sema->function.on_continue;
    if (!target.stmt)
        sema_error(sema, loc,
                   kind == STMT_BREAK ? "'break' is not within a loop or a 'switch'"
                                      : "'continue' is not within a loop");
    Stmt *stmt = stmt_new(sema, kind, loc);
    stmt->target = target.stmt;
    stmt->kept_guard = target.guard;
    return stmt;
}

static Expr *returned_value(Sema *sema, Expr *value) {
    const CType *result = sema->function.result;
    if (result->kind != CTYPE_VOID) {
        value = expr_convert_for(sema, FOR_RETURN, value, result);
        warn_returned_address(sema, value);
        return value;
    }
    value = expr_value(sema, value);
    if (!expr_is_invalid(value) && value->type->kind != CTYPE_VOID)
        expr_warning(sema, WARN_RETURN_MISMATCH, value, "'%s' is void, so should return no value",
                     sema->function.decl->name->text);
    return expr_convert(sema, value, result);
}

Stmt *stmt_return(Sema *sema, Expr *value, SourceLoc loc) {
    const FunctionState *function = &sema->function;
    const char *name = function->decl->name->text;
    Stmt *stmt = stmt_new(sema, STMT_RETURN, loc);
    stmt->kept_guard = NULL;
    if (function->decl->attrs & ATTR_NORETURN)
        sema_warning(sema, WARN_GENERAL, loc, "'%s' is declared 'noreturn', but has a 'return'",
                     name);
    if (value)
        stmt->expr = returned_value(sema, value);
    else if (function->result->kind > CTYPE_VOID)
        sema_warning(sema,
                     sema->options->standard < STD_C99 ? WARN_RETURN_TYPE : WARN_RETURN_MISMATCH,
                     loc, "'%s' should return a value", name);
    return stmt;
}

// An outer guard is declared before an inner one, so has the smaller id.
static const Decl *common_guard(const Decl *a, const Decl *b) {
    while (a && b && a != b) {
        if (a->id > b->id)
            a = a->outer_guard;
        else
            b = b->outer_guard;
    }
    return a == b ? a : NULL;
}

static void report_undefined_label(Sema *sema, const CLabel *label) {
    const FunctionBody *body = sema->function.body;
    Suggestion suggestion = {.typed = label->name->text};
    for (uint32_t i = 0; i < body->labels.count && sema->suggestions_left > 0; i++)
        if (body->labels.items[i]->is_defined)
            suggestion_offer(&suggestion, body->labels.items[i]->name->text);
    sema->suggestions_left -= sema->suggestions_left > 0;
    sema_error(sema, label->loc, "label '%s' is not defined%s", label->name->text,
               sema_suggestion_text(sema, &suggestion));
}

void stmt_resolve_labels(Sema *sema) {
    const FunctionState *function = &sema->function;
    for (uint32_t i = 0; i < function->gotos.count; i++) {
        Stmt *stmt = function->gotos.items[i].stmt;
        stmt->kept_guard = common_guard(stmt->guard, stmt->label->guard);
        check_jump(sema, stmt->loc, function->gotos.items[i].fence, stmt->label->scope->fence);
    }
    bool is_sound = sema->diag->error_count == function->errors_before;
    for (uint32_t i = 0; i < function->body->labels.count; i++) {
        const CLabel *label = function->body->labels.items[i];
        scope_info(sema, label->name)->label = NULL;
        if (label->is_used && !label->is_defined && !function->has_skipped_text) {
            report_undefined_label(sema, label);
            is_sound = false;
        } else if (!label->is_used && is_sound) {
            sema_warning(sema, WARN_UNUSED_LABEL, label->loc, "unused label '%s'",
                         label->name->text);
        }
    }
}

// ---- asm ----

static bool allows_only_memory(const char *constraint) {
    bool allows_memory = false;
    for (const char *at = constraint; *at; at++) {
        if (strchr("moVQU<>", *at))
            allows_memory = true;
        else if (!strchr("=+&%,?!*# ", *at))
            return false;
        if (*at == 'U' && at[1])
            at++;
    }
    return allows_memory;
}

void stmt_add_asm_operand(Sema *sema, CAsm *assembly, CAsmOperand operand, bool is_output) {
    Expr *expr = operand.expr;
    bool is_memory = allows_only_memory(operand.constraint);
    if ((strpbrk(operand.constraint, "=+") != NULL) != is_output)
        sema_error(sema, operand.loc, "the constraint of an %s must %shave '=' or '+'",
                   is_output ? "output" : "input", is_output ? "" : "not ");
    if (expr_is_invalid(expr))
        return;
    if (is_output && !(is_memory && expr->type->kind == CTYPE_ARRAY) &&
        expr->type->kind != CTYPE_VOID)
        expr_check_modifiable(sema, expr, expr->loc);
    if (is_memory)
        expr_unary(sema, EXPR_ADDRESS, expr, expr->loc);
    else if (!is_output)
        operand.expr = expr_value(sema, expr);
    if (!is_memory && operand.expr->type->kind == CTYPE_VOID)
        expr_error(sema, expr, "an operand of 'asm' cannot have type 'void'");
    if (is_output)
        vec_push(sema->arena, &assembly->outputs, operand);
    else
        vec_push(sema->arena, &assembly->inputs, operand);
}
