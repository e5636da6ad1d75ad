// Bit-fields, as shifts and masks on one or more units of memory. A volatile field is reached
// through a unit of its declared type, as a device's register demands. Any other takes the widest
// aligned units that stay within its run of bit-fields: neighbouring members are other memory
// locations (C17 3.14), which an interrupt handler may be writing.
#include "cc/front/lower/lowering.h"

// Bytes of the struct, from `start` up to `end`.
typedef struct {
    uint32_t start, end;
} Span;

// The part of a field that one unit holds.
typedef struct {
    uint32_t offset, size;
    unsigned shift, width; // within the unit
    unsigned position;     // within the field
} Piece;

enum { MAX_PIECES = 9 }; // 64 bits that start within a byte, taken byte by byte

typedef struct {
    Piece items[MAX_PIECES];
    unsigned count;
} Pieces;

static uint32_t member_end(const Member *member) {
    if (!member->is_bit_field)
        return member->offset + ctype_size(member->type);
    return member->offset + (member->bit_offset + member->bit_width + 7U) / 8;
}

static bool ends_run(const Member *member) {
    return !member->is_bit_field || member->bit_width == 0;
}

// Looks no further than a unit can reach.
static Span run_around(const Member *field) {
    const Tag *tag = field->parent;
    Span span = {0, tag->size};
    if (tag->kind == CTYPE_UNION)
        return span;
    const Member *first = tag->members.items, *last = &vec_last(&tag->members);
    for (const Member *m = field; m > first && m->offset + WORD_BYTES > field->offset; m--) {
        if (ends_run(m - 1)) {
            span.start = member_end(m - 1);
            break;
        }
    }
    for (const Member *m = field; m < last && m->offset < member_end(field) + WORD_BYTES; m++) {
        if (ends_run(m + 1)) {
            span.end = m[1].offset;
            break;
        }
    }
    return span;
}

// The size of the one unit that is to hold the whole field, or 0 if its run decides.
static uint32_t whole_unit_size(Place place) {
    const Member *field = place.bit_field;
    bool fills_bytes = field->bit_offset == 0 && field->bit_width % 8 == 0;
    if (!place.is_volatile && !fills_bytes)
        return 0;
    uint32_t size = place.is_volatile ? ctype_size(field->type) : field->bit_width / 8U;
    if (!is_power_of_two(size) || place.align < MIN(size, WORD_BYTES))
        return 0;
    uint32_t end = (field->offset & ~(size - 1)) + size;
    return end >= member_end(field) && end <= field->parent->size ? size : 0;
}

static uint32_t unit_size_at(const Lowering *l, Place place, Span run, uint32_t byte) {
    bool must_align = place.is_volatile || !l->ctx->target->unaligned_access;
    uint32_t size = must_align ? MIN(place.align, WORD_BYTES) : WORD_BYTES;
    while (size > 1 && ((byte & ~(size - 1)) < run.start || (byte | (size - 1)) >= run.end))
        size /= 2;
    return size;
}

static Pieces find_pieces(const Lowering *l, Place place) {
    const Member *field = place.bit_field;
    uint32_t whole = whole_unit_size(place);
    Span run = run_around(field);
    Pieces pieces = {0};
    for (unsigned position = 0; position < field->bit_width;) {
        unsigned bit = field->bit_offset + position;
        uint32_t byte = field->offset + bit / 8;
        uint32_t size = whole ? whole : unit_size_at(l, place, run, byte);
        unsigned shift = (byte & (size - 1)) * 8 + bit % 8;
        unsigned width = MIN(size * 8 - shift, field->bit_width - position);
        pieces.items[pieces.count++] = (Piece){byte & ~(size - 1), size, shift, width, position};
        position += width;
    }
    return pieces;
}

static Value *shift_by(Lowering *l, Op op, Value *value, unsigned count) {
    if (op != OP_ASHR && value_is_number(value))
        return const_bits(l->func, value->type,
                          op == OP_SHL ? value->bits << count : value->bits >> count);
    return count == 0 ? value : build_with_int(&l->b, op, value, count);
}

// The `width` bits of `value` from bit `shift`, extended to its type.
static Value *extract(Lowering *l, Value *value, unsigned shift, unsigned width, bool is_signed) {
    unsigned above = type_bits(value->type) - shift - width;
    if (value_is_number(value)) {
        uint64_t bits = value->bits >> shift & low_bits(width);
        return const_bits(l->func, value->type,
                          is_signed ? (uint64_t)sign_extend(bits, width) : bits);
    }
    if (is_signed)
        return shift_by(l, OP_ASHR, shift_by(l, OP_SHL, value, above), above + shift);
    value = shift_by(l, OP_LSHR, value, shift);
    return above == 0 ? value : build_with_int(&l->b, OP_AND, value, (int64_t)low_bits(width));
}

// Arithmetic is done in words at least.
static Type working_type(const Piece *piece) {
    return type_int(MAX(piece->size, WORD_BYTES) * 8);
}

static Value *load_unit(Lowering *l, Place unit, const Piece *piece) {
    Value *bits = build_load(&l->b, type_int(piece->size * 8), unit.address, place_access(unit));
    return resize_integer(l, bits, working_type(piece), false);
}

Value *load_bit_field(Lowering *l, Place place, Type type) {
    Pieces pieces = find_pieces(l, place);
    Value *result = NULL;
    for (unsigned i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        bool is_signed = ctype_is_signed(place.bit_field->type) && i + 1 == pieces.count;
        Value *unit = load_unit(l, place_at(l, place, piece->offset), piece);
        Value *part = extract(l, unit, piece->shift, piece->width, is_signed);
        part = shift_by(l, OP_SHL, resize_integer(l, part, type, is_signed), piece->position);
        result = result ? build_binary(&l->b, OP_OR, result, part) : part;
    }
    return result;
}

static void store_piece(Lowering *l, Place unit, const Piece *piece, Value *value) {
    Value *bits = shift_by(l, OP_LSHR, value, piece->position);
    if (piece->width < piece->size * 8) {
        bits = resize_integer(l, bits, working_type(piece), false);
        bits = shift_by(l, OP_SHL, extract(l, bits, 0, piece->width, false), piece->shift);
        uint64_t others = ~(low_bits(piece->width) << piece->shift);
        Value *kept = build_with_int(&l->b, OP_AND, load_unit(l, unit, piece), (int64_t)others);
        bits = build_binary(&l->b, OP_OR, kept, bits);
    }
    bits = resize_integer(l, bits, type_int(piece->size * 8), false);
    build_store(&l->b, unit.address, bits, place_access(unit));
}

Value *store_bit_field(Lowering *l, Place place, Value *value) {
    const Member *field = place.bit_field;
    Pieces pieces = find_pieces(l, place);
    for (unsigned i = 0; i < pieces.count; i++)
        store_piece(l, place_at(l, place, pieces.items[i].offset), &pieces.items[i], value);
    return extract(l, value, 0, field->bit_width, ctype_is_signed(field->type));
}
