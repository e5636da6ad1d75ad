// Finds what the name of an intrinsic means. The few rows that share its first word spell out all
// their members' names, to be compared with it.
#include <string.h>

#include "cc/front/sema/intrinsic.h"

enum { LONGEST_NAME = 64 };

typedef struct {
    char text[LONGEST_NAME];
    size_t length;
} Spelling;

Element intrinsic_letter_element(Intrinsic intrinsic, char letter) {
    LaneKind kind = element_kind(intrinsic.element);
    unsigned size = element_log_bytes(intrinsic.element);
    switch (letter) {
    case 'i': return element_of(LANES_SIGNED, size);
    case 'u':
    case 'a':
    case 'B': return element_of(LANES_UNSIGNED, size);
    case 'f': return element_of(LANES_FLOAT, size);
    case 'w': return element_of(kind, size + 1);
    case 'h': return element_of(kind, size - 1);
    case 'g': return element_of(LANES_UNSIGNED, size - 1);
    case '=': return (Element)intrinsic.row->constant;
    case 'b': return element_of(kind, 0);
    case 'k': return element_of(kind, 1);
    case 'r': return element_of(kind, 2);
    case 'l': return element_of(kind, 3);
    case 'P': return element_of(LANES_UNSIGNED, 1);
    case 'I': return element_of(LANES_SIGNED, 2);
    case 'U':
    case 'C':
    case 'c':
    case 'o': return element_of(LANES_UNSIGNED, 2);
    case 'Q': return element_of(LANES_UNSIGNED, 3);
    default: return intrinsic.element;
    }
}

static void append(Spelling *spelling, const char *text, size_t length) {
    memcpy(spelling->text + spelling->length, text, length);
    spelling->length += length;
    spelling->text[spelling->length] = '\0';
}

static void append_element(Spelling *spelling, Element element, bool is_polynomial) {
    static const char widths[][3] = {"8", "16", "32", "64"};
    const char *width = widths[element_log_bytes(element)];
    append(spelling, "_", 1);
    append(spelling, is_polynomial ? "p" : &"suf"[element_kind(element)], 1);
    append(spelling, width, strlen(width));
}

static bool is_merging(Predication form) {
    return form == PREDICATION_MERGE || form == PREDICATION_IN_PLACE;
}

// The name without its elements.
static Spelling spell_stem(const IntrinsicRow *row, Predication form, bool is_polymorphic) {
    static const char forms[PREDICATION_COUNT][3] = {"", "_m", "_m", "_x", "_p", "_z"};
    Spelling spelling = {.length = 0};
    size_t head = strcspn(row->name, "*");
    append(&spelling, row->name, head);
    append(&spelling, forms[form], strlen(forms[form]));
    const char *tail = row->name + head + (row->name[head] == '*');
    bool drops_tail =
        is_polymorphic && (*tail == '~' || (*tail == '^' && form == PREDICATION_NONE));
    if (*tail && !drops_tail) {
        append(&spelling, "_", 1);
        append(&spelling, tail + 1, strlen(tail + 1));
    }
    return spelling;
}

static bool has_suffix(Intrinsic intrinsic, bool is_polymorphic, const char *suffix) {
    const IntrinsicRow *row = intrinsic.row;
    bool merges = is_merging((Predication)intrinsic.form);
    if (is_polymorphic && ((row->naming & (NAMED_UNTYPED | NAMED_TYPED_ONLY)) ||
                           ((row->naming & NAMED_TYPED_UNLESS_M) && !merges)))
        return false;
    if (is_polymorphic ? merges || !(row->naming & NAMED_KEEPS_TYPE) : row->naming & NAMED_UNTYPED)
        return *suffix == '\0';
    Spelling spelling = {.length = 0};
    if (row->naming & NAMED_BY_RESULT)
        append_element(&spelling, intrinsic_letter_element(intrinsic, row->signature[0]), false);
    append_element(&spelling, intrinsic.element, row->naming & NAMED_POLYNOMIAL);
    return strcmp(spelling.text, suffix) == 0;
}

static void add_members(Arena *arena, Overloads *found, Intrinsic family, const char *name) {
    for (int is_polymorphic = 0; is_polymorphic < 2; is_polymorphic++) {
        Spelling stem = spell_stem(family.row, (Predication)family.form, is_polymorphic);
        if (strncmp(name, stem.text, stem.length) != 0)
            continue;
        for (family.element = 0; family.element < ELEMENT_COUNT; family.element++) {
            if ((family.row->elements >> family.element & 1) &&
                has_suffix(family, is_polymorphic, name + stem.length)) {
                vec_push(arena, &found->members, family);
                found->is_polymorphic = is_polymorphic;
            }
        }
    }
}

Overloads intrinsic_overloads(Arena *arena, const IntrinsicRow *table, const char *name) {
    Overloads found = {0};
    size_t word = strcspn(name, "_");
    for (const IntrinsicRow *row = table; word > 1 && row->name[0]; row++) {
        if (row->name[1] != name[1] || strncmp(row->name, name, word) != 0)
            continue;
        for (unsigned form = 0; form < PREDICATION_COUNT; form++)
            if (row->forms >> form & 1)
                add_members(arena, &found, (Intrinsic){row, 0, (uint8_t)form}, name);
    }
    return found;
}
