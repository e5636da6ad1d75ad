// Passes on assembly that only GNU as can take. Layout must still keep branches and literals in
// reach around it, so it gets a generous guess at the size.
#include <string.h>

#include "backend/armv81m/asm/assemble.h"
#include "backend/armv81m/asm/parse.h"
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/print.h"
#include "cc/support/diag.h"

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
    code_text(a->code,
              arena_printf(ctx->scratch, "%s\t%s\n\t.syntax unified\n\t.thumb",
                           line_marker(ctx, loc), is_mended ? buffer_string(&mended) : text),
              align_up((uint32_t)MIN(guess.bytes, LARGEST_GUESS), 4));
    buffer_free(&mended);
    if (a->unit->foreign_assembly.text)
        return;
    a->unit->foreign_assembly = (AssemblyText){arena_text(ctx->arena, why, strlen(why)), loc};
    diag_warning(ctx->diag, WARN_EXTERNAL_ASSEMBLER, loc, "this file needs GNU as: %s", why);
}
