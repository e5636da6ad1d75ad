// Arguments and results are handled as runs of 32-bit words, since `legalise` changes their types
// but not those words. Each pointer gets a buffer of its own, so `restrict` is always honoured.
#include "cc/ir/trial.h"

#include <string.h>

#include "cc/ir/interpret/state.h"
#include "cc/support/floats.h"

enum { BUFFER_BYTES = 4096, BUFFER_ALIGN = 64, WORD_BITS = 32 };
// How the second of two runs differs from the first. The shift is aligned as little as an object.
enum { OTHER_FILLER = 0xa5, OTHER_SHIFT = 0x1238 };

typedef VEC(uint32_t) Words;

typedef struct {
    Interpreter *in;
    const Trial *trial;
    uint64_t random;
    Words arguments;
    uint32_t *buffers; // the address for each parameter, or 0
    Buffer facts;
} Run;

static uint64_t next_random(Run *run) {
    run->random = run->random * 6364136223846793005U + 1442695040888963407U;
    return run->random ^ run->random >> 32;
}

// Often a small number, which can serve as a count, and often one near the end of a range.
static uint64_t random_integer(Run *run, unsigned width) {
    uint64_t bits = next_random(run), near = next_random(run) % 3 - 1;
    switch (next_random(run) % 8) {
    case 0: return near;
    case 1: return ((uint64_t)1 << (width - 1)) + near;
    case 2:
    case 3: return bits;
    default: return bits % 40;
    }
}

// Sums and products of these seldom round.
static uint64_t random_float(Run *run, unsigned width) {
    return float_to_bits(((double)(next_random(run) % 64) - 32) / 2, width);
}

// The elements' type is unknown, so each trial guesses one.
static uint32_t new_buffer(Run *run, uint32_t size) {
    static const Type guesses[] = {TYPE_I32, TYPE_I16, TYPE_F32, TYPE_I8, TYPE_I32, TYPE_F64};
    Type type = guesses[run->trial->seed % COUNT_OF(guesses)];
    run->in->fixed.next = align_up(run->in->fixed.next, BUFFER_ALIGN);
    uint32_t address = interpreter_allocate(run->in, NULL, size);
    uint8_t *bytes = interpreter_memory(run->in, address, size);
    uint64_t bits = 0;
    for (uint32_t i = 0; bytes && i < size; i++, bits >>= 8) {
        if (i % type_bytes(type) == 0)
            bits = (type_is_float(type) ? random_float : random_integer)(run, type_bits(type));
        bytes[i] = (uint8_t)bits;
    }
    return address;
}

static uint64_t random_scalar(Run *run, const AbiValue *param) {
    unsigned width = type_bits(param->type);
    if (type_is_float(param->type))
        return random_float(run, width);
    if (param->extension == EXTEND_NONE)
        return random_integer(run, width) & low_bits(width);
    uint64_t bits = random_integer(run, param->narrow_bits) & low_bits(param->narrow_bits);
    return param->extension == EXTEND_SIGN ? (uint64_t)sign_extend(bits, param->narrow_bits) : bits;
}

static void push_words(Run *run, Words *words, uint64_t bits, Type type) {
    for (unsigned done = 0; done < type_bits(type); done += WORD_BITS)
        vec_push(&run->in->arena, words, (uint32_t)(bits >> done));
}

static uint64_t take_words(const uint32_t **next, Type type) {
    uint64_t bits = 0;
    for (unsigned done = 0; done < type_bits(type); done += WORD_BITS)
        bits |= (uint64_t) * (*next)++ << done;
    return bits & low_bits(type_bits(type));
}

static void make_arguments(Run *run) {
    const Signature *signature = run->trial->signature;
    run->buffers = NEW_ARRAY(&run->in->arena, uint32_t, signature->param_count);
    for (uint32_t i = 0; i < signature->param_count; i++) {
        const AbiValue *param = &signature->params[i];
        if (param->type == TYPE_PTR)
            run->buffers[i] = new_buffer(run, MAX(param->copy_size, BUFFER_BYTES));
        for (unsigned lane = 0; lane < type_lanes(param->type); lane++)
            push_words(run, &run->arguments,
                       run->buffers[i] ? run->buffers[i] : random_scalar(run, param), param->type);
    }
}

static void describe_results(Run *run, const RunValue *results) {
    const Signature *now = run->trial->function->body->signature, *first = run->trial->signature;
    Words words = {0};
    for (uint32_t i = 0; i < now->result_count; i++) {
        if (results[i].poison & low_bits(type_lanes(now->results[i].type)))
            interpreter_stop(run->in, RUN_UNDEFINED, "poison is returned");
        for (unsigned lane = 0; lane < type_lanes(now->results[i].type); lane++)
            push_words(run, &words, results[i].lanes[lane], now->results[i].type);
    }
    const uint32_t *next = words.items;
    buffer_text(&run->facts, "returns");
    for (uint32_t i = 0; i < first->result_count; i++)
        for (unsigned lane = 0; lane < type_lanes(first->results[i].type); lane++)
            buffer_printf(&run->facts, " 0x%llx",
                          (unsigned long long)take_words(&next, first->results[i].type));
    buffer_char(&run->facts, '\n');
}

static void describe_object(Run *run, uint32_t address, const char *name) {
    const Object *object = memory_object(run->in, address);
    if (!object)
        return;
    if (memchr(object->bytes + object->size, 1, object->size))
        interpreter_stop(run->in, RUN_UNDEFINED, "poison is left in %s", name);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < object->size; i++)
        hash = hash_mix(hash, object->bytes[i]);
    buffer_printf(&run->facts, "leaves %s with hash %016llx\n", name, (unsigned long long)hash);
}

static void describe_memory(Run *run) {
    Interpreter *in = run->in;
    for (uint32_t i = 0; i < run->trial->signature->param_count; i++)
        if (run->buffers[i])
            describe_object(run, run->buffers[i],
                            arena_printf(&in->arena, "the buffer of argument %lu", i + 1UL));
    for (uint32_t i = 0; i < in->unit->symbols.count; i++) {
        const Symbol *symbol = in->unit->symbols.items[i];
        // One that starts with an address in it would differ from run to run.
        if (symbol->kind == SYMBOL_DATA && !symbol_is_local(symbol) && !symbol->alias_of &&
            (symbol->flags & SYMBOL_DEFINED) && symbol->addresses.count == 0)
            describe_object(run, interpreter_address_of(in, symbol),
                            arena_printf(&in->arena, "'%s'", symbol->name->text));
    }
}

static RunOutcome call_function(Run *run) {
    Interpreter *in = run->in;
    const Func *func = run->trial->function->body;
    const Signature *signature = func->signature;
    RunValue *args = NEW_ARRAY(&in->arena, RunValue, signature->param_count);
    RunValue *results = NEW_ARRAY(&in->arena, RunValue, signature->result_count);
    const uint32_t *next = run->arguments.items;
    for (uint32_t i = 0; i < signature->param_count; i++)
        for (unsigned lane = 0; lane < type_lanes(signature->params[i].type); lane++)
            args[i].lanes[lane] = take_words(&next, signature->params[i].type);
    RunOutcome outcome = interpreter_call(in, func, args, results);
    if (outcome.status != RUN_RETURNED)
        return outcome;
    describe_results(run, results);
    describe_memory(run);
    return in->outcome;
}

static void describe_ending(Run *run, RunOutcome outcome, const Buffer *output) {
    for (size_t at = 0; at < output->size;) {
        const char *line = output->data + at, *end = memchr(line, '\n', output->size - at);
        size_t length = end ? (size_t)(end - line) : output->size - at;
        buffer_text(&run->facts, "prints \"");
        for (size_t i = 0; i < length; i++)
            buffer_text(&run->facts, line[i] ? (char[]){line[i], 0} : "\\0");
        buffer_text(&run->facts, end ? "\"\n" : "\" and no end of line\n");
        at += length + 1;
    }
    if (outcome.status == RUN_EXITED)
        buffer_printf(&run->facts, "exits with status %d\n", outcome.exit_status);
    if (outcome.status == RUN_ABORTED)
        buffer_text(&run->facts, "aborts\n");
}

static Observation observe(Arena *arena, const Unit *unit, const Trial *trial, uint64_t step_limit,
                           bool is_first) {
    Buffer output = {0};
    Interpreter *in = interpreter_without_data(unit, &output, step_limit);
    Run run = {.in = in, .trial = trial, .random = hash_mix(1, trial->seed)};
    if (trial->function)
        make_arguments(&run);
    in->checks_inbounds = is_first;
    if (!is_first) {
        in->filler = OTHER_FILLER;
        in->fixed.next += OTHER_SHIFT;
        in->stack.next += OTHER_SHIFT;
    }
    memory_lay_out_data(in);
    RunOutcome outcome =
        trial->function ? call_function(&run) : interpreter_run_main(in, 1, (const char *[]){"a"});
    describe_ending(&run, outcome, &output);
    Observation seen = {.status = outcome.status,
                        .loc = outcome.inst ? outcome.inst->loc : 0,
                        .steps = in->most_steps,
                        .has_latitude = in->has_latitude};
    seen.text = arena_printf(
        arena, "%s", observation_is_complete(&seen) ? buffer_string(&run.facts) : outcome.message);
    buffer_free(&run.facts);
    buffer_free(&output);
    interpreter_free(in);
    return seen;
}

Observation trial_run_again(Arena *arena, const Unit *unit, const Trial *trial,
                            uint64_t step_limit) {
    return observe(arena, unit, trial, step_limit, false);
}

Observation trial_run_first(Arena *arena, const Unit *unit, const Trial *trial,
                            uint64_t step_limit) {
    Observation seen = observe(arena, unit, trial, step_limit, true);
    if (!observation_is_complete(&seen) ||
        strcmp(seen.text, trial_run_again(arena, unit, trial, step_limit).text) == 0)
        return seen;
    return (Observation){.status = RUN_UNSUPPORTED,
                         .text = "its result depends on an address or on uninitialised memory"};
}
