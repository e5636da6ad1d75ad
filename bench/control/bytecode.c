// A checked stack machine of the kind that runs field-updatable rules.
#include <stdint.h>

enum opcode {
    OP_HALT,
    OP_PUSH,
    OP_PUSH16,
    OP_GET,
    OP_SET,
    OP_LOAD,
    OP_STORE,
    OP_DUP,
    OP_DROP,
    OP_SWAP,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_MOD,
    OP_AND,
    OP_XOR,
    OP_SHR,
    OP_LESS,
    OP_EQUAL,
    OP_JUMP,
    OP_JUMP_ZERO,
    OP_CALL,
    OP_RETURN,
    OP_EMIT,
};
enum vm_status {
    VM_RUNNING,
    VM_HALTED,
    VM_BAD_OPCODE,
    VM_BAD_STACK,
    VM_BAD_DIVISOR,
    VM_OUT_OF_FUEL
};
enum { STACK_SIZE = 16, CALL_DEPTH = 8, VARIABLES = 8, MEMORY_SIZE = 64, CODE_SIZE = 256 };

struct vm {
    const uint8_t *code; // CODE_SIZE bytes
    void (*emit)(uint32_t value);
    uint32_t stack[STACK_SIZE], variables[VARIABLES];
    uint16_t memory[MEMORY_SIZE];
    uint8_t returns[CALL_DEPTH];
    uint8_t pc, depth, calls;
    enum vm_status status;
};

static uint8_t fetch(struct vm *vm) {
    return vm->code[vm->pc++];
}

static void push(struct vm *vm, uint32_t value) {
    if (vm->depth < STACK_SIZE)
        vm->stack[vm->depth++] = value;
    else
        vm->status = VM_BAD_STACK;
}

static uint32_t pop(struct vm *vm) {
    if (vm->depth > 0)
        return vm->stack[--vm->depth];
    vm->status = VM_BAD_STACK;
    return 0;
}

static void binary(struct vm *vm, enum opcode op) {
    uint32_t right = pop(vm);
    uint32_t left = pop(vm);
    switch (op) {
    case OP_ADD: left += right; break;
    case OP_SUB: left -= right; break;
    case OP_MUL: left *= right; break;
    case OP_AND: left &= right; break;
    case OP_XOR: left ^= right; break;
    case OP_SHR: left >>= right & 31; break;
    case OP_LESS: left = (int32_t)left < (int32_t)right; break;
    case OP_EQUAL: left = left == right; break;
    default:
        if (right == 0)
            vm->status = VM_BAD_DIVISOR;
        else
            left %= right;
    }
    push(vm, left);
}

static void step(struct vm *vm) {
    enum opcode op = (enum opcode)fetch(vm);
    uint32_t a, b;
    switch (op) {
    case OP_HALT: vm->status = VM_HALTED; break;
    case OP_PUSH: push(vm, fetch(vm)); break;
    case OP_PUSH16:
        a = fetch(vm);
        push(vm, a << 8 | fetch(vm));
        break;
    case OP_GET: push(vm, vm->variables[fetch(vm) % VARIABLES]); break;
    case OP_SET:
        a = pop(vm);
        vm->variables[fetch(vm) % VARIABLES] = a;
        break;
    case OP_LOAD: push(vm, vm->memory[pop(vm) % MEMORY_SIZE]); break;
    case OP_STORE:
        a = pop(vm);
        vm->memory[a % MEMORY_SIZE] = (uint16_t)pop(vm);
        break;
    case OP_DUP:
        a = pop(vm);
        push(vm, a);
        push(vm, a);
        break;
    case OP_DROP: pop(vm); break;
    case OP_SWAP:
        a = pop(vm);
        b = pop(vm);
        push(vm, a);
        push(vm, b);
        break;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_MOD:
    case OP_AND:
    case OP_XOR:
    case OP_SHR:
    case OP_LESS:
    case OP_EQUAL: binary(vm, op); break;
    case OP_JUMP: vm->pc = vm->code[vm->pc]; break;
    case OP_JUMP_ZERO:
        a = fetch(vm);
        if (pop(vm) == 0)
            vm->pc = (uint8_t)a;
        break;
    case OP_CALL:
        a = fetch(vm);
        if (vm->calls < CALL_DEPTH)
            vm->returns[vm->calls++] = vm->pc;
        else
            vm->status = VM_BAD_STACK;
        vm->pc = (uint8_t)a;
        break;
    case OP_RETURN:
        if (vm->calls > 0)
            vm->pc = vm->returns[--vm->calls];
        else
            vm->status = VM_BAD_STACK;
        break;
    case OP_EMIT: vm->emit(pop(vm)); break;
    default: vm->status = VM_BAD_OPCODE;
    }
}

enum vm_status vm_run(struct vm *vm, uint32_t fuel) {
    for (vm->status = VM_RUNNING; vm->status == VM_RUNNING; step(vm))
        if (fuel-- == 0)
            return VM_OUT_OF_FUEL;
    return vm->status;
}

#ifdef DRIVER
#include "bench.h"
// Folds greatest common divisors over the memory, emitting the small results.
enum { LOOP = 0, KEEP = 20, NEXT = 52, DONE = 61, GCD = 62, LEAVE = 74 };
static const uint8_t rules[CODE_SIZE] = {
    OP_GET,
    0,
    OP_JUMP_ZERO,
    DONE,
    OP_GET,
    0,
    OP_LOAD,
    OP_GET,
    1,
    OP_CALL,
    GCD,
    OP_DUP,
    OP_PUSH,
    1,
    OP_EQUAL,
    OP_JUMP_ZERO,
    KEEP,
    OP_DROP,
    OP_GET,
    1,
    OP_GET,
    2,
    OP_ADD,
    OP_PUSH16,
    0x01,
    0x3d,
    OP_MUL,
    OP_DUP,
    OP_PUSH,
    5,
    OP_SHR,
    OP_XOR,
    OP_PUSH16,
    0x0f,
    0xff,
    OP_AND,
    OP_DUP,
    OP_SET,
    2,
    OP_GET,
    0,
    OP_STORE,
    OP_GET,
    2,
    OP_GET,
    1,
    OP_LESS,
    OP_JUMP_ZERO,
    NEXT,
    OP_GET,
    2,
    OP_EMIT,
    OP_GET,
    0,
    OP_PUSH,
    1,
    OP_SUB,
    OP_SET,
    0,
    OP_JUMP,
    LOOP,
    OP_HALT,
    OP_DUP,
    OP_JUMP_ZERO,
    LEAVE,
    OP_DUP,
    OP_SET,
    3,
    OP_MOD,
    OP_GET,
    3,
    OP_SWAP,
    OP_JUMP,
    GCD,
    OP_DROP,
    OP_RETURN,
};
static uint32_t emitted;
static void record(uint32_t value) {
    emitted = emitted * 31 + value;
}
BENCH(28) {
    struct vm vm = {.code = rules, .emit = record, .variables = {n, bench_pick(2520, 0, 4000)}};
    for (int i = 0; i < MEMORY_SIZE; i++)
        vm.memory[i] = (uint16_t)bench_random(0, 65535);
    vm.pc =
        n % 5 == 4 ? (uint8_t)bench_random(0, LEAVE) : 0; // a wild start reaches the error paths
    enum vm_status status;
    TIMED(status = vm_run(&vm, 3000));
    RESULT((int)status);
    RESULT(vm.variables[2]);
    RESULT(vm.memory[1]);
    RESULT(emitted);
}
#endif
