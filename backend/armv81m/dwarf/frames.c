// Writes .debug_frame: one common entry, and for each function the changes from rule to rule.
#include "backend/armv81m/dwarf/writer.h"

enum { CODE_UNIT = 1, DATA_UNIT = 4, SHORT_OPERAND_LIMIT = 64 };

static void end_entry(Stream *out, uint32_t length) {
    while (stream_size(out) % 4 != 0)
        put_byte(out, 0);
    end_length(out, length);
}

static void write_common_entry(Stream *out) {
    uint32_t length = begin_length(out);
    put_number(out, UINT32_MAX, 4);
    put_byte(out, 1); // the version that every tool reads
    put_text(out, "");
    put_unsigned(out, CODE_UNIT);
    put_signed(out, -DATA_UNIT);
    put_byte(out, DWARF_LR);
    put_byte(out, DW_CFA_def_cfa);
    put_unsigned(out, DWARF_SP);
    put_unsigned(out, 0);
    end_entry(out, length);
}

static void advance(const Dwarf *dwarf, Stream *out, Label from, Label to) {
    uint32_t units = dwarf_distance(dwarf, from, to) / CODE_UNIT;
    if (!dwarf->knows_sizes) {
        put_byte(out, DW_CFA_advance_loc4);
        put_distance(out, (Address){to, 0}, from, 4);
    } else if (units < SHORT_OPERAND_LIMIT) {
        put_byte(out, DW_CFA_advance_loc | units);
    } else {
        put_byte(out, units <= UINT16_MAX ? DW_CFA_advance_loc2 : DW_CFA_advance_loc4);
        put_number(out, units, units <= UINT16_MAX ? 2 : 4);
    }
}

static void write_column(Stream *out, unsigned column, int32_t depth) {
    if (column < FIRST_D_COLUMN) {
        put_byte(out, (depth ? DW_CFA_offset : DW_CFA_restore) | column);
    } else {
        put_byte(out, depth ? DW_CFA_offset_extended : DW_CFA_restore_extended);
        put_unsigned(out, DWARF_D0 + column - FIRST_D_COLUMN);
    }
    if (depth)
        put_unsigned(out, (uint32_t)depth / DATA_UNIT);
}

// Where the frame can't be found, the return address is undefined, which ends a backtrace.
static void write_change(Stream *out, const UnwindRule *old, const UnwindRule *rule) {
    if (rule->cfa_register == CFA_LOST) {
        put_byte(out, DW_CFA_undefined);
        put_unsigned(out, DWARF_LR);
        return;
    }
    bool was_lost = old->cfa_register == CFA_LOST;
    if (rule->cfa_register != old->cfa_register) {
        put_byte(out, DW_CFA_def_cfa);
        put_unsigned(out, rule->cfa_register);
        put_unsigned(out, (uint32_t)rule->cfa_offset);
    } else if (rule->cfa_offset != old->cfa_offset) {
        put_byte(out, DW_CFA_def_cfa_offset);
        put_unsigned(out, (uint32_t)rule->cfa_offset);
    }
    for (unsigned column = 0; column < COLUMN_COUNT; column++)
        if (was_lost || rule->depths[column] != old->depths[column])
            write_column(out, column, rule->depths[column]);
    if (rule->return_copy && (was_lost || !old->return_copy)) {
        put_byte(out, DW_CFA_register);
        put_unsigned(out, DWARF_LR);
        put_unsigned(out, reg_number(rule->return_copy));
    } else if (old->return_copy && !rule->return_copy) {
        write_column(out, DWARF_LR, rule->depths[DWARF_LR]);
    }
}

static void write_function(Dwarf *dwarf, Stream *out, const FunctionRecord *function) {
    uint32_t length = begin_length(out);
    put_offset_into(dwarf, out, STREAM_FRAMES, 0);
    put_address(out, function->range.from, 0);
    put_distance(out, (Address){function->range.to, 0}, function->range.from, 4);
    UnwindRow last = {function->range.from, {.cfa_register = DWARF_SP}};
    for (uint32_t i = 0; i < function->unwinding.count; i++) {
        const UnwindRow *row = &function->unwinding.items[i];
        advance(dwarf, out, last.label, row->label);
        write_change(out, &last.rule, &row->rule);
        last = *row;
    }
    end_entry(out, length);
}

void write_frames(Dwarf *dwarf) {
    Stream *out = &dwarf->streams[STREAM_FRAMES];
    write_common_entry(out);
    for (uint32_t i = 0; i < dwarf->functions.count; i++)
        write_function(dwarf, out, dwarf->functions.items[i]);
}
