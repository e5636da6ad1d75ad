// Scalar replacement of aggregates. A slot is cut wherever an access to it starts or ends, and each
// piece gets a slot of its own. An access that spans pieces is taken apart, or put together with
// shifts; a block copy becomes a load and a store for each piece. A vector is never cut: an
// access to one of its lanes becomes a lane move.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/ir/debug_point.h"
#include "cc/ir/lanes.h"
#include "cc/opt/slots.h"
#include "cc/opt/stored_value.h"

enum { MAX_SLOT_BYTES = 1024, MAX_COPIED_PIECES = 16, MAX_COPIED_PIECES_FOR_SIZE = 8 };

typedef struct {
    Inst *inst;
    uint32_t arg; // which argument points into the slot
    uint32_t offset, size;
    uint32_t vector_end; // if it is to a lane, where that vector ends; else 0
} Access;

// What is known of one byte of the slot; all but the first two matter only where a piece starts.
typedef struct {
    bool is_cut;
    uint32_t vector_end; // of the vector that holds this byte, or 0
    Type type;
    uint32_t size;
    Slot *slot;
} Piece;

typedef struct {
    Context *ctx;
    Func *func;
    Slot *slot;
    VEC(Access) accesses;
    InstVec others; // offsets and ends of life
    Piece *pieces;  // by offset
} Splitter;

static bool note_access(Splitter *s, const Use *use, uint32_t offset) {
    Inst *inst = use->user;
    uint32_t arg = (uint32_t)(use - inst->args), size;
    if (inst_is_block_operation(inst)) {
        if (!value_is_number(inst_arg(inst, 2)) ||
            (inst->op == OP_MEMSET ? !value_is_number(inst_arg(inst, 1))
                                   : alias_object(inst_arg(inst, 1 - arg)) == s->slot->address))
            return false;
        size = (uint32_t)inst_arg(inst, 2)->bits;
    } else if ((inst->op == OP_LOAD || inst->op == OP_STORE) && arg == 0) {
        size = type_bytes(inst_accessed_type(inst));
    } else {
        return false;
    }
    vec_push(s->ctx->scratch, &s->accesses, (Access){inst, arg, offset, size, 0});
    return !inst->access.is_volatile && offset <= s->slot->size && size <= s->slot->size - offset;
}

static bool gather_accesses(Splitter *s, const Value *address, uint32_t offset, unsigned depth) {
    for (const Use *use = address->uses; use; use = use->next) {
        Inst *user = use->user;
        bool is_offset = user->op == OP_PTR_ADD && value_is_number(inst_arg(user, 1));
        if (use->edge || depth > MAX_COPIED_PIECES)
            return false;
        if (is_offset || user->op == OP_SLOT_END)
            vec_push(s->ctx->scratch, &s->others, user);
        if (is_offset ? !gather_accesses(s, inst_result(user),
                                         offset + (uint32_t)inst_arg(user, 1)->bits, depth + 1)
                      : user->op != OP_SLOT_END && !note_access(s, use, offset))
            return false;
    }
    return true;
}

static bool has_cut_inside(const Splitter *s, const Access *access) {
    for (uint32_t at = access->offset + 1; at < access->offset + access->size; at++)
        if (s->pieces[at].is_cut)
            return true;
    return false;
}

static bool is_vector_access(const Access *access) {
    return !inst_is_block_operation(access->inst) &&
           type_is_vector(inst_accessed_type(access->inst));
}

// False if a vector is narrow, or is reached in a way that no lane move can stand for.
static bool find_lanes(Splitter *s) {
    for (uint32_t i = 0; i < s->accesses.count; i++) {
        const Access *access = &s->accesses.items[i];
        if (is_vector_access(access) && access->size != FULL_VECTOR_BYTES)
            return false;
        for (uint32_t at = 0; is_vector_access(access) && at < access->size; at++)
            s->pieces[access->offset + at].vector_end = access->offset + access->size;
    }
    for (uint32_t i = 0; i < s->accesses.count; i++) {
        Access *access = &s->accesses.items[i];
        if (inst_is_block_operation(access->inst) || is_vector_access(access))
            continue;
        access->vector_end = s->pieces[access->offset].vector_end;
        if (access->vector_end && (inst_accessed_type(access->inst) == TYPE_PTR ||
                                   (access->vector_end - access->offset) % access->size != 0))
            return false;
    }
    return true;
}

// A piece takes the type of a scalar access that fits it exactly. The rest become aligned integers.
static bool choose_pieces(Splitter *s) {
    s->pieces = NEW_ARRAY(s->ctx->scratch, Piece, s->slot->size + 1);
    if (!find_lanes(s))
        return false;
    for (uint32_t i = 0; i < s->accesses.count; i++) {
        const Access *access = &s->accesses.items[i];
        if (!access->vector_end)
            s->pieces[access->offset].is_cut = s->pieces[access->offset + access->size].is_cut =
                true;
    }
    s->pieces[s->slot->size].is_cut = true;
    for (uint32_t i = 0; i < s->accesses.count; i++) {
        const Access *access = &s->accesses.items[i];
        if (inst_is_block_operation(access->inst) || access->vector_end)
            continue;
        Type type = inst_accessed_type(access->inst);
        Piece *piece = &s->pieces[access->offset];
        bool fits = !has_cut_inside(s, access);
        if (type_is_vector(type) && !fits)
            return false;
        if (fits && (!piece->type || (access->inst->op == OP_LOAD && type_is_int(piece->type))))
            piece->type = type;
    }
    for (uint32_t at = 0; at < s->slot->size; at += s->pieces[at].size) {
        uint32_t size = 1;
        while (!s->pieces[at].type && size < 4 && at % (size * 2) == 0 &&
               !s->pieces[at + size].is_cut && !s->pieces[at + size * 2 - 1].is_cut)
            size *= 2;
        s->pieces[at].type = s->pieces[at].type ? s->pieces[at].type : type_int(size * 8);
        s->pieces[at].size = type_bytes(s->pieces[at].type);
    }
    return true;
}

// Copying many pieces one by one costs more than keeping the slot.
static bool copies_are_short(const Splitter *s) {
    for (uint32_t i = 0; i < s->accesses.count; i++) {
        const Access *access = &s->accesses.items[i];
        uint32_t count = 0;
        for (uint32_t at = 0; !access->vector_end && at < access->size;
             at += s->pieces[access->offset + at].size)
            count++;
        bool is_brief = access->inst->op == OP_MEMSET || !optimising_for_size(s->ctx);
        if (count > (is_brief ? MAX_COPIED_PIECES : MAX_COPIED_PIECES_FOR_SIZE))
            return false;
    }
    return true;
}

static Value *piece_address(Splitter *s, Piece *piece) {
    if (!piece->slot) {
        piece->slot = slot_new(s->func, piece->size, MIN(piece->size, 8), s->slot->name);
        piece->slot->part =
            debug_part_within(s->func, s->slot->part, (uint32_t)(piece - s->pieces), piece->size);
    }
    return piece->slot->address;
}

static Value *load_piece(Splitter *s, Builder *b, Piece *piece) {
    return build_load(b, piece->type, piece_address(s, piece), (MemAccess){.align = 1});
}

static void store_piece(Splitter *s, Builder *b, Piece *piece, Value *data) {
    build_store(b, piece_address(s, piece), data, (MemAccess){.align = 1});
}

static void rewrite_load(Splitter *s, Builder *b, const Access *access) {
    Type type = inst_result(access->inst)->type, bits = type_int(MIN(access->size, 8) * 8);
    Value *whole = NULL;
    for (uint32_t at = 0; at < access->size; at += s->pieces[access->offset + at].size) {
        Piece *piece = &s->pieces[access->offset + at];
        Value *part = load_piece(s, b, piece);
        if (piece->size < access->size) {
            part = build_extract_bytes(b, part, 0, type_int(piece->size * 8));
            part = build_convert(b, OP_ZEXT, bits, part);
        }
        whole =
            whole ? build_binary(b, OP_OR, whole, build_with_int(b, OP_SHL, part, at * 8)) : part;
    }
    value_replace_uses(inst_result(access->inst), build_extract_bytes(b, whole, 0, type));
}

static void rewrite_lane_access(Splitter *s, Builder *b, const Access *access) {
    const Inst *inst = access->inst;
    uint32_t start = access->vector_end - FULL_VECTOR_BYTES;
    unsigned lane = (access->offset - start) / access->size;
    Value *vector = load_piece(s, b, &s->pieces[start]);
    if (inst->op == OP_LOAD)
        value_replace_uses(inst_result(inst),
                           build_get_lane(b, inst_accessed_type(inst), vector, lane));
    else
        store_piece(s, b, &s->pieces[start], build_set_lane(b, vector, inst_arg(inst, 1), lane));
}

static void rewrite_piece(Splitter *s, Builder *b, const Access *access, uint32_t at) {
    const Inst *inst = access->inst;
    Piece *piece = &s->pieces[access->offset + at];
    if (inst->op == OP_STORE) {
        store_piece(s, b, piece, build_extract_bytes(b, inst_arg(inst, 1), at, piece->type));
    } else if (inst->op == OP_MEMSET) {
        store_piece(s, b, piece, const_filled(s->func, piece->type, inst_arg(inst, 1)));
    } else {
        MemAccess outside = inst->access;
        outside.align = (uint8_t)(1U << trailing_zeros(at | outside.align));
        Value *other = build_offset(b, inst_arg(inst, 1 - access->arg), (int32_t)at);
        if (access->arg == 0)
            store_piece(s, b, piece, build_load(b, piece->type, other, outside));
        else
            build_store(b, other, load_piece(s, b, piece), outside);
    }
}

bool slot_split(Context *ctx, Func *func, Slot *slot) {
    Splitter s = {ctx, func, slot, {0}, {0}, NULL};
    if (slot->size > MAX_SLOT_BYTES || !gather_accesses(&s, slot->address, 0, 0) ||
        !choose_pieces(&s) || !copies_are_short(&s))
        return false;
    for (uint32_t i = 0; i < s.accesses.count; i++) {
        const Access *access = &s.accesses.items[i];
        Builder b = builder_before(access->inst);
        if (access->vector_end)
            rewrite_lane_access(&s, &b, access);
        else if (access->inst->op == OP_LOAD)
            rewrite_load(&s, &b, access);
        else
            for (uint32_t at = 0; at < access->size; at += s.pieces[access->offset + at].size)
                rewrite_piece(&s, &b, access, at);
        inst_remove(access->inst);
    }
    while (s.others.count > 0)
        inst_remove(vec_pop(&s.others));
    return true;
}
