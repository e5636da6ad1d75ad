// Prints remarks, as diagnostics or as a line of JSON each. The IR keeps no names for local values,
// so they are read from the source, around the place that an instruction comes from.
#include "cc/vector/remark.h"

#include <stdio.h>
#include <string.h>

#include "cc/support/diag.h"

static const char *format_text(const Remark *remark, const char *format, va_list args)
    PRINTF_LIKE(2, 0);
static const char *format_text(const Remark *remark, const char *format, va_list args) {
    Buffer text = {0};
    buffer_vprintf(&text, format, args);
    const char *copy = arena_text(remark->ctx->scratch, buffer_string(&text), text.size);
    buffer_free(&text);
    return copy;
}

bool remark_refuse(Remark *remark, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (remark_is_wanted(remark) && !remark->reason)
        remark->reason = format_text(remark, format, args);
    va_end(args);
    return false;
}

void remark_advise(Remark *remark, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (remark_is_wanted(remark) && !remark->advice)
        remark->advice = format_text(remark, format, args);
    va_end(args);
}

void remark_detail(Remark *remark, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (remark_is_wanted(remark))
        vec_push(remark->ctx->scratch, &remark->details, format_text(remark, format, args));
    va_end(args);
}

static bool is_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// The start of the postfix expression, such as `s->data[i]`, that ends just before `end`.
static const char *start_of_operand(const char *line, const char *end) {
    const char *at = end;
    for (int depth = 0; at > line; at--) {
        char c = at[-1];
        bool is_arrow = (c == '>' && at - 1 > line && at[-2] == '-') || (c == '-' && at[0] == '>');
        bool is_step = (c == '+' || c == '-') && (at[0] == c || (at - 1 > line && at[-2] == c));
        depth += (c == ']') - (c == '[');
        if (depth < 0 ||
            (depth == 0 && c != '[' && !is_word(c) && c != '.' && !is_arrow && !is_step))
            break;
    }
    return at;
}

static size_t name_length(const char *name) {
    size_t length = 0;
    while (is_word(name[length]) || name[length] == '.' || strncmp(name + length, "->", 2) == 0)
        length += name[length] == '-' ? 2 : 1;
    return length;
}

// The `=` of the statement that `at` is in, if it comes before `at` on the line.
static const char *assignment_before(const char *line, const char *at) {
    for (; at > line && at[0] != ';' && at[0] != '{'; at--)
        if (at[0] == '=' && at[1] != '=' && !strchr("=!<>", at[-1]))
            return strchr("+-*/%&|^", at[-1]) ? at - 1 : at;
    return NULL;
}

const char *remark_name(const Remark *remark, const Inst *inst, const char *otherwise) {
    SourceManager *sources = remark->ctx->diag->sources;
    if (!remark_is_wanted(remark) || !inst || !inst->loc || !sources)
        return otherwise;
    SourceLoc loc = source_spelling(sources, inst->loc);
    const char *line = source_line_text(sources, loc), *at = source_text(sources, loc);
    if (inst->op != OP_LOAD) {
        const char *target = assignment_before(line, at[0] != '=' && at[1] == '=' ? at + 1 : at);
        if (!target && inst->op != OP_STORE)
            return otherwise;
        at = target ? target : at;
    }
    if (*at != '*' || at[1] == '=') {
        while (!is_word(*at) && at > line && at[-1] == ' ')
            at--;
        at = start_of_operand(line, at);
    }
    at += strspn(at, "*(+- ");
    size_t length = name_length(at);
    bool is_name = length > 0 && !(*at >= '0' && *at <= '9');
    return is_name ? arena_printf(remark->ctx->scratch, "'%.*s'", (int)length, at) : otherwise;
}

static void write_cost(Buffer *out, const Remark *remark) {
    unsigned hundredths = (remark->cycles * 100 + remark->elements / 2) / remark->elements;
    if (hundredths < 95)
        buffer_printf(out, "0.%02u", hundredths);
    else
        buffer_printf(out, "%u.%u", (hundredths + 5) / 100, (hundredths + 5) / 10 % 10);
}

static void write_text(Buffer *out, const Remark *remark) {
    if (remark->is_handwritten) {
        buffer_printf(out, "loop of intrinsics, %stail-predicated%s%s",
                      remark->reason ? "not " : "", remark->reason ? ": " : "",
                      remark->reason ? remark->reason : "");
    } else if (remark->lanes == 0) {
        buffer_printf(out, "not vectorised: %s", remark->reason);
    } else {
        buffer_printf(out, "vectorised, %u lanes, %s, about ", remark->lanes, remark->form);
        write_cost(out, remark);
        buffer_text(out, " cycles an element");
    }
    for (uint32_t i = 0; i < remark->details.count; i++)
        buffer_printf(out, "; %s", remark->details.items[i]);
    if (remark->advice)
        buffer_printf(out, "; %s would help", remark->advice);
}

static void write_string(Buffer *out, const char *key, const char *text) {
    buffer_printf(out, "\"%s\": \"", key);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ')
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        else
            buffer_printf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    buffer_text(out, "\", ");
}

static void write_json(Buffer *out, const Remark *remark, const char *message) {
    SourceManager *sources = remark->ctx->diag->sources;
    SourcePosition place =
        remark->loc && sources ? source_position(sources, remark->loc) : (SourcePosition){0};
    buffer_text(out, "{\"version\": 1, ");
    write_string(out, "file", place.path ? place.path : "");
    buffer_printf(out, "\"line\": %u, \"column\": %u, ", (unsigned)place.line,
                  (unsigned)place.column);
    write_string(out, "function", remark->func->symbol->name->text);
    write_string(out, "message", message);
    if (remark->advice)
        write_string(out, "advice", remark->advice);
    if (remark->is_handwritten)
        buffer_printf(out, "\"tail_predicated\": %s, ", remark->reason ? "false" : "true");
    if (remark->lanes == 0 && remark->reason) {
        write_string(out, "reason", remark->reason);
    } else if (remark->lanes > 0) {
        buffer_printf(out, "\"lanes\": %u, \"cycles_per_element\": ", remark->lanes);
        write_cost(out, remark);
        buffer_text(out, ", ");
    }
    buffer_printf(out, "\"vectorised\": %s}\n", remark->lanes > 0 ? "true" : "false");
}

static void report(const Remark *remark, const char *format, ...) PRINTF_LIKE(2, 3);
static void report(const Remark *remark, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_report(remark->ctx->diag, SEVERITY_REMARK, 0, remark->loc, (SourceRange){0}, format, args);
    va_end(args);
}

void remark_print(const Remark *remark) {
    if (!remark_is_wanted(remark))
        return;
    Buffer text = {0}, json = {0};
    write_text(&text, remark);
    if (remark->ctx->options.explain == EXPLAIN_JSON) {
        write_json(&json, remark, buffer_string(&text));
        fputs(buffer_string(&json), stderr);
    } else {
        report(remark, "%s", buffer_string(&text));
    }
    buffer_free(&text);
    buffer_free(&json);
}
