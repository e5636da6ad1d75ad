// Frames, control flow and calls. A call in the IR is a call on the host, so depth is limited.
#include <stdlib.h>
#include <string.h>

#include "cc/ir/interpret/state.h"

enum { MAX_DEPTH = 4000, WORD_BYTES = 4 };

typedef struct {
    Arena arena;
    const Func *func;
    uint64_t **cells; // by value id: the poison, then the lanes
    uint32_t *slots;  // their addresses
    uint32_t unnamed; // the address of the first unnamed argument
    uint32_t floor;   // of the part of the stack that `alloca` uses
} Frame;

void interpreter_stop(Interpreter *in, RunStatus status, const char *format, ...) {
    if (!is_running(in))
        return;
    Buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_text(&text, status == RUN_UNDEFINED ? "undefined behaviour: " : "");
    buffer_vprintf(&text, format, args);
    va_end(args);
    in->outcome = (RunOutcome){status, 0, arena_text(&in->arena, text.data, text.size), in->inst};
    buffer_free(&text);
}

uint32_t defined_word(Interpreter *in, const RunValue *value, const char *role) {
    if (value->poison)
        interpreter_stop(in, RUN_UNDEFINED, "poison is used as %s", role);
    return (uint32_t)value->lanes[0];
}

static void write_value(Frame *frame, const Value *value, const RunValue *from) {
    unsigned lanes = type_lanes(value->type);
    if (!frame->cells[value->id])
        frame->cells[value->id] = NEW_ARRAY(&frame->arena, uint64_t, lanes + 1);
    uint64_t *cell = frame->cells[value->id];
    cell[0] = from->poison & low_bits(lanes);
    for (unsigned lane = 0; lane < lanes; lane++)
        cell[1 + lane] = from->lanes[lane];
}

static uint64_t constant_bits(Interpreter *in, const Frame *frame, const Value *value) {
    switch (value->kind) {
    case VALUE_NUMBER: return value->bits;
    case VALUE_SYMBOL: return interpreter_address_of(in, value->symbol) + (uint32_t)value->offset;
    case VALUE_SLOT: return frame->slots[value->slot->id];
    case VALUE_BLOCK: return memory_block_address(in, value->block);
    default: return in->filler * (UINT64_MAX / 0xff) & low_bits(type_bits(value->type));
    }
}

static void read_operands(Interpreter *in, const Frame *frame, const Use *uses, uint32_t count) {
    vec_extend(&in->arena, &in->operands, MAX(count, 1));
    for (uint32_t i = 0; i < count; i++) {
        const Value *value = uses[i].value;
        const uint64_t *cell = frame->cells[value->id];
        uint64_t bits = cell ? 0 : constant_bits(in, frame, value);
        in->operands.items[i].poison = cell ? cell[0] : 0;
        for (unsigned lane = 0; lane < type_lanes(value->type); lane++)
            in->operands.items[i].lanes[lane] = cell ? cell[1 + lane] : bits;
    }
}

static uint32_t passed_size(const AbiValue *param) {
    return align_up(param->copy_size ? param->copy_size : type_bytes(param->type), WORD_BYTES);
}

static uint32_t passed_offset(const AbiValue *param, uint32_t next) {
    return align_up(next, param->align8 || type_bytes(param->type) >= 8 ? 8 : WORD_BYTES);
}

// Where the first `count` arguments end, when all are in memory.
static uint32_t arguments_size(const Signature *signature, uint32_t count) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++)
        next = passed_offset(&signature->params[i], next) + passed_size(&signature->params[i]);
    return next;
}

static uint32_t push_arguments(Interpreter *in, const Signature *signature, const RunValue *args) {
    uint32_t base = memory_push(in, arguments_size(signature, signature->param_count), 8);
    for (uint32_t i = 0, at = base; i < signature->param_count; i++) {
        const AbiValue *param = &signature->params[i];
        at = passed_offset(param, at);
        if (param->copy_size)
            memory_copy(in, at, defined_word(in, &args[i], "an address"), param->copy_size, false);
        for (unsigned lane = 0; !param->copy_size && lane < type_lanes(param->type); lane++)
            memory_store(in, at + lane * type_bytes(type_element(param->type)), param->type,
                         &args[i], lane);
        at += passed_size(param);
    }
    return base;
}

static void enter(Interpreter *in, Frame *frame, const Signature *passed, const RunValue *args) {
    const Func *func = frame->func;
    const Signature *own = func->signature;
    frame->cells = NEW_ARRAY(&frame->arena, uint64_t *, func->value_count);
    frame->slots = NEW_ARRAY(&frame->arena, uint32_t, func->slots.count);
    for (uint32_t i = 0; i < own->param_count; i++) {
        const Value *param = func->entry->params.items[i];
        write_value(frame, param, &args[i]);
        uint32_t size = own->params[i].copy_size;
        if (size > 0) {
            uint32_t copy = memory_push(in, size, WORD_BYTES);
            memory_copy(in, copy, defined_word(in, &args[i], "an address"), size, false);
            frame->cells[param->id][1] = copy;
        }
    }
    if (own->is_variadic)
        frame->unnamed = push_arguments(in, passed, args) + arguments_size(own, own->param_count);
    for (uint32_t i = 0; i < func->slots.count; i++) {
        const Slot *slot = func->slots.items[i];
        frame->slots[i] = slot->address->uses ? memory_push(in, slot->size, slot->align) : 0;
    }
    frame->floor = in->stack.next;
}

static bool values_agree(const AbiValue *given, uint32_t given_count, const AbiValue *taken,
                         uint32_t taken_count) {
    bool agree = given_count >= taken_count;
    for (uint32_t i = 0; agree && i < taken_count; i++)
        agree = type_bits(given[i].type) == type_bits(taken[i].type) &&
                type_lanes(given[i].type) == type_lanes(taken[i].type) &&
                given[i].in_fp_registers == taken[i].in_fp_registers;
    return agree;
}

static void run_func(Interpreter *in, const Func *func, const Signature *passed,
                     const RunValue *args, RunValue *results);

static void check_copies(Interpreter *in, const Signature *passed, const RunValue *args) {
    for (uint32_t i = 0; i < passed->param_count; i++)
        if (passed->params[i].copy_size)
            memory_check_alignment(in, (uint32_t)args[i].lanes[0], passed->params[i].copy_align);
}

static void call_symbol(Interpreter *in, const Symbol *callee, const Signature *passed,
                        RunValue *results) {
    const RunValue *args = in->operands.items + 1;
    const Signature *own = callee->body ? callee->body->signature : NULL;
    check_copies(in, passed, args);
    if (!own) {
        uint32_t top = in->stack.next;
        run_library_call(in, callee, passed, push_arguments(in, passed, args), results);
        memory_pop_to(in, top);
    } else if (values_agree(passed->params, passed->param_count, own->params, own->param_count) &&
               values_agree(own->results, own->result_count, passed->results,
                            passed->result_count)) {
        run_func(in, callee->body, passed, args, results);
    } else {
        interpreter_stop(in, RUN_UNDEFINED, "'%s' is called with the wrong signature",
                         callee->name->text);
    }
}

static void run_call(Interpreter *in, Frame *frame, const Inst *call) {
    const Object *target = memory_object(in, defined_word(in, in->operands.items, "a callee"));
    if (!target || !target->symbol || target->symbol->kind != SYMBOL_FUNCTION) {
        interpreter_stop(in, RUN_UNDEFINED, "a call of something that is no function");
        return;
    }
    RunValue *results = calloc(call->result_count + 1U, sizeof *results);
    if (!results)
        out_of_memory();
    call_symbol(in, target->symbol, call->signature, results);
    for (uint32_t i = 0; i < call->result_count; i++)
        write_value(frame, &call->results[i], &results[i]);
    free(results);
}

static void run_simple(Interpreter *in, Frame *frame, const Inst *inst) {
    const RunValue *args = in->operands.items;
    uint64_t *word = &in->results[0].lanes[0];
    for (size_t i = 0; i < COUNT_OF(in->results); i++)
        in->results[i].poison = 0;
    switch (inst->op) {
    case OP_FENCE: break;
    case OP_SLOT_END:
        if (inst_arg(inst, 0)->kind == VALUE_SLOT)
            memory_fill(in, (uint32_t)args->lanes[0], in->filler, inst_arg(inst, 0)->slot->size);
        break;
    case OP_ALLOCA: *word = memory_push(in, defined_word(in, args, "a size"), 8); break;
    case OP_STACK_SAVE: *word = in->stack.next; break;
    case OP_STACK_RESTORE: {
        uint32_t address = defined_word(in, args, "an address");
        memory_pop_to(in, MAX(address, frame->floor));
        break;
    }
    case OP_IS_CONSTANT:
        *word = value_is_number(inst_arg(inst, 0));
        in->has_latitude = true;
        break;
    case OP_VA_START: *word = frame->unnamed; break;
    case OP_FRAME_ADDRESS: *word = frame->floor; break;
    case OP_RETURN_ADDRESS: *word = interpreter_address_of(in, frame->func->symbol); break;
    case OP_TRAP: interpreter_stop(in, RUN_ABORTED, "the program trapped"); break;
    case OP_INTRINSIC:
    case OP_INTRINSIC_LOAD:
    case OP_INTRINSIC_STORE:
        interpreter_stop(in, RUN_UNSUPPORTED, "a machine's instruction can't be interpreted");
        break;
    case OP_ASM:
        if (inst->assembly->text[0] || inst->result_count > 0)
            interpreter_stop(in, RUN_UNSUPPORTED, "assembly can't be interpreted");
        break;
    default: (op_has(inst->op, OP_HAS_ACCESS) ? run_access : run_pure)(in, inst);
    }
    for (uint32_t i = 0; is_running(in) && i < inst->result_count; i++)
        write_value(frame, &inst->results[i], &in->results[i]);
}

// NULL for a return, or if the run stops.
static const Edge *choose_edge(Interpreter *in, const Inst *inst) {
    const EdgeVec *edges = &inst->block->succs;
    if (inst->op == OP_UNREACHABLE)
        interpreter_stop(in, RUN_UNDEFINED, "unreachable code is reached");
    if (inst->op == OP_UNREACHABLE || inst->op == OP_RETURN)
        return NULL;
    if (inst->op == OP_JUMP)
        return edges->items[0];
    uint32_t word = defined_word(in, in->operands.items, "the condition of a branch");
    if (inst->op == OP_BRANCH)
        return edges->items[!word];
    for (uint32_t i = inst->op == OP_SWITCH; i < edges->count; i++) {
        const Edge *edge = edges->items[i];
        uint64_t wanted =
            inst->op == OP_SWITCH ? edge->case_value : memory_block_address(in, edge->to);
        if (in->operands.items[0].lanes[0] == wanted)
            return edge;
    }
    if (inst->op == OP_SWITCH)
        return edges->items[0];
    interpreter_stop(in, RUN_UNDEFINED, "an indirect jump leads to none of its targets");
    return NULL;
}

// Gives the next instruction, or NULL after a return, whose values are left in `in->operands`.
static const Inst *step(Interpreter *in, Frame *frame, const Inst *inst) {
    in->inst = inst;
    if (in->step_limit && in->steps++ == in->step_limit)
        interpreter_stop(in, RUN_OUT_OF_STEPS, "the program has run for too many steps");
    read_operands(in, frame, inst->args, inst->arg_count);
    if (inst->next) {
        (inst->op == OP_CALL ? run_call : run_simple)(in, frame, inst);
        return inst->next;
    }
    const Edge *edge = choose_edge(in, inst);
    if (!edge)
        return NULL;
    read_operands(in, frame, edge->args.items, edge->args.count);
    for (uint32_t i = 0; i < edge->args.count; i++)
        write_value(frame, edge->to->params.items[i], &in->operands.items[i]);
    return edge->to->first;
}

static void run_func(Interpreter *in, const Func *func, const Signature *passed,
                     const RunValue *args, RunValue *results) {
    if (++in->depth > MAX_DEPTH)
        interpreter_stop(in, RUN_UNSUPPORTED, "calls are nested more than %d deep", MAX_DEPTH);
    uint32_t top = in->stack.next;
    Frame frame = {.func = func};
    enter(in, &frame, passed, args);
    for (const Inst *inst = func->entry->first; inst && is_running(in);)
        inst = step(in, &frame, inst);
    for (uint32_t i = 0; is_running(in) && i < passed->result_count; i++)
        results[i] = in->operands.items[i];
    memory_pop_to(in, top);
    arena_free(&frame.arena);
    in->depth--;
}

Interpreter *interpreter_without_data(const Unit *unit, Buffer *output, uint64_t step_limit) {
    Interpreter *in = calloc(1, sizeof *in);
    if (!in)
        out_of_memory();
    in->unit = unit;
    in->output = output;
    in->step_limit = step_limit;
    memory_start(in);
    return in;
}

Interpreter *interpreter_new(const Unit *unit, Buffer *output, uint64_t step_limit) {
    Interpreter *in = interpreter_without_data(unit, output, step_limit);
    memory_lay_out_data(in);
    return in;
}

void interpreter_free(Interpreter *in) {
    for (uint32_t i = 0; i < in->fixed.objects.count; i++)
        free(in->fixed.objects.items[i].bytes);
    arena_free(&in->arena);
    free(in);
}

RunOutcome interpreter_call(Interpreter *in, const Func *func, const RunValue *args,
                            RunValue *results) {
    in->steps = 0;
    run_func(in, func, func->signature, args, results);
    in->most_steps = MAX(in->most_steps, in->steps);
    RunOutcome outcome = in->outcome;
    in->outcome = (RunOutcome){0};
    in->inst = NULL;
    return outcome;
}

// Constructors run by rising priority, and destructors in the opposite order.
static RunOutcome run_hooks(Interpreter *in, uint32_t flag) {
    bool is_start = flag == SYMBOL_CONSTRUCTOR;
    for (uint64_t done = 0;;) {
        const Func *next = NULL;
        uint64_t least = UINT64_MAX;
        for (uint32_t i = 0; i < in->unit->symbols.count; i++) {
            const Symbol *symbol = in->unit->symbols.items[i];
            uint64_t rank = is_start ? (uint64_t)symbol->constructor_priority << 32 | (i + 1)
                                     : ~((uint64_t)symbol->destructor_priority << 32 | (i + 1));
            if ((symbol->flags & flag) && symbol->body && rank > done && rank < least) {
                next = symbol->body;
                least = rank;
            }
        }
        if (!next)
            return (RunOutcome){0};
        const Signature *signature = next->signature;
        RunOutcome outcome =
            interpreter_call(in, next, NEW_ARRAY(&in->arena, RunValue, signature->param_count),
                             NEW_ARRAY(&in->arena, RunValue, signature->result_count));
        if (outcome.status != RUN_RETURNED)
            return outcome;
        done = least;
    }
}

static RunOutcome call_main(Interpreter *in, const Func *func, int argc, const char *const *argv) {
    RunValue *args = NEW_ARRAY(&in->arena, RunValue, func->signature->param_count + 2);
    RunValue *results = NEW_ARRAY(&in->arena, RunValue, func->signature->result_count + 1);
    uint32_t count = (uint32_t)argc,
             list = interpreter_allocate(in, NULL, (count + 1) * WORD_BYTES);
    for (uint32_t i = 0; i < count; i++) {
        args->lanes[0] = interpreter_allocate(in, argv[i], (uint32_t)strlen(argv[i]) + 1);
        memory_store(in, list + i * WORD_BYTES, TYPE_PTR, args, 0);
    }
    args[0].lanes[0] = count;
    args[1].lanes[0] = list;
    RunOutcome outcome = interpreter_call(in, func, args, results);
    if (outcome.status != RUN_RETURNED)
        return outcome;
    if (results->poison)
        return (RunOutcome){RUN_UNDEFINED, 0, "undefined behaviour: 'main' returns poison", NULL};
    return (RunOutcome){.status = RUN_EXITED, .exit_status = (int)(results->lanes[0] & 0xff)};
}

RunOutcome interpreter_run_main(Interpreter *in, int argc, const char *const *argv) {
    const Func *func = NULL;
    for (uint32_t i = 0; i < in->unit->symbols.count; i++)
        if (strcmp(in->unit->symbols.items[i]->name->text, "main") == 0)
            func = in->unit->symbols.items[i]->body;
    if (!func)
        return (RunOutcome){RUN_UNSUPPORTED, 0, "there is no function 'main' to run", NULL};
    RunOutcome outcome = run_hooks(in, SYMBOL_CONSTRUCTOR);
    if (outcome.status == RUN_RETURNED)
        outcome = call_main(in, func, argc, argv);
    RunOutcome ending = outcome.status == RUN_EXITED ? run_hooks(in, SYMBOL_DESTRUCTOR) : outcome;
    return ending.status == RUN_RETURNED ? outcome : ending;
}
