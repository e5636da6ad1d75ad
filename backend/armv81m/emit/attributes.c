// The build attributes of the Arm ABI, by which the linker checks that objects belong together.
// They have the values that GCC gives them.
#include "backend/armv81m/emit/contents.h"

enum {
    TAG_FILE = 1,
    TAG_CPU_NAME = 5,
    TAG_CPU_ARCH = 6,
    TAG_CPU_ARCH_PROFILE = 7,
    TAG_THUMB_ISA_USE = 9,
    TAG_FP_ARCH = 10,
    TAG_PCS_WCHAR_T = 18,
    TAG_FP_DENORMAL = 20,
    TAG_FP_EXCEPTIONS = 21,
    TAG_FP_NUMBER_MODEL = 23,
    TAG_ALIGN_NEEDED = 24,
    TAG_ALIGN_PRESERVED = 25,
    TAG_ENUM_SIZE = 26,
    TAG_HARD_FP_USE = 27,
    TAG_VFP_ARGS = 28,
    TAG_OPTIMIZATION_GOALS = 30,
    TAG_UNALIGNED_ACCESS = 34,
    TAG_FP_16BIT_FORMAT = 38,
    TAG_DSP_EXTENSION = 46,
    TAG_MVE_ARCH = 48,
    TAG_LIMIT,
};

enum { ARCH_V8_1_M_MAIN = 21, THUMB_AS_ARCH_ALLOWS = 3, FP_ARCH_V5_D16 = 8 };
enum { NUMBERS_FINITE = 1, NUMBERS_IEEE = 3, ENUMS_SMALL = 1, ENUMS_INT = 2 };

// By tag. Zero is every attribute's default, and is not written.
typedef struct {
    uint8_t values[TAG_LIMIT];
} Attributes;

static Attributes attributes_for(const ObjectOptions *options) {
    const Machine *machine = options->machine;
    return (Attributes){{
        [TAG_CPU_ARCH] = ARCH_V8_1_M_MAIN,
        [TAG_CPU_ARCH_PROFILE] = 'M',
        [TAG_THUMB_ISA_USE] = THUMB_AS_ARCH_ALLOWS,
        [TAG_FP_ARCH] = machine->fp != FP_NONE ? FP_ARCH_V5_D16 : 0,
        [TAG_PCS_WCHAR_T] = 4,
        [TAG_FP_DENORMAL] = !options->unsafe_math,
        [TAG_FP_EXCEPTIONS] = !options->unsafe_math,
        [TAG_FP_NUMBER_MODEL] = options->finite_math ? NUMBERS_FINITE : NUMBERS_IEEE,
        [TAG_ALIGN_NEEDED] = 1,
        [TAG_ALIGN_PRESERVED] = 1,
        [TAG_ENUM_SIZE] = options->int_enums ? ENUMS_INT : ENUMS_SMALL,
        [TAG_HARD_FP_USE] = machine->fp == FP_SINGLE,
        [TAG_VFP_ARGS] = machine->float_abi == FLOAT_ABI_HARD,
        [TAG_OPTIMIZATION_GOALS] = (uint8_t)options->goal,
        [TAG_UNALIGNED_ACCESS] = !options->no_unaligned_access,
        [TAG_FP_16BIT_FORMAT] = machine->fp != FP_NONE,
        [TAG_DSP_EXTENSION] = machine_has(machine, FEATURE_DSP),
        [TAG_MVE_ARCH] = (uint8_t)machine->mve,
    }};
}

static const char *cpu_name(const Machine *machine) {
    return machine->cpu && machine->cpu[0] ? machine->cpu : "8.1-M.MAIN";
}

void attributes_write_text(const ObjectOptions *options, Buffer *out) {
    static const char *const fpus[] = {"softvfp", "fpv5-sp-d16", "fpv5-d16"};
    static const struct {
        unsigned feature;
        char name[8];
    } extensions[] = {{FEATURE_DSP, "dsp"},
                      {FEATURE_FP, "fp"},
                      {FEATURE_FP_DOUBLE, "fp.dp"},
                      {FEATURE_MVE, "mve"},
                      {FEATURE_MVE_FLOAT, "mve.fp"}};
    const Machine *machine = options->machine;
    buffer_printf(out, "\t.arch armv8.1-m.main\n\t.fpu %s\n", fpus[machine->fp]);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (machine_has(machine, extensions[i].feature))
            buffer_printf(out, "\t.arch_extension %s\n", extensions[i].name);
    buffer_printf(out, "\t.eabi_attribute %d, \"%s\"\n", TAG_CPU_NAME, cpu_name(machine));
    // The assembler works out the others from the directives above.
    Attributes attributes = attributes_for(options);
    for (int tag = TAG_PCS_WCHAR_T; tag < TAG_DSP_EXTENSION; tag++)
        if (attributes.values[tag] || tag == TAG_UNALIGNED_ACCESS)
            buffer_printf(out, "\t.eabi_attribute %d, %d\n", tag, attributes.values[tag]);
}

void attributes_write_section(const ObjectOptions *options, Buffer *out) {
    static const char vendor[] = "aeabi";
    Attributes attributes = attributes_for(options);
    Buffer list = {0};
    buffer_char(&list, TAG_CPU_NAME);
    buffer_text(&list, cpu_name(options->machine));
    buffer_char(&list, 0);
    for (unsigned tag = 0; tag < TAG_LIMIT; tag++) // tags and values all fit one byte of ULEB128
        if (attributes.values[tag])
            buffer_little_endian(&list, (unsigned)attributes.values[tag] << 8 | tag, 2);
    size_t file_size = 1 + 4 + list.size;
    buffer_char(out, 'A');
    buffer_little_endian(out, 4 + sizeof vendor + file_size, 4);
    buffer_append(out, vendor, sizeof vendor);
    buffer_char(out, TAG_FILE);
    buffer_little_endian(out, file_size, 4);
    buffer_append(out, list.data, list.size);
    buffer_free(&list);
}
