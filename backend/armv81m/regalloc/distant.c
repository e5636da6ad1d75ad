// Keeps in memory the values that live long and are seldom used, when a function has very many.
// Allocation takes time in the sum of all lives, which such values would make quadratic, and could
// give registers to only a few of them. Each is stored after its definition and loaded near its
// uses, or made again there.
#include "backend/armv81m/mir/dom.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/regalloc/allocator.h"

enum {
    MOST_TOLERATED = 64,
    // In steps, of which each instruction or bundle is one.
    LONG_LIFE = 500,
    LIFE_PER_USE = 50,
    NEAR = 24,
    HIGHEST_CLIMB = 8,
};

typedef struct {
    MBlock *block;
    uint32_t step;
} Point;

typedef struct {
    uint32_t from, to;
} Span;

typedef struct {
    Point def;
    const MInst *maker; // NULL for a parameter
    VEC(Point) uses;
    bool is_counter, is_distant, is_remade;
    uint32_t slot;
    Reg copy; // the latest, which is made at `copied`
    Point copied;
} Life;

typedef struct {
    Span steps;
    Span cycle;          // the steps that a path may visit and still come back; else `steps`
    uint32_t stamp, end; // the last walk to reach it, and the step that that was live up to
} Extent;

typedef struct {
    Arena *arena;
    MFunc *func;
    MDomTree dom;
    Life *lives;     // by `vreg_index`
    Extent *extents; // by block id
    uint32_t life_count, stamp;
    uint32_t first_added; // instruction id
    MBlockVec reached;
    VEC(const Life *) holders; // of each slot that may be shared, the latest
    uint32_t next_holder;
    bool has_tail_loop;
} Spiller;

static Life *life_of(const Spiller *s, Reg reg) {
    return reg_is_virtual(reg) && vreg_index(reg) < s->life_count ? &s->lives[vreg_index(reg)]
                                                                  : NULL;
}

// Nothing may come in front of an instruction that is not the first of its step.
static bool starts_step(const MInst *inst) {
    const MInst *prev = inst->prev;
    return !prev || !(prev->glued || prev->kind == PSEUDO_SUCC_ARGS || minst_is_terminator(prev));
}

static void note_operands(Spiller *s, const MInst *inst, Point here) {
    FOR_OPERANDS(operand, inst) {
        Life *life = operand->kind == MO_REG ? life_of(s, operand->reg) : NULL;
        if (!life)
            continue;
        life->is_counter |= operand->reg_class == CLASS_LR;
        if (operand->is_def) {
            life->def = here;
            life->maker = inst;
        } else {
            vec_push(s->arena, &life->uses, here);
        }
    }
}

static void find_points(Spiller *s) {
    uint32_t step = 0;
    FOR_MBLOCKS(block, s->func) {
        uint32_t first = ++step;
        for (uint32_t i = 0; i < block->params.count; i++)
            life_of(s, block->params.items[i])->def = (Point){block, first};
        FOR_EVERY_MINST(inst, block) {
            step += starts_step(inst);
            note_operands(s, inst, (Point){block, step});
        }
        s->extents[block->id].steps = (Span){first, step};
        s->has_tail_loop |= block->is_tail_predicated;
    }
}

// Blocks that backward branches overlap form one cycle.
static void find_cycles(Spiller *s) {
    Span cycle = {0};
    for (MBlock *block = s->func->entry; block; block = block->next) {
        Extent *extent = &s->extents[block->id];
        if (extent->steps.from > cycle.to)
            cycle = extent->steps;
        for (uint32_t i = 0; i < block->preds.count; i++)
            cycle.to = MAX(cycle.to, s->extents[block->preds.items[i]->id].steps.to);
        extent->cycle = cycle;
    }
    for (MBlock *block = s->func->last_block; block->prev; block = block->prev)
        if (s->extents[block->prev->id].cycle.from == s->extents[block->id].cycle.from)
            s->extents[block->prev->id].cycle = s->extents[block->id].cycle;
}

// The steps that it adds to the life of a value defined at `def`, and one for the trouble.
static uint32_t reach(Spiller *s, Point def, Point point) {
    Extent *extent = &s->extents[point.block->id];
    if (extent->stamp != s->stamp) {
        extent->stamp = s->stamp;
        extent->end = point.block == def.block ? def.step : extent->steps.from;
        if (point.block != def.block)
            vec_push(s->arena, &s->reached, point.block);
    }
    uint32_t before = extent->end;
    extent->end = MAX(before, point.step);
    return extent->end - before + 1;
}

static bool lives_long(Spiller *s, Point def, const Point *uses, uint32_t use_count) {
    uint64_t length = 0, limit = LONG_LIFE + (uint64_t)LIFE_PER_USE * use_count;
    s->stamp++;
    s->reached.count = 0;
    for (uint32_t i = 0; i < use_count; i++)
        length += reach(s, def, uses[i]);
    for (uint32_t i = 0; i < s->reached.count && length <= limit; i++) {
        const MBlockVec *preds = &s->reached.items[i]->preds;
        for (uint32_t k = 0; k < preds->count && length <= limit; k++) {
            MBlock *pred = preds->items[k];
            length += reach(s, def, (Point){pred, s->extents[pred->id].steps.to});
        }
    }
    return length > limit;
}

// No store could follow a definition among a block's terminators, and a loop's count stays in lr.
static uint32_t mark_distant(Spiller *s) {
    uint32_t count = 0;
    for (Life *life = s->lives; life < s->lives + s->life_count; life++) {
        life->is_distant = life->def.block && !life->is_counter &&
                           life->def.step != s->extents[life->def.block->id].steps.to &&
                           lives_long(s, life->def, life->uses.items, life->uses.count);
        count += life->is_distant;
    }
    return count;
}

// Covers every step at which the value is live. Uses are listed in layout order.
static Span span_of(const Spiller *s, const Life *life) {
    Point first = life->uses.items[0], last = vec_last(&life->uses);
    first = first.step < life->def.step ? first : life->def;
    last = last.step > life->def.step ? last : life->def;
    if (first.block == last.block)
        return (Span){first.step, last.step};
    return (Span){s->extents[first.block->id].cycle.from, s->extents[last.block->id].cycle.to};
}

static RegClass bank_of_life(const Spiller *s, const Life *life) {
    return bank_of(s->func, REG_FIRST_VIRTUAL + (Reg)(life - s->lives));
}

// Values take turns in a slot. Only a few slots are tried for each.
static uint32_t find_slot(Spiller *s, const Life *life) {
    enum { SLOTS_TRIED = 16 };
    RegClass bank = bank_of_life(s, life);
    for (uint32_t i = 0; i < MIN(s->holders.count, SLOTS_TRIED); i++) {
        const Life **holder = &s->holders.items[s->next_holder++ % s->holders.count];
        if (bank_of_life(s, *holder) == bank && span_of(s, *holder).to < span_of(s, life).from) {
            uint32_t slot = (*holder)->slot;
            *holder = life;
            return slot;
        }
    }
    if (!s->func->frame.returns_twice)
        vec_push(s->arena, &s->holders, life);
    return new_spill_slot(s->func, bank).index;
}

static void send_home(Spiller *s, Reg reg, MInst *before) {
    Life *life = life_of(s, reg);
    if (!life || !life->is_distant)
        return;
    life->is_remade = life->maker && minst_is_rematerialisable(life->maker) &&
                      !life->maker->glued && starts_step(life->maker) &&
                      !(s->has_tail_loop && vreg_needs_every_lane(s->func, reg));
    if (life->is_remade)
        return;
    life->slot = find_slot(s, life);
    MBuilder b = mbuilder_before(before);
    MIR(&b, PSEUDO_SPILL, mo_use(reg), mo_frame(life->slot))->whole =
        b.block->is_tail_predicated && vreg_needs_every_lane(s->func, reg);
}

static void add_stores(Spiller *s, MBlock *block) {
    MInst *first = block->first;
    for (uint32_t i = 0; i < block->params.count; i++)
        send_home(s, block->params.items[i], first);
    for (MInst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        FOR_OPERANDS(operand, inst)
            if (operand_is_def(operand))
                send_home(s, operand->reg, minst_next(inst));
    }
}

// Where to load the value for a use: in front of a short loop, or else at the use.
static Point load_point(Spiller *s, const Life *life, Point use) {
    Point best = use;
    MBlock *block = use.block;
    for (unsigned i = 0; i < HIGHEST_CLIMB && best.block->loop_depth > 0; i++) {
        block = block == life->def.block ? NULL : s->dom.nodes[block->id].parent;
        if (!block)
            break;
        if (block->loop_depth >= best.block->loop_depth ||
            block->frequency >= best.block->frequency)
            continue;
        Point end = {block, s->extents[block->id].steps.to};
        if (lives_long(s, end, &use, 1))
            break;
        best = end;
    }
    return best;
}

static Reg fetch(Spiller *s, Reg reg, Point use, MInst *step_start) {
    Life *life = life_of(s, reg);
    if (use.block == life->def.block && use.step - life->def.step <= NEAR)
        return reg;
    Point at = load_point(s, life, use);
    if (at.block == life->copied.block && at.step >= life->copied.step &&
        at.step - life->copied.step <= NEAR)
        return life->copy;
    life->copied = at;
    life->copy = mir_new_vreg(s->func, mir_reg_class(s->func, reg));
    vreg_info(s->func, life->copy)->active_lanes_only = vreg_info(s->func, reg)->active_lanes_only;
    MBuilder b = mbuilder_before(at.block == use.block ? step_start
                                                       : minst_bundle_start(mblock_tail(at.block)));
    MInst *made = life->is_remade
                      ? mir_clone(&b, life->maker)
                      : MIR(&b, PSEUDO_RELOAD, mo_def(life->copy), mo_frame(life->slot));
    made->operands[0].reg = life->copy;
    made->loc = b.loc;
    made->whole = at.block->is_tail_predicated && vreg_needs_every_lane(s->func, reg);
    return life->copy;
}

static void add_loads(Spiller *s, MBlock *block) {
    Point here = {block, s->extents[block->id].steps.from};
    MInst *step_start = NULL;
    FOR_EVERY_MINST(inst, block) {
        if (inst->id >= s->first_added)
            continue;
        if (starts_step(inst)) {
            here.step++;
            step_start = inst;
        }
        FOR_OPERANDS(operand, inst) {
            const Life *life = operand_is_use(operand) ? life_of(s, operand->reg) : NULL;
            if (life && life->is_distant)
                operand->reg = fetch(s, operand->reg, here, step_start);
        }
    }
}

static void spill_distant(Context *ctx, MFunc *func) {
    if (func->inst_count <= LONG_LIFE)
        return;
    Spiller s = {.arena = ctx->scratch, .func = func, .life_count = func->vregs.count};
    s.first_added = func->inst_count;
    s.lives = NEW_ARRAY(s.arena, Life, s.life_count);
    s.extents = NEW_ARRAY(s.arena, Extent, func->block_count);
    find_points(&s);
    if (mark_distant(&s) <= MOST_TOLERATED)
        return;
    find_cycles(&s);
    s.dom = mdom_build(s.arena, func);
    FOR_MBLOCKS(block, func)
        add_stores(&s, block);
    FOR_MBLOCKS(block, func)
        add_loads(&s, block);
    machine_dce_pass.run_on_machine(ctx, func);
}

const Pass spill_distant_pass = {"spill-distant", .run_on_machine = spill_distant};
