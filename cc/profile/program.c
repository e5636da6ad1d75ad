// Reads the code sections and function symbols of an ELF image, checking every offset.
#include <stdlib.h>
#include <string.h>

#include "cc/profile/profile.h"
#include "cc/support/bytes.h"

enum { HEADER_SIZE = 52, SECTION_SIZE = 40, SYMBOL_SIZE = 16 };
enum { SHT_PROGBITS = 1, SHT_SYMTAB = 2, SHF_EXECINSTR = 4 };
enum { STT_NOTYPE = 0, STT_FUNC = 2, STB_GLOBAL = 1, STB_WEAK = 2 };

typedef struct {
    uint32_t type, flags, address, size, link;
    const uint8_t *bytes; // NULL if they are not all in the file
} ElfSection;

typedef struct {
    const char *name;
    uint32_t start, size, section_end, order;
    unsigned merit; // of several at one address, the highest names the function
    bool is_label;
} ElfSymbol;

typedef VEC(ElfSymbol) ElfSymbols;

static ElfSymbols read_symbols(Arena *arena, const ElfSection *sections, uint32_t count,
                               const ElfSection *table) {
    ElfSymbols symbols = {0};
    const ElfSection *strings = &sections[table->link];
    for (uint32_t i = 0; i < table->size / SYMBOL_SIZE; i++) {
        const uint8_t *row = table->bytes + (size_t)i * SYMBOL_SIZE;
        uint32_t name = little_endian(row, 4), size = little_endian(row + 8, 4);
        uint32_t index = little_endian(row + 14, 2);
        unsigned type = row[12] & 15, binding = row[12] >> 4;
        bool is_label = type == STT_NOTYPE && binding == STB_GLOBAL;
        if ((type != STT_FUNC && !is_label) || index >= count ||
            !(sections[index].flags & SHF_EXECINSTR) || name >= strings->size ||
            !memchr(strings->bytes + name, 0, strings->size - name))
            continue;
        unsigned merit = 8U * !is_label + 4U * (size > 0) + (binding == STB_GLOBAL ? 2U : 0) +
                         (binding == STB_WEAK);
        vec_push(arena, &symbols,
                 (ElfSymbol){(const char *)strings->bytes + name, little_endian(row + 4, 4) & ~1U,
                             size, sections[index].address + sections[index].size, i, merit,
                             is_label});
    }
    return symbols;
}

static int by_address(const void *left, const void *right) {
    const ElfSymbol *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

// A function reaches to the next one, since assembly often gives no sizes. A plain label counts as
// a function unless it stands inside one.
static void add_routines(Profile *profile, ElfSymbols symbols) {
    if (symbols.count > 0)
        qsort(symbols.items, symbols.count, sizeof *symbols.items, by_address);
    Routine *routine = NULL;
    uint32_t sized_end = 0;
    for (uint32_t i = 0; i < symbols.count; i++) {
        const ElfSymbol *symbol = &symbols.items[i];
        if (!routine || routine->start != symbol->start) {
            if (symbol->start >= symbol->section_end ||
                (symbol->is_label && symbol->start < sized_end))
                continue;
            if (routine)
                routine->end = MIN(routine->end, symbol->start);
            routine = NEW(profile->arena, Routine);
            *routine =
                (Routine){.name = symbol->name, .start = symbol->start, .end = symbol->section_end};
            sized_end = symbol->start + symbol->size;
            vec_push(profile->arena, &profile->routines, routine);
        }
        vec_push(profile->arena, &profile->names, (RoutineName){symbol->name, routine});
    }
}

bool profile_read_image(Profile *profile, const Buffer *image) {
    profile->elsewhere = NEW(profile->arena, Routine);
    profile->elsewhere->name = "(no symbol)";
    if (image->size < HEADER_SIZE)
        return false;
    const uint8_t *bytes = arena_copy(profile->arena, image->data, image->size);
    uint32_t table = little_endian(bytes + 32, 4), count = little_endian(bytes + 48, 2);
    if (table + (uint64_t)count * SECTION_SIZE > image->size)
        return false;
    ElfSection *sections = NEW_ARRAY(profile->arena, ElfSection, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *row = bytes + table + (size_t)i * SECTION_SIZE;
        uint32_t offset = little_endian(row + 16, 4), size = little_endian(row + 20, 4);
        sections[i] = (ElfSection){little_endian(row + 4, 4),
                                   little_endian(row + 8, 4),
                                   little_endian(row + 12, 4),
                                   size,
                                   little_endian(row + 24, 4),
                                   (uint64_t)offset + size <= image->size ? bytes + offset : NULL};
    }
    for (const ElfSection *section = sections; section < sections + count; section++) {
        if (section->type == SHT_PROGBITS && (section->flags & SHF_EXECINSTR) && section->bytes)
            vec_push(profile->arena, &profile->sections,
                     (CodeSection){section->address, section->size, section->bytes});
        if (section->type != SHT_SYMTAB || profile->routines.count > 0)
            continue;
        if (!section->bytes || section->link >= count || !sections[section->link].bytes)
            return false;
        add_routines(profile, read_symbols(profile->arena, sections, count, section));
    }
    return true;
}

Routine *profile_routine_at(const Profile *profile, uint32_t address) {
    uint32_t low = 0, high = profile->routines.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        Routine *routine = profile->routines.items[middle];
        if (address < routine->start)
            high = middle;
        else if (address >= routine->end)
            low = middle + 1;
        else
            return routine;
    }
    return profile->elsewhere;
}

Routine *profile_next_named(const Profile *profile, const char *name, uint32_t *cursor) {
    size_t length = strlen(name);
    while (*cursor < profile->names.count) {
        const RoutineName *entry = &profile->names.items[(*cursor)++];
        if (strncmp(entry->name, name, length) == 0 &&
            (entry->name[length] == '\0' || entry->name[length] == '.'))
            return entry->routine;
    }
    return NULL;
}

uint16_t profile_halfword_at(const Profile *profile, uint32_t address) {
    for (uint32_t i = 0; i < profile->sections.count; i++) {
        const CodeSection *section = &profile->sections.items[i];
        if ((uint64_t)(address - section->address) + 2 <= section->size)
            return (uint16_t)little_endian(section->bytes + (address - section->address), 2);
    }
    return 0;
}
