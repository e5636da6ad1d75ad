// Statements. One that can't be reached is skipped, unless it holds a label.
#include "cc/front/lower/describe.h"
#include "cc/front/lower/lowering.h"

Targets *statement_targets(Lowering *l, const Stmt *stmt) {
    vec_extend(l->ctx->scratch, &l->targets, stmt->id + 1);
    return &l->targets.items[stmt->id];
}

// A struct result is copied out, since it may be one of the block's own variables.
Operand lower_block(Lowering *l, const Stmt *block) {
    bool gives_record = block->result && stays_in_memory(block->result->type);
    Place copy = gives_record ? temporary_place(l, block->result->type) : (Place){0};
    uint32_t outer_slots = l->open_slots.count;
    if (l->describer)
        describe_enter_block(l, block);
    for (const Stmt *stmt = block->body; stmt; stmt = stmt->next)
        lower_statement(l, stmt);
    Operand result = {copy.address, NULL, copy.align};
    if (gives_record)
        lower_into(l, copy, block->result);
    else if (block->result)
        result = lower_expr(l, block->result);
    leave_guards(l, block->guard, block->kept_guard);
    if (block != l->decl->body->body)
        close_slots(l, outer_slots);
    if (l->describer)
        describe_leave_block(l, block);
    return result;
}

// Walks along a chain of `else if`, whose arms all meet in one block.
static void lower_if(Lowering *l, const Stmt *stmt) {
    Block *join = flow_new_block(l);
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        Block *then = flow_new_block(l), *otherwise = stmt->otherwise ? flow_new_block(l) : join;
        l->b.loc = stmt->loc;
        lower_branch(l, stmt->expr, then, otherwise);
        flow_into(l, then);
        lower_statement(l, stmt->body);
        flow_jump(l, join);
        if (stmt->otherwise)
            flow_into(l, otherwise);
    }
    lower_statement(l, stmt);
    flow_into(l, join);
}

static Block *start_loop(Lowering *l, const Stmt *loop) {
    Block *header = flow_new_block(l);
    header->hints =
        (LoopHints){.loc = loop->loc,
                    .unroll = loop->pragmas.unroll,
                    .may_be_endless = !loop->expr || loop->expr->kind == EXPR_INT,
                    .independent = loop->pragmas.ivdep,
                    .no_vectorise = loop->pragmas.no_vector || (l->decl->attrs & ATTR_NAKED) ||
                                    (l->decl->extras->safeguards & SAFEGUARD_SCALAR_LOOPS)};
    flow_into_label(l, header);
    return header;
}

// Goes on to `body` if the loop's condition holds.
static void test_loop(Lowering *l, const Stmt *loop, Block *body) {
    if (loop->expr)
        lower_branch(l, loop->expr, body, flow_needed_block(l, &statement_targets(l, loop)->exit));
    else
        flow_jump(l, body);
}

static void lower_loop_body(Lowering *l, const Stmt *loop) {
    lower_statement(l, loop->body);
    l->b.loc = loop->loc;
    flow_into(l, statement_targets(l, loop)->next);
}

static void lower_while(Lowering *l, const Stmt *loop) {
    Block *header = start_loop(l, loop);
    if (loop->expr) {
        Block *body = flow_new_block(l);
        test_loop(l, loop, body);
        flow_into(l, body);
    }
    lower_loop_body(l, loop);
    if (loop->step)
        lower_discarded(l, loop->step);
    flow_jump(l, header);
    flow_into(l, statement_targets(l, loop)->exit);
}

static void lower_do(Lowering *l, const Stmt *loop) {
    bool runs_once = loop->expr && loop->expr->kind == EXPR_INT && loop->expr->bits == 0;
    Block *header = runs_once ? NULL : start_loop(l, loop);
    lower_loop_body(l, loop);
    if (header)
        test_loop(l, loop, header);
    flow_into(l, statement_targets(l, loop)->exit);
}

static void lower_jump(Lowering *l, const Stmt *stmt) {
    leave_guards(l, stmt->guard, stmt->kept_guard);
    Block **target = stmt->kind == STMT_GOTO    ? &l->labels[stmt->label->id]
                     : stmt->kind == STMT_BREAK ? &statement_targets(l, stmt->target)->exit
                                                : &statement_targets(l, stmt->target)->next;
    l->b.block->keeps_jump = l->ctx->options.level == LEVEL_O0;
    flow_jump(l, flow_needed_block(l, target));
}

static void lower_computed_goto(Lowering *l, const Stmt *stmt) {
    Operand address = lower_expr(l, stmt->expr);
    if (l->dispatch) {
        flow_jump_with(l, l->dispatch, address);
    } else { // there is no label that it could go to
        build_op(&l->b, OP_TRAP, TYPE_VOID, NULL, 0);
        flow_end(l, OP_UNREACHABLE, NULL, 0);
    }
}

// The case just before may have started the same block.
static void lower_case(Lowering *l, const Stmt *stmt) {
    Block *block = statement_targets(l, stmt)->next;
    if (block != l->b.block)
        flow_into(l, block);
}

static bool is_marker(const Stmt *stmt) {
    return stmt->kind == STMT_CASE || stmt->kind == STMT_DEFAULT || stmt->kind == STMT_LABEL;
}

void lower_statement(Lowering *l, const Stmt *stmt) {
    if (!stmt || (!is_reachable(l) && !stmt->has_label && !is_marker(stmt)) || !has_room(l))
        return;
    l->b.loc = stmt->loc;
    switch (stmt->kind) {
    case STMT_NULL: break;
    case STMT_EXPR: lower_discarded(l, stmt->expr); break;
    case STMT_DECL: lower_definition(l, stmt->decl); break;
    case STMT_BLOCK: lower_block(l, stmt); break;
    case STMT_IF: lower_if(l, stmt); break;
    case STMT_WHILE: lower_while(l, stmt); break;
    case STMT_DO: lower_do(l, stmt); break;
    case STMT_SWITCH: lower_switch(l, stmt); break;
    case STMT_CASE:
    case STMT_DEFAULT: lower_case(l, stmt); break;
    case STMT_LABEL: flow_into_label(l, flow_needed_block(l, &l->labels[stmt->label->id])); break;
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE: lower_jump(l, stmt); break;
    case STMT_COMPUTED_GOTO: lower_computed_goto(l, stmt); break;
    case STMT_RETURN: lower_return(l, stmt->expr, stmt->guard); break;
    case STMT_ASM: lower_assembly(l, stmt); break;
    }
}
