// Writes an object as text for GNU as.
#include <string.h>

#include "backend/armv81m/emit/contents.h"

enum { BYTES_PER_LINE = 16, TEXT_PER_LINE = 64 };

void text_line(Object *object, const char *format, ...) {
    if (!object->options.as_text)
        return;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&object->text, format, args);
    va_end(args);
    buffer_char(&object->text, '\n');
}

static bool is_printable(uint8_t byte) {
    return byte >= ' ' && byte <= '~';
}

static void write_quoted(Buffer *out, const void *text, size_t size) {
    const uint8_t *bytes = text;
    buffer_char(out, '"');
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\')
            buffer_printf(out, "\\%c", bytes[i]);
        else if (bytes[i] == '\n' || bytes[i] == '\t')
            buffer_text(out, bytes[i] == '\n' ? "\\n" : "\\t");
        else if (is_printable(bytes[i]))
            buffer_char(out, (char)bytes[i]);
        else
            buffer_printf(out, "\\%03o", bytes[i]);
    }
    buffer_char(out, '"');
}

void text_prologue(Object *object) {
    if (!object->options.as_text)
        return;
    attributes_write_text(&object->options, &object->text);
    text_line(object, "\t.syntax unified\n\t.thumb");
    const char *source = object->options.source_name;
    if (source) {
        buffer_text(&object->text, "\t.file ");
        write_quoted(&object->text, source, strlen(source));
        buffer_char(&object->text, '\n');
    }
}

void text_section(Object *object) {
    static const char *const types[] = {"progbits",   "nobits",        "init_array",
                                        "fini_array", "preinit_array", "note"};
    static const struct {
        uint32_t flag;
        char letter;
    } letters[] = {{SECTION_ALLOC, 'a'}, {SECTION_WRITE, 'w'},   {SECTION_EXECUTE, 'x'},
                   {SECTION_MERGE, 'M'}, {SECTION_STRINGS, 'S'}, {SECTION_TLS, 'T'},
                   {SECTION_RETAIN, 'R'}};
    if (!object->options.as_text)
        return;
    const Section *section = object_current(object);
    Buffer *out = &object->text;
    const char *name = section->name;
    if (strcmp(name, ".text") == 0 || strcmp(name, ".data") == 0 || strcmp(name, ".bss") == 0) {
        text_line(object, "\t%s", name);
        return;
    }
    buffer_text(out, "\t.section ");
    if (strpbrk(name, " \t\n,;@\"\\"))
        write_quoted(out, name, strlen(name));
    else
        buffer_text(out, name);
    buffer_text(out, ",\"");
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (section->spec.flags & letters[i].flag)
            buffer_char(out, letters[i].letter);
    buffer_printf(out, "\",%%%s", types[section->spec.type]);
    if (section->spec.flags & SECTION_MERGE)
        buffer_printf(out, ",%lu", (unsigned long)section->spec.entry_size);
    buffer_char(out, '\n');
}

static void write_binding(Object *object, const Symbol *symbol) {
    static const char *const scopes[] = {NULL, "internal", "hidden", "protected"};
    if (symbol->binding != BIND_LOCAL)
        text_line(object, "\t.%s %s", symbol->binding == BIND_WEAK ? "weak" : "global",
                  symbol->name);
    if (symbol->scope != VISIBLE_DEFAULT)
        text_line(object, "\t.%s %s", scopes[symbol->scope], symbol->name);
}

void text_symbol(Object *object, const Symbol *symbol) {
    write_binding(object, symbol);
    if (symbol->type == HOLDS_CODE)
        text_line(object, "\t.type %s, %%function\n\t.thumb_func", symbol->name);
    else if (!symbol_is_temporary(symbol) && !symbol->is_from_assembly)
        text_line(object, "\t.type %s, %%object", symbol->name);
    text_line(object, "%s:", symbol->name);
}

// Printable throughout, but for a terminator.
static bool looks_like_text(const uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        if (!is_printable(bytes[i]) && bytes[i] != '\n' && bytes[i] != '\t' &&
            (bytes[i] != 0 || i + 1 < size))
            return false;
    return size > 1;
}

static void write_string(Buffer *out, const uint8_t *bytes, uint32_t size) {
    for (uint32_t at = 0; at < size; at += TEXT_PER_LINE) {
        uint32_t length = MIN(size - at, TEXT_PER_LINE);
        bool is_terminated = bytes[at + length - 1] == 0;
        buffer_text(out, is_terminated ? "\t.asciz " : "\t.ascii ");
        write_quoted(out, bytes + at, length - is_terminated);
        buffer_char(out, '\n');
    }
}

// The bytes have just been added to the current section.
void text_bytes(Object *object, const uint8_t *bytes, uint32_t size) {
    if (!object->options.as_text)
        return;
    Buffer *out = &object->text;
    const Section *section = object_current(object);
    bool is_words = (size | section->size) % 4 == 0 && section->alignment >= 4;
    if ((section->spec.flags & SECTION_STRINGS || !is_words) && looks_like_text(bytes, size)) {
        write_string(out, bytes, size);
        return;
    }
    for (uint32_t at = 0; at < size; at += is_words ? 4 : 1) {
        const uint8_t *next = bytes + at;
        if (at % BYTES_PER_LINE == 0)
            buffer_printf(out, "%s\t.%s ", at ? "\n" : "", is_words ? "word" : "byte");
        else
            buffer_text(out, ", ");
        if (is_words)
            buffer_printf(out, "0x%02x%02x%02x%02x", next[3], next[2], next[1], next[0]);
        else
            buffer_printf(out, "%u", next[0]);
    }
    buffer_char(out, '\n');
}

static const char *name_in_object(const void *object, SymbolId symbol) {
    return object_symbol_name(object, symbol);
}

void text_address(Object *object, const McOperand *address) {
    if (!object->options.as_text)
        return;
    McOperand plain = *address;
    SectionType type = object_current(object)->spec.type;
    bool is_constructor = type >= SECTION_INIT_ARRAY && type <= SECTION_PREINIT_ARRAY;
    if (is_constructor)
        plain.value = 0;
    buffer_text(&object->text, "\t.word ");
    inst_print_address(&object->text, &plain, (SymbolNamer){name_in_object, object});
    if (is_constructor)
        buffer_text(&object->text, "(target1)");
    if (is_constructor && address->value != 0)
        buffer_printf(&object->text, "%+ld", (long)address->value);
    buffer_char(&object->text, '\n');
}

void text_inst(Object *object, const McInst *inst, uint32_t bits, bool wide_suffix) {
    if (!object->options.as_text)
        return;
    Buffer *out = &object->text;
    buffer_char(out, '\t');
    if (inst_misread_by_gnu_as(inst))
        buffer_printf(out, ".inst.w 0x%08lx @ ", (unsigned long)bits);
    inst_print(out, inst, wide_suffix, (SymbolNamer){name_in_object, object});
    buffer_char(out, '\n');
}

void text_epilogue(Object *object) {
    for (SymbolId i = 1; i < object->symbols.count; i++) {
        const Symbol *symbol = &object->symbols.items[i];
        bool is_plain = symbol->binding != BIND_WEAK && symbol->scope == VISIBLE_DEFAULT;
        if (symbol->alias_of) {
            if (symbol->section)
                write_binding(object, symbol);
            buffer_printf(&object->text, "\t.%s %s, %s",
                          symbol->type == HOLDS_CODE ? "thumb_set" : "set", symbol->name,
                          object_symbol_name(object, symbol->alias_of));
            if (symbol->value != 0)
                buffer_printf(&object->text, "+%lu", (unsigned long)symbol->value);
            buffer_char(&object->text, '\n');
        } else if (symbol->is_common) {
            write_binding(object, symbol);
            text_line(object, "\t.comm %s, %lu, %lu", symbol->name, (unsigned long)symbol->size,
                      (unsigned long)symbol->value);
        } else if (!symbol->section && ((symbol->is_used && !is_plain) || symbol->is_announced)) {
            write_binding(object, symbol);
        }
    }
}
