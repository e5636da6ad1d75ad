// Declarators and type names (C17 6.7.6, 6.7.7). Derivations are stacked from the name outwards,
// then applied to the specifiers' type from the outside in.
#include "cc/front/parse/parser.h"

static void push(Parser *parser, const Derivation *derivation) {
    vec_push(parser->sema->arena, &parser->derivations, *derivation);
}

static void parse_qualifiers(Parser *parser, Derivation *derivation, Attributes *attributes) {
    for (;;) {
        unsigned qualifier = parser_qualifier(&parser->token);
        derivation->quals |= qualifier;
        if (qualifier)
            parser_advance(parser);
        else if (derivation->kind == CTYPE_ARRAY && parser_accept_keyword(parser, KEYWORD_STATIC))
            derivation->is_static = true;
        else if (parser_at_attribute(parser))
            parse_attributes(parser, attributes);
        else
            return;
    }
}

static void parse_array(Parser *parser, Attributes *attributes) {
    Derivation array = {.kind = CTYPE_ARRAY, .loc = parser->token.loc};
    parser_advance(parser);
    parse_qualifiers(parser, &array, attributes);
    if (parser_at(parser, TOKEN_STAR) && parser_peek(parser, 1)->kind == TOKEN_RBRACKET)
        array.is_star = parser_accept(parser, TOKEN_STAR);
    else if (!parser_at(parser, TOKEN_RBRACKET))
        array.length = parse_assignment(parser);
    parser_close(parser, TOKEN_RBRACKET, array.loc);
    push(parser, &array);
}

Decl *parser_declare_parameter(Parser *parser, Declarator *declarator, Parameters *parameters) {
    Sema *sema = parser->sema;
    if (declarator->star)
        parameters->star = declarator->star;
    Decl *decl = decl_parameter(sema, &declarator->declaration);
    decl->type = ctype_qualified(sema->types, decl->type, declarator->array_quals);
    if (declarator->array_is_static && decl->was_array)
        decl->extent = ctype_size(declarator->declaration.type);
    parameters->sizes = expr_sequence(sema, parameters->sizes, declarator->sizes);
    return decl;
}

void parser_keep_declared(Parser *parser, Parameters *parameters) {
    for (const Binding *binding = parser->sema->scope->bindings; binding; binding = binding->next) {
        if (binding->tag || !binding->decl->is_parameter) {
            Binding *copy = arena_copy(parser->sema->arena, binding, sizeof *binding);
            copy->next = parameters->declared;
            parameters->declared = copy;
        }
    }
}

static void parse_parameter(Parser *parser, Parameters *parameters) {
    Sema *sema = parser->sema;
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers, NULL);
    if (specifiers.is_empty && token_is_name(&parser->token) && parameters->count > 0)
        specifiers.common.type = parse_unknown_type(parser);
    else if (specifiers.is_empty || specifiers.is_auto_type)
        parser_expected(parser, "a parameter's type");
    parse_declarator(parser, &specifiers, NAME_OPTIONAL, &declarator);
    parse_attributes(parser, &declarator.declaration.attributes);
    declarator.sizes = expr_sequence(sema, specifiers.sizes, declarator.sizes);
    Declaration *declaration = &declarator.declaration;
    if (declaration->type->kind == CTYPE_VOID) {
        if (parameters->count == 0 && !declaration->name && !declaration->type->quals &&
            parser_at(parser, TOKEN_RPAREN))
            return;
        sema_error(sema, declaration->loc, "a parameter cannot have type 'void'");
        declaration->type = sema_basic(sema, CTYPE_ERROR);
    }
    Decl *decl = parser_declare_parameter(parser, &declarator, parameters);
    vec_push(sema->arena, &parser->decls, decl);
    parameters->count++;
}

static void parse_prototype(Parser *parser, Parameters *parameters) {
    Scope scope;
    scope_enter(parser->sema, &scope);
    scope.is_prototype = parameters->is_prototype = true;
    do {
        parameters->is_variadic = parser_accept(parser, TOKEN_ELLIPSIS);
        if (!parameters->is_variadic)
            parse_parameter(parser, parameters);
    } while (!parameters->is_variadic && parser_accept(parser, TOKEN_COMMA));
    if (parameters->is_variadic && parameters->count == 0 &&
        parser->sema->options->standard < STD_C23)
        sema_error(parser->sema, parser->previous, "'...' needs a parameter before it until C23");
    parser_keep_declared(parser, parameters);
    scope_leave(parser->sema);
}

// The types are filled in by the definition.
static void parse_identifier_list(Parser *parser, Parameters *parameters) {
    Token name;
    do {
        if (!parser_expect_name(parser, &name))
            return;
        Decl *decl = decl_new(parser->sema, DECL_VARIABLE, name.name, NULL, name.loc);
        vec_push(parser->sema->arena, &parser->decls, decl);
        parameters->count++;
    } while (parser_accept(parser, TOKEN_COMMA));
}

// After the `(`.
static void parse_parameters(Parser *parser, SourceLoc open) {
    Derivation function = {.kind = CTYPE_FUNCTION, .loc = open};
    Parameters *parameters = &function.parameters;
    uint32_t mark = parser->decls.count;
    if (parser_at(parser, TOKEN_RPAREN))
        parameters->is_prototype = parser->sema->options->standard >= STD_C23;
    else if (token_is_name(&parser->token) && !parser_starts_type(parser, &parser->token) &&
             !parser_at_unknown_type(parser))
        parse_identifier_list(parser, parameters);
    else
        parse_prototype(parser, parameters);
    parser_close(parser, TOKEN_RPAREN, open);
    if (parameters->count > 0)
        parameters->decls =
            arena_copy(parser->sema->arena, (const void *)(parser->decls.items + mark),
                       parameters->count * sizeof(Decl *));
    parser->decls.count = mark;
    push(parser, &function);
}

static void parse_derivations(Parser *parser, Naming naming, Declarator *declarator);

// Reads attributes and any qualifiers of `pointer`. Those not given back go to the declaration.
static InnerAttributes parse_inner_attributes(Parser *parser, Derivation *pointer,
                                              Attributes *attributes) {
    InnerAttributes outer = inner_attributes_take(attributes);
    if (pointer)
        parse_qualifiers(parser, pointer, attributes);
    else
        parse_attributes(parser, attributes);
    InnerAttributes inner = inner_attributes_take(attributes);
    inner_attributes_give(attributes, outer);
    if (inner.is_packed)
        sema_warning(parser->sema, WARN_ATTRIBUTES, attributes->loc,
                     "'packed' is ignored within a declarator; put it after the name");
    return inner;
}

// Reads the part of a declarator that follows `inner`, which its first derivation then keeps.
static void parse_after(Parser *parser, InnerAttributes inner, Naming naming,
                        Declarator *declarator) {
    uint32_t mark = parser->derivations.count;
    parse_derivations(parser, naming, declarator);
    InnerAttributes *kept = parser->derivations.count > mark ? &vec_last(&parser->derivations).inner
                                                             : &declarator->inner;
    Attributes both = {0};
    inner_attributes_give(&both, *kept);
    inner_attributes_give(&both, inner);
    *kept = inner_attributes_take(&both);
}

// After a `(` where the name could stand, which may instead open an abstract function's parameters.
static void parse_grouping(Parser *parser, Naming naming, Declarator *declarator) {
    SourceLoc open = parser->previous;
    InnerAttributes inner =
        parse_inner_attributes(parser, NULL, &declarator->declaration.attributes);
    if (naming != NAME_REQUIRED &&
        (parser_at(parser, TOKEN_RPAREN) || parser_at(parser, TOKEN_ELLIPSIS) ||
         parser_starts_declaration(parser, &parser->token))) {
        parse_parameters(parser, open);
        return;
    }
    parse_after(parser, inner, naming, declarator);
    parser_close(parser, TOKEN_RPAREN, open);
}

static void parse_direct(Parser *parser, Naming naming, Declarator *declarator) {
    Declaration *declaration = &declarator->declaration;
    if (naming != NAME_FORBIDDEN && token_is_name(&parser->token)) {
        declaration->name = parser->token.name;
        declaration->loc = parser->token.loc;
        parser_advance(parser);
    } else if (parser_accept(parser, TOKEN_LPAREN)) {
        parse_grouping(parser, naming, declarator);
    } else if (naming == NAME_REQUIRED) {
        parser_expected(parser, "a name");
    }
    for (;;) {
        if (parser_accept(parser, TOKEN_LPAREN))
            parse_parameters(parser, parser->previous);
        else if (!parser_at(parser, TOKEN_LBRACKET))
            return;
        else if (parser_at_attribute(parser))
            parse_attributes(parser, &declaration->attributes);
        else
            parse_array(parser, &declaration->attributes);
    }
}

static void parse_derivations(Parser *parser, Naming naming, Declarator *declarator) {
    parser_enter(parser);
    if (parser_accept(parser, TOKEN_STAR)) {
        Derivation pointer = {.kind = CTYPE_POINTER, .loc = parser->previous};
        Attributes *attributes = &declarator->declaration.attributes;
        parse_after(parser, parse_inner_attributes(parser, &pointer, attributes), naming,
                    declarator);
        push(parser, &pointer);
    } else {
        parse_direct(parser, naming, declarator);
    }
    parser_leave(parser);
}

static const CType *apply(Sema *sema, const Derivation *derivation, const CType *type,
                          bool is_outermost, Declarator *declarator) {
    SourceLoc loc = derivation->loc;
    if (derivation->kind == CTYPE_POINTER)
        return derive_qualified(sema, derive_pointer(sema, type, loc), derivation->quals, loc);
    if (derivation->kind == CTYPE_FUNCTION) {
        type = derive_function(sema, type, &derivation->parameters, loc);
        declarator->is_function = is_outermost && type->kind == CTYPE_FUNCTION;
        declarator->parameters = derivation->parameters;
        return type;
    }
    if ((derivation->quals || derivation->is_static) &&
        !(is_outermost && sema->scope->is_prototype))
        sema_error(sema, loc, "'static' and qualifiers belong only in a parameter's first '[]'");
    if (derivation->is_static && !derivation->length)
        sema_error(sema, loc, "'static' within '[]' needs a length after it");
    if (derivation->is_star)
        declarator->star = loc;
    declarator->array_quals = derivation->quals;
    declarator->array_is_static = derivation->is_static;
    return derive_array(sema, type, derivation->length, derivation->is_star, loc,
                        &declarator->sizes);
}

void parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming,
                      Declarator *declarator) {
    uint32_t mark = parser->derivations.count;
    *declarator = (Declarator){.declaration = specifiers->common};
    Declaration *declaration = &declarator->declaration;
    parse_attributes(parser, &declaration->attributes);
    parse_derivations(parser, naming, declarator);
    while (parser->derivations.count > mark) {
        const Derivation *derivation = &vec_pop(&parser->derivations);
        bool is_last = parser->derivations.count == mark;
        inner_attributes_apply(parser->sema, derivation->inner, derivation, is_last, declaration);
        declaration->type = apply(parser->sema, derivation, declaration->type, is_last, declarator);
    }
    inner_attributes_apply(parser->sema, declarator->inner, NULL, true, declaration);
}

TypeName parse_type_name(Parser *parser) {
    Sema *sema = parser->sema;
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers, NULL);
    Declaration *common = &specifiers.common;
    if (specifiers.is_empty && token_is_name(&parser->token))
        common->type = parse_unknown_type(parser);
    else if (specifiers.is_empty || specifiers.is_auto_type)
        parser_expected(parser, "a type");
    if (common->storage_class || common->is_thread || common->is_inline)
        sema_error(sema, common->loc, "a type name cannot have a storage class");
    // Attributes among the specifiers are for the type that they name, as in `(int may_alias *)`.
    if (common->attributes.may_alias)
        common->type =
            attribute_apply_to_type(sema, &(Attributes){.may_alias = true}, common->type, true);
    parse_declarator(parser, &specifiers, NAME_FORBIDDEN, &declarator);
    const Declaration *declaration = &declarator.declaration;
    return (TypeName){
        attribute_apply_to_type(sema, &declaration->attributes, declaration->type, true),
        expr_sequence(sema, specifiers.sizes, declarator.sizes)};
}
