// -Wreturn-type and -Wuninitialized, from one walk over a function in the order that it runs.
//
// The walk knows whether the current point can be reached, and which variables no path to it has
// set. It follows up to 64 scalars at once, as bits, and says only what is certain:
// - A label may be reached from anywhere, so every variable counts as set there.
// - A read under a condition in a loop may wait for an earlier iteration, so it is reported only
//   if the loop never sets the variable.
// - "May be uninitialised" is for a variable that just one arm of an `if` sets, and that is then
//   read with no other condition in between.
#include "cc/front/sema/constant.h"
#include "cc/front/sema/warn.h"
#include "cc/support/bitset.h"

enum { MAX_FOLLOWED = 64, MAX_NESTED_IFS = 1024 };

typedef struct {
    bool is_reachable;
    uint64_t unset;  // on every path to here
    uint64_t partly; // by one arm of an earlier `if`
} FlowState;

typedef struct {
    FlowState broken, continued; // at the jumps to this loop or switch
    FlowState entry;             // of a switch
} Exits;

typedef struct {
    Sema *sema;
    FlowState state;
    Exits *exits;       // by Stmt.id
    Exits *open_switch; // the innermost
    uint8_t *slots;     // by Decl.id: one more than the variable's bit, or 0
    uint64_t in_use, reported;
    uint64_t assigned; // since the outermost loop began
    uint64_t deferred; // read in this loop, and unset at least the first time round
    const Expr *deferred_reads[MAX_FOLLOWED];
    uint32_t loop_depth, if_depth;
    bool is_in_doubt;      // the current point of a loop might be skipped the first time round
    bool has_jumped;       // within the outermost loop
    BitSet reached_labels; // by a `goto` so far
} Flow;

static void walk_stmt(Flow *flow, const Stmt *stmt);
static void walk_expr(Flow *flow, const Expr *expr);

static FlowState join(FlowState a, FlowState b) {
    if (!a.is_reachable || !b.is_reachable) {
        FlowState only = a.is_reachable ? a : b;
        only.partly = 0;
        return only;
    }
    return (FlowState){true, a.unset & b.unset, 0};
}

static uint64_t bit_of(const Flow *flow, const Expr *place) {
    if (place->kind != EXPR_DECL || place->decl->storage != STORAGE_AUTO ||
        !flow->slots[place->decl->id])
        return 0;
    return (uint64_t)1 << (flow->slots[place->decl->id] - 1);
}

static void report(Flow *flow, const Expr *place, bool is_certain) {
    const char *name = place->decl->name->text;
    flow->reported |= bit_of(flow, place);
    if (expr_warning(flow->sema, is_certain ? WARN_UNINITIALIZED : WARN_MAYBE_UNINITIALIZED, place,
                     "'%s' %s used uninitialised", name, is_certain ? "is" : "may be"))
        sema_note(flow->sema, place->decl->loc, "'%s' is declared here", name);
}

static void note_read(Flow *flow, const Expr *place) {
    uint64_t bit = bit_of(flow, place) & ~flow->reported;
    if (!flow->state.is_reachable || !(bit & (flow->state.unset | flow->state.partly)))
        return;
    if (!flow->is_in_doubt) {
        report(flow, place, (bit & flow->state.unset) != 0);
    } else if (bit & flow->state.unset & ~flow->deferred) {
        flow->deferred |= bit;
        flow->deferred_reads[trailing_zeros(bit)] = place;
    }
}

static void note_write(Flow *flow, const Expr *place) {
    uint64_t bit = bit_of(flow, place);
    flow->state.unset &= ~bit;
    flow->state.partly &= ~bit;
    flow->assigned |= bit;
}

// Either may be NULL.
typedef struct {
    const Stmt *stmt;
    const Expr *expr;
} Arm;

static FlowState walk_arm(Flow *flow, Arm arm, FlowState start) {
    flow->state = start;
    if (arm.stmt)
        walk_stmt(flow, arm.stmt);
    walk_expr(flow, arm.expr);
    return flow->state;
}

static bool is_always(const Expr *condition, bool truth) {
    bool value = true;
    return (!condition || constant_condition(condition, &value)) && value == truth;
}

static void walk_choice(Flow *flow, const Expr *condition, Arm then, Arm otherwise) {
    walk_expr(flow, condition);
    FlowState before = flow->state, if_true = {before.is_reachable, before.unset, 0};
    FlowState if_false = if_true;
    bool was_in_doubt = flow->is_in_doubt;
    if (then.stmt || condition->kind == EXPR_INT) {
        if_true.is_reachable &= !is_always(condition, false);
        if_false.is_reachable &= !is_always(condition, true);
    }
    flow->is_in_doubt |= flow->loop_depth > 0;
    if_true = walk_arm(flow, then, if_true);
    if_false = walk_arm(flow, otherwise, if_false);
    flow->state = join(if_true, if_false);
    if (if_true.is_reachable && if_false.is_reachable) {
        flow->is_in_doubt = was_in_doubt || flow->has_jumped;
        if (then.stmt && flow->loop_depth == 0 &&
            !(otherwise.stmt && otherwise.stmt->kind == STMT_IF))
            flow->state.partly = if_true.unset ^ if_false.unset;
    }
}

static bool never_returns(const CCall *call) {
    if (!call->callee)
        return call->builtin == BUILTIN_UNREACHABLE || call->builtin == BUILTIN_TRAP;
    const Expr *callee = call->callee;
    return callee->type->base->is_noreturn ||
           (callee->kind == EXPR_ADDRESS && callee->a->kind == EXPR_DECL &&
            (callee->a->decl->attrs & ATTR_NORETURN));
}

static void walk_call(Flow *flow, const CCall *call) {
    if (call->builtin == BUILTIN_CONSTANT_P)
        return;
    walk_expr(flow, call->callee);
    for (uint32_t i = 0; i < call->count; i++)
        walk_expr(flow, call->args[i]);
    if (never_returns(call))
        flow->state.is_reachable = false;
    flow->state.partly = 0; // the callee may check what the `if` did, and not return
}

static void walk_initialiser(Flow *flow, const Initialiser *init) {
    walk_expr(flow, init->before);
    for (uint32_t i = 0; i < init->items.count; i++)
        walk_expr(flow, init->items.items[i].value);
}

static void walk_expr(Flow *flow, const Expr *expr) {
    if (!expr)
        return;
    switch (expr->kind) {
    case EXPR_COMPOUND_LITERAL: walk_initialiser(flow, expr->decl->init); break;
    case EXPR_CALL:
    case EXPR_BUILTIN: walk_call(flow, expr->call); break;
    case EXPR_STATEMENTS: walk_stmt(flow, expr->block); break;
    case EXPR_AND: walk_choice(flow, expr->a, (Arm){NULL, expr->b}, (Arm){0}); break;
    case EXPR_OR: walk_choice(flow, expr->a, (Arm){0}, (Arm){NULL, expr->b}); break;
    case EXPR_CONDITIONAL:
        walk_choice(flow, expr->a, (Arm){NULL, expr->b}, (Arm){NULL, expr->c});
        break;
    case EXPR_CONVERT:
        if (expr->type->kind != CTYPE_VOID || expr->a->has_effects)
            walk_expr(flow, expr->a);
        break;
    case EXPR_LOAD:
        walk_expr(flow, expr->a);
        note_read(flow, expr->a);
        break;
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        walk_expr(flow, expr->b);
        walk_expr(flow, expr->a);
        if (expr->kind == EXPR_UPDATE)
            note_read(flow, expr->a);
        note_write(flow, expr->a);
        break;
    default:
        walk_expr(flow, expr->a);
        if (expr->a && expr->kind != EXPR_MEMBER)
            walk_expr(flow, expr->b);
    }
}

static void walk_declaration(Flow *flow, const Decl *decl) {
    if (decl->init) {
        walk_initialiser(flow, decl->init);
        return;
    }
    if (!ctype_is_scalar(decl->type) || decl->type->kind == CTYPE_COMPLEX || decl->type->quals ||
        decl->is_address_taken || decl->extras->asm_label || flow->in_use == UINT64_MAX)
        return;
    unsigned slot = trailing_zeros(~flow->in_use);
    flow->slots[decl->id] = (uint8_t)(slot + 1);
    flow->in_use |= (uint64_t)1 << slot;
    flow->state.unset |= (uint64_t)1 << slot;
}

static void leave_outermost_loop(Flow *flow) {
    uint64_t never_set = flow->deferred & ~flow->assigned & ~flow->reported;
    for (; never_set; never_set &= never_set - 1)
        report(flow, flow->deferred_reads[trailing_zeros(never_set)], false);
    flow->deferred = 0;
    flow->is_in_doubt = flow->has_jumped = false;
}

// Evaluates the loop's condition, and goes both ways.
static void walk_test(Flow *flow, const Stmt *loop, Exits *exits) {
    walk_expr(flow, loop->expr);
    if (!is_always(loop->expr, true))
        exits->broken = join(exits->broken, flow->state);
    flow->state.is_reachable &= !is_always(loop->expr, false);
    flow->state.partly = 0;
}

static void walk_loop(Flow *flow, const Stmt *loop) {
    Exits *exits = &flow->exits[loop->id];
    uint64_t assigned_before = flow->loop_depth > 0 ? flow->assigned : 0;
    bool was_in_doubt = flow->is_in_doubt;
    flow->assigned = 0;
    flow->is_in_doubt |= flow->loop_depth++ > 0; // an inner loop may run no times at first
    if (loop->kind == STMT_WHILE)
        walk_test(flow, loop, exits);
    walk_stmt(flow, loop->body);
    flow->state = join(flow->state, exits->continued);
    if (loop->kind == STMT_WHILE)
        walk_expr(flow, loop->step);
    if (loop->kind == STMT_DO)
        walk_test(flow, loop, exits);
    else if (loop->has_label && !is_always(loop->expr, true))
        exits->broken = join(exits->broken, flow->state);
    flow->state = exits->broken;
    flow->state.unset &= ~flow->assigned;
    flow->assigned |= assigned_before;
    flow->is_in_doubt = was_in_doubt || flow->has_jumped;
    if (--flow->loop_depth == 0)
        leave_outermost_loop(flow);
}

static void walk_switch(Flow *flow, const Stmt *stmt) {
    Exits *exits = &flow->exits[stmt->id], *outer = flow->open_switch;
    walk_expr(flow, stmt->expr);
    exits->entry = flow->state;
    flow->open_switch = exits;
    flow->state.is_reachable = false;
    flow->is_in_doubt |= flow->loop_depth > 0;
    walk_stmt(flow, stmt->body);
    flow->state = join(flow->state, exits->broken);
    if (!stmt->otherwise && stmt->expr->kind != EXPR_INT)
        flow->state = join(flow->state, exits->entry);
    flow->open_switch = outer;
}

// Nothing is said of what lies in or after the tail of a very long chain of `else if`.
static void walk_if(Flow *flow, const Stmt *stmt) {
    if (flow->if_depth++ < MAX_NESTED_IFS)
        walk_choice(flow, stmt->expr, (Arm){stmt->body, NULL}, (Arm){stmt->otherwise, NULL});
    else
        flow->state = (FlowState){0};
    flow->reported |= flow->if_depth > MAX_NESTED_IFS ? UINT64_MAX : 0;
    flow->if_depth--;
}

static void walk_asm(Flow *flow, const CAsm *assembly) {
    for (uint32_t i = 0; i < assembly->inputs.count; i++)
        walk_expr(flow, assembly->inputs.items[i].expr);
    for (uint32_t i = 0; i < assembly->outputs.count; i++)
        note_write(flow, assembly->outputs.items[i].expr);
}

static void walk_jump(Flow *flow, const Stmt *stmt) {
    walk_expr(flow, stmt->expr);
    if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE) {
        Exits *exits = &flow->exits[stmt->target->id];
        FlowState *target = stmt->kind == STMT_BREAK ? &exits->broken : &exits->continued;
        *target = join(*target, flow->state);
    } else if (stmt->kind == STMT_GOTO && flow->state.is_reachable) {
        bitset_add(flow->reached_labels, stmt->label->id);
    }
    flow->has_jumped |= flow->loop_depth > 0;
    flow->state.is_reachable = false;
}

static void walk_stmt(Flow *flow, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_NULL: break;
    case STMT_EXPR: walk_expr(flow, stmt->expr); break;
    case STMT_DECL: walk_declaration(flow, stmt->decl); break;
    case STMT_BLOCK:
        for (const Stmt *inner = stmt->body; inner; inner = inner->next)
            walk_stmt(flow, inner);
        walk_expr(flow, stmt->result);
        break;
    case STMT_IF: walk_if(flow, stmt); break;
    case STMT_WHILE:
    case STMT_DO: walk_loop(flow, stmt); break;
    case STMT_SWITCH: walk_switch(flow, stmt); break;
    case STMT_CASE:
    case STMT_DEFAULT: flow->state = join(flow->state, flow->open_switch->entry); break;
    case STMT_LABEL:
        flow->state.is_reachable |=
            stmt->label->is_address_taken || bitset_has(flow->reached_labels, stmt->label->id);
        if (stmt->label->is_used) {
            flow->state.unset = flow->state.partly = 0;
            flow->assigned = UINT64_MAX;
        }
        break;
    case STMT_ASM: walk_asm(flow, stmt->assembly); break;
    default: walk_jump(flow, stmt);
    }
}

void warn_flow(Sema *sema, const Decl *function) {
    const FunctionBody *body = function->body;
    const char *name = function->name->text;
    bool is_noreturn = function->attrs & ATTR_NORETURN;
    if (!is_noreturn && !diag_enabled(sema->diag, WARN_RETURN_TYPE, body->end) &&
        !diag_enabled(sema->diag, WARN_UNINITIALIZED, body->end) &&
        !diag_enabled(sema->diag, WARN_MAYBE_UNINITIALIZED, body->end))
        return;
    Flow flow = {.sema = sema, .state.is_reachable = true};
    flow.exits = NEW_ARRAY(sema->arena, Exits, sema->function.stmt_count);
    flow.slots = NEW_ARRAY(sema->arena, uint8_t, body->locals.count);
    flow.reached_labels = bitset_new(sema->arena, body->labels.count);
    flow.reported = body->calls_returns_twice ? UINT64_MAX : 0;
    walk_stmt(&flow, body->body);
    // A naked function leaves by its assembly, which the walk can't see.
    if (!flow.state.is_reachable || (function->attrs & ATTR_NAKED))
        return;
    if (is_noreturn)
        sema_warning(sema, WARN_GENERAL, body->end, "'%s' is declared 'noreturn', but can return",
                     name);
    else if (function->type->base->kind != CTYPE_VOID)
        sema_warning(sema, WARN_RETURN_TYPE, body->end, "'%s' can end without returning a value",
                     name);
}
