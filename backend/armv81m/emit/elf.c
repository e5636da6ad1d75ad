// Writes an object as a 32-bit little-endian ELF relocatable file.
// The object's sections keep their own numbers. Their relocations follow, then the attributes, the
// symbol table and one string table that serves sections and symbols alike.
#include <string.h>

#include "backend/armv81m/emit/contents.h"

enum { ET_REL = 1, EM_ARM = 40, EF_ARM_EABI_VER5 = 0x5000000 };
enum { FILE_HEADER_SIZE = 52, SECTION_HEADER_SIZE = 40, SYMBOL_SIZE = 16, RELOCATION_SIZE = 8 };
enum { SHT_SYMTAB = 2, SHT_STRTAB = 3, SHT_REL = 9, SHT_SYMTAB_SHNDX = 18 };
enum { SHT_ARM_ATTRIBUTES = 0x70000003, SHF_INFO_LINK = 0x40, ELFOSABI_GNU = 3 };
enum { SHN_LORESERVE = 0xff00, SHN_ABS = 0xfff1, SHN_COMMON = 0xfff2, SHN_XINDEX = 0xffff };
enum { STT_NOTYPE, STT_OBJECT, STT_FUNC, STT_SECTION, STT_FILE, STT_TLS = 6 };
enum { STB_LOCAL, STB_GLOBAL, STB_WEAK };

typedef struct {
    uint32_t name, type, flags, address, offset, size, link, info, alignment, entry_size;
} SectionHeader;

typedef struct {
    uint32_t name, value, size;
    unsigned binding, type, scope;
    SectionId section;
    uint16_t special_section; // stands in for `section` unless it is 0
} ElfSymbol;

typedef struct {
    Object *object;
    Buffer *out;
    size_t start; // of the file in `out`
    VEC(SectionHeader) headers;
    Buffer strings, symbols;
    Buffer large_indices;       // each symbol's section, if its number is too large for the symbol
    RelocationVec *relocations; // by SectionId
    uint32_t *symbol_indices;   // by SymbolId
    uint32_t first_section_symbol, first_global;
} ElfWriter;

static uint32_t add_string(ElfWriter *writer, const char *text) {
    size_t offset = writer->strings.size;
    buffer_append(&writer->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

static uint32_t symbol_count(const ElfWriter *writer) {
    return (uint32_t)(writer->symbols.size / SYMBOL_SIZE);
}

static void add_symbol(ElfWriter *writer, ElfSymbol symbol) {
    bool is_large = symbol.section >= SHN_LORESERVE;
    uint32_t section = is_large ? SHN_XINDEX : symbol.section;
    Buffer *out = &writer->symbols;
    buffer_little_endian(out, symbol.name, 4);
    buffer_little_endian(out, symbol.value, 4);
    buffer_little_endian(out, symbol.size, 4);
    buffer_little_endian(out, symbol.binding << 4 | symbol.type, 1);
    buffer_little_endian(out, symbol.scope, 1);
    buffer_little_endian(out, symbol.special_section ? symbol.special_section : section, 2);
    if (writer->object->sections.count > SHN_LORESERVE)
        buffer_little_endian(&writer->large_indices, is_large ? symbol.section : 0, 4);
}

// A local symbol that was never defined is left for the linker to complain of.
static unsigned elf_binding(const Symbol *symbol) {
    if (symbol->binding == BIND_WEAK)
        return STB_WEAK;
    return symbol->binding == BIND_LOCAL && symbol->section ? STB_LOCAL : STB_GLOBAL;
}

static void add_named_symbol(ElfWriter *writer, SymbolId id) {
    static const uint8_t types[] = {STT_NOTYPE, STT_OBJECT, STT_FUNC, STT_TLS};
    const Symbol *symbol = &writer->object->symbols.items[id];
    uint32_t value = symbol_offset(writer->object, symbol);
    writer->symbol_indices[id] = symbol_count(writer);
    add_symbol(writer,
               (ElfSymbol){add_string(writer, symbol->name), value | (symbol->type == HOLDS_CODE),
                           symbol->size, elf_binding(symbol), types[symbol->type], symbol->scope,
                           symbol->section, symbol->is_common ? SHN_COMMON : 0});
}

static void add_section_symbols(ElfWriter *writer) {
    const Object *object = writer->object;
    writer->first_section_symbol = symbol_count(writer);
    for (SectionId id = 1; id < object->sections.count; id++)
        add_symbol(writer, (ElfSymbol){.type = STT_SECTION, .section = id});
    uint32_t code = add_string(writer, "$t"), data = add_string(writer, "$d");
    for (SectionId id = 1; id < object->sections.count; id++) {
        const Section *section = &object->sections.items[id];
        for (uint32_t i = 0; i < section->mappings.count; i++) {
            Mapping mapping = section->mappings.items[i];
            add_symbol(writer, (ElfSymbol){.name = mapping.is_code ? code : data,
                                           .value = mapping.offset,
                                           .section = id});
        }
    }
}

static void build_symbol_table(ElfWriter *writer) {
    const Object *object = writer->object;
    bool *is_wanted = NEW_ARRAY(object->arena, bool, object->symbols.count);
    for (SymbolId id = 1; id < object->symbols.count; id++) {
        const Symbol *symbol = &object->symbols.items[id];
        is_wanted[id] = symbol->is_common || symbol->is_announced ||
                        (symbol->section && !symbol_is_temporary(symbol));
    }
    for (SectionId id = 1; id < object->sections.count; id++)
        for (uint32_t i = 0; i < writer->relocations[id].count; i++)
            is_wanted[writer->relocations[id].items[i].symbol] = true;

    add_symbol(writer, (ElfSymbol){0});
    if (object->options.source_name)
        add_symbol(writer, (ElfSymbol){.name = add_string(writer, object->options.source_name),
                                       .type = STT_FILE,
                                       .special_section = SHN_ABS});
    add_section_symbols(writer);
    for (SymbolId id = 1; id < object->symbols.count; id++)
        if (is_wanted[id] && elf_binding(&object->symbols.items[id]) == STB_LOCAL)
            add_named_symbol(writer, id);
    writer->first_global = symbol_count(writer);
    for (SymbolId id = 1; id < object->symbols.count; id++)
        if (is_wanted[id] && elf_binding(&object->symbols.items[id]) != STB_LOCAL)
            add_named_symbol(writer, id);
}

// Pads the file to a word, and returns its size.
static uint32_t next_offset(ElfWriter *writer) {
    while ((writer->out->size - writer->start) % 4 != 0)
        buffer_char(writer->out, 0);
    return (uint32_t)(writer->out->size - writer->start);
}

// Fills in the header's offset and, unless there are no contents, its size.
static void add_section(ElfWriter *writer, SectionHeader header, const Buffer *contents) {
    header.offset = next_offset(writer);
    if (contents->size > 0) {
        header.size = (uint32_t)contents->size;
        buffer_append(writer->out, contents->data, contents->size);
    }
    vec_push(writer->object->arena, &writer->headers, header);
}

static void add_own_section(ElfWriter *writer, SectionId id) {
    static const uint8_t types[] = {
        [SECTION_PROGBITS] = 1,    [SECTION_NOBITS] = 8,         [SECTION_INIT_ARRAY] = 14,
        [SECTION_FINI_ARRAY] = 15, [SECTION_PREINIT_ARRAY] = 16, [SECTION_NOTE] = 7};
    const Section *section = &writer->object->sections.items[id];
    SectionType type = section->spec.type;
    if (writer->relocations[id].count > 0) // its relocations share the name
        buffer_text(&writer->strings, ".rel");
    bool is_array = type >= SECTION_INIT_ARRAY && type <= SECTION_PREINIT_ARRAY;
    add_section(writer,
                (SectionHeader){.name = add_string(writer, section->name),
                                .type = types[type],
                                .flags = section->spec.flags,
                                .size = section->size,
                                .alignment = section->alignment,
                                .entry_size = is_array ? 4 : section->spec.entry_size},
                &section->bytes);
}

static void add_relocations(ElfWriter *writer, SectionId id, uint32_t symbol_table) {
    Buffer contents = {0};
    for (uint32_t i = 0; i < writer->relocations[id].count; i++) {
        Relocation relocation = writer->relocations[id].items[i];
        uint32_t symbol = relocation.symbol ? writer->symbol_indices[relocation.symbol]
                                            : writer->first_section_symbol + relocation.section - 1;
        buffer_little_endian(&contents, relocation.offset, 4);
        buffer_little_endian(&contents, symbol << 8 | relocation.type, 4);
    }
    add_section(writer,
                (SectionHeader){.name = writer->headers.items[id].name - (uint32_t)strlen(".rel"),
                                .type = SHT_REL,
                                .flags = SHF_INFO_LINK,
                                .link = symbol_table,
                                .info = id,
                                .alignment = 4,
                                .entry_size = RELOCATION_SIZE},
                &contents);
    buffer_free(&contents);
}

// The string table comes last, so that it holds every name.
static void add_tables(ElfWriter *writer) {
    uint32_t symbol_table = writer->headers.count;
    bool has_large_indices = writer->large_indices.size > 0;
    add_section(writer,
                (SectionHeader){.name = add_string(writer, ".symtab"),
                                .type = SHT_SYMTAB,
                                .link = symbol_table + 1 + has_large_indices,
                                .info = writer->first_global,
                                .alignment = 4,
                                .entry_size = SYMBOL_SIZE},
                &writer->symbols);
    if (has_large_indices)
        add_section(writer,
                    (SectionHeader){.name = add_string(writer, ".symtab_shndx"),
                                    .type = SHT_SYMTAB_SHNDX,
                                    .link = symbol_table,
                                    .alignment = 4,
                                    .entry_size = 4},
                    &writer->large_indices);
    add_section(
        writer,
        (SectionHeader){.name = add_string(writer, ".strtab"), .type = SHT_STRTAB, .alignment = 1},
        &writer->strings);
}

static void add_attributes(ElfWriter *writer) {
    Buffer contents = {0};
    attributes_write_section(&writer->object->options, &contents);
    add_section(writer,
                (SectionHeader){.name = add_string(writer, ".ARM.attributes"),
                                .type = SHT_ARM_ATTRIBUTES,
                                .alignment = 1},
                &contents);
    buffer_free(&contents);
}

static void write_file_header(ElfWriter *writer, uint32_t headers_offset) {
    uint32_t count = writer->headers.count, all_flags = 0;
    for (uint32_t i = 0; i < count; i++)
        all_flags |= writer->headers.items[i].flags;
    Buffer header = {0};
    buffer_text(&header, "\177ELF\1\1\1"); // 32 bits, little-endian, version 1
    buffer_little_endian(&header, all_flags & SECTION_RETAIN ? ELFOSABI_GNU : 0, 1);
    buffer_extend(&header, 8);
    buffer_little_endian(&header, ET_REL, 2);
    buffer_little_endian(&header, EM_ARM, 2);
    buffer_little_endian(&header, 1, 4); // the version again
    buffer_extend(&header, 8);           // no entry point or program headers
    buffer_little_endian(&header, headers_offset, 4);
    buffer_little_endian(&header, EF_ARM_EABI_VER5, 4);
    buffer_little_endian(&header, FILE_HEADER_SIZE, 2);
    buffer_extend(&header, 4);
    buffer_little_endian(&header, SECTION_HEADER_SIZE, 2);
    buffer_little_endian(&header, count < SHN_LORESERVE ? count : 0, 2);
    buffer_little_endian(&header, count - 1 < SHN_LORESERVE ? count - 1 : SHN_XINDEX, 2);
    memcpy(writer->out->data + writer->start, header.data, FILE_HEADER_SIZE);
    buffer_free(&header);
}

static void write_headers(ElfWriter *writer) {
    // Numbers that are too large for the file header go in the null section's.
    uint32_t count = writer->headers.count;
    writer->headers.items[0].size = count < SHN_LORESERVE ? 0 : count;
    writer->headers.items[0].link = count - 1 < SHN_LORESERVE ? 0 : count - 1;
    write_file_header(writer, next_offset(writer));
    for (uint32_t i = 0; i < count; i++) {
        SectionHeader h = writer->headers.items[i];
        const uint32_t words[] = {h.name, h.type, h.flags, h.address,   h.offset,
                                  h.size, h.link, h.info,  h.alignment, h.entry_size};
        for (size_t word = 0; word < COUNT_OF(words); word++)
            buffer_little_endian(writer->out, words[word], 4);
    }
}

void elf_write(Object *object, Buffer *out) {
    uint32_t section_count = object->sections.count, relocated = 0;
    ElfWriter writer = {
        .object = object,
        .out = out,
        .start = out->size,
        .relocations = NEW_ARRAY(object->arena, RelocationVec, section_count),
        .symbol_indices = NEW_ARRAY(object->arena, uint32_t, object->symbols.count),
    };
    for (SectionId id = 1; id < section_count; id++) {
        writer.relocations[id] = fixups_apply(object, &object->sections.items[id]);
        relocated += writer.relocations[id].count > 0;
    }
    add_string(&writer, "");
    build_symbol_table(&writer);

    buffer_extend(out, FILE_HEADER_SIZE);
    vec_push(object->arena, &writer.headers, (SectionHeader){0});
    for (SectionId id = 1; id < section_count; id++)
        add_own_section(&writer, id);
    for (SectionId id = 1; id < section_count; id++)
        if (writer.relocations[id].count > 0)
            add_relocations(&writer, id, section_count + relocated + 1);
    add_attributes(&writer);
    add_tables(&writer);
    write_headers(&writer);

    buffer_free(&writer.strings);
    buffer_free(&writer.symbols);
    buffer_free(&writer.large_indices);
}
