// The report for a terminal.
#include <string.h>

#include "backend/armv81m/isa/print.h"
#include "cc/profile/report.h"

enum { SHOWN_FUNCTIONS = 20, SHOWN_LOOPS = 8 };

const char *listed_line_text(ListedLine line) {
    bool is_known = line.file && line.number - 1 < line.file->lines.count;
    return is_known ? line.file->lines.items[line.number - 1] : "";
}

static const char *the_name(const void *owner, SymbolId symbol) {
    (void)symbol;
    return owner;
}

void report_instruction(Buffer *out, const Profile *profile, const Executed *executed) {
    McInst inst = executed->inst;
    if (inst.kind == INST_NONE) {
        buffer_printf(out, ".inst 0x%lx", (unsigned long)executed->bits);
        return;
    }
    Buffer target = {0};
    if (executed->target) {
        const Routine *routine = profile_routine_at(profile, executed->target);
        if (routine->start == executed->target)
            buffer_text(&target, routine->name);
        else
            buffer_printf(&target, "%lx", (unsigned long)executed->target);
        inst.operands[inst_info(inst.kind)->operand_count - 1] = mc_symbol(1, 0, PART_WHOLE);
    }
    inst_print(out, &inst, false, (SymbolNamer){the_name, buffer_string(&target)});
    buffer_free(&target);
}

void report_deepest_path(Buffer *out, const Profile *profile) {
    TextVec names = {0};
    for (const CallNode *node = profile->deepest_node; node && node->routine; node = node->parent)
        vec_push(profile->arena, &names, node->routine->name);
    for (uint32_t i = names.count; i-- > 0;)
        buffer_printf(out, "%s%s", names.items[i], i ? " > " : "");
}

static void print_functions(Buffer *out, const Profile *profile) {
    buffer_printf(out, "\n%12s %6s %13s %9s %13s  function\n", "own cycles", "share",
                  "total cycles", "calls", "longest call");
    for (uint32_t i = 0; i < MIN(profile->ranking.count, SHOWN_FUNCTIONS); i++) {
        const Routine *routine = profile->ranking.items[i];
        buffer_printf(out, "%12llu %5.1f%% %13llu %9llu %13llu  %s\n",
                      (unsigned long long)routine->own_cycles,
                      profile_percent(profile, routine->own_cycles),
                      (unsigned long long)routine->total_cycles, (unsigned long long)routine->calls,
                      (unsigned long long)routine->longest_call, routine->name);
    }
    if (profile->ranking.count > SHOWN_FUNCTIONS)
        buffer_printf(out, "%59sand %lu more, which --json and --html list\n", "",
                      (unsigned long)(profile->ranking.count - SHOWN_FUNCTIONS));
}

static void print_loops(Buffer *out, const Profile *profile) {
    if (profile->loops.count > 0)
        buffer_printf(out, "\n%12s %6s %13s %9s  hot loop\n", "own cycles", "share", "iterations",
                      "each");
    for (uint32_t i = 0; i < MIN(profile->loops.count, SHOWN_LOOPS); i++) {
        const HotLoop *loop = &profile->loops.items[i];
        buffer_printf(out, "%12llu %5.1f%% %13llu %9.2f  %s, %lx", (unsigned long long)loop->cycles,
                      profile_percent(profile, loop->cycles), (unsigned long long)loop->head->count,
                      (double)loop->cycles / (double)loop->head->count, loop->head->routine->name,
                      (unsigned long)loop->head->address);
        ListedLine line = loop->end->line;
        if (line.file && line.file->lines.count > 0)
            buffer_printf(out, ", %s:%lu", line.file->name, (unsigned long)line.number);
        buffer_char(out, '\n');
    }
}

void report_text(Buffer *out, const Profile *profile) {
    buffer_printf(out, "%s: %llu instructions, %llu cycles\n" PROFILE_CAVEAT "\n", profile->name,
                  (unsigned long long)profile->total.instructions,
                  (unsigned long long)profile->total.cycles);
    print_functions(out, profile);
    print_loops(out, profile);
    buffer_printf(out, "\ndeepest stack: %s%lu bytes, in ", profile->computes_sp ? "at least " : "",
                  (unsigned long)profile->deepest_stack);
    report_deepest_path(out, profile);
    if (profile->computes_sp)
        buffer_printf(out, "\n(%s computes its stack pointer, which the trace does not show)",
                      profile->computes_sp->name);
    buffer_text(out, profile->regions.count > 0 ? "\n\n" : "\n");
    for (uint32_t i = 0; i < profile->regions.count; i++)
        buffer_printf(out, "region %lu: %llu instructions, %llu cycles\n", (unsigned long)i,
                      (unsigned long long)profile->regions.items[i].instructions,
                      (unsigned long long)profile->regions.items[i].cycles);
}

void report_annotated(Buffer *out, const Profile *profile, const Routine *routine) {
    enum { INSTRUCTION_WIDTH = 36 };
    buffer_printf(out, "\n%s: %llu own cycles\n%9s %9s %10s %6s\n", routine->name,
                  (unsigned long long)routine->own_cycles, "address", "count", "cycles", "each");
    const Executed *before = NULL;
    for (uint32_t i = 0; i < routine->code.count; before = routine->code.items[i++]) {
        const Executed *executed = routine->code.items[i];
        if (before && executed_end(before) != executed->address)
            buffer_printf(out, "%9s\n", "...");
        buffer_printf(out, "%9lx %9llu %10llu %6.2f  ", (unsigned long)executed->address,
                      (unsigned long long)executed->count, (unsigned long long)executed->cycles,
                      (double)executed->cycles / (double)executed->count);
        size_t start = out->size;
        report_instruction(out, profile, executed);
        ListedLine line = executed->line;
        if (line.file &&
            !(before && before->line.file == line.file && before->line.number == line.number)) {
            const char *text = listed_line_text(line), *slash = strrchr(line.file->name, '/');
            buffer_printf(out, "%*s %s:%lu%s%s",
                          MAX(0, INSTRUCTION_WIDTH - (int)(out->size - start)), "",
                          slash ? slash + 1 : line.file->name, (unsigned long)line.number,
                          *text ? "  " : "", text + strspn(text, " \t"));
        }
        buffer_char(out, '\n');
    }
}
