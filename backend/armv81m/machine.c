// From target flags to a Machine. A CPU or architecture names a set of hardware units, its
// suffixes add and remove units from left to right, and -mfpu then replaces the scalar FPU alone.
#include "backend/armv81m/machine.h"

#include <string.h>

#include "backend/armv81m/intrinsics.h"
#include "backend/armv81m/macros.h"

enum {
    UNIT_DSP = 1 << 0,
    UNIT_FP = 1 << 1,
    UNIT_FP_DOUBLE = 1 << 2,
    UNIT_MVE = 1 << 3,
    UNIT_MVE_FLOAT = 1 << 4,
    ALL_UNITS = (1 << 5) - 1,
};

typedef struct {
    const char *name;
    unsigned adds, removes;
} UnitChange;

static const UnitChange cpus[] = {
    {"cortex-m55", ALL_UNITS, 0},
    {"cortex-m85", ALL_UNITS, 0},
    {"cortex-m52", ALL_UNITS, 0},
    {NULL, 0, 0},
};

static const UnitChange architectures[] = {
    {"armv8.1-m.main", 0, 0},
    {NULL, 0, 0},
};

static const UnitChange suffixes[] = {
    {"dsp", UNIT_DSP, 0},
    {"fp", UNIT_FP, 0},
    {"fp.dp", UNIT_FP | UNIT_FP_DOUBLE, 0},
    {"mve", UNIT_DSP | UNIT_MVE, 0},
    {"mve.fp", UNIT_DSP | UNIT_MVE | UNIT_MVE_FLOAT | UNIT_FP, 0},
    {"pacbti", 0, 0},
    {"nodsp", 0, UNIT_DSP | UNIT_MVE | UNIT_MVE_FLOAT},
    {"nofp", 0, UNIT_FP | UNIT_FP_DOUBLE | UNIT_MVE_FLOAT},
    {"nofp.dp", 0, UNIT_FP_DOUBLE},
    {"nomve", 0, UNIT_MVE | UNIT_MVE_FLOAT},
    {"nomve.fp", 0, UNIT_MVE_FLOAT},
    {"nopacbti", 0, 0},
    {NULL, 0, 0},
};

static const UnitChange fpus[] = {
    {"auto", 0, 0},
    {"fpv5-d16", UNIT_FP | UNIT_FP_DOUBLE, 0},
    {"fpv5-sp-d16", UNIT_FP, UNIT_FP_DOUBLE},
    {NULL, 0, 0},
};

typedef struct {
    Machine *machine;
    Arena *arena;
    const MachineFlags *flags;
    unsigned units;
} Setup;

// Applies the row of `table` that the first `length` bytes of `text` name, and returns it.
static const UnitChange *apply(Setup *setup, const UnitChange *table, const char *text,
                               size_t length) {
    for (const UnitChange *row = table; row->name; row++) {
        if (strlen(row->name) == length && memcmp(row->name, text, length) == 0) {
            setup->units = (setup->units | row->adds) & ~row->removes;
            return row;
        }
    }
    return NULL;
}

static const char *list_names(Arena *arena, const UnitChange *table) {
    const char *list = table->name;
    for (const UnitChange *row = table + 1; row->name; row++)
        list = arena_printf(arena, "%s%s%s", list, row[1].name ? ", " : " or ", row->name);
    return list;
}

// Reads `NAME+suffix+...`, and sets `*name` to the part before the suffixes.
static const char *read_hardware(Setup *setup, const char *flag, const UnitChange *table,
                                 const char *text, const char **name) {
    size_t length = strcspn(text, "+");
    setup->units = 0;
    const UnitChange *base = apply(setup, table, text, length);
    if (!base)
        return arena_printf(setup->arena,
                            "'%s=%.*s' is not supported: mcc compiles for %s; keep GCC for others",
                            flag, (int)length, text, list_names(setup->arena, table));
    *name = base->name;
    for (const char *suffix = text + length; *suffix; suffix += length) {
        length = strcspn(++suffix, "+");
        if (!apply(setup, suffixes, suffix, length))
            return arena_printf(setup->arena, "'+%.*s' in '%s=%s' is not supported; use %s",
                                (int)length, suffix, flag, text,
                                list_names(setup->arena, suffixes));
    }
    return NULL;
}

// Where both are given, -march decides the hardware.
static const char *read_units(Setup *setup) {
    const MachineFlags *flags = setup->flags;
    const char *cpu = flags->cpu ? flags->cpu : cpus[0].name, *arch;
    const char *error = read_hardware(setup, "-mcpu", cpus, cpu, &setup->machine->cpu);
    if (!error && flags->arch)
        error = read_hardware(setup, "-march", architectures, flags->arch, &arch);
    if (!error && flags->fpu && !apply(setup, fpus, flags->fpu, strlen(flags->fpu)))
        error = arena_printf(setup->arena, "'-mfpu=%s' is not supported; use %s", flags->fpu,
                             list_names(setup->arena, fpus));
    return error;
}

static const char *read_float_abi(Setup *setup) {
    const char *text = setup->flags->float_abi;
    bool has_fp_regs = setup->units & (UNIT_FP | UNIT_MVE);
    FloatAbi abi;
    if (!text)
        abi = has_fp_regs ? FLOAT_ABI_HARD : FLOAT_ABI_SOFT;
    else if (strcmp(text, "hard") == 0)
        abi = FLOAT_ABI_HARD;
    else if (strcmp(text, "softfp") == 0)
        abi = FLOAT_ABI_SOFTFP;
    else if (strcmp(text, "soft") == 0)
        abi = FLOAT_ABI_SOFT;
    else
        return arena_printf(setup->arena, "'-mfloat-abi=%s' is unknown; use hard, softfp or soft",
                            text);
    if (abi == FLOAT_ABI_HARD && !has_fp_regs)
        return "'-mfloat-abi=hard' needs an FPU or MVE, and the selected hardware has neither";
    if (abi == FLOAT_ABI_SOFT)
        setup->units &= UNIT_DSP;
    setup->machine->float_abi = abi;
    return NULL;
}

static const char *multilib_of(unsigned units, bool hard) {
    if (units & UNIT_FP_DOUBLE)
        return hard ? "thumb/v8-m.main+dp/hard" : "thumb/v8-m.main+dp/softfp";
    if (units & UNIT_FP)
        return hard ? "thumb/v8-m.main+fp/hard" : "thumb/v8-m.main+fp/softfp";
    return hard ? "thumb/v8.1-m.main+mve/hard" : "thumb/v8-m.main/nofp";
}

static const char *arch_of(Arena *arena, unsigned units) {
    const char *mve = units & UNIT_MVE_FLOAT ? "+mve.fp" : units & UNIT_MVE ? "+mve" : "";
    const char *fp = units & UNIT_FP_DOUBLE ? "+fp.dp" : units & UNIT_FP ? "+fp" : "";
    return arena_printf(arena, "%s%s%s%s", architectures[0].name, units & UNIT_DSP ? "+dsp" : "",
                        mve, fp);
}

static void set_mode(Machine *machine, unsigned units) {
    machine->fp = units & UNIT_FP_DOUBLE ? FP_DOUBLE : units & UNIT_FP ? FP_SINGLE : FP_NONE;
    machine->mve = units & UNIT_MVE_FLOAT ? MVE_FLOAT : units & UNIT_MVE ? MVE_INTEGER : MVE_NONE;
    machine->features =
        (units & (UNIT_FP | UNIT_MVE) ? FEATURE_FP_REGS : 0U) |
        (units & UNIT_FP ? FEATURE_FP : 0U) | (units & UNIT_FP_DOUBLE ? FEATURE_FP_DOUBLE : 0U) |
        (units & UNIT_MVE ? FEATURE_MVE : 0U) | (units & UNIT_MVE_FLOAT ? FEATURE_MVE_FLOAT : 0U) |
        (units & UNIT_DSP ? FEATURE_DSP : 0U);
}

static DataLayout aapcs_layout(const MachineFlags *flags) {
    return (DataLayout){
        .short_int = {2, 2},
        .plain_int = {4, 4},
        .long_int = {4, 4},
        .long_long = {8, 8},
        .pointer = {4, 4},
        .half = {2, 2},
        .single = {4, 4},
        .double_float = {8, 8},
        .long_double = {8, 8},
        .max_align = 8,
        .char_is_signed = flags->signed_char,
        .short_enums = !flags->int_enums,
    };
}

static Target describe_target(const Setup *setup, const Machine *machine,
                              const TargetMacro *macros) {
    static const uint8_t float_bits[] = {[FP_NONE] = 0, [FP_SINGLE] = 32, [FP_DOUBLE] = 64};
    return (Target){
        .layout = aapcs_layout(setup->flags),
        .macros = macros,
        .hard_float_abi = machine->float_abi == FLOAT_ABI_HARD,
        .float_bits = float_bits[machine->fp],
        .vector_bits = machine->mve == MVE_NONE ? 0 : 128,
        .float_vectors = machine->mve == MVE_FLOAT,
        .long_shifts = machine->mve != MVE_NONE,
        .dsp = machine_has(machine, FEATURE_DSP),
        .hardware_loops = true,
        .unaligned_access = !setup->flags->aligned_access_only,
        .offset_reach = 4096,
        .secure_state = setup->flags->secure_state,
        .general_regs_only = &machine->target,
        .intrinsics = mve_intrinsics,
        .machine = machine,
    };
}

const char *machine_init(Machine *machine, Arena *arena, const MachineFlags *flags) {
    *machine = (Machine){.general_regs_only = flags->general_regs_only};
    Setup setup = {.machine = machine, .arena = arena, .flags = flags};
    const char *error = read_units(&setup);
    if (!error)
        error = read_float_abi(&setup);
    if (error)
        return error;
    machine->arch = arch_of(arena, setup.units);
    machine->multilib = multilib_of(setup.units, machine->float_abi == FLOAT_ABI_HARD);
    set_mode(machine, setup.units);
    machine->hardware = machine->features;
    Machine *general =
        flags->general_regs_only ? machine : arena_copy(arena, machine, sizeof *machine);
    general->general_regs_only = true;
    set_mode(general, setup.units & UNIT_DSP);
    const TargetMacro *macros = machine_macros(arena, machine, flags);
    general->target = describe_target(&setup, general, macros);
    machine->target = describe_target(&setup, machine, macros);
    machine->target.general_regs_only = &general->target;
    return NULL;
}
