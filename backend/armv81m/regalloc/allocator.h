// The register allocator: what its stages share. docs/architecture.md describes the method.
//
// Each instruction has four positions, and moves can be made at three points among them:
//
//     (moves between pieces)  BEFORE  (moves into fixed and tied inputs)  READ  WRITE
//     (moves out of fixed results)  AFTER
//
// So a fixed or tied operand asks nothing of where its value lives: it is only a wish that the move
// be needless. A value's life is cut only in front of BEFORE, and never within glued instructions
// or a block's terminators.
#pragma once

#include "backend/armv81m/mir/masks.h"

enum { AT_BEFORE, AT_READ, AT_WRITE, AT_AFTER, POSITIONS_PER_INST };

#define NO_VALUE UINT32_MAX

// Where a value is live, from one position up to another. Values are numbered by `vreg_index`.
typedef struct {
    uint32_t from, to, value;
} Segment;

// A definition or use.
typedef struct {
    uint32_t position;
    uint32_t frequency;
    uint32_t partner;  // the value that is copied from or to, or NO_VALUE
    uint8_t reg_class; // CLASS_NONE if the value need not be in a register
    uint8_t fixed;     // the register that is copied from or to, or REG_NONE
    int8_t word_shift; // how many S registers above its partner it should start
    bool likes_low;    // the instruction has a 16-bit form
    bool is_weak;      // the partner's register only makes that form possible
    bool is_free;      // it costs nothing if the value is not in a register
} Touch;

typedef VEC(Segment) SegmentVec;
typedef VEC(Touch) TouchVec;

// Values that are copies of each other and never live at once. They share a spill slot.
typedef struct Family {
    Reg hint; // the register that one of its pieces has, or else would like
    bool has_piece_in_register;
    uint32_t from, to; // span all its segments
    uint32_t slot;     // one more than its frame object, or 0
    bool needs_slot, needs_own_slot;
    VEC(struct Piece *) parts; // the first few that splitting has made
} Family;

// Part of a family that is in one place. Segments and touches are in order of position.
typedef struct Piece {
    uint32_t id;
    Family *family;
    SegmentVec segments;
    TouchVec touches;
    uint64_t weight; // what it is worth for each position that it takes up
    uint32_t length;
    uint32_t cuts;             // how often it and its ancestors were split
    uint32_t border_frequency; // how often control passes between it and what it was cut from
    RegClass bank;             // the largest class that can hold it
    RegClass reg_class;        // what its touches allow; CLASS_NONE if they disagree
    Reg reg;          // REG_NONE while it has none; at the end that means in memory, or remade
    bool is_pinned;   // it can be neither split nor spilled
    bool is_leftover; // it is what lies between the uses, and gets a register only if one is free
    bool is_replaced; // by its parts, or by a merger
} Piece;

typedef VEC(Piece *) PieceVec;

// A segment, with where its value is: a register, or REG_NONE.
typedef struct {
    uint32_t from, to;
    Reg reg;
} Stay;

typedef struct {
    Piece *piece; // until splitting starts
    Family *family;
    uint32_t def_position;
    MBlock *def_block;
    const MInst *recipe; // if it can be remade rather than spilled
    VEC(Stay) stays;     // once every piece has its place
    uint64_t store_cost; // of storing it wherever it leaves a register
    bool is_split, is_spilled, is_stored_at_def;
} ValueInfo;

typedef struct {
    MInst *inst;
    MBlock *block;
    uint32_t group_start, group_end; // the instructions that no cut may part from it
} InstSlot;

typedef struct {
    uint32_t from, to; // positions
    uint32_t frequency;
    U32Vec live_in; // without the parameters
} BlockInfo;

// Which units are taken at each position, and by whom.
typedef struct {
    uint64_t *units;
    uint64_t *chunks;             // the union over each run of positions
    uint32_t *owners[UNIT_COUNT]; // one more than a piece's id; 0 where an instruction has the unit
    uint32_t length;
} Occupancy;

// A copy that merging may make needless.
typedef struct {
    uint32_t first, second, frequency, order;
} Affinity;

typedef struct {
    Context *ctx;
    Arena *arena;
    MFunc *func;
    VEC(InstSlot) insts;
    BlockInfo *blocks; // by id; those added for edges have none
    uint32_t block_count;
    ValueInfo *values;
    uint32_t value_count;
    VEC(Affinity) affinities;
    PieceVec pieces; // by id
    Occupancy occupancy;
    uint64_t used_units;
    bool has_call, has_tail_loop;
    U32Vec remade; // by instruction id: one more than the value that an added instruction remakes
} Allocator;

static inline uint32_t position_of(uint32_t index, unsigned at) {
    return index * POSITIONS_PER_INST + at;
}

static inline const InstSlot *slot_at(const Allocator *a, uint32_t position) {
    return &a->insts.items[position / POSITIONS_PER_INST];
}

static inline RegClass bank_of(const MFunc *func, Reg reg) {
    RegClass own = mir_reg_class(func, reg);
    return class_is_core(own) ? CLASS_GPR : own;
}

// liveness.c: numbers the instructions, and makes a piece of each value.
void find_lives(Allocator *a);
// The result whose register input `index` is moved into, or NOT_TIED.
int input_destination(const MInst *inst, uint32_t index);
Piece *piece_new(Allocator *a, RegClass bank);

// merge.c: joins the pieces of values that are copies, and founds the families.
void merge_pieces(Allocator *a);

// occupancy.c
void occupancy_init(Allocator *a);
void occupy_fixed(Allocator *a, uint32_t position, uint64_t units);
void occupy(Allocator *a, Piece *piece, Reg reg);
void vacate(Allocator *a, Piece *piece);
uint64_t units_taken_between(const Allocator *a, uint32_t from, uint32_t to);
uint64_t units_taken_during(const Allocator *a, const Piece *piece);
// Adds those in the way of `piece` in `reg` to `rivals`. False if one is fixed, weighs `limit` or
// more, or would be the one after `most`.
bool find_rivals(Allocator *a, const Piece *piece, Reg reg, uint64_t limit, uint32_t most,
                 PieceVec *rivals);

// cost.c
// What its touches allow.
RegClass piece_class(const Piece *piece);
// Sets the length, class and weight.
void weigh_piece(const Allocator *a, Piece *piece);
bool piece_needs_register(const Piece *piece);
// What each member of the piece's class would cost, by its bit in `members`.
typedef struct {
    uint64_t of[32];
    uint32_t members;
    Reg first;
} Costs;
void price_registers(const Allocator *a, const Piece *piece, Costs *costs);
// The cheapest register that has none of `taken`, or REG_NONE.
Reg cheapest_register(const Costs *costs, uint64_t taken);

// assign.c: gives every piece a register, or leaves it without one.
void assign_registers(Allocator *a);
// improve.c: exchanges registers where that saves moves or allows shorter encodings.
void improve_assignment(Allocator *a);

// split.c: replaces the piece by smaller ones, which are added to `a->pieces`.
void split_piece(Allocator *a, Piece *piece);

// rewrite.c: writes the registers into the code, and adds the moves.
void rewrite_function(Allocator *a);

// moves.c
typedef enum { PLACE_REGISTER, PLACE_SLOT, PLACE_RECIPE } PlaceKind;

typedef struct {
    PlaceKind kind;
    uint32_t index; // a register, a frame object or a value
} Place;

typedef struct {
    Place to, from;
    uint32_t value; // that is moved
} Move;

typedef VEC(Move) MoveVec;

static inline bool same_place(Place a, Place b) {
    return a.kind == b.kind && a.index == b.index;
}

bool places_overlap(Place a, Place b);
Place new_spill_slot(MFunc *func, RegClass bank);
// Makes the moves as if all at once, and empties `moves`. It may use registers that are not `busy`.
// With `is_masked`, tail predication is on.
void emit_moves(Allocator *a, MBuilder *b, MoveVec *moves, uint64_t busy, bool is_masked);
