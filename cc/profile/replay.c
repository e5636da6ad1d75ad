// A call pushes a frame, and a return to its address pops it. Any other way into a function is a
// tail call, whose frame goes with its caller's, or else a longjmp to a function that is open.
// An exception's handler is a root of its own, and its cycles count against no interrupted call.
#include "cc/profile/replay.h"

// Past MOST_NODES a callee counts as its caller in the tree, and past MOST_FRAMES a call as a jump.
enum { MOST_NODES = 1 << 17, MOST_FRAMES = 1 << 20, EXCEPTION_FRAME_BYTES = 32 };

static CallNode *new_node(Profile *profile, CallNode *parent, Routine *routine) {
    CallNode *node = NEW(profile->arena, CallNode);
    *node = (CallNode){routine, parent, .id = profile->nodes.count};
    if (parent) {
        node->next_sibling = parent->first_child;
        parent->first_child = node;
    }
    vec_push(profile->arena, &profile->nodes, node);
    return node;
}

static CallNode *child_node(Replay *replay, CallNode *parent, Routine *routine) {
    Profile *profile = replay->profile;
    uint64_t key = (uint64_t)parent->id << 32 | (routine->start + (routine == profile->elsewhere));
    CallNode *node = map_pointer(&replay->children, key);
    if (node || profile->nodes.count >= MOST_NODES)
        return node ? node : parent;
    node = new_node(profile, parent, routine);
    map_slot(profile->arena, &replay->children, key)->pointer = node;
    return node;
}

static void push(Replay *replay, Routine *routine, Entrance entrance, uint32_t return_address) {
    routine->calls++;
    if (routine->open_calls++ == 0)
        routine->open_node = child_node(replay, vec_last(&replay->frames).node, routine);
    vec_push(replay->profile->arena, &replay->frames,
             (CallFrame){routine, routine->open_node, NULL, replay->clock, replay->depth,
                         return_address, (uint8_t)entrance});
}

static CallFrame pop(Replay *replay) {
    CallFrame frame = vec_pop(&replay->frames);
    Routine *routine = frame.routine;
    replay->depth = frame.start_depth;
    if (!routine)
        return frame;
    uint64_t cycles = replay->clock - frame.start_clock;
    routine->longest_call = MAX(routine->longest_call, cycles);
    if (--routine->open_calls > 0)
        return frame;
    routine->total_cycles += cycles;
    if (routine == replay->region_begin && replay->region_state == REGION_OPENING) {
        replay->region_state = REGION_INSIDE;
        replay->region_start = replay->profile->total;
        replay->pipeline = (Pipeline){0};
    }
    return frame;
}

static void pop_to(Replay *replay, uint32_t count) {
    while (replay->frames.count > count)
        pop(replay);
}

// The index of the newest frame of `routine` that is above any exception's, or 0. With
// `jumps_only`, it looks no further than the newest call.
static uint32_t find_frame(const Replay *replay, const Routine *routine, bool jumps_only) {
    for (uint32_t i = replay->frames.count - 1; routine->open_calls > 0; i--) {
        const CallFrame *frame = &replay->frames.items[i];
        if (frame->routine == routine)
            return i;
        if (!frame->routine || (jumps_only && frame->entrance != ENTERED_BY_JUMP))
            break;
    }
    return 0;
}

static void enter_by_jump(Replay *replay, const Executed *first) {
    Routine *routine = first->routine;
    bool is_start = first->address == routine->start;
    uint32_t index = find_frame(replay, routine, is_start);
    if (index == 0) {
        push(replay, routine, ENTERED_BY_JUMP, vec_last(&replay->frames).return_address);
        return;
    }
    // Functions that tail-call each other for ever thus need no more frames.
    pop_to(replay, index + 1);
    routine->calls += is_start;
}

static void follow(Replay *replay, const Executed *last, const Executed *next) {
    if (last->demand.flow == FLOW_CALL) {
        if (replay->frames.count < MOST_FRAMES)
            push(replay, next->routine, ENTERED_BY_CALL, executed_end(last));
        return;
    }
    // By a tail call, the caller has given up its frame, even if the trace did not show how.
    if (next->routine != last->routine && next->address == next->routine->start)
        replay->depth = MIN(replay->depth, vec_last(&replay->frames).start_depth);
    bool may_return = last->is_return || (!last->target && next->routine != last->routine);
    if (may_return && next->address == vec_last(&replay->frames).return_address)
        while (pop(replay).entrance == ENTERED_BY_JUMP)
            continue;
}

static void move_stack(Replay *replay, const Executed *executed) {
    Profile *profile = replay->profile;
    replay->depth = MAX(0, replay->depth + executed->stack_growth);
    if (executed->computes_sp && !profile->computes_sp)
        profile->computes_sp = executed->routine;
    if (replay->depth > profile->deepest_stack && replay->depth <= UINT32_MAX) {
        profile->deepest_stack = (uint32_t)replay->depth;
        profile->deepest_node = vec_last(&replay->frames).node;
    }
}

static void mark_region(Replay *replay, const Routine *marker) {
    Profile *profile = replay->profile;
    if (marker == replay->region_begin) {
        if (replay->region_state == REGION_INSIDE)
            profile->region_problem = "region_begin was called inside a region";
        replay->region_state = REGION_OPENING;
    } else if (replay->region_state == REGION_INSIDE) {
        vec_push(profile->arena, &profile->regions,
                 (Tally){profile->total.instructions - replay->region_start.instructions,
                         profile->total.cycles - replay->region_start.cycles});
        replay->region_state = REGION_OUTSIDE;
    }
}

// `next` is the instruction that ran after the pending run, or NULL if there was none.
static void settle(Replay *replay, const Executed *next) {
    const CodeRun *run = replay->pending;
    replay->pending = NULL;
    for (uint32_t i = 0; run && i < run->code.count; i++) {
        Executed *executed = run->code.items[i];
        Routine *routine = executed->routine;
        if (routine != vec_last(&replay->frames).routine)
            enter_by_jump(replay, executed);
        if (executed->address == routine->start &&
            (routine == replay->region_begin || routine == replay->region_end))
            mark_region(replay, routine);
        if (executed->stack_growth || executed->computes_sp)
            move_stack(replay, executed);

        bool is_last = i + 1 == run->code.count;
        bool goes_on = !is_last || (next && next->address == executed_end(executed));
        bool is_taken =
            executed->demand.flow != FLOW_NONE && !(executed->demand.is_conditional && goes_on);
        unsigned cycles =
            pipeline_issue(&replay->pipeline, &executed->demand, executed->address, is_taken);
        executed->count++;
        executed->taken_count += is_taken;
        executed->cycles += cycles;
        vec_last(&replay->frames).node->own_cycles += cycles;
        replay->clock += cycles;
        replay->profile->total.cycles += cycles;
        replay->profile->total.instructions++;
        if (is_taken && is_last && next)
            follow(replay, executed, next);
    }
}

static const Routine *marker_named(const Profile *profile, const char *name) {
    uint32_t cursor = 0;
    return profile_next_named(profile, name, &cursor);
}

// No instruction is at an odd address, so nothing returns from a frame that has this one.
enum { NO_RETURN = 1 };

void replay_start(Replay *replay, Profile *profile) {
    *replay = (Replay){.profile = profile};
    vec_push(profile->arena, &replay->frames,
             (CallFrame){.node = new_node(profile, NULL, NULL), .return_address = NO_RETURN});
    const Routine *begin = marker_named(profile, "region_begin");
    const Routine *end = marker_named(profile, "region_end");
    if (begin && begin == end) {
        profile->region_problem = "region_begin and region_end share one address";
    } else if (begin && end) {
        replay->region_begin = begin;
        replay->region_end = end;
    }
}

void replay_run(Replay *replay, const CodeRun *run) {
    settle(replay, run->code.items[0]);
    replay->pending = run;
}

// The interrupted run is priced after the handler, when it is known where it went.
void replay_enter_exception(Replay *replay) {
    vec_push(replay->profile->arena, &replay->frames,
             (CallFrame){NULL, replay->profile->nodes.items[0], replay->pending, replay->clock,
                         replay->depth, NO_RETURN, ENTERED_BY_EXCEPTION});
    for (uint32_t i = 0; replay->pending && i < replay->pending->code.count; i++)
        replay->depth += replay->pending->code.items[i]->stack_growth;
    replay->depth += EXCEPTION_FRAME_BYTES;
    replay->pending = NULL;
    replay->pipeline = (Pipeline){.has_branched = true};
}

void replay_leave_exception(Replay *replay) {
    settle(replay, NULL);
    while (replay->frames.count > 1) {
        CallFrame frame = pop(replay);
        if (frame.entrance == ENTERED_BY_EXCEPTION) {
            replay->clock = frame.start_clock;
            replay->pending = frame.interrupted;
            return;
        }
    }
}

void replay_finish(Replay *replay) {
    if (replay->region_state == REGION_INSIDE)
        replay->profile->region_problem = "the program ended inside a region";
    while (replay->pending || replay->frames.count > 1)
        replay_leave_exception(replay);
}
