// Runs the writers of the sections, and hands their streams to the object.
#include <string.h>

#include "backend/armv81m/dwarf/writer.h"

Dwarf *dwarf_new(Context *ctx, const Unit *unit, Object *object, DataPlan *data, bool as_text) {
    if (!unit->debug)
        return NULL;
    Dwarf *dwarf = NEW(ctx->arena, Dwarf);
    *dwarf = (Dwarf){.ctx = ctx,
                     .debug = unit->debug,
                     .source_name = strcmp(unit->source_name, "-") ? unit->source_name : "<stdin>",
                     .object = object,
                     .data = data,
                     .version = ctx->options.debug.dwarf_version,
                     .knows_sizes = !as_text,
                     .names = {.arena = ctx->arena}};
    for (StreamId id = 0; id < STREAM_COUNT; id++)
        dwarf->streams[id].arena = ctx->arena;
    dwarf_file_number(dwarf, dwarf->source_name);
    return dwarf;
}

const char *dwarf_path(const Dwarf *dwarf, const char *path) {
    const PrefixMaps *maps = &dwarf->ctx->options.debug.prefix_maps;
    for (uint32_t i = maps->count; i-- > 0;) {
        size_t length = strlen(maps->items[i].from);
        if (strncmp(path, maps->items[i].from, length) == 0)
            return arena_printf(dwarf->ctx->arena, "%s%s", maps->items[i].to, path + length);
    }
    return path;
}

uint32_t dwarf_file_number(Dwarf *dwarf, const char *path) {
    Arena *arena = dwarf->ctx->arena;
    MapValue *number = map_slot(arena, &dwarf->file_numbers, name_of(&dwarf->names, path)->id);
    if (!number->number) {
        const char *mapped = dwarf_path(dwarf, path);
        vec_push(arena, &dwarf->files, *mapped ? mapped : "<unnamed>");
        number->number = dwarf->files.count;
    }
    return (uint32_t)number->number;
}

uint32_t dwarf_distance(const Dwarf *dwarf, Label from, Label to) {
    return object_label_offset(dwarf->object, to) - object_label_offset(dwarf->object, from);
}

static void write_address_ranges(Dwarf *dwarf) {
    Stream *out = &dwarf->streams[STREAM_ADDRESS_RANGES];
    uint32_t length = begin_length(out);
    put_number(out, 2, 2); // this section's own version
    put_offset_into(dwarf, out, STREAM_INFO, 0);
    put_byte(out, 4);
    put_number(out, 0, 5); // no segments, and padding
    for (uint32_t i = 0; i < dwarf->functions.count; i++) {
        CodeRange range = dwarf->functions.items[i]->range;
        put_address(out, range.from, 0);
        put_distance(out, (Address){range.to, 0}, range.from, 4);
    }
    put_number(out, 0, 8);
    end_length(out, length);
}

static void emit_stream(Dwarf *dwarf, Stream *stream, const char *name, uint32_t alignment) {
    Object *object = dwarf->object;
    object_begin_data(object, object_section(object, name, (SectionSpec){0}), 0, alignment);
    if (stream->start)
        object_place_label(object, stream->start);
    uint32_t done = 0;
    for (uint32_t i = 0; i < stream->holes.count; i++) {
        const Hole *hole = &stream->holes.items[i];
        object_bytes(object, stream->bytes.data + done, hole->offset - done);
        if (hole->base)
            object_label_difference(object, hole->target.label, hole->base,
                                    (int32_t)hole->target.value, hole->size);
        else
            object_address(object, hole->target);
        done = hole->offset + hole->size;
    }
    object_bytes(object, stream->bytes.data + done, stream_size(stream) - done);
    object_end_data(object);
    buffer_free(&stream->bytes);
}

static void emit_strings(const Dwarf *dwarf) {
    Object *object = dwarf->object;
    SectionSpec spec = {SECTION_PROGBITS, SECTION_MERGE | SECTION_STRINGS, 1};
    object_begin_data(object, object_section(object, ".debug_str", spec), 0, 1);
    for (uint32_t i = 0; i < dwarf->strings.count; i++) {
        PooledString string = dwarf->strings.items[i];
        object_place_label(object, string.label);
        object_bytes(object, string.text->text, string.text->length + 1);
    }
    object_end_data(object);
}

void dwarf_finish(Dwarf *dwarf) {
    bool is_new = dwarf->version >= 5;
    const char *const names[STREAM_COUNT] = {
        [STREAM_INFO] = ".debug_info",
        [STREAM_ABBREVIATIONS] = ".debug_abbrev",
        [STREAM_LOCATIONS] = is_new ? ".debug_loclists" : ".debug_loc",
        [STREAM_ADDRESS_RANGES] = ".debug_aranges",
        [STREAM_RANGES] = is_new ? ".debug_rnglists" : ".debug_ranges",
        [STREAM_MACROS] = ".debug_macro",
        [STREAM_LINES] = ".debug_line",
        [STREAM_FRAMES] = ".debug_frame",
    };
    write_info(dwarf);
    finish_lists(dwarf);
    if (dwarf->debug->macros.count > 0)
        write_macros(dwarf);
    if (dwarf->functions.count > 0) {
        write_address_ranges(dwarf);
        write_frames(dwarf);
    }
    write_lines(dwarf);
    for (StreamId id = 0; id < STREAM_COUNT; id++)
        if (stream_size(&dwarf->streams[id]) > 0)
            emit_stream(dwarf, &dwarf->streams[id], names[id], id == STREAM_FRAMES ? 4 : 1);
    emit_strings(dwarf);
}

void dwarf_abandon(Dwarf *dwarf) {
    for (StreamId id = 0; id < STREAM_COUNT; id++)
        buffer_free(&dwarf->streams[id].bytes);
}
