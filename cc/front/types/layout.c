// Lays out structs and unions by the AAPCS, with GCC's rules for `packed`, `aligned` and
// `#pragma pack`. Positions are counted in bits.
#include "cc/front/types/ctype.h"
#include "cc/support/limits.h"

static uint64_t round_to_bytes(uint64_t bits, uint32_t bytes) {
    uint64_t unit = (uint64_t)bytes * 8;
    return (bits + unit - 1) / unit * unit;
}

static uint32_t limited(uint32_t align, uint32_t pack_limit) {
    return pack_limit ? MIN(align, pack_limit) : align;
}

// Each of these sets the member's alignment, and says where it starts if `next` is free.
static uint64_t place_plain(Member *member, uint64_t next, uint32_t pack_limit) {
    uint32_t natural = member->is_packed ? 1 : ctype_align(member->type);
    member->align = limited(MAX(member->align, natural), pack_limit);
    return round_to_bytes(next, member->align);
}

static uint64_t place_bit_field(Member *member, uint64_t next, uint32_t pack_limit) {
    uint32_t unit = ctype_align(member->type), asked = member->align;
    if (member->bit_width == 0) { // no kind of packing applies
        member->align = MAX(asked, unit);
        return round_to_bytes(next, member->align);
    }
    if (asked)
        next = round_to_bytes(next, limited(asked, pack_limit));
    member->align = limited(MAX(asked, member->is_packed && !pack_limit ? 1 : unit), pack_limit);
    member->is_packed |= pack_limit != 0;
    uint64_t end_in_unit = next % ((uint64_t)unit * 8) + member->bit_width;
    // GCC makes a plain member of one that is a whole aligned integer already.
    bool is_whole = member->bit_width >= 8 && is_power_of_two(member->bit_width) &&
                    next % member->bit_width == 0;
    if (is_whole && !member->is_packed)
        member->align = MAX(member->align, member->bit_width / 8U);
    else if (!member->is_packed && round_to_bytes(end_in_unit, unit) / 8 > ctype_size(member->type))
        next = round_to_bytes(next, unit);
    return next;
}

static void inherit_properties(Tag *tag, const Member *member) {
    const CType *type = member->type;
    tag->has_flexible_array |= type->kind == CTYPE_ARRAY && type->bound == ARRAY_UNBOUNDED;
    tag->natural_align = MAX(tag->natural_align, member->align);
    if (member->is_bit_field)
        tag->natural_align = MAX(tag->natural_align, ctype_align(type));
    uint32_t depth = 1;
    for (; type->kind == CTYPE_ARRAY; type = type->base)
        depth++;
    tag->has_const_member |= (type->quals & QUAL_CONST) != 0;
    tag->has_volatile_member |= (type->quals & QUAL_VOLATILE) != 0;
    tag->member_total++;
    if (ctype_is_record(type)) {
        tag->has_const_member |= type->tag->has_const_member;
        tag->has_volatile_member |= type->tag->has_volatile_member;
        tag->has_flexible_array |= type->tag->has_flexible_array;
        tag->member_total += type->tag->member_total;
        depth += type->tag->depth;
    }
    tag->depth = MAX(tag->depth, depth);
}

bool ctype_lay_out(Tag *tag, uint32_t pack_limit) {
    uint64_t end = 0;
    tag->align = MAX(tag->align, 1);
    tag->natural_align = 1;
    for (uint32_t i = 0; i < tag->members.count; i++) {
        Member *member = &tag->members.items[i];
        member->is_packed |= tag->is_packed;
        uint64_t at = tag->kind == CTYPE_UNION ? 0 : end;
        at = member->is_bit_field ? place_bit_field(member, at, pack_limit)
                                  : place_plain(member, at, pack_limit);
        member->offset = (uint32_t)(at / 8);
        member->bit_offset = (uint8_t)(at % 8);
        at += member->is_bit_field ? member->bit_width : (uint64_t)ctype_size(member->type) * 8;
        end = MAX(end, at);
        tag->align = MAX(tag->align, member->align);
        inherit_properties(tag, member);
    }
    uint64_t size = round_to_bytes(end, tag->align) / 8;
    tag->is_complete = true;
    tag->size = size <= MAX_OBJECT_SIZE ? (uint32_t)size : tag->align;
    return size <= MAX_OBJECT_SIZE;
}
