// Chooses induction variables, from the innermost loop out.
//
// The uses of a loop's affine values are sorted into streams, whose members differ by constants. A
// stream either stays as it is computed, or gets a variable of its own, or, when registers are
// short, is found from the stream before it by adding an invariant. A counter that only ends the
// loop is replaced by one that falls to zero, which hardware-loop placement then takes over.
#include "cc/opt/counted_loop.h"

#include "cc/analysis/effects.h"
#include "cc/ir/build.h"

enum {
    REGISTERS = 13,
    REGISTERS_ACROSS_CALLS = 8,
    TEMPORARIES = 2,
    MAX_STREAMS = 64,
    MAX_WRITE_BACK = 255,
    // Costs are in half instructions, so that one that runs in some rounds can count for less.
    ONE_INST = 2,
};

typedef struct {
    Inst *user; // these three name a use, since an edge's arguments move when it gains one
    Edge *edge;
    uint32_t index;
    int64_t offset; // from the stream's base
    bool is_address, every_round;
} Member;

typedef enum { STREAM_KEPT, STREAM_OWN, STREAM_CHAINED } StreamChoice;

typedef struct Stream {
    const Poly *base, *step;
    Type type;
    VEC(Member) members; // in program order
    Value *param;        // an existing variable that it is a constant away from
    bool has_vectors;
    StreamChoice choice;
    struct Stream *previous; // in a chain
    Value *value;            // once made: base + anchor + step * round
    int64_t anchor;
} Stream;

typedef struct {
    Scev *scev;
    Arena *arena;
    const Loop *loop;
    Map recurrences; // by value id, for the loop's own affine values
    ValueVec affine;
    VEC(Stream *) streams;
    const Inst *test;   // the latch's comparison, if a count could replace it
    unsigned registers; // left for streams
} Induction;

static Use *use_of(const Member *member) {
    return member->edge ? &member->edge->args.items[member->index]
                        : &member->user->args[member->index];
}

static const Recurrence *recurrence_of(const Induction *in, const Value *value) {
    return map_pointer(&in->recurrences, value->id);
}

static void note_if_affine(Induction *in, Value *value) {
    Recurrence recurrence;
    if (value->type != TYPE_I1 && scev_recurrence(in->scev, value, in->loop, &recurrence) &&
        !poly_equals(recurrence.step, 0)) {
        map_slot(in->arena, &in->recurrences, value->id)->pointer =
            arena_copy(in->arena, &recurrence, sizeof recurrence);
        vec_push(in->arena, &in->affine, value);
    }
}

static bool is_own_block(const Induction *in, const Block *block) {
    return loop_of(in->loop->forest, block) == in->loop;
}

static void find_affine_values(Induction *in) {
    const Loop *loop = in->loop;
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        note_if_affine(in, loop->header->params.items[i]);
    for (uint32_t i = 0; in->affine.count > 0 && i < loop->blocks.count; i++) {
        if (!is_own_block(in, loop->blocks.items[i]))
            continue;
        FOR_INSTS(inst, loop->blocks.items[i]) {
            bool has_affine_arg = false;
            for (uint32_t j = 0; j < inst->arg_count && j < 2; j++)
                has_affine_arg = has_affine_arg || recurrence_of(in, inst_arg(inst, j));
            if (has_affine_arg && inst->result_count == 1)
                note_if_affine(in, inst_result(inst));
        }
    }
}

// Whether the use needs the value itself, and not merely to make another affine one.
static bool is_final_use(const Induction *in, const Use *use) {
    if (use->edge)
        return use->edge != in->loop->back_edge || !recurrence_of(in, use_param(use));
    return use->user != in->test &&
           !(use->user->result_count == 1 && recurrence_of(in, inst_result(use->user)));
}

static Stream *stream_for(Induction *in, const Value *value) {
    const Recurrence *recurrence = recurrence_of(in, value);
    const Poly *base = poly_variable_part(&in->scev->table, recurrence->start);
    for (uint32_t i = 0; i < in->streams.count; i++) {
        Stream *stream = in->streams.items[i];
        if (stream->base == base && stream->step == recurrence->step && stream->type == value->type)
            return stream;
    }
    if (in->streams.count == MAX_STREAMS)
        return NULL;
    Stream *stream = NEW(in->arena, Stream);
    *stream = (Stream){.base = base, .step = recurrence->step, .type = value->type};
    vec_push(in->arena, &in->streams, stream);
    return stream;
}

static void add_member(Induction *in, Use *use) {
    Stream *stream =
        recurrence_of(in, use->value) && is_final_use(in, use) ? stream_for(in, use->value) : NULL;
    if (!stream)
        return;
    const Inst *user = use->user;
    Op op = user->op;
    bool is_address =
        !use->edge && use == user->args &&
        (op == OP_LOAD || op == OP_STORE || op == OP_MASKED_LOAD || op == OP_MASKED_STORE ||
         op == OP_LOAD_INTERLEAVED || op == OP_STORE_INTERLEAVED);
    bool every_round = loop_contains(in->loop, user->block) &&
                       (!use->edge || loop_contains(in->loop, use->edge->to)) &&
                       (dom_dominates(in->scev->dom, user->block, in->loop->latch) ||
                        in->loop->children.count > 0);
    uint32_t index = (uint32_t)(use - (use->edge ? use->edge->args.items : user->args));
    Member member = {use->user,
                     use->edge,
                     index,
                     poly_signed(recurrence_of(in, use->value)->start),
                     is_address && is_own_block(in, user->block),
                     every_round};
    stream->has_vectors =
        stream->has_vectors || (is_address && type_is_vector(inst_accessed_type(user)));
    vec_push(in->arena, &stream->members, member);
}

static void find_streams(Induction *in) {
    const Loop *loop = in->loop;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        Block *block = loop->blocks.items[i];
        FOR_INSTS(inst, block)
            for (uint32_t j = 0; j < inst->arg_count; j++)
                add_member(in, &inst->args[j]);
        for (uint32_t j = 0; j < block->succs.count; j++)
            for (uint32_t k = 0; k < block->succs.items[j]->args.count; k++)
                add_member(in, &block->succs.items[j]->args.items[k]);
    }
    for (uint32_t i = 0; i < in->affine.count; i++)
        FOR_USES(use, in->affine.items[i])
            if (!loop_contains(loop, use->user->block))
                add_member(in, use);
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *param = loop->header->params.items[i];
        Stream *stream = recurrence_of(in, param) ? stream_for(in, param) : NULL;
        if (stream && !stream->param)
            stream->param = param;
    }
}

static bool needs_core_register(const Value *value) {
    return !value_is_constant(value) && !type_is_vector(value->type) && !type_is_float(value->type);
}

// What is left once the values that are live throughout, and are no stream's, have theirs.
static unsigned registers_for_streams(Induction *in) {
    const Loop *loop = in->loop;
    Map seen = {0};
    unsigned taken = TEMPORARIES + 1;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        Block *block = loop->blocks.items[i];
        for (uint32_t j = 0; j < block->params.count; j++)
            taken += loop_of(loop->forest, block)->header == block &&
                     needs_core_register(block->params.items[j]) &&
                     !recurrence_of(in, block->params.items[j]);
        FOR_INSTS(inst, block) {
            if (inst == in->test ||
                (inst->result_count == 1 && recurrence_of(in, inst_result(inst))))
                continue;
            for (uint32_t j = 0; j < inst->arg_count; j++)
                if (needs_core_register(inst_arg(inst, j)) &&
                    loop_is_invariant(loop, inst_arg(inst, j)))
                    map_slot(in->arena, &seen, inst_arg(inst, j)->id);
        }
    }
    taken += seen.count;
    unsigned available = loop_has_call(loop) ? REGISTERS_ACROSS_CALLS + TEMPORARIES : REGISTERS + 1;
    return available > taken ? available - taken : 0;
}

static bool is_shift_by_constant(const Value *value, unsigned most) {
    const Inst *shift = value_match(value, OP_SHL);
    return shift && value_is_number(inst_arg(shift, 1)) && inst_arg(shift, 1)->bits <= most;
}

// The instructions that make `value` from the header's parameters.
static unsigned cost_to_compute(const Induction *in, const Value *value, unsigned depth) {
    const Inst *inst = value_inst(value);
    if (!inst || !recurrence_of(in, value) || depth > 6)
        return 0;
    unsigned cost = inst->op == OP_MUL                                ? 2
                    : inst->op == OP_TRUNC || inst->op == OP_PTRTOINT ? 0
                                                                      : 1;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const Value *arg = inst_arg(inst, i);
        bool folds =
            (inst->op == OP_ADD || inst->op == OP_PTR_ADD) && is_shift_by_constant(arg, 31);
        cost += cost_to_compute(in, folds ? inst_arg(arg->inst, 0) : arg, depth + 1);
    }
    return cost;
}

// The same, less what the access's addressing mode does.
static unsigned cost_to_address(const Induction *in, const Use *use) {
    const Inst *sum = value_match(use->value, OP_PTR_ADD), *user = use->user;
    if (!sum)
        return cost_to_compute(in, use->value, 0);
    const Value *index = inst_arg(sum, 1);
    Type data = inst_accessed_type(user);
    if (value_is_number(index))
        return cost_to_compute(in, inst_arg(sum, 0), 0);
    if (type_is_vector(data) || type_is_float(data) || data == TYPE_I64)
        return cost_to_compute(in, use->value, 0);
    return cost_to_compute(in, inst_arg(sum, 0), 0) +
           cost_to_compute(in, is_shift_by_constant(index, 3) ? inst_arg(index->inst, 0) : index,
                           0);
}

static unsigned cost_if_kept(const Induction *in, const Stream *stream) {
    unsigned cost = 0;
    for (uint32_t i = 0; i < stream->members.count; i++) {
        const Member *member = &stream->members.items[i];
        unsigned insts = member->is_address ? cost_to_address(in, use_of(member))
                                            : cost_to_compute(in, use_of(member)->value, 0);
        if (loop_contains(in->loop, member->user->block))
            cost = MAX(cost, member->every_round ? insts * ONE_INST : insts);
    }
    return cost;
}

// The last access of every round, if it can also advance the pointer.
static const Member *write_back_member(const Induction *in, const Stream *stream) {
    if (!poly_is_constant(stream->step) || poly_signed(stream->step) > MAX_WRITE_BACK ||
        poly_signed(stream->step) < -MAX_WRITE_BACK)
        return NULL;
    const Member *last = NULL;
    for (uint32_t i = 0; i < stream->members.count; i++) {
        const Member *member = &stream->members.items[i];
        if (!loop_contains(in->loop, member->user->block))
            continue;
        // Scalars at several offsets have short encodings only while those are positive.
        if (last && member->offset != last->offset && member->is_address && !stream->has_vectors)
            return NULL;
        if (member->is_address)
            last = member;
    }
    return last && dom_dominates(in->scev->dom, last->user->block, in->loop->latch) ? last : NULL;
}

static bool saves_size(const Induction *in) {
    return optimising_for_size(in->scev->ctx) || in->loop->header->hints.is_fallback;
}

static unsigned cost_if_own(Induction *in, const Stream *stream) {
    if (!saves_size(in))
        return write_back_member(in, stream) ? 0 : ONE_INST;
    const Block *preheader = in->loop->preheader;
    unsigned set_up = scev_expansion_cost(in->scev, stream->base, preheader) +
                      scev_expansion_cost(in->scev, stream->step, preheader);
    return (write_back_member(in, stream) ? ONE_INST / 2 : ONE_INST) + set_up * ONE_INST;
}

static bool can_own(const Stream *stream) {
    return stream->members.count > 0 && type_bits(stream->type) == 32;
}

// Whether the variable is advanced by plain arithmetic, and not by way of a merge or an inner loop.
static bool is_advanced_simply(const Induction *in, const Stream *stream) {
    return recurrence_of(in, edge_arg(in->loop->back_edge, stream->param->position)) != NULL;
}

static const Poly *link_of(Induction *in, const Stream *from, const Stream *to) {
    const Poly *link = poly_sub(&in->scev->table, to->base, from->base);
    if (!link || from->step != to->step || from->type != TYPE_PTR || to->type != TYPE_PTR)
        return NULL;
    for (unsigned i = 0; i < link->count; i++) {
        const Value *value = link->terms[i].factors[0]->value;
        if (value && value->type == TYPE_PTR)
            return NULL;
    }
    return link;
}

// Streams through one object often lie a fixed distance apart, as the rows of an image do. Gives
// the number of registers saved, which is one for each distance that is used again.
static unsigned chain_streams(Induction *in) {
    Map uses = {0};
    unsigned links = 0;
    for (uint32_t i = 0; i < in->streams.count; i++) {
        Stream *stream = in->streams.items[i];
        for (uint32_t j = i; can_own(stream) && j-- > 0 && !stream->previous;) {
            Stream *before = in->streams.items[j];
            const Poly *link = can_own(before) ? link_of(in, before, stream) : NULL;
            if (link) {
                stream->previous = before;
                map_slot(in->arena, &uses, link->id)->number++;
            }
        }
    }
    Map used = {0};
    for (uint32_t i = 0; i < in->streams.count; i++) {
        Stream *stream = in->streams.items[i];
        const Poly *link = stream->previous ? link_of(in, stream->previous, stream) : NULL;
        if (link && map_find(&uses, link->id)->number > 1) {
            stream->choice = STREAM_CHAINED;
            map_slot(in->arena, &used, link->id);
            links++;
        }
    }
    return links - used.count;
}

// Whether only the code after the loop wants it, and it is what the back edge carries anyway.
static bool is_carried_out(const Induction *in, const Stream *stream) {
    for (uint32_t i = 0; i < stream->members.count; i++) {
        const Use *use = use_of(&stream->members.items[i]);
        bool is_carried = false;
        for (uint32_t j = 0; j < in->loop->back_edge->args.count; j++)
            is_carried |= edge_arg(in->loop->back_edge, j) == use->value;
        if (!is_carried || loop_contains(in->loop, use->edge ? use->edge->to : use->user->block))
            return false;
    }
    return stream->type == TYPE_PTR && !stream->param;
}

// Gives whether every stream now stands without the old counters.
static bool choose_streams(Induction *in, bool counter_is_free) {
    unsigned wanted = 0, cost_all = 0, cost_some = counter_is_free ? ONE_INST : 2 * ONE_INST;
    bool keeps_index = false;
    for (uint32_t i = 0; i < in->streams.count; i++) {
        Stream *stream = in->streams.items[i];
        if (is_carried_out(in, stream))
            stream->members.count = 0;
        if (stream->members.count == 0)
            continue;
        wanted += poly_is_constant(stream->step) ? 1 : 2;
        keeps_index =
            keeps_index || !can_own(stream) || (stream->param && stream->type != TYPE_PTR);
        if (!stream->param) {
            cost_all += cost_if_own(in, stream);
            cost_some += MIN(cost_if_own(in, stream), cost_if_kept(in, stream));
        }
    }
    if (wanted > in->registers && in->loop->blocks.count == 1)
        wanted -= chain_streams(in);
    bool takes_all = !keeps_index && cost_all + (counter_is_free ? 0 : ONE_INST) <= cost_some &&
                     (wanted <= in->registers + 1 || in->loop->children.count > 0);
    unsigned spare = in->registers > wanted ? in->registers - wanted + 2 : 1;
    for (uint32_t i = 0; i < in->streams.count; i++) {
        Stream *stream = in->streams.items[i];
        if (!can_own(stream) || stream->choice == STREAM_CHAINED)
            continue;
        bool is_gain = !stream->param && cost_if_own(in, stream) < cost_if_kept(in, stream);
        if (stream->param)
            stream->choice = stream->type == TYPE_PTR && is_advanced_simply(in, stream)
                                 ? STREAM_OWN
                                 : STREAM_KEPT;
        else if (takes_all || (is_gain && (wanted <= in->registers || spare > 0)))
            stream->choice = STREAM_OWN;
        spare -= is_gain && spare > 0;
    }
    for (uint32_t i = 0; i < in->streams.count; i++) {
        const Stream *stream = in->streams.items[i];
        if (stream->choice == STREAM_CHAINED && stream->previous->choice == STREAM_KEPT)
            stream->previous->choice = STREAM_OWN;
    }
    return takes_all;
}

static Value *build_sum(Builder *b, Value *value, Value *addend) {
    if (value_equals(addend, 0))
        return value;
    return build_binary(b, value->type == TYPE_PTR ? OP_PTR_ADD : OP_ADD, value, addend);
}

static Value *expand(Induction *in, const Poly *poly, Type type) {
    return scev_expand(in->scev, poly, type, in->loop->preheader);
}

// `next` is the stream's value a step later, which holds from just after `advance` on.
static void rewrite_members(Induction *in, const Stream *stream, Value *next, const Inst *advance) {
    bool is_past = false;
    for (uint32_t i = 0; i < stream->members.count; i++) {
        const Member *member = &stream->members.items[i];
        Inst *user = member->user;
        Value *from = stream->value;
        int64_t offset = member->offset - stream->anchor;
        bool next_is_there = next && user != advance &&
                             dom_dominates(in->scev->dom, next->inst->block, user->block) &&
                             (is_past || member->edge || !loop_contains(in->loop, user->block));
        if (next_is_there && poly_is_constant(stream->step)) {
            from = next;
            offset -= poly_signed(stream->step);
        }
        Builder b = builder_before(user);
        use_set(use_of(member), build_sum(&b, from, const_int(b.func, TYPE_I32, offset)));
        is_past = is_past || member->user == advance;
    }
}

static int64_t choose_anchor(const Induction *in, const Stream *stream, const Member *write_back) {
    if (write_back)
        return write_back->offset;
    int64_t least = stream->members.items[0].offset;
    for (uint32_t i = 0; i < stream->members.count; i++)
        least = MIN(least, stream->members.items[i].offset);
    int64_t own = stream->param ? poly_signed(recurrence_of(in, stream->param)->start) : 0;
    return stream->members.items[0].is_address && own <= least && least - own < 32 ? own : least;
}

static void make_variable(Induction *in, Stream *stream) {
    const Loop *loop = in->loop;
    const Member *write_back = write_back_member(in, stream);
    stream->anchor = choose_anchor(in, stream, write_back);
    const Poly *first = poly_offset(&in->scev->table, stream->base, stream->anchor);
    Value *start = expand(in, first, stream->type), *step = expand(in, stream->step, TYPE_I32);
    bool is_followed = false;
    for (uint32_t i = 0; i < in->streams.count; i++)
        is_followed = is_followed || (in->streams.items[i]->choice == STREAM_CHAINED &&
                                      in->streams.items[i]->previous == stream);
    stream->value = block_add_param(loop->header, stream->type);
    Builder b = write_back && !is_followed ? builder_before(write_back->user->next)
                                           : builder_at_end(loop->latch);
    const Inst *test =
        value_inst(loop->latch->last->arg_count ? inst_arg(loop->latch->last, 0) : start);
    // A comparison that ends the loop takes the new value, as it most likely did the old.
    bool precedes_test = b.before == loop->latch->last && test && test == b.before->prev;
    if (precedes_test)
        b.before = b.before->prev;
    Value *next = build_sum(&b, stream->value, step);
    edge_add_arg(loop->entry_edge, start);
    edge_add_arg(loop->back_edge, next);
    const Inst *advance = write_back && !is_followed ? write_back->user : NULL;
    for (uint32_t i = 0; precedes_test && i < stream->members.count; i++) {
        Member *member = &stream->members.items[i];
        if (member->user == test && poly_is_constant(stream->step) &&
            member->offset - stream->anchor == poly_signed(stream->step)) {
            use_set(use_of(member), next);
            *member = vec_pop(&stream->members);
        }
    }
    rewrite_members(in, stream, next, advance);
}

static void make_link(Induction *in, Stream *stream) {
    const Stream *previous = stream->previous;
    Value *link = expand(in, link_of(in, previous, stream), TYPE_I32);
    Inst *first_user = stream->members.items[0].user;
    Builder b = loop_contains(in->loop, first_user->block) ? builder_before(first_user)
                                                           : builder_at_end(in->loop->latch);
    stream->anchor = previous->anchor;
    stream->value = build_sum(&b, previous->value, link);
    rewrite_members(in, stream, NULL, NULL);
}

// What still follows from the stream's old variable must not keep that alive.
static void retire_param(const Induction *in, const Stream *stream) {
    Builder b = builder_before(in->loop->header->first);
    int64_t offset = poly_signed(recurrence_of(in, stream->param)->start) - stream->anchor;
    value_replace_uses(stream->param,
                       build_sum(&b, stream->value, const_int(b.func, TYPE_I32, offset)));
}

static void count_down(Induction *in, const TripCount *count) {
    const Loop *loop = in->loop;
    Value *rounds = expand(in, count->rounds, TYPE_I32);
    Builder b = builder_at_end(loop->latch);
    Value *next = build_with_int(&b, OP_ADD, block_add_param(loop->header, TYPE_I32), -1);
    edge_add_arg(loop->entry_edge, rounds);
    edge_add_arg(loop->back_edge, next);
    loop_set_latch_condition(loop,
                             build_compare(&b, COND_NE, next, const_int(b.func, TYPE_I32, 0)));
    loop->header->hints.count_fits = loop->header->hints.count_fits || !count->may_wrap;
}

// An integer that is wanted only after the loop is worked out before it.
static void take_exit_values(Induction *in) {
    const Loop *loop = in->loop;
    for (uint32_t i = 0; i < in->streams.count && loop->exits.count == 1; i++) {
        Stream *stream = in->streams.items[i];
        bool is_used_inside = false;
        for (uint32_t j = 0; j < stream->members.count; j++) {
            const Use *use = use_of(&stream->members.items[j]);
            is_used_inside =
                is_used_inside || loop_contains(loop, use->edge ? use->edge->to : use->user->block);
        }
        while (!is_used_inside && stream->members.count > 0) {
            Use *use = use_of(&vec_last(&stream->members));
            const Poly *last = scev_at(in->scev, use->value, loop->exits.items[0]->to);
            if (!poly_is_invariant(last, loop) ||
                scev_expansion_cost(in->scev, last, loop->preheader) > 4)
                break;
            Value *value = expand(in, last, stream->type);
            use_set(use_of(&vec_pop(&stream->members)), value);
        }
    }
}

// Whether the latch compares something that the loop keeps anyway.
static bool test_is_shared(Induction *in) {
    for (uint32_t i = 0; i < 2; i++) {
        const Value *arg = inst_arg(in->test, i);
        const Stream *stream = recurrence_of(in, arg) ? stream_for(in, arg) : NULL;
        if (stream && stream->members.count > 0)
            return true;
    }
    return false;
}

static void choose_variables(Scev *scev, const Loop *loop, bool may_count) {
    Induction in = {.scev = scev, .arena = scev->ctx->scratch, .loop = loop};
    const TripCount *count = may_count ? loop_hardware_count(scev, loop) : NULL;
    bool is_hardware = count || loop_hardware_end(loop);
    if (!count && may_count && !is_hardware)
        count = scev_latch_count(scev, loop);
    if (count && !is_hardware &&
        scev_expansion_cost(scev, count->rounds, loop->preheader) > (saves_size(&in) ? 0U : 3U))
        count = NULL;
    in.test = count ? value_inst(inst_arg(loop->latch->last, 0)) : NULL;
    if (in.test && !value_has_one_use(inst_result(in.test)))
        in.test = NULL;
    find_affine_values(&in);
    if (in.affine.count == 0)
        return;
    find_streams(&in);
    take_exit_values(&in);
    in.registers = registers_for_streams(&in);
    bool takes_all = choose_streams(&in, is_hardware);
    if (in.test && !is_hardware && (!takes_all || test_is_shared(&in))) {
        choose_variables(scev, loop, false);
        return;
    }
    for (uint32_t i = 0; i < in.streams.count; i++) {
        if (in.streams.items[i]->choice == STREAM_OWN)
            make_variable(&in, in.streams.items[i]);
        else if (in.streams.items[i]->choice == STREAM_CHAINED)
            make_link(&in, in.streams.items[i]);
    }
    for (uint32_t i = 0; i < in.streams.count; i++)
        if (in.streams.items[i]->choice == STREAM_OWN && in.streams.items[i]->param)
            retire_param(&in, in.streams.items[i]);
    if (in.test)
        count_down(&in, count);
    loop_remove_dead_code(scev->ctx, loop);
}

static void induction_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++)
        choose_variables(scev_new(ctx, func), loops->items[i], true);
}

const Pass induction_pass = {"induction", induction_run, .needs = SIMPLE_LOOPS};
