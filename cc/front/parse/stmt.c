// Statements and blocks (C17 6.8), and GNU's statement expressions.
#include "cc/front/parse/parser.h"

static Stmt *parse_substatement(Parser *parser);
static Stmt *parse_block(Parser *parser, Stmt *first, bool has_value);

// C99 gives each selection and loop, and each of their bodies, a scope.
static void enter_implicit_scope(Sema *sema, Scope *scope) {
    if (sema->options->standard >= STD_C99)
        scope_enter(sema, scope);
}

static void leave_implicit_scope(Sema *sema, const Scope *scope) {
    if (sema->scope == scope)
        scope_leave(sema);
}

static Expr *parse_in_parentheses(Parser *parser) {
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    Expr *expr = parse_expression(parser);
    parser_close(parser, TOKEN_RPAREN, open);
    return expr;
}

static Expr *parse_condition(Parser *parser) {
    return expr_condition(parser->sema, parse_in_parentheses(parser));
}

static void warn_empty_body(Parser *parser, const char *after) {
    if (parser_at(parser, TOKEN_SEMICOLON))
        sema_warning(parser->sema, WARN_EMPTY_BODY, parser->token.loc,
                     "the body of this '%s' is only a ';'", after);
}

// Reads a chain of `else if` in a loop, so that it may be of any length.
static Stmt *parse_if(Parser *parser) {
    Sema *sema = parser->sema;
    Stmt *first = NULL, **link = &first, *last_with_label = NULL;
    for (;;) {
        uint32_t entries = sema->function.entry_count;
        Stmt *stmt = *link = stmt_new(sema, STMT_IF, parser->token.loc);
        parser_advance(parser);
        stmt->expr = parse_condition(parser);
        if (parser_at(parser, TOKEN_SEMICOLON) &&
            token_keyword(parser_peek(parser, 1)) != KEYWORD_ELSE)
            warn_empty_body(parser, "if");
        stmt->body = parse_substatement(parser);
        bool has_else = parser_accept_keyword(parser, KEYWORD_ELSE);
        bool continues = has_else && parser_at_keyword(parser, KEYWORD_IF);
        if (has_else && !continues) {
            warn_empty_body(parser, "else");
            stmt->otherwise = parse_substatement(parser);
        }
        if (sema->function.entry_count != entries)
            last_with_label = stmt;
        if (!continues)
            break;
        link = &stmt->otherwise;
    }
    for (Stmt *stmt = first; last_with_label && !last_with_label->has_label; stmt = stmt->otherwise)
        stmt->has_label = true;
    return first;
}

static Stmt *parse_switch(Parser *parser) {
    Stmt *stmt = stmt_new(parser->sema, STMT_SWITCH, parser->token.loc);
    parser_advance(parser);
    OuterTargets outer = stmt_enter_switch(parser->sema, stmt, parse_in_parentheses(parser));
    stmt->body = parse_substatement(parser);
    stmt_leave_switch(parser->sema, &outer);
    return stmt;
}

static Stmt *begin_loop(Parser *parser, StmtKind kind, LoopPragmas pragmas) {
    Stmt *loop = stmt_new(parser->sema, kind, parser->token.loc);
    loop->pragmas = pragmas;
    parser_advance(parser);
    return loop;
}

static void parse_loop_body(Parser *parser, Stmt *loop) {
    OuterTargets outer = stmt_enter_loop(parser->sema, loop);
    loop->body = parse_substatement(parser);
    stmt_leave_loop(parser->sema, &outer);
}

static Stmt *parse_while(Parser *parser, LoopPragmas pragmas) {
    Stmt *loop = begin_loop(parser, STMT_WHILE, pragmas);
    loop->expr = parse_condition(parser);
    parse_loop_body(parser, loop);
    return loop;
}

static Stmt *parse_do(Parser *parser, LoopPragmas pragmas) {
    Stmt *loop = begin_loop(parser, STMT_DO, pragmas);
    parse_loop_body(parser, loop);
    if (!parser_accept_keyword(parser, KEYWORD_WHILE))
        parser_expected(parser, "'while'");
    loop->expr = parse_condition(parser);
    parser_expect_semicolon(parser, "'do ... while'");
    return loop;
}

static bool at_declaration(Parser *parser) {
    return parser_starts_declaration(parser, &parser->token) || parser_at_unknown_type(parser);
}

// `__extension__` may begin either a declaration or an expression.
static bool at_extended_declaration(Parser *parser) {
    while (parser_at_keyword(parser, KEYWORD_EXTENSION) &&
           token_keyword(parser_peek(parser, 1)) == KEYWORD_EXTENSION)
        parser_advance(parser);
    return parser_at_keyword(parser, KEYWORD_EXTENSION) &&
           parser_starts_declaration(parser, parser_peek(parser, 1));
}

// False if none stands here.
static bool parse_local_declaration(Parser *parser, const Attributes *attributes, StmtList *list) {
    bool is_extended = at_extended_declaration(parser);
    if (is_extended)
        parser_advance(parser);
    else if (!at_declaration(parser))
        return false;
    parser->sema->extension += is_extended;
    parse_declaration(parser, attributes, list);
    parser->sema->extension -= is_extended;
    return true;
}

static Stmt *parse_for(Parser *parser, LoopPragmas pragmas) {
    Sema *sema = parser->sema;
    StmtList list = {0};
    Scope scope;
    scope_enter(sema, &scope);
    Stmt *loop = begin_loop(parser, STMT_WHILE, pragmas);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    if (parse_local_declaration(parser, NULL, &list)) {
        sema_newer_feature(sema, open, STD_C99, "a declaration in 'for'");
    } else if (!parser_accept(parser, TOKEN_SEMICOLON)) {
        stmt_append(&list, stmt_evaluate(sema, expr_discard(sema, parse_expression(parser))));
        parser_expect(parser, TOKEN_SEMICOLON);
    }
    uint32_t entries = sema->function.entry_count;
    loop->guard = loop->kept_guard = sema->function.guard;
    if (!parser_at(parser, TOKEN_SEMICOLON))
        loop->expr = expr_condition(sema, parse_expression(parser));
    parser_expect(parser, TOKEN_SEMICOLON);
    if (!parser_at(parser, TOKEN_RPAREN))
        loop->step = expr_discard(sema, parse_expression(parser));
    parser_close(parser, TOKEN_RPAREN, open);
    parse_loop_body(parser, loop);
    stmt_append(&list, stmt_finish(sema, loop, entries));
    Stmt *whole = list.first == loop ? loop : stmt_block(sema, list, loop->loc);
    scope_leave(sema);
    return whole;
}

static Stmt *parse_jump(Parser *parser) {
    Sema *sema = parser->sema;
    Token word = parser->token, name;
    Keyword keyword = token_keyword(&word);
    Stmt *stmt;
    parser_advance(parser);
    if (keyword == KEYWORD_RETURN) {
        bool has_value = !parser_at(parser, TOKEN_SEMICOLON);
        stmt = stmt_return(sema, has_value ? parse_expression(parser) : NULL, word.loc);
    } else if (keyword != KEYWORD_GOTO) {
        stmt = stmt_break_or_continue(sema, keyword == KEYWORD_BREAK ? STMT_BREAK : STMT_CONTINUE,
                                      word.loc);
    } else if (parser_accept(parser, TOKEN_STAR)) {
        sema_extension(sema, word.loc, "'goto *'");
        stmt = stmt_computed_goto(sema, parse_expression(parser), word.loc);
    } else {
        stmt = parser_expect_name(parser, &name) ? stmt_goto(sema, &name, word.loc)
                                                 : stmt_new(sema, STMT_NULL, word.loc);
    }
    if (!parser_accept(parser, TOKEN_SEMICOLON))
        parser_expect_semicolon(parser, arena_printf(sema->arena, "'%s'", word.name->text));
    return stmt;
}

static Stmt *parse_nested_block(Parser *parser) {
    Scope scope;
    scope_enter(parser->sema, &scope);
    Stmt *block = parse_block(parser, NULL, false);
    scope_leave(parser->sema);
    return block;
}

// NULL if an expression stands here.
static Stmt *parse_structured(Parser *parser) {
    SourceLoc loc = parser->token.loc;
    bool has_pragmas = parser_at(parser, TOKEN_PRAGMA);
    LoopPragmas pragmas = parse_loop_pragmas(parser);
    Keyword keyword = token_keyword(&parser->token);
    if (has_pragmas && keyword != KEYWORD_WHILE && keyword != KEYWORD_DO && keyword != KEYWORD_FOR)
        sema_error(parser->sema, loc, "this pragma must come just before a loop");
    switch (keyword) {
    case KEYWORD_IF: return parse_if(parser);
    case KEYWORD_SWITCH: return parse_switch(parser);
    case KEYWORD_WHILE: return parse_while(parser, pragmas);
    case KEYWORD_DO: return parse_do(parser, pragmas);
    case KEYWORD_FOR: return parse_for(parser, pragmas);
    case KEYWORD_GOTO:
    case KEYWORD_BREAK:
    case KEYWORD_CONTINUE:
    case KEYWORD_RETURN: return parse_jump(parser);
    case KEYWORD_ASM: return parse_asm_statement(parser);
    case KEYWORD_ELSE:
        sema_error(parser->sema, loc, "'else' has no 'if' before it");
        parser_advance(parser);
        return parse_substatement(parser);
    default:
        if (parser_at(parser, TOKEN_LBRACE))
            return parse_nested_block(parser);
        return parser_accept(parser, TOKEN_SEMICOLON) ? stmt_new(parser->sema, STMT_NULL, loc)
                                                      : NULL;
    }
}

// If `result` is set, an expression that ends the block goes there instead.
static void parse_unlabelled(Parser *parser, StmtList *list, Expr **result) {
    Sema *sema = parser->sema;
    uint32_t entries = sema->function.entry_count, depth = sema->stmt_depth;
    Scope scope;
    parser_enter(parser);
    sema->stmt_depth += 2; // a statement, and the block that may be put around it
    sema->deepest = MAX(sema->deepest, sema->stmt_depth);
    Keyword keyword = token_keyword(&parser->token);
    if (keyword >= KEYWORD_IF && keyword <= KEYWORD_SWITCH)
        enter_implicit_scope(sema, &scope);
    Stmt *stmt = parse_structured(parser);
    leave_implicit_scope(sema, &scope);
    if (!stmt) {
        Expr *expr = parse_expression(parser);
        bool is_whole = parser_at(parser, TOKEN_SEMICOLON);
        parser_expect_semicolon(parser, "an expression");
        while (result && parser_accept(parser, TOKEN_SEMICOLON))
            continue;
        if (result && parser_at(parser, TOKEN_RBRACE))
            *result = expr_value(sema, expr);
        else if (is_whole)
            stmt = stmt_evaluate(sema, expr_discard(sema, expr));
    }
    if (stmt)
        stmt_append(list, stmt_finish(sema, stmt, entries));
    sema->stmt_depth = depth;
    parser_leave(parser);
}

// False if no label stands here.
static bool parse_label(Parser *parser, StmtList *list, Attributes *attributes) {
    Sema *sema = parser->sema;
    Token token = parser->token;
    if (token_is_name(&token) && parser_peek(parser, 1)->kind == TOKEN_COLON) {
        parser_advance(parser);
        parser_advance(parser);
        parse_attributes(parser, attributes);
        stmt_append(list, stmt_label(sema, &token, attributes->flags & ATTR_UNUSED));
        return true;
    }
    Expr *low = NULL, *high = NULL;
    if (parser_accept_keyword(parser, KEYWORD_CASE)) {
        low = parse_conditional(parser);
        if (parser_accept(parser, TOKEN_ELLIPSIS)) {
            sema_extension(sema, parser->previous, "a range of cases");
            high = parse_conditional(parser);
        }
    } else if (!parser_accept_keyword(parser, KEYWORD_DEFAULT)) {
        return false;
    }
    parser_expect(parser, TOKEN_COLON);
    stmt_append(list, stmt_case(sema, low, high, token.loc));
    return true;
}

// Reads labels and attributes. Says whether there were labels.
static bool parse_prefixes(Parser *parser, StmtList *list, Attributes *attributes) {
    bool has_label = false;
    for (;; has_label = true) {
        parse_attributes(parser, attributes);
        if (!parse_label(parser, list, attributes))
            return has_label;
    }
}

static Stmt *parse_substatement(Parser *parser) {
    Sema *sema = parser->sema;
    uint32_t entries = sema->function.entry_count;
    SourceLoc loc = parser->token.loc;
    StmtList list = {0};
    Attributes attributes = {0};
    parse_prefixes(parser, &list, &attributes);
    if (parser_starts_declaration(parser, &parser->token))
        parser_expected(parser, "a statement, not a declaration,");
    parse_unlabelled(parser, &list, NULL);
    if (list.first && list.first == list.last)
        return list.first;
    Stmt *block = stmt_new(sema, STMT_BLOCK, loc);
    block->body = list.first;
    return stmt_finish(sema, block, entries);
}

static void parse_local_labels(Parser *parser) {
    Token name;
    do {
        if (parser_expect_name(parser, &name))
            stmt_declare_local_label(parser->sema, &name);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser, "'__label__'");
}

static void parse_block_item(Parser *parser, StmtList *list, Expr **result) {
    Attributes attributes = {0};
    bool has_label = parse_prefixes(parser, list, &attributes);
    if (has_label && parser_at(parser, TOKEN_RBRACE))
        sema_newer_feature(parser->sema, parser->previous, STD_C23,
                           "a label at the end of a block");
    else if (parser_accept_keyword(parser, KEYWORD_LABEL))
        parse_local_labels(parser);
    else if (!parse_local_declaration(parser, &attributes, list))
        parse_unlabelled(parser, list, result);
}

static Stmt *parse_block(Parser *parser, Stmt *first, bool has_value) {
    Sema *sema = parser->sema;
    uint32_t entries = sema->function.entry_count;
    SourceLoc loc = parser->token.loc;
    StmtList list = {0};
    Expr *result = NULL;
    stmt_append(&list, first);
    parser_advance(parser);
    Brackets open = parser->open;
    while (parser_before(parser, TOKEN_RBRACE)) {
        parse_block_item(parser, &list, has_value ? &result : NULL);
        parser_recover(parser, open);
    }
    parser_close(parser, TOKEN_RBRACE, loc);
    if (result && result->type->kind == CTYPE_VOID) {
        stmt_append(&list, stmt_evaluate(sema, result));
        result = NULL;
    }
    Stmt *block = stmt_block(sema, list, loc);
    block->result = result;
    return stmt_finish(sema, block, entries);
}

Stmt *parse_function_body(Parser *parser, Stmt *first) {
    return parse_block(parser, first, false);
}

Expr *parse_statement_expression(Parser *parser, SourceLoc open) {
    Sema *sema = parser->sema;
    if (!sema->function.decl) {
        sema_error(sema, open, "a statement expression is allowed only within a function");
        parser_skip_brackets(parser);
        return expr_invalid(sema, open);
    }
    sema_extension(sema, open, "statement expressions");
    uint32_t deepest = sema->deepest;
    Scope scope;
    sema->deepest = sema->stmt_depth;
    scope_enter(sema, &scope);
    stmt_add_fence(sema, NULL, open);
    Stmt *block = parse_block(parser, NULL, true);
    scope_leave(sema);

    const CType *type = block->result ? block->result->type : sema_basic(sema, CTYPE_VOID);
    Expr *expr = expr_leaf(sema, EXPR_STATEMENTS, type, open);
    expr->block = block;
    expr->has_effects = true;
    expr->has_label = block->has_label;
    expr->depth = (uint16_t)(sema->deepest - sema->stmt_depth + 2);
    sema->deepest = MAX(deepest, sema->stmt_depth + expr->depth);
    return expr;
}
