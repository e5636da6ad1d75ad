// The encodings from which DWARF's sections are made.
#include <string.h>

#include "backend/armv81m/dwarf/writer.h"

void put_byte(Stream *stream, unsigned byte) {
    buffer_char(&stream->bytes, (char)byte);
}

void put_number(Stream *stream, uint64_t number, unsigned size) {
    buffer_little_endian(&stream->bytes, number, size);
}

void put_unsigned(Stream *stream, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        put_byte(stream, (unsigned)(number & 0x7f) | 0x80);
    put_byte(stream, (unsigned)number);
}

void put_signed(Stream *stream, int64_t number) {
    for (; number < -0x40 || number >= 0x40; number = sign_extend((uint64_t)number >> 7, 57))
        put_byte(stream, (unsigned)(number & 0x7f) | 0x80);
    put_byte(stream, (unsigned)(number & 0x7f));
}

void put_text(Stream *stream, const char *text) {
    buffer_append(&stream->bytes, text, strlen(text) + 1);
}

static void put_hole(Stream *stream, McOperand target, Label base, unsigned size) {
    vec_push(stream->arena, &stream->holes, (Hole){stream_size(stream), size, target, base});
    put_number(stream, 0, size);
}

static McOperand label_operand(Label label, uint32_t addend) {
    McOperand operand = mc_label(label);
    operand.value = addend;
    return operand;
}

void put_operand(Stream *stream, McOperand target) {
    put_hole(stream, target, 0, 4);
}

void put_address(Stream *stream, Label label, uint32_t addend) {
    put_operand(stream, label_operand(label, addend));
}

void put_distance(Stream *stream, Address address, Label base, unsigned size) {
    put_hole(stream, label_operand(address.label, address.addend), base, size);
}

void put_stream(Stream *stream, Stream *from) {
    for (uint32_t i = 0; i < from->holes.count; i++) {
        Hole hole = from->holes.items[i];
        hole.offset += stream_size(stream);
        vec_push(stream->arena, &stream->holes, hole);
    }
    if (from->bytes.size > 0) {
        buffer_append(&stream->bytes, from->bytes.data, from->bytes.size);
        buffer_truncate(&from->bytes, 0);
    }
    from->holes.count = 0;
}

void put_offset_into(Dwarf *dwarf, Stream *stream, StreamId other, uint32_t offset) {
    if (!dwarf->streams[other].start)
        dwarf->streams[other].start = object_new_label(dwarf->object);
    put_address(stream, dwarf->streams[other].start, offset);
}

// Each string has a label of its own, since the linker merges them.
void put_pooled(Dwarf *dwarf, Stream *stream, const char *text) {
    const Name *name = name_of(&dwarf->names, text);
    MapValue *label = map_slot(dwarf->ctx->arena, &dwarf->string_labels, name->id);
    if (!label->number) {
        label->number = object_new_label(dwarf->object);
        vec_push(dwarf->ctx->arena, &dwarf->strings, (PooledString){name, (Label)label->number});
    }
    put_address(stream, (Label)label->number, 0);
}

void patch_word(Stream *stream, uint32_t offset, uint32_t word) {
    for (unsigned i = 0; i < 4; i++)
        stream->bytes.data[offset + i] = (char)(word >> 8 * i & 0xff);
}

uint32_t begin_length(Stream *stream) {
    put_number(stream, 0, 4);
    return stream_size(stream);
}

void end_length(Stream *stream, uint32_t begun) {
    patch_word(stream, begun - 4, stream_size(stream) - begun);
}
