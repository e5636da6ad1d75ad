// Parses JSON into a tree.
#pragma once

#include "cc/support/vec.h"

typedef enum { JSON_WORD, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct JsonValue JsonValue;
struct JsonValue {
    JsonKind kind;    // JSON_WORD is true, false or null
    const char *name; // if it is a member of an object
    double number;
    const char *text;
    VEC(JsonValue *) items;
};

// NULL unless the whole text is one value.
const JsonValue *json_parse(Arena *arena, const char *text);
// NULL unless `object` is an object with a member of that name and kind.
const JsonValue *json_member(const JsonValue *object, const char *name, JsonKind kind);
