// Writes .debug_line. Each function is a sequence of its own, so that the linker may drop any.
#include "backend/armv81m/dwarf/writer.h"

enum { LINE_BASE = -5, LINE_RANGE = 14, OPCODE_BASE = 13, INSTRUCTION_UNIT = 2 };
// A fixed advance has 16 bits, which leaves room for assembly to be far larger than was thought.
enum { LONGEST_FIXED_ADVANCE = 4096 };

// The registers of DWARF's line machine.
typedef struct {
    Dwarf *dwarf;
    Stream *out;
    Label label;
    const char *path;
    uint32_t file, line, column;
    bool is_statement;
} LineMachine;

static void write_files(const Dwarf *dwarf, Stream *out) {
    if (dwarf->version < 5) {
        put_byte(out, 0); // no folder but that of the compilation
        for (uint32_t i = 0; i < dwarf->files.count; i++) {
            put_text(out, dwarf->files.items[i]);
            put_number(out, 0, 3); // its folder, time and size
        }
        put_byte(out, 0);
        return;
    }
    static const uint8_t folder_format[] = {1, DW_LNCT_path, DW_FORM_string};
    static const uint8_t file_format[] = {2, DW_LNCT_path, DW_FORM_string, DW_LNCT_directory_index,
                                          DW_FORM_udata};
    buffer_append(&out->bytes, folder_format, sizeof folder_format);
    put_unsigned(out, 1);
    put_text(out, dwarf_path(dwarf, dwarf->ctx->options.debug.folder));
    buffer_append(&out->bytes, file_format, sizeof file_format);
    // The main file is both 0 and 1, so that the numbers are the same in either version.
    put_unsigned(out, dwarf->files.count + 1);
    for (uint32_t number = 0; number <= dwarf->files.count; number++) {
        put_text(out, dwarf->files.items[number ? number - 1 : 0]);
        put_unsigned(out, 0);
    }
}

static void write_header(const Dwarf *dwarf, Stream *out) {
    static const uint8_t operand_counts[OPCODE_BASE - 1] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
    put_number(out, dwarf->version, 2);
    if (dwarf->version >= 5)
        put_number(out, 4, 2); // the size of an address, and of a segment selector
    uint32_t length = begin_length(out);
    put_byte(out, INSTRUCTION_UNIT);
    put_byte(out, 1); // operations in an instruction
    put_byte(out, 1); // a row starts a statement unless it says otherwise
    put_byte(out, (uint8_t)LINE_BASE);
    put_byte(out, LINE_RANGE);
    put_byte(out, OPCODE_BASE);
    buffer_append(&out->bytes, operand_counts, sizeof operand_counts);
    write_files(dwarf, out);
    end_length(out, length);
}

static void put_extended(Stream *out, unsigned opcode, unsigned operand_size) {
    put_byte(out, 0);
    put_unsigned(out, 1 + operand_size);
    put_byte(out, opcode);
}

// Moves to `label`, but may leave up to `spare` units of that to the caller, and returns those.
static uint32_t advance(LineMachine *m, Label label, uint32_t spare) {
    Label from = m->label;
    m->label = label;
    uint32_t distance = from ? dwarf_distance(m->dwarf, from, label) : 0;
    if (from && m->dwarf->knows_sizes) {
        if (distance / INSTRUCTION_UNIT <= spare)
            return distance / INSTRUCTION_UNIT;
        put_byte(m->out, DW_LNS_advance_pc);
        put_unsigned(m->out, distance / INSTRUCTION_UNIT);
    } else if (from && distance <= LONGEST_FIXED_ADVANCE) {
        put_byte(m->out, DW_LNS_fixed_advance_pc);
        put_distance(m->out, (Address){label, 0}, from, 2);
    } else {
        put_extended(m->out, DW_LNE_set_address, 4);
        put_address(m->out, label, 0);
    }
    return 0;
}

static void set_register(Stream *out, unsigned opcode, uint32_t *current, uint32_t wanted) {
    if (*current != wanted) {
        put_byte(out, opcode);
        put_unsigned(out, wanted);
        *current = wanted;
    }
}

static void write_row(LineMachine *m, const LineRow *row) {
    SourcePosition at = source_position(m->dwarf->debug->sources, row->loc);
    if (at.path != m->path)
        set_register(m->out, DW_LNS_set_file, &m->file, dwarf_file_number(m->dwarf, at.path));
    set_register(m->out, DW_LNS_set_column, &m->column, at.column);
    if (row->is_statement != m->is_statement)
        put_byte(m->out, DW_LNS_negate_stmt);
    if (row->ends_prologue)
        put_byte(m->out, DW_LNS_set_prologue_end);
    int64_t lines = (int64_t)at.line - m->line;
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
        put_byte(m->out, DW_LNS_advance_line);
        put_signed(m->out, lines);
        lines = 0;
    }
    uint32_t opcode = (uint32_t)(OPCODE_BASE + lines - LINE_BASE);
    uint32_t units = advance(m, row->label, (UINT8_MAX - opcode) / LINE_RANGE);
    put_byte(m->out, opcode + units * LINE_RANGE);
    m->path = at.path;
    m->line = at.line;
    m->is_statement = row->is_statement;
}

void write_lines(Dwarf *dwarf) {
    Stream program = {.arena = dwarf->ctx->arena}, *out = &dwarf->streams[STREAM_LINES];
    for (uint32_t i = 0; i < dwarf->functions.count; i++) {
        const FunctionRecord *function = dwarf->functions.items[i];
        if (function->lines.count == 0)
            continue;
        LineMachine machine = {dwarf, &program, .file = 1, .line = 1, .is_statement = true};
        for (uint32_t k = 0; k < function->lines.count; k++)
            write_row(&machine, &function->lines.items[k]);
        advance(&machine, function->range.to, 0);
        put_extended(&program, DW_LNE_end_sequence, 0);
    }
    uint32_t length = begin_length(out);
    write_header(dwarf, out);
    put_stream(out, &program);
    end_length(out, length);
    buffer_free(&program.bytes);
}
