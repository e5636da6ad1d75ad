// Arguments, # and ## (C17 6.10.3.1 to 6.10.3.3). Each item of the body gives a piece of at least
// one token, a placemarker if need be, and is pasted to the piece before as soon as it is made.
#include <string.h>

#include "cc/front/pp/state.h"

enum { USUAL_ARGUMENTS = 8 };

typedef struct {
    uint32_t first, count;
} Span;

typedef struct {
    Span raw, expanded;
    bool is_expanded, is_used;
} Argument;

typedef struct {
    Preprocessor *pp;
    const Macro *macro;
    uint32_t loc_shift;
    Argument *arguments;
    TokenVec raw, expanded; // the arguments' tokens
    bool lacks_variadic;    // left out, rather than empty
    bool has_placemarkers;
    TokenVec *out;
} Call;

static bool check_count(Call *call, Token name, uint32_t given) {
    const Macro *macro = call->macro;
    uint32_t wanted = macro->parameter_count;
    bool is_empty = given == 1 && call->raw.count == 0;
    call->lacks_variadic =
        macro->is_variadic && (given + 1 == wanted || (is_empty && call->pp->options->gnu));
    if (given == wanted || (macro->is_variadic && given + 1 == wanted) || (is_empty && !wanted))
        return true;
    wanted -= macro->is_variadic;
    diag_error_range(call->pp->diag, name.loc, (SourceRange){name.loc, name.loc},
                     "macro '%s' takes %s%u argument%s, but is given %u", macro->name->text,
                     macro->is_variadic ? "at least " : "", (unsigned)wanted,
                     wanted == 1 ? "" : "s", (unsigned)given);
    diag_note(call->pp->diag, macro->name_loc, "'%s' is defined here", macro->name->text);
    return false;
}

static bool read_arguments(Call *call, Token name) {
    Preprocessor *pp = call->pp;
    const Macro *macro = call->macro;
    uint32_t given = 0, depth = 0, first = 0;
    expand_next_raw(pp);
    for (;;) {
        Token token = expand_next_raw(pp);
        if (ends_input(token)) {
            diag_error(pp->diag, name.loc, "the arguments of macro '%s' have no closing ')'",
                       macro->name->text);
            return false;
        }
        bool takes_commas = macro->is_variadic && given + 1 == macro->parameter_count;
        if (depth == 0 &&
            (token.kind == TOKEN_RPAREN || (token.kind == TOKEN_COMMA && !takes_commas))) {
            if (given < macro->parameter_count)
                call->arguments[given].raw = (Span){first, call->raw.count - first};
            given++;
            first = call->raw.count;
            if (token.kind == TOKEN_RPAREN)
                return check_count(call, name, given) && expand_charge_passing(pp, first, name.loc);
            continue;
        }
        depth += (uint32_t)((token.kind == TOKEN_LPAREN) - (token.kind == TOKEN_RPAREN));
        if (token.flags & TOKEN_STARTS_LINE)
            token.flags = (uint8_t)((token.flags & ~SPACING) | TOKEN_AFTER_SPACE);
        vec_push(pp->arena, &call->raw, token);
    }
}

static Span expanded_argument(Call *call, uint32_t index) {
    Argument *argument = &call->arguments[index];
    if (!argument->is_expanded && argument->raw.count) {
        uint32_t first = call->expanded.count;
        expand_list(call->pp, call->raw.items + argument->raw.first, argument->raw.count,
                    &call->expanded);
        argument->expanded = (Span){first, call->expanded.count - first};
        argument->is_expanded = true;
    }
    return argument->expanded;
}

// An argument's first use only passes its tokens on. Each later one makes new ones.
static void append_argument(Call *call, uint32_t index, bool is_raw) {
    Argument *argument = &call->arguments[index];
    Span span = is_raw ? argument->raw : expanded_argument(call, index);
    if (span.count == 0)
        return;
    const Token *tokens = (is_raw ? call->raw.items : call->expanded.items) + span.first;
    if (!expand_charge_passing(call->pp, span.count, tokens->loc) ||
        (argument->is_used &&
         !expand_charge(call->pp, expand_weight(tokens, span.count), tokens->loc)))
        return;
    argument->is_used = true;
    TokenVec *out = call->out;
    vec_reserve(call->pp->arena, out, out->count + span.count);
    memcpy(out->items + out->count, tokens, span.count * sizeof(Token));
    out->count += span.count;
}

void substitute_spell(Buffer *out, const Token *tokens, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && tokens[i].flags & SPACING)
            buffer_char(out, ' ');
        buffer_text(out, token_text(&tokens[i]));
    }
}

// Each leaves its spacing to the token after it.
static void remove_placemarkers(TokenVec *tokens, uint32_t first) {
    uint32_t kept = first;
    uint8_t spacing = 0;
    for (uint32_t i = first; i < tokens->count; i++) {
        Token token = tokens->items[i];
        token.flags |= spacing;
        spacing = token.kind == TOKEN_PLACEMARKER ? token.flags & SPACING : 0;
        if (token.kind != TOKEN_PLACEMARKER)
            tokens->items[kept++] = token;
    }
    tokens->count = kept;
}

// Replaces the output from `first` on with a string.
static void stringify(Call *call, uint32_t first, SourceLoc loc) {
    TokenVec *out = call->out;
    remove_placemarkers(out, first);
    Buffer text = {0};
    buffer_char(&text, '"');
    // The text may stop early only if it is too long for the charge below.
    for (uint32_t i = first; i < out->count && text.size / sizeof(Token) <= MAX_CALL_TOKENS; i++) {
        const Token *token = &out->items[i];
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        if (i > first && token->flags & SPACING)
            buffer_char(&text, ' ');
        for (const char *at = token_text(token); *at; at++) {
            if (*at == '"' || (*at == '\\' && is_literal))
                buffer_char(&text, '\\');
            buffer_char(&text, *at);
        }
    }
    size_t backslashes = 0;
    while (text.data[text.size - 1 - backslashes] == '\\')
        backslashes++;
    if (backslashes % 2) {
        diag_warning(call->pp->diag, WARN_GENERAL, loc, "'#' drops a final '\\' from its string");
        buffer_truncate(&text, text.size - 1);
    }
    buffer_char(&text, '"');
    bool is_allowed = expand_charge(call->pp, text.size / sizeof(Token), loc);
    out->count = first;
    vec_push(call->pp->arena, out,
             pp_make_token(call->pp, TOKEN_STRING, is_allowed ? text.data : "\"\"", loc));
    buffer_free(&text);
}

// Joins `right` on to `left`. False if they don't make one token.
static bool paste_tokens(Preprocessor *pp, Token *left, Token right, SourceLoc loc) {
    if (right.kind == TOKEN_PLACEMARKER)
        return true;
    Token joined = right;
    if (left->kind != TOKEN_PLACEMARKER) {
        Buffer text = {0};
        buffer_text(&text, token_text(left));
        buffer_text(&text, token_text(&right));
        buffer_text(&text, " ;\n");
        Lexer lexer = pp_line_lexer(pp, text.data, text.size, 0);
        joined = lexer_next(&lexer);
        joined.loc = loc;
        bool is_whole = strcmp(lexer.at, " ;\n") == 0;
        expand_charge(pp, text.size / sizeof(Token), loc);
        buffer_free(&text);
        if (!is_whole)
            return false;
    }
    joined.flags = (uint8_t)((joined.flags & ~SPACING) | (left->flags & SPACING));
    *left = joined;
    return true;
}

// Pastes the piece that starts at `first` to the one before.
static void paste(Call *call, uint32_t first, SourceLoc loc) {
    TokenVec *out = call->out;
    Token *right = &out->items[first], *left = right - 1;
    if (paste_tokens(call->pp, left, *right, loc))
        memmove(right, right + 1, (--out->count - first) * sizeof(Token));
    else if (call->pp->options->assembler)
        right->flags &= (uint8_t)~SPACING;
    else
        diag_error(call->pp->diag, loc, "pasting '%s' and '%s' does not give a valid token",
                   token_text(left), token_text(right));
}

static void substitute(Call *call, const Token *item, const Token *end);

// Appends what a parameter or a __VA_OPT__ stands for.
static void append_operand(Call *call, const Token *item, bool is_pasted) {
    TokenVec *out = call->out;
    uint32_t first = out->count;
    SourceLoc loc = item->loc + call->loc_shift;
    if (item->kind == TOKEN_VA_OPT) {
        if (expanded_argument(call, call->macro->parameter_count - 1U).count)
            substitute(call, item + 1, item + 1 + item->detail);
    } else {
        append_argument(call, item->detail,
                        is_pasted || item->flags & (TOKEN_PASTE_LEFT | TOKEN_STRINGIFY));
    }
    if (item->flags & TOKEN_STRINGIFY)
        stringify(call, first, loc);
    if (out->count == first) {
        vec_push(call->pp->arena, out, (Token){.kind = TOKEN_PLACEMARKER, .loc = loc});
        call->has_placemarkers = true;
    }
}

// GNU's `, ## __VA_ARGS__`, where the ## pastes nothing.
static bool is_optional_comma(const Call *call, const Token *comma, const Token *item) {
    return comma->kind == TOKEN_COMMA && item->kind == TOKEN_PARAMETER &&
           call->macro->is_variadic && item->detail + 1 == call->macro->parameter_count &&
           !(item->flags & TOKEN_STRINGIFY);
}

static void substitute(Call *call, const Token *item, const Token *end) {
    TokenVec *out = call->out;
    for (const Token *left = NULL; item < end && !call->pp->diag->stopped; item++) {
        uint32_t first = out->count;
        if (item->kind == TOKEN_PARAMETER || item->kind == TOKEN_VA_OPT) {
            append_operand(call, item, left != NULL);
        } else {
            Token token = *item;
            token.loc += call->loc_shift;
            token.flags &= (uint8_t)~TOKEN_PASTE_LEFT;
            vec_push(call->pp->arena, out, token);
        }
        Token *piece = &out->items[first];
        if (!left || !is_optional_comma(call, left, item)) {
            piece->flags = (uint8_t)((piece->flags & ~SPACING) | (item->flags & SPACING));
            if (left)
                paste(call, first, left->loc + call->loc_shift);
        } else if (call->lacks_variadic) {
            piece[-1].kind = TOKEN_PLACEMARKER;
        }
        left = item->flags & TOKEN_PASTE_LEFT ? item : NULL;
        if (item->kind == TOKEN_VA_OPT)
            item += item->detail;
    }
}

bool substitute_call(Preprocessor *pp, const Macro *macro, Token name, uint32_t loc_shift,
                     TokenVec *out) {
    Argument usual[USUAL_ARGUMENTS] = {0};
    Arena arena = {0};
    Call call = {pp, macro, loc_shift, usual, list_take(pp), list_take(pp), .out = out};
    if (macro->parameter_count > USUAL_ARGUMENTS)
        call.arguments = NEW_ARRAY(&arena, Argument, macro->parameter_count);
    pp->collecting++;
    bool is_valid = !macro->is_function || read_arguments(&call, name);
    pp->collecting--;
    if (is_valid)
        substitute(&call, macro->body, macro->body + macro->body_count);
    if (call.has_placemarkers)
        remove_placemarkers(out, 0);
    list_recycle(pp, call.expanded);
    list_recycle(pp, call.raw);
    arena_free(&arena);
    return is_valid;
}
