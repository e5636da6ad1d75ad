// A recursive-descent JSON reader that fills a token table, and a look-up of dotted paths in it.
#include <stdbool.h>
#include <stdint.h>

enum json_type {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_NUMBER,
    JSON_TRUE,
    JSON_FALSE,
    JSON_NULL
};

struct json_token {
    uint8_t type;
    uint16_t start, length;
    uint16_t after; // index of the first token outside this value
    int32_t milli;  // a number, in thousandths
};

enum { MAX_DEPTH = 8, MAX_WHOLE = 2000000 };

struct parser {
    const char *text, *at;
    struct json_token *tokens;
    int count, capacity;
};

static bool parse_value(struct parser *p, int depth);

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static char peek(struct parser *p) {
    while (*p->at == ' ' || *p->at == '\n' || *p->at == '\t' || *p->at == '\r')
        p->at++;
    return *p->at;
}

static bool accept(struct parser *p, char wanted) {
    if (peek(p) != wanted)
        return false;
    p->at++;
    return true;
}

static bool parse_word(struct parser *p, const char *word) {
    for (; *word; word++, p->at++)
        if (*p->at != *word)
            return false;
    return true;
}

static bool parse_string(struct parser *p) {
    for (p->at++; *p->at != '"'; p->at++) {
        if ((unsigned char)*p->at < ' ')
            return false;
        if (*p->at != '\\')
            continue;
        switch (*++p->at) {
        case '"':
        case '\\':
        case '/':
        case 'b':
        case 'f':
        case 'n':
        case 'r':
        case 't': break;
        default: return false;
        }
    }
    p->at++;
    return true;
}

static bool parse_number(struct parser *p, int32_t *milli) {
    bool negative = accept(p, '-');
    int32_t value = 0;
    if (!is_digit(*p->at))
        return false;
    while (is_digit(*p->at))
        if ((value = value * 10 + (*p->at++ - '0')) > MAX_WHOLE)
            return false;
    value *= 1000;
    if (*p->at == '.')
        for (int32_t place = 100; is_digit(*++p->at); place /= 10)
            value += (*p->at - '0') * place;
    *milli = negative ? -value : value;
    return true;
}

static bool parse_members(struct parser *p, char closer, int depth) {
    p->at++;
    if (accept(p, closer))
        return true;
    do {
        if (closer == '}' && !(peek(p) == '"' && parse_value(p, depth) && accept(p, ':')))
            return false;
        if (!parse_value(p, depth))
            return false;
    } while (accept(p, ','));
    return accept(p, closer);
}

static bool parse_value(struct parser *p, int depth) {
    if (p->count == p->capacity || depth > MAX_DEPTH)
        return false;
    char first = peek(p);
    struct json_token *token = &p->tokens[p->count++];
    *token = (struct json_token){.start = (uint16_t)(p->at - p->text)};
    bool ok;
    switch (first) {
    case '{':
        token->type = JSON_OBJECT;
        ok = parse_members(p, '}', depth + 1);
        break;
    case '[':
        token->type = JSON_ARRAY;
        ok = parse_members(p, ']', depth + 1);
        break;
    case '"':
        token->type = JSON_STRING;
        ok = parse_string(p);
        break;
    case 't':
        token->type = JSON_TRUE;
        ok = parse_word(p, "true");
        break;
    case 'f':
        token->type = JSON_FALSE;
        ok = parse_word(p, "false");
        break;
    case 'n':
        token->type = JSON_NULL;
        ok = parse_word(p, "null");
        break;
    default:
        token->type = JSON_NUMBER;
        ok = parse_number(p, &token->milli);
        break;
    }
    token->length = (uint16_t)(p->at - p->text - token->start);
    token->after = (uint16_t)p->count;
    return ok;
}

int json_parse(const char *text, struct json_token *tokens, int capacity) {
    struct parser p = {text, text, tokens, 0, capacity};
    return parse_value(&p, 0) && peek(&p) == '\0' ? p.count : -1;
}

static bool key_matches(const char *text, const struct json_token *key, const char *path) {
    unsigned length = key->length - 2u;
    for (unsigned i = 0; i < length; i++)
        if (text[key->start + 1 + i] != path[i])
            return false;
    return path[length] == '.' || path[length] == '\0';
}

int json_find(const char *text, const struct json_token *tokens, const char *path) {
    int node = 0;
    while (*path) {
        int key = node + 1, end = tokens[node].after;
        if (tokens[node].type != JSON_OBJECT)
            return -1;
        while (key < end && !key_matches(text, &tokens[key], path))
            key = tokens[key + 1].after;
        if (key >= end)
            return -1;
        path += tokens[key].length - 2;
        path += *path == '.';
        node = key + 1;
    }
    return node;
}

#ifdef DRIVER
#include "bench.h"
#include <stdio.h>
static const char *const paths[] = {
    "node0.gain",  "node3.limits.high", "node7.taps", "node9.limits.none",
    "node11.name", "node13.limits.low", "node2.on.x", "version"};
BENCH(14) {
    static char text[8192];
    static struct json_token tokens[640];
    int length = sprintf(text, "{\n");
    for (int i = 0; i < n; i++) {
        int gain = bench_random(0, 99999), low = bench_random(-900, 0), tap = bench_random(0, 4095);
        length += sprintf(
            text + length,
            "  \"node%d\": {\"name\": \"pump \\\"%x\\\"\", \"on\": %s, \"gain\": %d.%d,\n"
            "    \"taps\": [%d, %d, null], \"limits\": {\"low\": %d, \"high\": %d}},\n",
            i, tap, tap & 1 ? "true" : "false", gain / 100, gain % 100, tap, gain, low, tap - low);
    }
    sprintf(text + length, "  \"version\": 3\n}");
    if (n % 3 == 1)
        text[bench_random(0, length)] = (char)bench_random(0, 126);
    int count, found[8] = {0};
    TIMED(count = json_parse(text, tokens, 640);
          for (int i = 0; i < 8 && count > 0; i++) found[i] = json_find(text, tokens, paths[i]));
    uint32_t hash = 0;
    for (const struct json_token *t = tokens; t - tokens < count; t++)
        hash = hash * 31 + t->type + t->start * 7u + t->length * 11u + t->after * 13u +
               (uint32_t)t->milli;
    RESULT(count);
    RESULT(hash);
    for (int i = 0; i < 8; i++)
        RESULT(found[i]);
}
#endif
