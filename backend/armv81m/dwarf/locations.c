// Writes location expressions, and the lists of locations and of ranges.
#include "backend/armv81m/dwarf/writer.h"

static Stream *list_stream(Dwarf *dwarf, StreamId id) {
    Stream *out = &dwarf->streams[id];
    if (stream_size(out) == 0 && dwarf->version >= 5) {
        begin_length(out);
        put_number(out, dwarf->version, 2);
        put_number(out, 4, 2); // the size of an address, and of a segment selector
        put_number(out, 0, 4); // no table of offsets
    }
    return out;
}

static void end_list(const Dwarf *dwarf, Stream *out) {
    put_number(out, 0, dwarf->version >= 5 ? 1 : 8);
}

void finish_lists(Dwarf *dwarf) {
    static const StreamId lists[] = {STREAM_LOCATIONS, STREAM_RANGES};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (dwarf->version >= 5 && stream_size(&dwarf->streams[lists[i]]) > 0)
            end_length(&dwarf->streams[lists[i]], 4);
}

// With an address for each end, the range of a function that the linker drops becomes empty. With a
// length it would cover whatever is at address 0, where firmware often is.
uint32_t write_range_list(Dwarf *dwarf, const CodeRanges *ranges) {
    Stream *out = list_stream(dwarf, STREAM_RANGES);
    uint32_t offset = stream_size(out);
    for (uint32_t i = 0; i < ranges->count; i++) {
        if (dwarf->version >= 5)
            put_byte(out, DW_RLE_start_end);
        put_address(out, ranges->items[i].from, 0);
        put_address(out, ranges->items[i].to, 0);
    }
    end_list(dwarf, out);
    return offset;
}

// Naming a symbol that the code does not could make a link fail. 0 if it is not defined.
static SymbolId defined_symbol(Dwarf *dwarf, const Symbol *symbol) {
    SymbolId id = data_symbol_id(dwarf->data, symbol);
    return object_symbol_is_defined(dwarf->object, id) ? id : 0;
}

bool write_symbol_location(Dwarf *dwarf, Stream *out, const Symbol *symbol) {
    SymbolId id = defined_symbol(dwarf, symbol);
    if (!id)
        return false;
    bool is_per_thread = symbol->flags & SYMBOL_THREAD_LOCAL;
    put_byte(out, is_per_thread ? DW_OP_const4u : DW_OP_addr);
    put_operand(out, mc_symbol(id, 0, is_per_thread ? PART_TLS_BLOCK_OFFSET : PART_WHOLE));
    if (is_per_thread)
        put_byte(out, DW_OP_form_tls_address);
    return true;
}

static void write_frame_place(Stream *out, int64_t place) {
    put_byte(out, DW_OP_fbreg);
    put_signed(out, place);
}

// Pushes the fragment's value, which is an address. False, with nothing written, if it can't.
static bool write_pointer(Dwarf *dwarf, Stream *out, const Fragment *fragment) {
    switch (fragment->holding) {
    case HELD_IN_REGISTER:
        if (fragment->number >= DWARF_S0)
            return false;
        put_byte(out, DW_OP_breg0 + (unsigned)fragment->number);
        put_signed(out, 0);
        return true;
    case HELD_IN_FRAME:
        write_frame_place(out, fragment->number);
        put_byte(out, DW_OP_deref);
        return true;
    case HELD_FRAME_ADDRESS: write_frame_place(out, fragment->number); return true;
    case HELD_SYMBOL:
        if (!defined_symbol(dwarf, fragment->symbol))
            return false;
        put_byte(out, DW_OP_addr);
        put_operand(
            out, mc_symbol(defined_symbol(dwarf, fragment->symbol), fragment->number, PART_WHOLE));
        return true;
    default: return false;
    }
}

static void write_fragment(Dwarf *dwarf, Stream *out, const Fragment *fragment) {
    if (fragment->holding == HELD_IN_REGISTER && fragment->number < DWARF_S0) {
        put_byte(out, DW_OP_reg0 + (unsigned)fragment->number);
    } else if (fragment->holding == HELD_IN_REGISTER) {
        put_byte(out, DW_OP_regx);
        put_unsigned(out, (uint64_t)fragment->number);
    } else if (fragment->holding == HELD_IN_FRAME) {
        write_frame_place(out, fragment->number);
    } else if (fragment->holding == HELD_NUMBER) {
        put_byte(out, DW_OP_implicit_value);
        put_unsigned(out, fragment->size);
        put_number(out, (uint64_t)fragment->number, fragment->size);
    } else if (write_pointer(dwarf, out, fragment)) {
        put_byte(out, DW_OP_stack_value);
    }
}

static void end_piece(Stream *out, uint32_t size) {
    if (size > 0) {
        put_byte(out, DW_OP_piece);
        put_unsigned(out, size);
    }
}

void write_location(Dwarf *dwarf, Stream *out, const DebugVariable *variable,
                    const Fragments *fragments) {
    bool is_whole = fragments->count == 1 && fragments->items[0].size == variable->size;
    if (is_whole && variable->is_indirect)
        write_pointer(dwarf, out, fragments->items);
    else if (is_whole)
        write_fragment(dwarf, out, fragments->items);
    if (is_whole || variable->is_indirect)
        return;
    uint32_t done = 0;
    for (uint32_t i = 0; i < fragments->count; i++) {
        const Fragment *fragment = &fragments->items[i];
        if (fragment->offset < done)
            continue;
        end_piece(out, fragment->offset - done);
        write_fragment(dwarf, out, fragment);
        end_piece(out, fragment->size);
        done = fragment->offset + fragment->size;
    }
    end_piece(out, variable->size - done);
}

static void write_span_range(const Dwarf *dwarf, Stream *out, const LocationSpan *span,
                             Label base) {
    if (dwarf->version < 5) {
        put_distance(out, span->from, base, 4);
        put_distance(out, span->to, base, 4);
    } else if (dwarf->knows_sizes) {
        put_byte(out, DW_LLE_offset_pair);
        put_unsigned(out, dwarf_distance(dwarf, base, span->from.label) + span->from.addend);
        put_unsigned(out, dwarf_distance(dwarf, base, span->to.label) + span->to.addend);
    } else {
        put_byte(out, DW_LLE_start_end);
        put_address(out, span->from.label, span->from.addend);
        put_address(out, span->to.label, span->to.addend);
    }
}

uint32_t write_location_list(Dwarf *dwarf, const FunctionRecord *function,
                             const DebugVariable *variable, const VariableRecord *record) {
    Stream *out = list_stream(dwarf, STREAM_LOCATIONS), expression = {.arena = out->arena};
    uint32_t offset = stream_size(out);
    if (dwarf->version >= 5)
        put_byte(out, DW_LLE_base_address);
    else
        put_number(out, UINT32_MAX, 4);
    put_address(out, function->range.from, 0);
    for (uint32_t i = 0; i < record->spans.count; i++) {
        const LocationSpan *span = &record->spans.items[i];
        write_location(dwarf, &expression, variable, &span->fragments);
        if (stream_size(&expression) == 0)
            continue;
        write_span_range(dwarf, out, span, function->range.from);
        if (dwarf->version >= 5)
            put_unsigned(out, stream_size(&expression));
        else
            put_number(out, stream_size(&expression), 2);
        put_stream(out, &expression);
    }
    end_list(dwarf, out);
    buffer_free(&expression.bytes);
    return offset;
}
