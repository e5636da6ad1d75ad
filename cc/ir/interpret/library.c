// The functions from outside the unit that the interpreter knows. They read their arguments from
// memory, so it makes no difference whether `legalise` has split them into words.
#include <string.h>

#include "cc/ir/eval.h"
#include "cc/ir/interpret/state.h"
#include "cc/support/floats.h"

typedef struct {
    Interpreter *in;
    uint32_t next;       // the address of the next argument
    bool poison;         // some argument was
    uint64_t results[2]; // as the core registers would hold them
} Call;

// A function that is one operation. Division also gives the remainder.
typedef struct {
    char name[20];
    EvalOp op;
} Arithmetic;

// clang-format off
#define SAME(name, op, type) {name, {OP_##op, 0, COND_EQ, TYPE_##type, TYPE_##type}}
#define CONVERT(name, op, from, to) {"__aeabi_" name, {OP_##op, 0, COND_EQ, TYPE_##to, TYPE_##from}}
#define HALF(name, op, from, to) \
    {"__gnu_" name "_ieee", {OP_##op, 0, COND_EQ, TYPE_##to, TYPE_##from}}
#define COMPARE(name, cond, type) {"__aeabi_" name, {OP_FCMP, 0, COND_##cond, TYPE_I1, TYPE_##type}}
#define FLOAT_FUNCTIONS(f, suffix, type)                                                           \
    SAME("__aeabi_" f "add", FADD, type), SAME("__aeabi_" f "sub", FSUB, type),                    \
    SAME("__aeabi_" f "mul", FMUL, type), SAME("__aeabi_" f "div", FDIV, type),                    \
    COMPARE(f "cmpeq", FOEQ, type), COMPARE(f "cmplt", FOLT, type), COMPARE(f "cmple", FOLE, type),\
    COMPARE(f "cmpgt", FOGT, type), COMPARE(f "cmpge", FOGE, type), COMPARE(f "cmpun", FUNO, type),\
    CONVERT(f "2iz", FPTOSI, type, I32), CONVERT(f "2uiz", FPTOUI, type, I32),                     \
    CONVERT(f "2lz", FPTOSI, type, I64), CONVERT(f "2ulz", FPTOUI, type, I64),                     \
    CONVERT("i2" f, SITOFP, I32, type), CONVERT("ui2" f, UITOFP, I32, type),                       \
    CONVERT("l2" f, SITOFP, I64, type), CONVERT("ul2" f, UITOFP, I64, type),                       \
    HALF(f "2h", FPTRUNC, type, F16),                                                              \
    SAME("fma" suffix, FMA, type), SAME("sqrt" suffix, FSQRT, type),                               \
    SAME("fmin" suffix, FMIN, type), SAME("fmax" suffix, FMAX, type),                              \
    SAME("floor" suffix, FFLOOR, type), SAME("ceil" suffix, FCEIL, type),                          \
    SAME("trunc" suffix, FCHOP, type), SAME("round" suffix, FROUND, type),                         \
    SAME("rint" suffix, FNEAREST, type), SAME("fabs" suffix, FABS, type)

static const Arithmetic arithmetic[] = {
    FLOAT_FUNCTIONS("f", "f", F32), FLOAT_FUNCTIONS("d", "", F64),
    HALF("h2f", FPEXT, F16, F32), CONVERT("f2d", FPEXT, F32, F64),
    CONVERT("d2f", FPTRUNC, F64, F32),
    SAME("__aeabi_ldivmod", SDIV, I64), SAME("__aeabi_uldivmod", UDIV, I64),
    SAME("abs", ABS, I32), SAME("labs", ABS, I32), SAME("llabs", ABS, I64),
};
// clang-format on

static uint64_t load(Call *call, uint32_t address, Type type) {
    RunValue value;
    value.poison = 0;
    memory_load(call->in, address, type, &value, 0);
    call->poison |= value.poison != 0;
    return value.lanes[0];
}

static uint64_t argument(Call *call, Type type) {
    uint32_t size = MAX(type_bytes(type), 4), address = align_up(call->next, size);
    call->next = address + size;
    return load(call, address, type);
}

static uint32_t word(Call *call) {
    return (uint32_t)argument(call, TYPE_I32);
}

static char byte_at(Call *call, uint32_t address) {
    return (char)load(call, address, TYPE_I8);
}

static void calculate(Call *call, EvalOp op) {
    uint64_t args[3] = {0};
    for (int i = 0; i < op_table[op.op].arg_count; i++)
        args[i] = argument(call, op.arg_type);
    EvalStatus status = eval_lane(op, args, &call->results[0]);
    if (status == EVAL_UNDEFINED)
        interpreter_stop(call->in, RUN_UNDEFINED,
                         args[1] ? "division overflows" : "division by zero");
    call->poison |= status != EVAL_OK;
    call->results[1] = args[0] - call->results[0] * args[1];
}

static void read_string(Call *call, uint32_t address, uint32_t limit, Buffer *text) {
    for (uint32_t i = 0; i < limit && byte_at(call, address + i); i++)
        buffer_char(text, byte_at(call, address + i));
}

static int compare_bytes(Call *call, bool are_strings) {
    uint32_t a = word(call), b = word(call), size = are_strings ? UINT32_MAX : word(call);
    for (uint32_t i = 0; i < size && is_running(call->in); i++) {
        int x = (uint8_t)byte_at(call, a + i), y = (uint8_t)byte_at(call, b + i);
        if (x != y || (are_strings && x == 0))
            return x - y;
    }
    return 0;
}

// `spec` holds the '%', and the flags, width and precision. The host's printf does the rest.
static void format_argument(Call *call, Buffer *spec, const char *length, char conversion,
                            Buffer *out) {
    bool is_integer = conversion && strchr("diuxXo", conversion);
    buffer_printf(spec, "%s%c", is_integer ? "ll" : "", conversion);
    if (is_integer) {
        unsigned width = !strcmp(length, "ll") || !strcmp(length, "j") ? 64
                         : !strcmp(length, "hh")                       ? 8
                         : !strcmp(length, "h")                        ? 16
                                                                       : 32;
        uint64_t bits = argument(call, width == 64 ? TYPE_I64 : TYPE_I32) & low_bits(width);
        if (conversion == 'd' || conversion == 'i')
            buffer_printf(out, spec->data, (long long)sign_extend(bits, width));
        else
            buffer_printf(out, spec->data, (unsigned long long)bits);
    } else if (conversion && strchr("feEgG", conversion)) {
        buffer_printf(out, spec->data, float_from_bits(argument(call, TYPE_F64), 64));
    } else if (conversion == 'c') {
        buffer_printf(out, spec->data, (int)(word(call) & 0xff));
    } else if (conversion == 's') {
        Buffer text = {0};
        const char *precision = strchr(spec->data, '.');
        uint32_t limit = precision ? 0 : UINT32_MAX;
        while (precision && *++precision >= '0' && *precision <= '9')
            limit = limit * 10 + (uint32_t)(*precision - '0');
        read_string(call, word(call), limit, &text);
        buffer_printf(out, spec->data, buffer_string(&text));
        buffer_free(&text);
    } else if (conversion == '%') {
        buffer_char(out, '%');
    } else {
        interpreter_stop(call->in, RUN_UNSUPPORTED, "printf's '%s' can't be interpreted",
                         spec->data);
    }
}

// Gives the end of the conversion that starts at `at`.
static const char *format_conversion(Call *call, const char *at, Buffer *out) {
    enum { MAX_DIGITS = 4 };
    const char *end = at + 1 + strspn(at + 1, "-+ #0");
    end += MIN(strspn(end, "0123456789"), MAX_DIGITS);
    if (*end == '.')
        end += 1 + MIN(strspn(end + 1, "0123456789"), MAX_DIGITS);
    Buffer spec = {0};
    buffer_append(&spec, at, (size_t)(end - at));
    char length[3] = {0};
    for (size_t i = 0; i < 2 && *end && strchr("hljzt", *end); i++)
        length[i] = *end++;
    format_argument(call, &spec, length, *end, out);
    buffer_free(&spec);
    return *end ? end + 1 : end;
}

static void format(Call *call, Buffer *out) {
    Buffer text = {0};
    read_string(call, word(call), UINT32_MAX, &text);
    for (const char *at = buffer_string(&text); *at;) {
        if (*at == '%')
            at = format_conversion(call, at, out);
        else
            buffer_char(out, *at++);
    }
    buffer_free(&text);
}

static bool run_text_function(Call *call, const char *name) {
    Buffer text = {0};
    bool prints = strcmp(name, "strlen") != 0;
    if (!prints || strcmp(name, "puts") == 0) {
        read_string(call, word(call), UINT32_MAX, &text);
        buffer_text(&text, prints ? "\n" : "");
    } else if (strcmp(name, "putchar") == 0) {
        buffer_char(&text, (char)word(call));
    } else if (strcmp(name, "printf") == 0) {
        format(call, &text);
    } else {
        return false;
    }
    call->results[0] = strcmp(name, "putchar") == 0 ? (uint8_t)text.data[0] : text.size;
    if (prints && call->in->output && is_running(call->in) && !call->poison)
        buffer_append(call->in->output, buffer_string(&text), text.size);
    buffer_free(&text);
    return true;
}

static void run_other_function(Call *call, const char *name) {
    Interpreter *in = call->in;
    if (!strcmp(name, "memcpy") || !strcmp(name, "memmove") || !strcmp(name, "memset")) {
        uint32_t to = word(call), source = word(call), size = word(call);
        if (!strcmp(name, "memset"))
            memory_fill(in, to, (uint8_t)source, size);
        else
            memory_copy(in, to, source, size, !strcmp(name, "memmove"));
        call->results[0] = to;
    } else if (!strcmp(name, "memcmp") || !strcmp(name, "strcmp")) {
        call->results[0] = (uint32_t)compare_bytes(call, !strcmp(name, "strcmp"));
    } else if (!strcmp(name, "malloc")) {
        call->results[0] = memory_take_from_heap(in, word(call));
    } else if (!strcmp(name, "free")) {
        uint32_t address = word(call);
        if (address)
            memory_give_to_heap(in, address);
    } else if (!strcmp(name, "abort")) {
        interpreter_stop(in, RUN_ABORTED, "the program called 'abort'");
    } else if (!strcmp(name, "exit")) {
        int status = (int)(word(call) & 0xff);
        if (is_running(in) && !call->poison)
            in->outcome = (RunOutcome){.status = RUN_EXITED, .exit_status = status};
    } else if (!run_text_function(call, name)) {
        interpreter_stop(in, RUN_UNSUPPORTED, "the interpreter has no function '%s'", name);
    }
    if (call->poison)
        interpreter_stop(in, RUN_UNDEFINED, "poison reaches '%s'", name);
}

void run_library_call(Interpreter *in, const Symbol *callee, const Signature *signature,
                      uint32_t arguments, RunValue *results) {
    Call call = {.in = in, .next = arguments};
    const char *name = callee->name->text;
    size_t index = 0;
    while (index < COUNT_OF(arithmetic) && strcmp(arithmetic[index].name, name) != 0)
        index++;
    if (index < COUNT_OF(arithmetic))
        calculate(&call, arithmetic[index].op);
    else
        run_other_function(&call, name);
    for (uint32_t i = 0, bit = 0; i < signature->result_count && bit < 128; i++) {
        unsigned width = type_bits(signature->results[i].type);
        results[i].lanes[0] = call.results[bit / 64] >> bit % 64 & low_bits(width);
        results[i].poison = call.poison;
        bit += MAX(width, 32);
    }
}
