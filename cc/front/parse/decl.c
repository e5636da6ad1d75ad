// Declarations and function definitions (C17 6.7, 6.9).
#include "cc/front/parse/parser.h"
#include "cc/front/sema/init.h"

void parse_static_assert(Parser *parser) {
    Sema *sema = parser->sema;
    const char *message = NULL;
    uint64_t holds;
    sema_newer_feature(sema, parser->token.loc, STD_C11, "'_Static_assert'");
    parser_advance(parser);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    Expr *condition = parse_conditional(parser);
    if (parser_accept(parser, TOKEN_COMMA)) {
        const Expr *string = parse_string(parser);
        if (string->kind == EXPR_STRING && string->string->align == 1)
            message = (const char *)string->string->bytes;
    }
    parser_close(parser, TOKEN_RPAREN, open);
    if (expr_require_integer(sema, condition, "a static assertion", &holds) && !holds)
        expr_error(sema, condition, "static assertion failed%s%s", message ? ": " : "",
                   message ? message : "");
    parser_expect_semicolon(parser, "a static assertion");
}

static void warn_implicit_int(Sema *sema, const Name *name, SourceLoc loc) {
    if (sema->options->standard >= STD_C99)
        sema_warning(sema, WARN_IMPLICIT_INT, loc, "'%s' has no type, so is taken to be 'int'",
                     name->text);
}

static void match_old_parameter(Sema *sema, Parameters *parameters, Decl *decl) {
    for (uint32_t i = 0; i < parameters->count; i++) {
        if (parameters->decls[i]->name == decl->name) {
            parameters->decls[i] = decl;
            return;
        }
    }
    sema_error(sema, decl->loc, "'%s' is not in the list of parameters", decl->name->text);
}

// The declarations between an old-style definition's `)` and `{`.
static void parse_old_parameters(Parser *parser, Parameters *parameters) {
    Sema *sema = parser->sema;
    Scope scope;
    scope_enter(sema, &scope);
    scope.is_prototype = true;
    while (parser_starts_declaration(parser, &parser->token)) {
        Specifiers specifiers;
        Declarator declarator;
        parse_specifiers(parser, &specifiers, NULL);
        do {
            parse_declarator(parser, &specifiers, NAME_REQUIRED, &declarator);
            parse_attributes(parser, &declarator.declaration.attributes);
            if (declarator.declaration.name)
                match_old_parameter(sema, parameters,
                                    parser_declare_parameter(parser, &declarator, parameters));
        } while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_SEMICOLON);
    }
    for (uint32_t i = 0; i < parameters->count; i++) {
        Decl *decl = parameters->decls[i];
        if (!decl->type) {
            warn_implicit_int(sema, decl->name, decl->loc);
            decl->type = sema_basic(sema, CTYPE_INT);
            decl->is_parameter = true;
            decl_bind_new(sema, decl);
        }
    }
    parser_keep_declared(parser, parameters);
    scope_leave(sema);
}

static void parse_function_definition(Parser *parser, Declarator *declarator, SourceLoc first) {
    Sema *sema = parser->sema;
    Declaration *declaration = &declarator->declaration;
    if (!declarator->parameters.is_prototype)
        parse_old_parameters(parser, &declarator->parameters);
    if (declarator->parameters.star)
        sema_error(sema, declarator->parameters.star,
                   "'[*]' is not allowed in a function's definition");
    if (!parser_at(parser, TOKEN_LBRACE)) {
        parser_expected(parser, "the function's body");
    } else if (sema->scope->depth > 0) {
        sema_error(sema, declaration->loc, "nested functions are not supported");
        if (source_position(sema->diag->sources, first).column == 1)
            sema_note(sema, declaration->loc,
                      "if it is not meant to be nested, a '}' is missing before it");
        sema->function.has_skipped_text = true;
        decl_bind(sema, decl_new(sema, DECL_FUNCTION, declaration->name,
                                 sema_basic(sema, CTYPE_ERROR), declaration->loc));
        parser_skip_brackets(parser);
    } else {
        Scope scope;
        declaration->is_definition = true;
        Stmt *entry = function_begin(sema, declaration, &declarator->parameters, &scope);
        Stmt *body = parse_function_body(parser, entry);
        function_end(sema, body, parser->previous);
    }
}

static bool at_function_body(Parser *parser, const Declarator *declarator) {
    const Parameters *parameters = &declarator->parameters;
    return declarator->is_function && (parser_at(parser, TOKEN_LBRACE) ||
                                       (!parameters->is_prototype && parameters->count > 0 &&
                                        parser_starts_declaration(parser, &parser->token)));
}

// __auto_type, or C23's `auto`. The name comes into scope only after its initialiser.
static Decl *parse_inferred(Parser *parser, const Specifiers *specifiers,
                            Declaration *declaration) {
    Sema *sema = parser->sema;
    if (!declaration->is_definition || declaration->type != specifiers->common.type) {
        sema_error(sema, declaration->loc,
                   "an inferred type needs a plain name and an initialiser");
        parser_unwind(parser);
    }
    Expr *value = expr_value(sema, parse_assignment(parser));
    const CType *type = value->type->precision ? sema_basic(sema, value->type->kind) : value->type;
    declaration->type = derive_qualified(sema, type, specifiers->quals, declaration->loc);
    Decl *decl = decl_declare(sema, declaration);
    InitBuilder builder;
    init_begin(&builder, sema, decl);
    init_value(&builder, value);
    init_finish(&builder);
    return decl;
}

static void parse_init_declarator(Parser *parser, const Specifiers *specifiers,
                                  Declarator *declarator, StmtList *out) {
    Sema *sema = parser->sema;
    Declaration *declaration = &declarator->declaration;
    uint32_t entries = sema->function.entry_count;
    if (declarator->is_function && !declarator->parameters.is_prototype) {
        if (declarator->parameters.count > 0)
            sema_warning(sema, WARN_NONCONFORMING, declarator->parameters.decls[0]->loc,
                         "parameter names without types belong only in a definition");
        else
            sema_warning(sema, WARN_STRICT_PROTOTYPES, declaration->loc,
                         "this declaration is not a prototype; did you mean '(void)'?");
    }
    declaration->is_definition = parser_accept(parser, TOKEN_ASSIGN);
    Decl *decl;
    if (specifiers->is_auto_type) {
        decl = parse_inferred(parser, specifiers, declaration);
    } else {
        decl = decl_declare(sema, declaration);
        if (declaration->is_definition)
            parse_initialiser(parser, decl);
    }
    Stmt *stmt = decl_finish(sema, decl, declaration);
    if (out)
        stmt_append(out, stmt_evaluate(sema, declarator->sizes));
    if (out && stmt)
        stmt_append(out, stmt_finish(sema, stmt, entries));
}

static void finish_without_declarator(Parser *parser, const Specifiers *specifiers) {
    if (!specifiers->declares_tag && specifiers->has_type &&
        specifiers->common.type->kind != CTYPE_ERROR && !specifiers->lacks_semicolon)
        sema_warning(parser->sema, WARN_NONCONFORMING, specifiers->common.loc,
                     "this declaration declares nothing");
    parser_accept(parser, TOKEN_SEMICOLON);
}

void parse_declaration(Parser *parser, const Attributes *attributes, StmtList *out) {
    Sema *sema = parser->sema;
    if (parser_at_keyword(parser, KEYWORD_STATIC_ASSERT)) {
        parse_static_assert(parser);
        return;
    }
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers, attributes);
    if (specifiers.is_empty && !token_is_name(&parser->token) && !parser_at(parser, TOKEN_STAR) &&
        !parser_at(parser, TOKEN_LPAREN))
        parser_expected(parser, "a declaration");
    if (out)
        stmt_append(out, stmt_evaluate(sema, specifiers.sizes));
    if (specifiers.lacks_semicolon || parser_at(parser, TOKEN_SEMICOLON)) {
        finish_without_declarator(parser, &specifiers);
        return;
    }
    bool is_first = true;
    do {
        Declarator declarator;
        Declaration *declaration = &declarator.declaration;
        parse_declarator(parser, &specifiers, NAME_REQUIRED, &declarator);
        if (!declaration->name)
            return;
        if (!specifiers.has_type)
            warn_implicit_int(sema, declaration->name, declaration->loc);
        parse_asm_label(parser, &declaration->attributes);
        parse_attributes(parser, &declaration->attributes);
        if (is_first && at_function_body(parser, &declarator)) {
            parse_function_definition(parser, &declarator, specifiers.common.loc);
            return;
        }
        parse_init_declarator(parser, &specifiers, &declarator, out);
        is_first = false;
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser, "a declaration");
}
