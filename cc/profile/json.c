// The report for programs. docs/ci.md describes its members.
#include "cc/profile/report.h"
#include "cc/support/escape.h"

static void number_member(Buffer *out, const char *name, uint64_t value) {
    buffer_printf(out, ", \"%s\": %llu", name, (unsigned long long)value);
}

static void line_members(Buffer *out, ListedLine line) {
    if (!line.file)
        return;
    buffer_text(out, ", \"file\": ");
    escape_json(out, line.file->name);
    number_member(out, "line", line.number);
}

static void open_element(Buffer *out, uint32_t index, const char *first_member) {
    buffer_printf(out, "%s\n    {\"%s\": ", index ? "," : "", first_member);
}

static void write_functions(Buffer *out, const Profile *profile) {
    for (uint32_t i = 0; i < profile->ranking.count; i++) {
        const Routine *routine = profile->ranking.items[i];
        open_element(out, i, "name");
        escape_json(out, routine->name);
        number_member(out, "address", routine->start);
        number_member(out, "calls", routine->calls);
        number_member(out, "own_cycles", routine->own_cycles);
        number_member(out, "total_cycles", routine->total_cycles);
        number_member(out, "longest_call", routine->longest_call);
        line_members(out, routine->code.items[0]->line);
        buffer_char(out, '}');
    }
}

static void write_loops(Buffer *out, const Profile *profile) {
    for (uint32_t i = 0; i < profile->loops.count; i++) {
        const HotLoop *loop = &profile->loops.items[i];
        open_element(out, i, "function");
        escape_json(out, loop->head->routine->name);
        number_member(out, "address", loop->head->address);
        number_member(out, "iterations", loop->head->count);
        number_member(out, "own_cycles", loop->cycles);
        line_members(out, loop->end->line);
        buffer_char(out, '}');
    }
}

void report_json(Buffer *out, const Profile *profile) {
    buffer_printf(out,
                  "{\n  \"format\": \"mcc-profile\",\n  \"version\": %d,\n"
                  "  \"note\": \"" PROFILE_CAVEAT "\",\n  \"program\": ",
                  PROFILE_FORMAT_VERSION);
    escape_json(out, profile->name);
    buffer_printf(out,
                  ",\n  \"status\": %d,\n  \"instructions\": %llu,\n  \"cycles\": %llu,\n"
                  "  \"stack\": {\"bytes\": %lu, \"is_lower_bound\": %s},\n  \"functions\": [",
                  profile->status, (unsigned long long)profile->total.instructions,
                  (unsigned long long)profile->total.cycles, (unsigned long)profile->deepest_stack,
                  profile->computes_sp ? "true" : "false");
    write_functions(out, profile);
    buffer_text(out, "\n  ],\n  \"loops\": [");
    write_loops(out, profile);
    buffer_text(out, "\n  ],\n  \"regions\": [");
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        open_element(out, i, "instructions");
        buffer_printf(out, "%llu", (unsigned long long)profile->regions.items[i].instructions);
        number_member(out, "cycles", profile->regions.items[i].cycles);
        buffer_char(out, '}');
    }
    buffer_text(out, "\n  ]\n}\n");
}
