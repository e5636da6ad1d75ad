#include "backend/armv81m/dwarf/entries.h"

static uint64_t key_of(Subject subject, uint32_t id) {
    return (uint64_t)id << 2 | subject;
}

Entries entries_new(Dwarf *dwarf) {
    Stream empty = {.arena = dwarf->ctx->arena};
    return (Entries){dwarf, &dwarf->streams[STREAM_INFO], empty, empty, .expression = empty};
}

void entries_finish(Entries *e) {
    for (uint32_t i = 0; i < e->references.count; i++) {
        const MapValue *target = map_find(&e->offsets, e->references.items[i].key);
        CHECK(target != NULL);
        patch_word(e->out, e->references.items[i].offset, (uint32_t)target->number);
    }
    put_byte(&e->dwarf->streams[STREAM_ABBREVIATIONS], 0);
    buffer_free(&e->shape.bytes);
    buffer_free(&e->values.bytes);
    buffer_free(&e->expression.bytes);
}

void entry_begin(Entries *e, unsigned tag, bool has_children) {
    put_unsigned(&e->shape, tag);
    put_byte(&e->shape, has_children);
}

void entry_describes(Entries *e, Subject subject, uint32_t id) {
    map_slot(e->out->arena, &e->offsets, key_of(subject, id))->number = stream_size(e->out);
}

bool entry_exists(const Entries *e, Subject subject, uint32_t id) {
    return map_find(&e->offsets, key_of(subject, id)) != NULL;
}

void entry_end(Entries *e) {
    put_number(&e->shape, 0, 2);
    const Name *shape = name_intern(&e->dwarf->names, e->shape.bytes.data, e->shape.bytes.size);
    MapValue *code = map_slot(e->out->arena, &e->codes, shape->id);
    if (!code->number) {
        Stream *abbreviations = &e->dwarf->streams[STREAM_ABBREVIATIONS];
        code->number = e->codes.count;
        put_unsigned(abbreviations, code->number);
        put_stream(abbreviations, &e->shape);
    }
    buffer_truncate(&e->shape.bytes, 0);
    put_unsigned(e->out, code->number);
    for (; e->settled < e->references.count; e->settled++)
        e->references.items[e->settled].offset += stream_size(e->out);
    put_stream(e->out, &e->values);
}

void end_children(Entries *e) {
    put_byte(e->out, 0);
}

void add_attribute(Entries *e, unsigned attribute, unsigned form) {
    put_unsigned(&e->shape, attribute);
    put_unsigned(&e->shape, form);
}

void add_flag(Entries *e, unsigned attribute, bool is_set) {
    if (is_set)
        add_attribute(e, attribute, DW_FORM_flag_present);
}

// A string that is no longer than an offset stays in the entry.
void add_string(Entries *e, unsigned attribute, const char *text) {
    if (!text)
        return;
    bool is_short = !text[0] || !text[1] || !text[2] || !text[3];
    add_attribute(e, attribute, is_short ? DW_FORM_string : DW_FORM_strp);
    if (is_short)
        put_text(&e->values, text);
    else
        put_pooled(e->dwarf, &e->values, text);
}

void add_number(Entries *e, unsigned attribute, uint64_t number) {
    add_attribute(e, attribute, DW_FORM_udata);
    put_unsigned(&e->values, number);
}

void add_address(Entries *e, unsigned attribute, Label label) {
    add_attribute(e, attribute, DW_FORM_addr);
    put_address(&e->values, label, 0);
}

void add_offset(Entries *e, unsigned attribute, StreamId stream, uint32_t offset) {
    add_attribute(e, attribute, DW_FORM_sec_offset);
    put_offset_into(e->dwarf, &e->values, stream, offset);
}

void add_reference(Entries *e, unsigned attribute, Subject subject, uint32_t id) {
    add_attribute(e, attribute, DW_FORM_ref4);
    vec_push(e->out->arena, &e->references,
             (Reference){stream_size(&e->values), key_of(subject, id)});
    put_number(&e->values, 0, 4);
}

// DWARF 4 has no atomic types.
void add_type(Entries *e, const DebugType *type) {
    if (type && type->kind == DEBUG_ATOMIC && e->dwarf->version < 5)
        type = type->base;
    if (type)
        add_reference(e, DW_AT_type, OF_TYPE, type->id);
}

void add_expression(Entries *e, unsigned attribute) {
    if (stream_size(&e->expression) == 0)
        return;
    add_attribute(e, attribute, DW_FORM_exprloc);
    put_unsigned(&e->values, stream_size(&e->expression));
    put_stream(&e->values, &e->expression);
}

void add_position(Entries *e, SourceLoc loc, bool is_call) {
    SourcePosition at = source_position(e->dwarf->debug->sources, loc);
    if (!at.path)
        return;
    add_number(e, is_call ? DW_AT_call_file : DW_AT_decl_file,
               dwarf_file_number(e->dwarf, at.path));
    add_number(e, is_call ? DW_AT_call_line : DW_AT_decl_line, at.line);
    add_number(e, is_call ? DW_AT_call_column : DW_AT_decl_column, at.column);
}
