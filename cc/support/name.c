#include "cc/support/name.h"

#include <string.h>

enum { FIRST_CAPACITY = 4096 };

static uint32_t home_slot(const NameTable *table, uint32_t hash) {
    hash *= 0x9e3779b1U;
    return (hash ^ hash >> 16) & (table->capacity - 1);
}

static void grow(NameTable *table) {
    NameTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    table->slots = NEW_ARRAY(table->arena, const Name *, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i])
            continue;
        uint32_t at = home_slot(table, old.slots[i]->hash);
        while (table->slots[at])
            at = (at + 1) & (table->capacity - 1);
        table->slots[at] = old.slots[i];
    }
}

const Name *name_intern_hashed(NameTable *table, const char *text, size_t length, uint32_t hash) {
    if (table->count >= table->capacity / 4 * 3)
        grow(table);
    uint32_t at = home_slot(table, hash);
    for (; table->slots[at]; at = (at + 1) & (table->capacity - 1)) {
        const Name *name = table->slots[at];
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    }
    Name *name = arena_alloc(table->arena, sizeof(Name) + length + 1);
    name->id = table->count++;
    name->length = (uint32_t)length;
    name->hash = hash;
    memcpy(name->text, text, length);
    table->slots[at] = name;
    return name;
}

const Name *name_intern(NameTable *table, const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = name_hash_step(hash, text[i]);
    return name_intern_hashed(table, text, length, hash);
}

const Name *name_of(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}
