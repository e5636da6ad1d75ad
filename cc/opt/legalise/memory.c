// Block copies and fills become loads and stores, or calls. Accesses that are less aligned than the
// target allows are done as integers, in pieces if need be.
#include "cc/analysis/effects.h"
#include "cc/opt/legalise/legaliser.h"

// A move holds all its pieces in registers at once.
enum { WORD_BYTES = 4, MAX_MOVE_PIECES = 4, MAX_PIECES = 16 };

typedef struct {
    uint32_t offset;
    Type type;
} Piece;

bool memory_is_illegal(const Target *target, const Inst *inst) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE)
        return inst_is_block_operation(inst);
    Type type = inst_accessed_type(inst);
    return !type_is_vector(type) && inst->access.align < MIN(type_bytes(type), WORD_BYTES) &&
           (type_is_float(type) || !target->unaligned_access);
}

static uint32_t widest_piece(const Legaliser *l, MemAccess access) {
    return l->target->unaligned_access ? WORD_BYTES : MIN(access.align, WORD_BYTES);
}

// Pieces of a word are put together in an i32, so that narrow arithmetic never arises.
static Value *load_in_pieces(Legaliser *l, Type type, Value *address, MemAccess access) {
    uint32_t size = type_bytes(type), step = widest_piece(l, access);
    if (step == WORD_BYTES)
        return build_load(&l->b, type, address, access);
    Value *whole = const_int(l->func, MAX(type, TYPE_I32), 0);
    for (uint32_t at = 0; at < size; at += step) {
        Value *piece = build_load(&l->b, type_int(step * 8),
                                  build_offset(&l->b, address, (int32_t)at), access);
        piece = emit_with(l, OP_SHL, emit_resize(l, whole->type, piece, false), at * 8);
        whole = emit(l, OP_OR, whole, piece);
    }
    return emit_resize(l, type, whole, false);
}

static void store_in_pieces(Legaliser *l, Value *address, Value *data, MemAccess access) {
    uint32_t size = type_bytes(data->type), step = widest_piece(l, access);
    step = step == WORD_BYTES ? size : step;
    Value *whole = step == size ? data : emit_resize(l, MAX(data->type, TYPE_I32), data, false);
    for (uint32_t at = 0; at < size; at += step) {
        Value *piece = emit_resize(l, type_int(step * 8), emit_with(l, OP_LSHR, whole, at * 8), 0);
        build_store(&l->b, build_offset(&l->b, address, (int32_t)at), piece, access);
    }
}

static void rewrite_misaligned(Legaliser *l, Inst *inst) {
    Type type = inst_accessed_type(inst), bits = type_int(type_bits(type));
    Value *address = inst_arg(inst, 0);
    if (inst->op == OP_LOAD) {
        Value *loaded = load_in_pieces(l, bits, address, inst->access);
        Op cast = type == TYPE_PTR ? OP_INTTOPTR : OP_BITCAST;
        value_replace_uses(inst_result(inst), emit_convert(l, cast, type, loaded));
    } else {
        Op cast = type == TYPE_PTR ? OP_PTRTOINT : OP_BITCAST;
        store_in_pieces(l, address, emit_convert(l, cast, bits, inst_arg(inst, 1)), inst->access);
    }
}

static uint32_t piece_limit(const Legaliser *l, const Inst *inst) {
    OptLevel level = l->ctx->options.level;
    if (level == LEVEL_O2 || level == LEVEL_O3 || level == LEVEL_O1)
        return inst->op == OP_MEMMOVE ? MAX_MOVE_PIECES : MAX_PIECES;
    return inst->op == OP_MEMSET || level != LEVEL_OZ ? 4 : 2;
}

// False if the size is unknown, or it takes too many.
static bool plan_pieces(const Legaliser *l, const Inst *inst, Piece *pieces, uint32_t *count) {
    const Value *size = inst_arg(inst, 2);
    if (!value_is_number(size))
        return false;
    uint32_t step = widest_piece(l, inst->access), limit = piece_limit(l, inst);
    for (uint32_t at = 0; at < size->bits; at += step) {
        if (*count == limit)
            return false;
        while (step > size->bits - at)
            step /= 2;
        pieces[(*count)++] = (Piece){at, type_int(step * 8)};
    }
    return true;
}

static void store_piece(Legaliser *l, const Inst *inst, Piece piece, Value *data) {
    build_store(&l->b, build_offset(&l->b, inst_arg(inst, 0), (int32_t)piece.offset), data,
                access_at(inst->access, piece.offset));
}

static void fill_pieces(Legaliser *l, const Inst *inst, const Piece *pieces, uint32_t count) {
    Value *word = inst_arg(inst, 1);
    if (count > 0 && pieces[0].type != TYPE_I8)
        word = emit_with(l, OP_MUL, emit_with(l, OP_AND, word, 0xff), 0x01010101);
    for (uint32_t i = 0; i < count; i++)
        store_piece(l, inst, pieces[i], emit_resize(l, pieces[i].type, word, false));
}

// A copy goes two pieces at a time, which may then be paired.
static void copy_pieces(Legaliser *l, const Inst *inst, const Piece *pieces, uint32_t count) {
    uint32_t batch = inst->op == OP_MEMMOVE ? MAX_MOVE_PIECES : 2;
    Value *data[MAX_PIECES];
    for (uint32_t first = 0; first < count; first += batch) {
        uint32_t end = MIN(first + batch, count);
        for (uint32_t i = first; i < end; i++) {
            Value *from = build_offset(&l->b, inst_arg(inst, 1), (int32_t)pieces[i].offset);
            data[i] =
                build_load(&l->b, pieces[i].type, from, access_at(inst->access, pieces[i].offset));
        }
        for (uint32_t i = first; i < end; i++)
            store_piece(l, inst, pieces[i], data[i]);
    }
}

static void rewrite_block_operation(Legaliser *l, const Inst *inst) {
    Piece pieces[MAX_PIECES];
    uint32_t count = 0;
    Value *args[] = {inst_arg(inst, 0), inst_arg(inst, 1), inst_arg(inst, 2)};
    if (!plan_pieces(l, inst, pieces, &count))
        emit_library_call(l, op_table[inst->op].text, args, 3, TYPE_VOID, 0);
    else if (inst->op == OP_MEMSET)
        fill_pieces(l, inst, pieces, count);
    else
        copy_pieces(l, inst, pieces, count);
}

void legalise_memory(Legaliser *l) {
    FOR_BLOCKS(block, l->func) {
        FOR_INSTS(inst, block) {
            if (!memory_is_illegal(l->target, inst))
                continue;
            l->b = builder_before(inst);
            if (inst->op == OP_LOAD || inst->op == OP_STORE)
                rewrite_misaligned(l, inst);
            else
                rewrite_block_operation(l, inst);
            inst_remove(inst);
        }
    }
}
