// Recursive descent, after RFC 8259.
#include "cc/profile/json_read.h"

#include <stdlib.h>
#include <string.h>

#include "cc/support/buffer.h"
#include "cc/support/utf8.h"

enum { DEEPEST_NESTING = 64 };

typedef struct {
    Arena *arena;
    const char *next;
} JsonParser;

static bool accept(JsonParser *parser, const char *token) {
    parser->next += strspn(parser->next, " \t\r\n");
    bool found = strncmp(parser->next, token, strlen(token)) == 0;
    parser->next += found ? strlen(token) : 0;
    return found;
}

static bool parse_code_unit(JsonParser *parser, uint32_t *unit) {
    char digits[5] = {0};
    if (parser->next[0] != 'u' || strspn(parser->next + 1, "0123456789abcdefABCDEF") < 4)
        return false;
    memcpy(digits, parser->next + 1, 4);
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    parser->next += 5;
    return true;
}

// After the backslash.
static bool parse_escape(JsonParser *parser, Buffer *text) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = *parser->next ? strchr(letters, *parser->next) : NULL;
    if (letter) {
        buffer_char(text, meanings[letter - letters]);
        parser->next++;
        return true;
    }
    uint32_t code, low;
    if (!parse_code_unit(parser, &code))
        return false;
    if (code >= 0xd800 && code < 0xdc00) {
        if (!accept(parser, "\\") || !parse_code_unit(parser, &low))
            return false;
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    char bytes[4];
    buffer_append(text, bytes, utf8_encode(code, bytes));
    return true;
}

// After the opening quote.
static const char *parse_string(JsonParser *parser) {
    Buffer text = {0};
    bool ok = true;
    while (ok && *parser->next && *parser->next != '"') {
        char c = *parser->next++;
        if (c == '\\')
            ok = parse_escape(parser, &text);
        else
            buffer_char(&text, c);
    }
    ok = ok && accept(parser, "\"");
    const char *copy = ok ? arena_text(parser->arena, buffer_string(&text), text.size) : NULL;
    buffer_free(&text);
    return copy;
}

static JsonValue *parse_value(JsonParser *parser, unsigned depth);

static bool parse_items(JsonParser *parser, JsonValue *value, JsonKind kind, unsigned depth) {
    const char *closer = kind == JSON_OBJECT ? "}" : "]";
    value->kind = kind;
    if (accept(parser, closer))
        return true;
    do {
        const char *name =
            kind == JSON_OBJECT && accept(parser, "\"") ? parse_string(parser) : NULL;
        if (kind == JSON_OBJECT && !(name && accept(parser, ":")))
            return false;
        JsonValue *item = parse_value(parser, depth + 1);
        if (!item)
            return false;
        item->name = name;
        vec_push(parser->arena, &value->items, item);
    } while (accept(parser, ","));
    return accept(parser, closer);
}

static JsonValue *parse_value(JsonParser *parser, unsigned depth) {
    JsonValue *value = NEW(parser->arena, JsonValue);
    if (depth > DEEPEST_NESTING)
        return NULL;
    if (accept(parser, "{"))
        return parse_items(parser, value, JSON_OBJECT, depth) ? value : NULL;
    if (accept(parser, "["))
        return parse_items(parser, value, JSON_ARRAY, depth) ? value : NULL;
    if (accept(parser, "true") || accept(parser, "false") || accept(parser, "null"))
        return value;
    if (accept(parser, "\"")) {
        *value = (JsonValue){JSON_STRING, .text = parse_string(parser)};
        return value->text ? value : NULL;
    }
    char *end;
    *value = (JsonValue){JSON_NUMBER, .number = strtod(parser->next, &end)};
    bool ok = end > parser->next && end == parser->next + strspn(parser->next, "+-.0123456789eE");
    parser->next = end;
    return ok ? value : NULL;
}

const JsonValue *json_parse(Arena *arena, const char *text) {
    JsonParser parser = {arena, text};
    const JsonValue *value = parse_value(&parser, 0);
    return accept(&parser, "") && *parser.next == '\0' ? value : NULL;
}

const JsonValue *json_member(const JsonValue *object, const char *name, JsonKind kind) {
    for (uint32_t i = 0; object && object->kind == JSON_OBJECT && i < object->items.count; i++)
        if (object->items.items[i]->kind == kind && strcmp(object->items.items[i]->name, name) == 0)
            return object->items.items[i];
    return NULL;
}
