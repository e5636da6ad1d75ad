// Macro replacement and rescanning (C17 6.10.3.4). A macro is active while its frame is on the
// stack, and its name, if read then, is marked for good. A frame is removed only when a token is
// wanted from beyond it, so that its last token is still read under its ban.
#include "cc/front/pp/state.h"

TokenVec list_take(Preprocessor *pp) {
    return pp->spare_lists.count ? vec_pop(&pp->spare_lists) : (TokenVec){0};
}

void list_recycle(Preprocessor *pp, TokenVec list) {
    list.count = 0;
    if (list.capacity)
        vec_push(pp->arena, &pp->spare_lists, list);
}

static void pop_frame(Preprocessor *pp) {
    const Frame *frame = &vec_pop(&pp->frames);
    if (frame->macro)
        frame->macro->is_active = false;
    list_recycle(pp, frame->owned);
}

static Frame frame_of(const Token *tokens, uint32_t count) {
    return (Frame){.at = tokens, .end = count ? tokens + count : tokens};
}

void expand_push(Preprocessor *pp, TokenVec tokens) {
    Frame frame = frame_of(tokens.items, tokens.count);
    frame.owned = tokens;
    vec_push(pp->arena, &pp->frames, frame);
}

void expand_abandon(Preprocessor *pp) {
    while (pp->frames.count)
        pop_frame(pp);
    pp->pending_spacing = 0;
}

// The frame that the next token comes from, or NULL for the lexer.
static inline Frame *current_frame(Preprocessor *pp) {
    for (; pp->frames.count; pop_frame(pp)) {
        Frame *frame = &vec_last(&pp->frames);
        if (frame->at != frame->end || frame->is_fence)
            return frame;
    }
    return NULL;
}

bool expand_is_at_lexer(Preprocessor *pp) {
    return !current_frame(pp);
}

// The next token, and the macro that it names if that may be expanded.
static inline Macro *read_token(Preprocessor *pp, Token *token) {
    for (;;) {
        Frame *frame = current_frame(pp);
        if (frame && frame->at == frame->end) {
            *token = (Token){.kind = TOKEN_EOF, .loc = frame->end[-1].loc};
        } else if (frame) {
            *token = *frame->at++;
            token->loc += frame->loc_shift;
        } else {
            if (pp->printer)
                print_comments(pp);
            *token = lexer_next(&pp->lexer);
            if (token->kind == TOKEN_HASH && token->flags & TOKEN_STARTS_LINE &&
                directive_run(pp, *token))
                continue;
            if (token->kind == TOKEN_EOF && !pp->collecting && include_leave(pp))
                continue;
        }
        break;
    }
    token->flags |= pp->pending_spacing;
    pp->pending_spacing = 0;
    if (token->kind != TOKEN_IDENTIFIER || token->flags & TOKEN_NO_EXPAND)
        return NULL;
    Macro *macro = macro_find(pp, token->name);
    if (!macro || !macro->is_active)
        return macro;
    token->flags |= TOKEN_NO_EXPAND;
    return NULL;
}

Token expand_next_raw(Preprocessor *pp) {
    Token token;
    read_token(pp, &token);
    return token;
}

static bool next_is_parenthesis(Preprocessor *pp) {
    const Frame *frame = current_frame(pp);
    if (frame)
        return frame->at != frame->end && frame->at->kind == TOKEN_LPAREN;
    Lexer ahead = pp->lexer;
    ahead.diag = NULL;
    return lexer_peek(&ahead) == '(';
}

size_t expand_weight(const Token *tokens, uint32_t count) {
    size_t weight = count;
    for (uint32_t i = 0; i < count; i++)
        if (tokens[i].name && tokens[i].name->length > 2 * sizeof(Token))
            weight += tokens[i].name->length / sizeof(Token);
    return weight;
}

bool expand_charge_passing(Preprocessor *pp, size_t count, SourceLoc loc) {
    pp->passed_tokens += count;
    if (!pp->diag->stopped && pp->passed_tokens > MAX_PASSED_TOKENS)
        limit_report(pp->diag, source_call_site(pp->diag->sources, loc), LIMIT_PASSED_TOKENS);
    return !pp->diag->stopped && pp_has_room(pp, count * sizeof(Token), loc);
}

bool expand_charge(Preprocessor *pp, size_t count, SourceLoc loc) {
    pp->call_tokens += count;
    pp->unit_tokens += count;
    uint64_t unit_limit = MAX_UNIT_TOKENS + pp->source_bytes * TOKENS_PER_SOURCE_BYTE;
    if (!pp->diag->stopped && (pp->call_tokens > MAX_CALL_TOKENS || pp->unit_tokens > unit_limit))
        limit_report(pp->diag, source_call_site(pp->diag->sources, loc),
                     pp->call_tokens > MAX_CALL_TOKENS ? LIMIT_CALL_TOKENS : LIMIT_UNIT_TOKENS);
    return !pp->diag->stopped;
}

// False if the name stands for itself after all.
static bool enter_macro(Preprocessor *pp, Macro *macro, Token name) {
    if (pp->frames.count == 0)
        pp->call_tokens = pp->passed_tokens = 0;
    if (!macro->is_parsed)
        macro_parse(pp, macro);
    if (macro->is_function && !next_is_parenthesis(pp))
        return false;
    if (!expand_charge(pp, macro->body_weight + 1, name.loc) || !pp_has_room(pp, 0, name.loc))
        return false;

    Frame frame = frame_of(macro->body, macro->body_count);
    if (macro->body_count) {
        SourceLoc first = frame.at->loc;
        SourceLoc base = source_add_expansion(pp->diag->sources, macro->name, first,
                                              frame.end[-1].loc - first + 1, name.loc);
        if (!base) {
            limit_report(pp->diag, name.loc, LIMIT_MACRO_TEXT);
            return false;
        }
        frame.loc_shift = base - first;
    }
    if (macro->is_function || macro->has_paste) {
        TokenVec tokens = list_take(pp);
        if (!substitute_call(pp, macro, name, frame.loc_shift, &tokens)) {
            list_recycle(pp, tokens);
            return false;
        }
        frame = frame_of(tokens.items, tokens.count);
        frame.owned = tokens;
    }
    frame.macro = macro;
    macro->is_active = true;
    vec_push(pp->arena, &pp->frames, frame);
    pp->pending_spacing = name.flags & SPACING;
    return true;
}

static bool enter_nesting(Preprocessor *pp, SourceLoc loc) {
    if (++pp->nesting > MAX_MACRO_NESTING)
        limit_report(pp->diag, loc, LIMIT_MACRO_NESTING);
    return !pp->diag->stopped;
}

// False if the token is gone, and another must be read.
static bool run_builtin(Preprocessor *pp, const Macro *macro, Token *token) {
    uint8_t spacing = token->flags & SPACING;
    bool has_token = !enter_nesting(pp, token->loc) || macro->builtin(pp, token);
    pp->nesting--;
    token->flags |= spacing;
    return has_token;
}

Token expand_next(Preprocessor *pp) {
    for (;;) {
        Token token;
        Macro *macro = read_token(pp, &token);
        if (!macro)
            return token;
        if (macro->builtin ? run_builtin(pp, macro, &token) : !enter_macro(pp, macro, token))
            return token;
    }
}

void expand_list(Preprocessor *pp, const Token *tokens, uint32_t count, TokenVec *out) {
    if (count == 0)
        return;
    if (enter_nesting(pp, tokens->loc)) {
        Frame fence = frame_of(tokens, count);
        fence.is_fence = true;
        vec_push(pp->arena, &pp->frames, fence);
        for (Token token; (token = expand_next(pp)).kind != TOKEN_EOF;)
            vec_push(pp->arena, out, token);
        pop_frame(pp);
    }
    pp->nesting--;
}
