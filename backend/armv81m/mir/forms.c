#include "backend/armv81m/mir/forms.h"

#define CORE(name, bytes)                                                                          \
    [INST_##name##_IMM] = {INST_##name##_IMM, INST_##name##_REG, INST_##name##_PRE,                \
                           INST_##name##_POST, bytes}
#define FLOAT(name, post, bytes) [INST_##name] = {INST_##name, INST_NONE, INST_NONE, post, bytes}
#define VECTOR(name)                                                                               \
    [INST_##name##_IMM] = {INST_##name##_IMM, INST_NONE, INST_##name##_PRE, INST_##name##_POST, 0}

static const AccessForms forms[INST_COUNT] = {
    CORE(LDR, 4),
    CORE(LDRH, 2),
    CORE(LDRSH, 2),
    CORE(LDRB, 1),
    CORE(LDRSB, 1),
    CORE(STR, 4),
    CORE(STRH, 2),
    CORE(STRB, 1),
    FLOAT(VLDR_H, INST_NONE, 2),
    FLOAT(VLDR_S, INST_VLDR_POST_S, 4),
    FLOAT(VLDR_D, INST_NONE, 8),
    FLOAT(VSTR_H, INST_NONE, 2),
    FLOAT(VSTR_S, INST_VSTR_POST_S, 4),
    FLOAT(VSTR_D, INST_NONE, 8),
    VECTOR(VLDR),
    VECTOR(VLDRB),
    VECTOR(VLDRH),
    VECTOR(VSTR),
    VECTOR(VSTRB),
    VECTOR(VSTRH),
};

const AccessForms *access_forms(MKind kind) {
    return !mkind_is_pseudo(kind) && forms[kind].offset ? &forms[kind] : NULL;
}
