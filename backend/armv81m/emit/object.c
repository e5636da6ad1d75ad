// Collects sections, symbols and data. The bytes are always built, since layout needs their
// addresses; assembly text, when it is wanted, is written alongside.
#include "backend/armv81m/emit/contents.h"

Object *object_new(Arena *arena, const ObjectOptions *options) {
    Object *object = NEW(arena, Object);
    object->arena = arena;
    object->options = *options;
    object->names.arena = arena;
    vec_extend(arena, &object->sections, 1U);
    vec_extend(arena, &object->symbols, 1U);
    vec_extend(arena, &object->labels, 1U);
    text_prologue(object);
    return object;
}

void object_free(Object *object) {
    for (uint32_t i = 0; i < object->sections.count; i++)
        buffer_free(&object->sections.items[i].bytes);
    buffer_free(&object->text);
}

static NameUse *name_use(Object *object, const Name *name) {
    vec_extend(object->arena, &object->name_uses, name->id + 1);
    return &object->name_uses.items[name->id];
}

SectionId object_section(Object *object, const char *name, SectionSpec spec) {
    const Name *interned = name_of(&object->names, name);
    NameUse *use = name_use(object, interned);
    if (!use->section) {
        use->section = object->sections.count;
        vec_push(object->arena, &object->sections,
                 (Section){.name = interned->text, .spec = spec, .alignment = 1});
    }
    return use->section;
}

SectionSpec object_section_spec(const Object *object, SectionId section) {
    return object->sections.items[section].spec;
}

SymbolId object_symbol(Object *object, const char *name) {
    const Name *interned = name_of(&object->names, name);
    NameUse *use = name_use(object, interned);
    if (!use->symbol) {
        use->symbol = object->symbols.count;
        Symbol symbol = {.name = interned->text};
        symbol.binding = symbol_is_temporary(&symbol) ? BIND_LOCAL : BIND_GLOBAL;
        vec_push(object->arena, &object->symbols, symbol);
    }
    return use->symbol;
}

const char *object_symbol_name(const Object *object, SymbolId symbol) {
    return object->symbols.items[symbol].name;
}

bool object_symbol_is_defined(const Object *object, SymbolId symbol) {
    const Symbol *info = &object->symbols.items[symbol];
    return info->section || info->is_common || info->alias_of;
}

void object_bind(Object *object, SymbolId symbol, SymbolBinding binding, SymbolScope scope) {
    Symbol *info = &object->symbols.items[symbol];
    if (!info->is_from_assembly && !info->is_announced)
        info->binding = binding;
    info->scope = scope;
}

void object_announce(Object *object, SymbolId symbol, bool is_weak) {
    Symbol *info = &object->symbols.items[symbol];
    info->binding = is_weak || info->binding == BIND_WEAK ? BIND_WEAK : BIND_GLOBAL;
    info->is_announced = true;
}

void object_drop_text(Object *object) {
    object->options.as_text = false;
}

static Symbol *new_definition(Object *object, SymbolId symbol) {
    if (object_symbol_is_defined(object, symbol))
        internal_error("symbol '%s' is defined twice", object_symbol_name(object, symbol));
    return &object->symbols.items[symbol];
}

void object_common(Object *object, SymbolId symbol, uint32_t size, uint32_t alignment) {
    Symbol *info = new_definition(object, symbol);
    CHECK(info->binding == BIND_GLOBAL);
    info->is_common = true;
    info->type = HOLDS_DATA;
    info->size = size;
    info->value = MAX(alignment, 1);
}

void object_alias(Object *object, SymbolId symbol, SymbolId target, uint32_t offset) {
    Symbol *info = new_definition(object, symbol);
    info->alias_of = target;
    info->value = offset;
}

Label object_new_label(Object *object) {
    vec_push(object->arena, &object->labels, (LabelPlace){0});
    return object->labels.count - 1;
}

uint32_t object_label_offset(const Object *object, Label label) {
    return object->labels.items[label].offset;
}

void object_place_label(Object *object, Label label) {
    object->labels.items[label].section = object->current;
    object->labels.items[label].offset = object_current(object)->size;
    text_line(object, ".L%lu:", (unsigned long)label);
}

static void put_zeros(Section *section, uint32_t size) {
    if (section->spec.type != SECTION_NOBITS && size > 0)
        buffer_extend(&section->bytes, size);
    section->size += size;
}

void object_put(Object *object, uint64_t value, unsigned size) {
    Section *section = object_current(object);
    CHECK(section->spec.type != SECTION_NOBITS);
    buffer_little_endian(&section->bytes, value, size);
    section->size += size;
}

void object_put_inst(Object *object, uint32_t bits, unsigned size) {
    object_put(object, size == 4 ? bits << 16 | bits >> 16 : bits, size);
}

void object_put_fixup(Object *object, Fixup fixup) {
    Section *section = object_current(object);
    fixup.offset = section->size;
    vec_push(object->arena, &section->fixups, fixup);
    if (fixup.target.kind == MC_SYMBOL) {
        Symbol *symbol = &object->symbols.items[fixup.target.symbol];
        symbol->is_used = true;
        if (fixup.target.part == PART_TLS_OFFSET)
            symbol->type = HOLDS_THREAD_DATA;
    }
    object_put(object, 0, fixup.kind == FIXUP_DIFFERENCE ? fixup.size : 4);
}

void object_map(Object *object, bool is_code) {
    Section *section = object_current(object);
    if (section->mappings.count > 0 && vec_last(&section->mappings).offset == section->size)
        section->mappings.count--;
    bool is_change = section->mappings.count > 0
                         ? vec_last(&section->mappings).is_code != is_code
                         : is_code || (section->spec.flags & SECTION_EXECUTE);
    if (is_change)
        vec_push(object->arena, &section->mappings, (Mapping){section->size, is_code});
}

static void pad(Object *object, uint32_t alignment) {
    Section *section = object_current(object);
    uint32_t gap = align_up(section->size, alignment) - section->size;
    if (!(section->spec.flags & SECTION_EXECUTE) || section->spec.type == SECTION_NOBITS) {
        put_zeros(section, gap);
        return;
    }
    put_zeros(section, gap & 1);
    if (gap & 2)
        object_put_inst(object, inst_info(INST_T_NOP)->bits, 2);
    for (; gap >= 4; gap -= 4)
        object_put_inst(object, inst_info(INST_NOP)->bits, 4);
}

void object_align(Object *object, uint32_t alignment) {
    if (alignment <= 1)
        return;
    CHECK(is_power_of_two(alignment));
    Section *section = object_current(object);
    section->alignment = MAX(section->alignment, alignment);
    pad(object, alignment);
    text_line(object, "\t.p2align %u", trailing_zeros(alignment));
}

void object_begin_symbol(Object *object, SectionId section, SymbolId symbol, uint32_t alignment,
                         SymbolType type) {
    text_line(object, "%s", "");
    if (object->current != section || object->section_is_in_doubt) {
        object->section_is_in_doubt = false;
        object->current = section;
        text_section(object);
    }
    object_align(object, alignment);
    object_map(object, type == HOLDS_CODE);
    object->open_symbol = symbol;
    if (symbol) {
        Symbol *info = new_definition(object, symbol);
        info->section = section;
        info->value = object_current(object)->size;
        info->type = type;
        text_symbol(object, info);
    }
}

void object_end_at_here(Object *object, Symbol *symbol) {
    if (!symbol_is_temporary(symbol)) {
        symbol->size = object_current(object)->size - symbol->value;
        text_line(object, "\t.size %s, .-%s", symbol->name, symbol->name);
    }
}

void object_end_symbol(Object *object) {
    if (object->open_symbol)
        object_end_at_here(object, &object->symbols.items[object->open_symbol]);
    object->open_symbol = 0;
}

void object_begin_data(Object *object, SectionId section, SymbolId symbol, uint32_t alignment) {
    bool is_per_thread = object_section_spec(object, section).flags & SECTION_TLS;
    object_begin_symbol(object, section, symbol, alignment,
                        is_per_thread ? HOLDS_THREAD_DATA : HOLDS_DATA);
}

void object_end_data(Object *object) {
    object_end_symbol(object);
}

void object_bytes(Object *object, const void *bytes, uint32_t size) {
    if (size == 0)
        return;
    Section *section = object_current(object);
    CHECK(section->spec.type != SECTION_NOBITS);
    buffer_append(&section->bytes, bytes, size);
    section->size += size;
    text_bytes(object, bytes, size);
}

void object_zeros(Object *object, uint32_t size) {
    put_zeros(object_current(object), size);
    if (size > 0)
        text_line(object, "\t.space %lu", (unsigned long)size);
}

void object_address(Object *object, McOperand address) {
    CHECK(address.kind == MC_SYMBOL || address.kind == MC_LABEL);
    object_put_fixup(object, (Fixup){FIXUP_WORD, .target = address});
    text_address(object, &address);
}

void object_label_difference(Object *object, Label label, Label base, int32_t addend,
                             uint32_t size) {
    Fixup fixup = {FIXUP_DIFFERENCE, .target = mc_label(label), .size = (uint8_t)size,
                   .base = base};
    fixup.target.value = addend;
    object_put_fixup(object, fixup);
    text_line(object, "\t.%s .L%lu-.L%lu%+ld",
              size == 1   ? "byte"
              : size == 2 ? "short"
              : size == 4 ? "word"
                          : "quad",
              (unsigned long)label, (unsigned long)base, (long)addend);
}

// Points the alias straight at a symbol that is no alias, and gives it that symbol's place.
static void resolve_alias(Object *object, Symbol *alias) {
    Symbol *symbols = object->symbols.items;
    for (uint32_t steps = 0; symbols[alias->alias_of].alias_of; steps++) {
        if (steps == object->symbols.count)
            internal_error("alias '%s' leads back to itself", alias->name);
        alias->value += symbols[alias->alias_of].value;
        alias->alias_of = symbols[alias->alias_of].alias_of;
    }
    Symbol *target = &symbols[alias->alias_of];
    alias->section = target->section;
    alias->size = target->size;
    target->is_used |= alias->is_used;
    if (target->section)
        alias->type = target->type;
    else if (alias->type == HOLDS_THREAD_DATA)
        target->type = alias->type;
}

void object_finish(Object *object, Buffer *out) {
    for (SymbolId i = 1; i < object->symbols.count; i++)
        if (object->symbols.items[i].alias_of)
            resolve_alias(object, &object->symbols.items[i]);
    if (object->options.as_text) {
        text_epilogue(object);
        buffer_append(out, object->text.data, object->text.size);
    } else {
        // As GNU as does, so that both ways to an object give the same image.
        for (object->current = 1; object->current < object->sections.count; object->current++)
            if (object_current(object)->spec.flags & SECTION_EXECUTE)
                pad(object, MIN(object_current(object)->alignment, 4));
        elf_write(object, out);
    }
    object_free(object);
}
