// Passes on assembly that only GNU as can take. Layout must still keep branches and literals in
// reach around it, so it gets a generous guess at the size.
#include <string.h>

#include "backend/armv81m/asm/assemble.h"
#include "backend/armv81m/asm/parse.h"
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/print.h"
#include "cc/support/limits.h"

// A line that is no known instruction may be a macro.
enum { UNKNOWN_LINE_BYTES = 64, UNKNOWN_COUNT = 256, LARGEST_GUESS = 1 << 20, DEEPEST_REPEAT = 8 };

static uint64_t read_count(Scanner *line) {
    int64_t count;
    return scan_number(line, &count) && count >= 0 ? MIN((uint64_t)count, LARGEST_GUESS)
                                                   : UNKNOWN_COUNT;
}

static uint64_t directive_size(Scanner line) {
    if (scan_keyword(&line, ".space") || scan_keyword(&line, ".skip") ||
        scan_keyword(&line, ".zero") || scan_keyword(&line, ".balign"))
        return read_count(&line);
    if (scan_keyword(&line, ".fill"))
        return 8 * read_count(&line);
    if (scan_keyword(&line, ".align") || scan_keyword(&line, ".p2align")) {
        uint64_t log = read_count(&line);
        return 4U << MIN(log, 12);
    }
    return 4 * strlen(line.at);
}

typedef struct {
    uint64_t bytes;
    uint64_t repeats[DEEPEST_REPEAT + 1];
    unsigned depth;
} Guess;

static void guess_directive(Guess *guess, Scanner line) {
    uint64_t outer = guess->repeats[guess->depth], count = 0;
    if (scan_keyword(&line, ".rept"))
        count = read_count(&line) + 1;
    else if (scan_keyword(&line, ".irp") || scan_keyword(&line, ".irpc"))
        count = strlen(line.at) + 1;
    else if (scan_keyword(&line, ".endr"))
        guess->depth -= guess->depth > 0;
    else
        guess->bytes += outer * directive_size(line);
    guess->depth += count && guess->depth < DEEPEST_REPEAT;
    if (count)
        guess->repeats[guess->depth] = MIN(outer * count, LARGEST_GUESS);
}

// What the text is sure to ask of GNU as: only literal counts are believed.
typedef struct {
    uint64_t text_bytes, reserved_bytes;
} Demand;

static uint64_t capped_product(uint64_t a, uint64_t b) {
    return MIN(MIN(a, UINT32_MAX) * MIN(b, UINT32_MAX), UINT32_MAX);
}

static uint64_t literal_count(Scanner *line) {
    int64_t count;
    return scan_number(line, &count) && count >= 0 ? (uint64_t)count : 1;
}

static Demand measure_demand(const Context *ctx, TextVec lines) {
    Demand demand = {0};
    VEC(uint64_t) outer = {0};
    uint64_t repeats = 1;
    for (uint32_t i = 0; i < lines.count; i++) {
        Scanner line = {lines.items[i], ctx->names};
        demand.text_bytes += capped_product(repeats, strlen(line.at) + 1);
        while (asm_take_label(&line))
            continue;
        bool is_counted = scan_keyword(&line, ".rept");
        if (is_counted || scan_keyword(&line, ".irp") || scan_keyword(&line, ".irpc")) {
            vec_push(ctx->scratch, &outer, repeats);
            repeats = capped_product(repeats, is_counted ? literal_count(&line) : 1);
        } else if (scan_keyword(&line, ".endr") && outer.count > 0) {
            repeats = vec_pop(&outer);
        } else if (scan_keyword(&line, ".space") || scan_keyword(&line, ".skip") ||
                   scan_keyword(&line, ".zero") || scan_keyword(&line, ".fill")) {
            demand.reserved_bytes += capped_product(repeats, literal_count(&line));
        }
    }
    return demand;
}

// Blocks are not followed here, since a macro may open one.
static bool match_in_any_slot(const Context *ctx, Scanner line, AsmInst *found) {
    for (unsigned i = 0; i <= (unsigned)VPT_ELSE + ARM_LE; i++) {
        AsmSlot slot = {(uint8_t)(i > VPT_ELSE ? i - VPT_ELSE : 0),
                        (uint8_t)(i > VPT_ELSE ? 0 : i)};
        if (!asm_match(ctx->scratch, line, slot, ctx->target->machine->hardware, found))
            return true;
    }
    return false;
}

// Adds the line to `mended`, as bits if GNU as would get it wrong, and says whether it did that.
static bool study_line(const Context *ctx, const char *text, Guess *guess, Buffer *mended) {
    Scanner line = {text, ctx->names};
    while (asm_take_label(&line))
        continue;
    AsmInst found;
    uint32_t bits;
    bool is_known = false;
    if (scan_peek(&line) == '.') {
        guess_directive(guess, line);
    } else if (*line.at) {
        is_known = match_in_any_slot(ctx, line, &found);
        guess->bytes += guess->repeats[guess->depth] * (is_known ? 4 : UNKNOWN_LINE_BYTES);
    }
    bool is_misread = is_known && !found.has_target && inst_misread_by_gnu_as(&found.inst) &&
                      !inst_is_narrow(found.inst.kind) && inst_encode(&found.inst, &bits);
    if (is_misread)
        buffer_printf(mended, "\t%.*s.inst.w 0x%08lx @ %s\n", (int)(line.at - text), text,
                      (unsigned long)bits, line.at);
    else
        buffer_printf(mended, "\t%s\n", text);
    return is_misread;
}

// GNU as then reports errors at the C source.
static const char *line_marker(const Context *ctx, SourceLoc loc) {
    SourcePosition at = source_position(ctx->diag->sources, loc);
    if (!at.path || strpbrk(at.path, "\"\\\n"))
        return "";
    return arena_printf(ctx->scratch, "# %lu \"%s\"\n", (unsigned long)at.line, at.path);
}

void assemble_elsewhere(Assembler *a, const char *text, SourceLoc loc, const char *why) {
    Context *ctx = a->ctx;
    TextVec lines = asm_split_lines(ctx->scratch, text);
    Guess guess = {.bytes = 4, .repeats = {1}};
    Buffer mended = {0};
    bool is_mended = false;
    for (uint32_t i = 0; i < lines.count; i++)
        is_mended |= study_line(ctx, lines.items[i], &guess, &mended);
    Demand demand = measure_demand(ctx, lines);
    uint32_t size = align_up((uint32_t)MIN(guess.bytes, LARGEST_GUESS), 4);
    if (!limit_allows(ctx->diag, loc, LIMIT_STORED_BYTES, demand.reserved_bytes) ||
        !assemble_charge(a, demand.text_bytes + size, loc))
        size = 0;
    code_text(a->code,
              arena_printf(ctx->scratch, "%s\t%s\n\t.syntax unified\n\t.thumb",
                           line_marker(ctx, loc), is_mended ? buffer_string(&mended) : text),
              size);
    buffer_free(&mended);
    if (a->unit->foreign_assembly.text)
        return;
    a->unit->foreign_assembly = (AssemblyText){arena_text(ctx->arena, why, strlen(why)), loc};
    diag_warning(ctx->diag, WARN_EXTERNAL_ASSEMBLER, loc, "this file needs GNU as: %s", why);
}
