// Writes .debug_macro, which before DWARF 5 was an extension of GNU's with the same form. The
// nesting of files is worked out from where each directive stands.
#include "backend/armv81m/dwarf/writer.h"

enum { HAS_LINE_TABLE = 2 };

typedef struct {
    Dwarf *dwarf;
    Stream *out;
    VEC(const Inclusion *) open; // the main file first
} MacroWriter;

// The text of the predefined macros and of the command line.
static bool is_made_up(const Inclusion *inclusion) {
    return inclusion->file->path[0] == '<' && inclusion->base != 1;
}

static void start_file(MacroWriter *w, uint32_t line, const char *path) {
    put_byte(w->out, DW_MACRO_start_file);
    put_unsigned(w->out, line);
    put_unsigned(w->out, dwarf_file_number(w->dwarf, path));
}

// Opens the file of `loc` and those that include it, and returns how many those are.
static uint32_t enter(MacroWriter *w, SourceLoc loc) {
    SourceManager *sources = w->dwarf->debug->sources;
    const Inclusion *inclusion = loc ? source_inclusion(sources, loc) : NULL;
    if (!inclusion || is_made_up(inclusion) || !inclusion->included_at)
        return 0;
    uint32_t depth = enter(w, inclusion->included_at);
    if (depth < w->open.count && w->open.items[depth] == inclusion)
        return depth + 1;
    for (; w->open.count > depth; w->open.count--)
        put_byte(w->out, DW_MACRO_end_file);
    SourceLoc from = inclusion->included_at;
    start_file(
        w, is_made_up(source_inclusion(sources, from)) ? 0 : source_position(sources, from).line,
        inclusion->file->path);
    vec_push(w->out->arena, &w->open, inclusion);
    return depth + 1;
}

void write_macros(Dwarf *dwarf) {
    SourceManager *sources = dwarf->debug->sources;
    MacroWriter w = {dwarf, &dwarf->streams[STREAM_MACROS], {0}};
    put_number(w.out, dwarf->version, 2);
    put_byte(w.out, HAS_LINE_TABLE);
    put_offset_into(dwarf, w.out, STREAM_LINES, 0);
    start_file(&w, 0, dwarf->source_name);
    for (uint32_t i = 0; i < dwarf->debug->macros.count; i++) {
        const MacroEvent *event = &dwarf->debug->macros.items[i];
        for (uint32_t depth = enter(&w, event->loc); w.open.count > depth; w.open.count--)
            put_byte(w.out, DW_MACRO_end_file);
        bool has_line = !is_made_up(source_inclusion(sources, event->loc));
        put_byte(w.out, event->is_definition ? DW_MACRO_define_strp : DW_MACRO_undef_strp);
        put_unsigned(w.out, has_line ? source_position(sources, event->loc).line : 0);
        put_pooled(dwarf, w.out, event->text);
    }
    for (uint32_t left = w.open.count + 1; left > 0; left--)
        put_byte(w.out, DW_MACRO_end_file);
    put_byte(w.out, 0);
}
