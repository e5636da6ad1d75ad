// The report as one page. It has no script and loads nothing: the flame graph is nested boxes that
// link to the functions' listings, and a source line opens to show its instructions.
#include <stdlib.h>
#include <string.h>

#include "cc/profile/report.h"
#include "cc/support/escape.h"

enum { SHOWN_LOOPS = 10, SHOWN_REGIONS = 200, DEEPEST_FLAME = 100, LONGEST_GAP = 6 };
#define NARROWEST_FLAME 0.1 // percent

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<style>\n"
    ":root { color-scheme: light dark; --faint: #8884; --heat: #f0803c55 }\n"
    "body { font: 14px/1.45 system-ui, sans-serif; max-width: 76em; margin: 1.5em auto; "
    "padding: 0 1em }\n"
    "h1 { font-size: 1.5em; margin: 0 } h2 { font-size: 1.15em; margin: 1.5em 0 .4em }\n"
    "h3 { font: bold 1em monospace; margin: 1.4em 0 .3em } h3:target { background: var(--heat) }\n"
    "h1, h3, p, td { overflow-wrap: anywhere } p { margin: .3em 0 }\n"
    "small { font: 12px system-ui, sans-serif; opacity: .75 }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "td, th { text-align: right; padding: .1em .8em; border-bottom: 1px solid var(--faint) }\n"
    "td:first-child, th:first-child { text-align: left; padding-left: 0 }\n"
    ".flame { display: flex; flex-direction: column-reverse; min-width: 0 }\n"
    ".flame > div { display: flex; align-items: flex-end }\n"
    ".flame > a { font: 12px/20px monospace; color: #221; text-indent: 4px; overflow: hidden; "
    "white-space: nowrap; text-overflow: ellipsis; text-decoration: none; "
    "box-shadow: inset -1px 1px Canvas }\n"
    ".flame > a:hover, .flame > a:focus { filter: brightness(1.12) }\n"
    ".listing { font: 12px/1.5 monospace; overflow-x: auto; border: 1px solid var(--faint) }\n"
    ".listing summary, .listing p { display: block; white-space: pre; margin: 0; tab-size: 4 }\n"
    ".listing summary { cursor: pointer; "
    "background: linear-gradient(to right, var(--heat) var(--share), transparent 0) }\n"
    ".listing summary:hover { outline: 1px solid var(--faint) } .listing p { opacity: .6 }\n"
    ".listing pre { margin: 0; padding: .2em 0; background: #8882; font: inherit }\n"
    "</style>\n";

static void write_cell(Buffer *out, uint64_t number) {
    buffer_printf(out, "<td>%llu", (unsigned long long)number);
}

static void write_link(Buffer *out, const Routine *routine) {
    buffer_printf(out, "<a href=\"#f%lx\">", (unsigned long)routine->start);
    escape_markup(out, routine->name);
    buffer_text(out, "</a>");
}

static void write_flame(Buffer *out, const Profile *profile, const CallNode *node, unsigned depth);

// A node's list has the newest child first.
static void write_callees(Buffer *out, const Profile *profile, const CallNode *node,
                          unsigned depth) {
    VEC(const CallNode *) shown = {0};
    for (const CallNode *child = node->first_child; child; child = child->next_sibling)
        if (depth < DEEPEST_FLAME &&
            profile_percent(profile, child->total_cycles) >= NARROWEST_FLAME)
            vec_push(profile->arena, &shown, child);
    buffer_text(out, "<div>");
    while (shown.count > 0)
        write_flame(out, profile, vec_pop(&shown), depth + 1);
    buffer_text(out, "</div>");
}

static void write_flame(Buffer *out, const Profile *profile, const CallNode *node, unsigned depth) {
    const Routine *routine = node->routine;
    const char *name = routine ? routine->name : "whole run";
    double width =
        routine ? 100.0 * (double)node->total_cycles / (double)node->parent->total_cycles : 100;
    unsigned hue = 10 + (unsigned)(hash_mix(0, routine ? routine->start : 1) % 40);
    buffer_printf(out, "\n<div class=\"flame\" style=\"width:%.3f%%\"><a ", width);
    if (routine)
        buffer_printf(out, "href=\"#f%lx\" ", (unsigned long)routine->start);
    buffer_printf(out, "style=\"background:hsl(%u,90%%,68%%)\" title=\"", hue);
    escape_markup(out, name);
    buffer_printf(out, ": %llu cycles, %.1f%%\">", (unsigned long long)node->total_cycles,
                  profile_percent(profile, node->total_cycles));
    escape_markup(out, name);
    buffer_text(out, "</a>");
    write_callees(out, profile, node, depth);
    buffer_text(out, "</div>");
}

static void write_functions(Buffer *out, const Profile *profile) {
    enum { UNFOLDED = 8 };
    static const char header[] = "<table><tr><th>Function<th>Own cycles<th>Share<th>Total cycles"
                                 "<th>Calls<th>Longest call\n";
    buffer_printf(out, "<h2>Functions</h2>\n%s", header);
    for (uint32_t i = 0; i < profile->ranking.count; i++) {
        const Routine *routine = profile->ranking.items[i];
        if (i == UNFOLDED)
            buffer_printf(out, "</table><details><summary>%lu more</summary>%s",
                          (unsigned long)(profile->ranking.count - i), header);
        buffer_text(out, "<tr><td>");
        write_link(out, routine);
        write_cell(out, routine->own_cycles);
        buffer_printf(out, "<td>%.1f%%", profile_percent(profile, routine->own_cycles));
        write_cell(out, routine->total_cycles);
        write_cell(out, routine->calls);
        write_cell(out, routine->longest_call);
        buffer_char(out, '\n');
    }
    buffer_text(out, profile->ranking.count > UNFOLDED ? "</table></details>\n" : "</table>\n");
}

static void write_loops(Buffer *out, const Profile *profile) {
    buffer_text(out, "<h2>Hot loops</h2>\n<table><tr><th>Loop<th>Own cycles<th>Share"
                     "<th>Iterations<th>Each\n");
    for (uint32_t i = 0; i < MIN(profile->loops.count, SHOWN_LOOPS); i++) {
        const HotLoop *loop = &profile->loops.items[i];
        if (i > 0 && profile_percent(profile, loop->cycles) < 1)
            break;
        buffer_text(out, "<tr><td>");
        write_link(out, loop->head->routine);
        if (loop->end->line.file)
            buffer_printf(out, ", line %lu", (unsigned long)loop->end->line.number);
        else
            buffer_printf(out, ", %lx", (unsigned long)loop->head->address);
        write_cell(out, loop->cycles);
        buffer_printf(out, "<td>%.1f%%", profile_percent(profile, loop->cycles));
        write_cell(out, loop->head->count);
        buffer_printf(out, "<td>%.2f\n", (double)loop->cycles / (double)loop->head->count);
    }
    buffer_text(out, "</table>\n");
}

static void write_regions(Buffer *out, const Profile *profile) {
    buffer_text(out, "<h2>Regions</h2>\n<table><tr><th>Region<th>Instructions<th>Cycles\n");
    for (uint32_t i = 0; i < MIN(profile->regions.count, SHOWN_REGIONS); i++) {
        buffer_text(out, "<tr>");
        write_cell(out, i);
        write_cell(out, profile->regions.items[i].instructions);
        write_cell(out, profile->regions.items[i].cycles);
    }
    buffer_text(out, "</table>\n");
    if (profile->regions.count > SHOWN_REGIONS)
        buffer_text(out, "<p>The JSON report lists the rest.</p>\n");
}

// Lines whose text is not to be had count as one, which comes last.
static ListedLine shown_line(const Executed *executed) {
    const ListedFile *file = executed->line.file;
    return file && file->lines.count > 0 ? executed->line : (ListedLine){0};
}

static int compare_lines(ListedLine a, ListedLine b) {
    if (a.file != b.file)
        return !a.file ? 1 : !b.file ? -1 : strcmp(a.file->path, b.file->path);
    return (a.number > b.number) - (a.number < b.number);
}

static int by_line(const void *left, const void *right) {
    const Executed *a = *(Executed *const *)left, *b = *(Executed *const *)right;
    int order = compare_lines(shown_line(a), shown_line(b));
    return order ? order : (a->address > b->address) - (a->address < b->address);
}

// What stands between two lines that have code.
static void write_gap(Buffer *out, ListedLine before, ListedLine line) {
    if (line.file && line.file != before.file) {
        buffer_text(out, "<p>    cycles  ");
        escape_markup(out, line.file->name);
        buffer_text(out, "</p>\n");
    } else if (line.file && line.number - before.number > LONGEST_GAP) {
        buffer_printf(out, "<p>%16s</p>\n", "...");
    } else {
        while (line.file && ++before.number < line.number) {
            buffer_printf(out, "<p>%16lu  ", (unsigned long)before.number);
            escape_markup(out, listed_line_text(before));
            buffer_text(out, "</p>\n");
        }
    }
}

static void write_line(Buffer *out, const Profile *profile, Executed *const *code, uint32_t count) {
    ListedLine line = shown_line(code[0]);
    uint64_t cycles = 0;
    Buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        cycles += code[i]->cycles;
        buffer_printf(&text, "%10llu %9llu x  %8lx  ", (unsigned long long)code[i]->cycles,
                      (unsigned long long)code[i]->count, (unsigned long)code[i]->address);
        report_instruction(&text, profile, code[i]);
        buffer_char(&text, '\n');
    }
    buffer_printf(out, "<details><summary style=\"--share:%.1f%%\">%10llu ",
                  100.0 * (double)cycles / (double)MAX(code[0]->routine->own_cycles, 1),
                  (unsigned long long)cycles);
    if (line.file)
        buffer_printf(out, "%5lu  ", (unsigned long)line.number);
    escape_markup(out, line.file ? listed_line_text(line) : "       (no source)");
    buffer_text(out, "</summary><pre>");
    escape_markup(out, buffer_string(&text));
    buffer_text(out, "</pre></details>\n");
    buffer_free(&text);
}

static void write_listing(Buffer *out, const Profile *profile, const Routine *routine) {
    uint32_t count = routine->code.count;
    Executed **code = arena_copy(profile->arena, routine->code.items, count * sizeof(Executed *));
    qsort(code, count, sizeof(Executed *), by_line);
    buffer_printf(out, "<h3 id=\"f%lx\">", (unsigned long)routine->start);
    escape_markup(out, routine->name);
    buffer_printf(out, " <small>%llu own cycles</small></h3>\n<div class=\"listing\">\n",
                  (unsigned long long)routine->own_cycles);
    ListedLine before = {0};
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        ListedLine line = shown_line(code[start]);
        while (end < count && compare_lines(shown_line(code[end]), line) == 0)
            end++;
        write_gap(out, before, line);
        write_line(out, profile, code + start, end - start);
        before = line;
    }
    buffer_text(out, "</div>\n");
}

static void write_summary(Buffer *out, const Profile *profile) {
    buffer_text(out, "<title>Profile of ");
    escape_markup(out, profile->name);
    buffer_text(out, "</title>\n<h1>Profile of ");
    escape_markup(out, profile->name);
    buffer_printf(out,
                  "</h1>\n<p><b>%llu cycles</b>, %llu instructions, exit status %d. " PROFILE_CAVEAT
                  "</p>\n<p>Deepest stack: %s%lu bytes <small>in ",
                  (unsigned long long)profile->total.cycles,
                  (unsigned long long)profile->total.instructions, profile->status,
                  profile->computes_sp ? "at least " : "", (unsigned long)profile->deepest_stack);
    Buffer path = {0};
    report_deepest_path(&path, profile);
    escape_markup(out, buffer_string(&path));
    buffer_free(&path);
    buffer_text(out, "</small></p>\n");
}

void report_html(Buffer *out, const Profile *profile) {
    buffer_text(out, head);
    write_summary(out, profile);
    buffer_text(out, "<h2>Flame graph <small>callees stand on their callers; width is cycles; "
                     "click for the source</small></h2>");
    write_flame(out, profile, profile->nodes.items[0], 0);
    write_functions(out, profile);
    if (profile->loops.count > 0)
        write_loops(out, profile);
    if (profile->regions.count > 0)
        write_regions(out, profile);
    buffer_text(out, "<h2>Source <small>click a line for its instructions</small></h2>\n");
    for (uint32_t i = 0; i < profile->ranking.count; i++)
        write_listing(out, profile, profile->ranking.items[i]);
    buffer_text(out, "</html>\n");
}
