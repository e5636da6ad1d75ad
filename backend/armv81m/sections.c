#include "backend/armv81m/sections.h"

#include <string.h>

#include "cc/support/diag.h"

static const struct {
    char name[8];
    SectionSpec spec;
} homes[HOME_COUNT] = {
    {".data", {SECTION_PROGBITS, SECTION_ALLOC | SECTION_WRITE, 0}},
    {".bss", {SECTION_NOBITS, SECTION_ALLOC | SECTION_WRITE, 0}},
    {".rodata", {SECTION_PROGBITS, SECTION_ALLOC, 0}},
    {".tdata", {SECTION_PROGBITS, SECTION_ALLOC | SECTION_WRITE | SECTION_TLS, 0}},
    {".tbss", {SECTION_NOBITS, SECTION_ALLOC | SECTION_WRITE | SECTION_TLS, 0}},
};

bool variable_is_zero(const Symbol *symbol) {
    for (uint32_t i = 0; i < symbol->byte_count; i++)
        if (symbol->bytes[i])
            return false;
    return symbol->addresses.count == 0;
}

Home home_of(const Symbol *symbol) {
    if (symbol->flags & SYMBOL_THREAD_LOCAL)
        return variable_is_zero(symbol) ? HOME_TBSS : HOME_TDATA;
    if (symbol->flags & SYMBOL_READ_ONLY)
        return HOME_RODATA;
    return variable_is_zero(symbol) && !(symbol->flags & SYMBOL_NOT_IN_BSS) ? HOME_BSS : HOME_DATA;
}

static uint64_t section_key(const Sections *sections, const Symbol *symbol) {
    return name_of(sections->ctx->names, symbol->section)->id;
}

Sections sections_new(Context *ctx, const Unit *unit, Object *object) {
    Sections sections = {ctx, object, {0}};
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        if (symbol->section && (symbol->flags & SYMBOL_RETAIN))
            map_slot(ctx->arena, &sections.retained, section_key(&sections, symbol));
    }
    return sections;
}

SectionId home_section(const Sections *sections, Home home) {
    return object_section(sections->object, homes[home].name, homes[home].spec);
}

static bool has_stem(const char *name, const char *stem) {
    size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 &&
           (name[length] == '\0' || strchr(".,@ ", name[length]));
}

// A section that the program names takes its type from the name, as with GNU tools.
static SectionSpec named_section_spec(const Symbol *symbol) {
    static const struct {
        char stem[16];
        SectionType type;
    } special[] = {{".bss", SECTION_NOBITS},
                   {".tbss", SECTION_NOBITS},
                   {".noinit", SECTION_NOBITS},
                   {".init_array", SECTION_INIT_ARRAY},
                   {".fini_array", SECTION_FINI_ARRAY},
                   {".preinit_array", SECTION_PREINIT_ARRAY},
                   {".note", SECTION_NOTE}};
    SectionSpec spec = {SECTION_PROGBITS, homes[home_of(symbol)].spec.flags, 0};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (has_stem(symbol->section, special[i].stem))
            spec.type = special[i].type;
    if (has_stem(symbol->section, ".text"))
        spec.flags = SECTION_ALLOC | SECTION_EXECUTE;
    return spec;
}

// Whether it is one terminated string of bytes, which the linker can merge with others.
static bool is_plain_string(const Symbol *symbol) {
    if (!(symbol->flags & SYMBOL_STRING) || symbol->align > 1 || symbol->size == 0 ||
        symbol->byte_count + 1 < symbol->size)
        return false;
    bool ends = symbol->byte_count < symbol->size || symbol->bytes[symbol->size - 1] == 0;
    return ends && (symbol->size == 1 || !memchr(symbol->bytes, 0, symbol->size - 1));
}

static SectionId own_section(const Sections *sections, const char *stem, bool is_apart,
                             const Symbol *symbol, SectionSpec spec) {
    if (symbol->flags & SYMBOL_RETAIN) {
        is_apart = true;
        spec.flags |= SECTION_RETAIN;
    }
    const char *name =
        is_apart ? arena_printf(sections->ctx->scratch, "%s.%s", stem, symbol->name->text) : stem;
    return object_section(sections->object, name, spec);
}

// GCC pastes the name into a `.section` directive, so programs write the rest of one after it, and
// then a comment sign: `.noinit,"aw",%nobits@`. False if `text`, that rest, is not understood.
static bool read_section_spec(const char *text, SectionSpec *spec) {
    text += strspn(text, ", \t");
    if (*text == '"') {
        size_t count = strspn(++text, "awx");
        if (text[count] != '"')
            return false;
        spec->flags = (memchr(text, 'a', count) ? SECTION_ALLOC : 0U) |
                      (memchr(text, 'w', count) ? SECTION_WRITE : 0U) |
                      (memchr(text, 'x', count) ? SECTION_EXECUTE : 0U);
        text += count + 1;
        text += strspn(text, ", \t");
    }
    if (*text == '%') {
        bool is_empty = strncmp(text, "%nobits", strlen("%nobits")) == 0;
        if (!is_empty && strncmp(text, "%progbits", strlen("%progbits")) != 0)
            return false;
        spec->type = is_empty ? SECTION_NOBITS : SECTION_PROGBITS;
        text += strlen(is_empty ? "%nobits" : "%progbits");
    }
    text += strspn(text, " \t\n");
    return *text == '\0' || strchr("@/#", *text);
}

bool variable_is_stored(const Symbol *symbol) {
    if (!symbol->section)
        return symbol->linkage != LINKAGE_COMMON &&
               homes[home_of(symbol)].spec.type != SECTION_NOBITS;
    SectionSpec spec = named_section_spec(symbol);
    read_section_spec(symbol->section + strcspn(symbol->section, ",@"), &spec);
    return spec.type != SECTION_NOBITS;
}

static SectionId named_section(const Sections *sections, const Symbol *symbol, SectionSpec spec) {
    size_t length = strcspn(symbol->section, ",@");
    if (!read_section_spec(symbol->section + length, &spec) ||
        (symbol->kind == SYMBOL_FUNCTION && spec.type == SECTION_NOBITS))
        diag_error(sections->ctx->diag, symbol->loc,
                   "the flags or type in section '%s' are not supported", symbol->section);
    while (length > 0 && symbol->section[length - 1] == ' ')
        length--;
    const char *name = arena_text(sections->ctx->scratch, symbol->section, length);
    if (map_find(&sections->retained, section_key(sections, symbol)))
        spec.flags |= SECTION_RETAIN;
    SectionId section = object_section(sections->object, name, spec);
    SectionSpec actual = object_section_spec(sections->object, section);
    if (spec.flags & ~actual.flags)
        diag_error(sections->ctx->diag, symbol->loc,
                   "'%s' causes a section type conflict with what is already in '%s'",
                   symbol->name->text, symbol->section);
    return section;
}

SectionId code_section(const Sections *sections, const Symbol *function) {
    SectionSpec spec = {SECTION_PROGBITS, SECTION_ALLOC | SECTION_EXECUTE, 0};
    if (function->section)
        return named_section(sections, function, spec);
    return own_section(sections, ".text", sections->ctx->options.function_sections, function, spec);
}

SectionId variable_section(const Sections *sections, const Symbol *symbol) {
    if (symbol->section)
        return named_section(sections, symbol, named_section_spec(symbol));
    bool is_apart = sections->ctx->options.data_sections;
    if (is_plain_string(symbol)) {
        SectionSpec spec = {SECTION_PROGBITS, SECTION_ALLOC | SECTION_MERGE | SECTION_STRINGS, 1};
        return own_section(sections, ".rodata.str1.1", is_apart, symbol, spec);
    }
    Home home = home_of(symbol);
    return own_section(sections, homes[home].name, is_apart, symbol, homes[home].spec);
}
