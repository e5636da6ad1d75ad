// #define and #undef (C17 6.10.3). In a parsed body, # and ## are flags on their operands, a
// parameter holds its index in `detail`, and __VA_OPT__ holds the length of its contents there.
#include <string.h>

#include "cc/front/pp/state.h"

void macro_set(Preprocessor *pp, const Name *name, Macro *macro) {
    vec_extend(pp->arena, &pp->macros, name->id + 1);
    pp->macros.items[name->id] = macro;
}

typedef struct {
    Preprocessor *pp;
    Macro *macro;
    Lexer lexer;
    TokenVec body;
} Definition;

static bool refuse(const Definition *def, Token token, const char *message) {
    diag_error(def->pp->diag, token.loc, "%s", message);
    return false;
}

static int parameter_index(const Name *const *parameters, uint32_t count, const Name *name) {
    for (uint32_t i = 0; i < count; i++)
        if (parameters[i] == name)
            return (int)i;
    return -1;
}

static bool parse_parameters(Definition *def) {
    Preprocessor *pp = def->pp;
    Macro *macro = def->macro;
    NameVec names = {0};
    Token token = lexer_next(&def->lexer);
    for (bool more = token.kind != TOKEN_RPAREN; more;) {
        if (token.kind != TOKEN_IDENTIFIER && token.kind != TOKEN_ELLIPSIS) {
            pp_expected(pp, token, "a parameter name");
            return false;
        }
        const Name *name = token.name ? token.name : pp->va_args;
        if (parameter_index(names.items, names.count, name) >= 0)
            return refuse(def, token, "the macro already has a parameter of this name");
        if (!limit_allows(pp->diag, token.loc, LIMIT_MACRO_PARAMETERS, names.count + 1))
            return false;
        vec_push(pp->arena, &names, name);
        if (token.kind == TOKEN_IDENTIFIER)
            token = lexer_next(&def->lexer);
        macro->is_variadic = token.kind == TOKEN_ELLIPSIS;
        if (macro->is_variadic)
            token = lexer_next(&def->lexer);
        more = token.kind == TOKEN_COMMA && !macro->is_variadic;
        if (more)
            token = lexer_next(&def->lexer);
    }
    if (token.kind != TOKEN_RPAREN) {
        pp_expected(pp, token, macro->is_variadic ? "')' after '...'" : "',' or ')'");
        return false;
    }
    macro->parameters = names.items;
    macro->parameter_count = (uint16_t)names.count;
    return true;
}

static Token next_in_body(Definition *def) {
    const Macro *macro = def->macro;
    Token token = lexer_next(&def->lexer);
    if (token.kind != TOKEN_IDENTIFIER)
        return token;
    int index = parameter_index(macro->parameters, macro->parameter_count, token.name);
    if (index >= 0) {
        token.kind = TOKEN_PARAMETER;
        token.detail = (uint16_t)index;
    } else if (token.name == def->pp->va_opt && macro->is_variadic) {
        token.kind = TOKEN_VA_OPT;
    } else if (token.name == def->pp->va_opt || token.name == def->pp->va_args) {
        diag_warning(def->pp->diag, WARN_NONCONFORMING, token.loc,
                     "'%s' has a meaning only in a macro whose last parameter is '...'",
                     token.name->text);
    }
    return token;
}

// Turns '#' into its operand, flagged. In assembly it may be an immediate's mark, and stays.
static bool parse_stringify(Definition *def, Token *hash) {
    Lexer before = def->lexer;
    Token operand = next_in_body(def);
    if (operand.kind == TOKEN_PARAMETER || operand.kind == TOKEN_VA_OPT) {
        operand.flags = (hash->flags & TOKEN_AFTER_SPACE) | TOKEN_STRINGIFY;
        *hash = operand;
        return true;
    }
    def->lexer = before;
    return def->pp->options->assembler ||
           refuse(def, *hash, "'#' must be followed by a macro parameter");
}

static bool parse_tokens(Definition *def, bool in_va_opt);

static bool parse_va_opt(Definition *def, Token keyword) {
    uint32_t first = def->body.count;
    if (lexer_next(&def->lexer).kind != TOKEN_LPAREN)
        return refuse(def, keyword, "'__VA_OPT__' must be followed by '('");
    if (!parse_tokens(def, true))
        return false;
    if (!limit_allows(def->pp->diag, keyword.loc, LIMIT_VA_OPT_TOKENS, def->body.count - first))
        return false;
    def->body.items[first - 1].detail = (uint16_t)(def->body.count - first);
    return true;
}

// The whole body, or the contents of a __VA_OPT__ and its ')'.
static bool parse_tokens(Definition *def, bool in_va_opt) {
    uint32_t depth = 0, previous = UINT32_MAX;
    Token paste = {0};
    for (;;) {
        Token token = next_in_body(def);
        if (token.kind == TOKEN_LINE_END && in_va_opt)
            return refuse(def, token, "expected ')' to end '__VA_OPT__'");
        if (token.kind == TOKEN_LINE_END || (in_va_opt && depth == 0 && token.kind == TOKEN_RPAREN))
            return !paste.kind || refuse(def, paste, "'##' needs a token after it");
        if (token.kind == TOKEN_HASH_HASH) {
            if (previous == UINT32_MAX)
                return refuse(def, token, "'##' needs a token before it");
            def->body.items[previous].flags |= TOKEN_PASTE_LEFT;
            def->macro->has_paste = true;
            paste = token;
            continue;
        }
        depth += (uint32_t)((token.kind == TOKEN_LPAREN) - (token.kind == TOKEN_RPAREN));
        if (token.kind == TOKEN_HASH && def->macro->is_function && !parse_stringify(def, &token))
            return false;
        if (previous == UINT32_MAX)
            token.flags &= (uint8_t)~SPACING;
        paste.kind = 0;
        previous = def->body.count;
        vec_push(def->pp->arena, &def->body, token);
        if (token.kind == TOKEN_VA_OPT && in_va_opt)
            return refuse(def, token, "'__VA_OPT__' can't be nested");
        if (token.kind == TOKEN_VA_OPT && !parse_va_opt(def, token))
            return false;
    }
}

bool macro_parse(Preprocessor *pp, Macro *macro) {
    if (macro->is_parsed)
        return true;
    macro->is_parsed = true;
    Definition def = {pp, macro, pp_line_lexer(pp, macro->text, macro->text_size, macro->text_loc),
                      list_take(pp)};
    Lexer ahead = def.lexer;
    macro->is_function = lexer_peek(&ahead) == '(' && !(ahead.flags & TOKEN_AFTER_SPACE);
    if (macro->is_function)
        lexer_next(&def.lexer);
    bool is_valid = (!macro->is_function || parse_parameters(&def)) && parse_tokens(&def, false);
    macro->body_count = is_valid ? def.body.count : 0;
    macro->body_weight = (uint32_t)expand_weight(def.body.items, macro->body_count);
    macro->body = arena_copy(pp->arena, def.body.items, macro->body_count * sizeof(Token));
    list_recycle(pp, def.body);
    return is_valid;
}

// C17 6.10.3p2.
static bool are_alike(Preprocessor *pp, Macro *a, Macro *b) {
    if (a->text_size == b->text_size && memcmp(a->text, b->text, a->text_size) == 0)
        return true;
    macro_parse(pp, a);
    macro_parse(pp, b);
    if (a->is_function != b->is_function || a->is_variadic != b->is_variadic ||
        a->parameter_count != b->parameter_count || a->body_count != b->body_count)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->parameters[i] != b->parameters[i])
            return false;
    for (uint32_t i = 0; i < a->body_count; i++) {
        Token x = a->body[i], y = b->body[i];
        if (x.kind != y.kind || x.flags != y.flags || x.detail != y.detail || x.name != y.name)
            return false;
    }
    return true;
}

bool macro_read_name(Preprocessor *pp, Token *name) {
    *name = lexer_next(&pp->lexer);
    if (name->kind != TOKEN_IDENTIFIER) {
        pp_expected(pp, *name, "a macro name");
        return false;
    }
    Macro *macro = macro_find(pp, name->name);
    return !macro || !macro->is_poisoned || !macro->builtin(pp, name);
}

static bool read_changeable_name(Preprocessor *pp, Token *name, const char *change) {
    if (!macro_read_name(pp, name))
        return false;
    if (name->name == pp->defined) {
        diag_error(pp->diag, name->loc, "'defined' can't be a macro's name");
        return false;
    }
    const Macro *old = macro_find(pp, name->name);
    if (old && old->builtin)
        diag_warning(pp->diag, WARN_BUILTIN_MACRO_REDEFINED, name->loc, "built-in macro '%s' %s",
                     name->name->text, change);
    return !pp->options->preprocessed;
}

// Whether parsing could find an error, which the user should hear of even if the macro is unused.
static bool needs_checking(const Preprocessor *pp, const Macro *macro) {
    return !vec_last(&pp->files).found.is_system &&
           (macro->text[0] == '(' || memchr(macro->text, '#', macro->text_size));
}

void macro_define(Preprocessor *pp) {
    Token name;
    if (!read_changeable_name(pp, &name, "redefined"))
        return;
    Macro *macro = NEW(pp->arena, Macro), *old = macro_find(pp, name.name);
    macro->name = name.name;
    macro->name_loc = name.loc;
    macro->text = pp->lexer.at;
    macro->text_loc = lexer_location(&pp->lexer);
    lexer_skip_line(&pp->lexer);
    macro->text_size = (uint32_t)(pp->lexer.at - macro->text) + 1;
    if (needs_checking(pp, macro) && !macro_parse(pp, macro))
        return;
    if (old && !old->builtin && !are_alike(pp, old, macro) &&
        diag_warning(pp->diag, WARN_MACRO_REDEFINED, name.loc, "'%s' redefined", name.name->text))
        diag_note(pp->diag, old->name_loc, "the previous definition is here");
    macro_set(pp, name.name, macro);
    print_definition(pp, name, macro);
}

void macro_undefine(Preprocessor *pp) {
    Token name;
    if (!read_changeable_name(pp, &name, "undefined"))
        return;
    macro_set(pp, name.name, NULL);
    print_definition(pp, name, NULL);
    directive_expect_end(pp, "undef");
}
