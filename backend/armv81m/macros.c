#include "backend/armv81m/macros.h"

#include "cc/support/vec.h"

static const TargetMacro constant_macros[] = {
    {"__arm__", "1"},
    {"__thumb__", "1"},
    {"__thumb2__", "1"},
    {"__ARMEL__", "1"},
    {"__THUMBEL__", "1"},
    {"__THUMB_INTERWORK__", "1"},
    {"__APCS_32__", "1"},
    {"__ELF__", "1"},
    {"__ILP32__", "1"},
    {"_ILP32", "1"},
    {"__ARM_EABI__", "1"},
    {"__GCC_ASM_FLAG_OUTPUTS__", "1"},
    {"__VFP_FP__", "1"},
    {"__ARM_32BIT_STATE", "1"},
    {"__ARM_ARCH", "8"},
    {"__ARM_ARCH_8M_MAIN__", "1"},
    {"__ARM_ARCH_EXT_IDIV__", "1"},
    {"__ARM_ARCH_ISA_THUMB", "2"},
    {"__ARM_ARCH_PROFILE", "77"},
    {"__ARM_ASM_SYNTAX_UNIFIED__", "1"},
    {"__ARM_FEATURE_CLZ", "1"},
    {"__ARM_FEATURE_COPROC", "15"},
    {"__ARM_FEATURE_IDIV", "1"},
    {"__ARM_FEATURE_LDREX", "7"},
    {"__ARM_FEATURE_QBIT", "1"},
    {"__ARM_FEATURE_SAT", "1"},
    {"__ARM_SIZEOF_WCHAR_T", "4"},
};

typedef struct {
    Arena *arena;
    VEC(TargetMacro) macros;
} List;

static void define(List *list, const char *name, const char *value) {
    vec_push(list->arena, &list->macros, (TargetMacro){name, value});
}

// `__ARM_FP` describes the hardware even under -mgeneral-regs-only, because start-up code and
// task switchers ask it whether there is an FPU to turn on and save.
const TargetMacro *machine_macros(Arena *arena, const Machine *machine, const MachineFlags *flags) {
    List list = {arena, {0}};
    for (size_t i = 0; i < COUNT_OF(constant_macros); i++)
        define(&list, constant_macros[i].name, constant_macros[i].value);
    define(&list, "__ARM_FEATURE_CMSE", flags->secure_state ? "3" : "1");
    define(&list, "__ARM_SIZEOF_MINIMAL_ENUM", flags->int_enums ? "4" : "1");
    define(&list, machine->float_abi == FLOAT_ABI_HARD ? "__ARM_PCS_VFP" : "__ARM_PCS", "1");
    if (!flags->aligned_access_only)
        define(&list, "__ARM_FEATURE_UNALIGNED", "1");
    if (machine->hardware & FEATURE_DSP) {
        define(&list, "__ARM_FEATURE_DSP", "1");
        define(&list, "__ARM_FEATURE_SIMD32", "1");
    }
    if (machine->hardware & FEATURE_FP) {
        define(&list, "__ARM_FP", machine->hardware & FEATURE_FP_DOUBLE ? "14" : "4");
        define(&list, "__ARM_FEATURE_FMA", "1");
        define(&list, "__ARM_FP16_FORMAT_IEEE", "1");
        define(&list, "__ARM_FP16_ARGS", "1");
    } else {
        define(&list, "__SOFTFP__", "1");
    }
    if (machine->fp != FP_NONE)
        define(&list, "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC", "1");
    if (machine->mve != MVE_NONE)
        define(&list, "__ARM_FEATURE_MVE", machine->mve == MVE_FLOAT ? "3" : "1");
    define(&list, NULL, NULL);
    return list.macros.items;
}
