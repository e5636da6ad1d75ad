// `switch` statements. A short range of cases is listed value by value, so that it can join a jump
// table; long ones are tested one after another on the way to the default.
#include "cc/front/lower/lowering.h"

enum { MAX_LISTED_RANGE = 64 };

static bool is_long_range(const Stmt *arm) {
    return arm->high - arm->low >= MAX_LISTED_RANGE;
}

static Block *case_block(Lowering *l, const Stmt *arm) {
    return flow_needed_block(l, &statement_targets(l, arm)->next);
}

static Block *default_block(Lowering *l, const Stmt *stmt) {
    return stmt->otherwise ? case_block(l, stmt->otherwise)
                           : flow_needed_block(l, &statement_targets(l, stmt)->exit);
}

static Block *block_for_constant(Lowering *l, const Stmt *stmt, const Value *selector) {
    uint64_t mask = low_bits(type_bits(selector->type));
    for (uint32_t i = 0; i < stmt->cases.count; i++) {
        const Stmt *arm = stmt->cases.items[i];
        if (((selector->bits - arm->low) & mask) <= arm->high - arm->low)
            return case_block(l, arm);
    }
    return default_block(l, stmt);
}

static void test_long_ranges(Lowering *l, const Stmt *stmt, Value *selector) {
    for (uint32_t i = 0; i < stmt->cases.count; i++) {
        const Stmt *arm = stmt->cases.items[i];
        if (!is_long_range(arm))
            continue;
        Value *offset = build_with_int(&l->b, OP_SUB, selector, (int64_t)arm->low);
        Value *span = const_bits(l->func, selector->type, arm->high - arm->low);
        Value *is_within = build_compare(&l->b, COND_ULE, offset, span);
        Block *next = flow_new_block(l);
        flow_branch(l, is_within, case_block(l, arm), next, HINT_NONE);
        flow_into(l, next);
    }
    flow_jump(l, default_block(l, stmt));
}

static void dispatch(Lowering *l, const Stmt *stmt, Value *selector) {
    Block *ranges = NULL;
    for (uint32_t i = 0; i < stmt->cases.count; i++)
        if (is_long_range(stmt->cases.items[i]))
            flow_needed_block(l, &ranges);
    build_switch(&l->b, selector, ranges ? ranges : default_block(l, stmt));
    uint64_t mask = low_bits(type_bits(selector->type));
    for (uint32_t i = 0; i < stmt->cases.count; i++) {
        const Stmt *arm = stmt->cases.items[i];
        for (uint64_t step = 0; !is_long_range(arm) && step <= arm->high - arm->low; step++)
            edge_new(l->b.block, case_block(l, arm))->case_value = (arm->low + step) & mask;
    }
    l->b.block = l->limbo;
    if (ranges) {
        flow_into(l, ranges);
        test_long_ranges(l, stmt, selector);
    }
}

// Cases with nothing between them share a block.
static void share_case_blocks(Lowering *l, const Stmt *body) {
    Block *shared = NULL;
    for (const Stmt *stmt = body->kind == STMT_BLOCK ? body->body : NULL; stmt; stmt = stmt->next) {
        if (stmt->kind == STMT_CASE || stmt->kind == STMT_DEFAULT)
            statement_targets(l, stmt)->next = flow_needed_block(l, &shared);
        else
            shared = NULL;
    }
}

void lower_switch(Lowering *l, const Stmt *stmt) {
    Value *selector = lower_scalar(l, stmt->expr);
    l->b.loc = stmt->loc;
    share_case_blocks(l, stmt->body);
    if (value_is_number(selector))
        flow_jump(l, block_for_constant(l, stmt, selector));
    else if (is_reachable(l))
        dispatch(l, stmt, selector);
    lower_statement(l, stmt->body);
    flow_into(l, statement_targets(l, stmt)->exit);
}
