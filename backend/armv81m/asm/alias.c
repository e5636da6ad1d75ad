// The synonyms and shorthands of assembly, each rewritten as the instruction table spells it.
#include <string.h>

#include "backend/armv81m/asm/match.h"

// The longer of two that start alike comes first.
static const struct {
    char written[12], meant[12];
} synonyms[] = {
    {"ldmia", "ldm"}, {"ldmfd", "ldm"},   {"ldmea", "ldmdb"},     {"stmia", "stm"},
    {"stmea", "stm"}, {"stmfd", "stmdb"}, {"vldm", "vldmia"},     {"vstm", "vstmia"},
    {"swi", "svc"},   {"cpy", "mov"},     {"blx", "bl"},          {"vmlav", "vmladav"},
    {"fmrx", "vmrs"}, {"fmxr", "vmsr"},   {"vmlalv", "vmlaldav"}, {"vrmlalvh", "vrmlaldavh"},
};

typedef struct {
    Arena *arena;
    AsmSpelling *spelling;
    Scanner in;
} Rewrite;

static bool starts_with(const Rewrite *r, const char *stem) {
    return strncmp(r->spelling->mnemonic, stem, strlen(stem)) == 0;
}

static void rename_stem(const Rewrite *r, const char *stem, const char *to) {
    r->spelling->mnemonic =
        arena_printf(r->arena, "%s%s", to, r->spelling->mnemonic + strlen(stem));
}

static bool read_registers(Rewrite *r, Reg *regs, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if ((i > 0 && !scan_char(&r->in, ',')) || !scan_register(&r->in, &regs[i]))
            return false;
    return true;
}

// `mov a, b, lsl c` is `lsl a, b, c`.
static bool rewrite_shifted_move(Rewrite *r) {
    static const char shifts[][4] = {"lsl", "lsr", "asr", "ror", "rrx"};
    Reg regs[2];
    if (!read_registers(r, regs, 2) || !scan_char(&r->in, ','))
        return false;
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        if (scan_keyword(&r->in, shifts[i])) {
            rename_stem(r, "mov", shifts[i]);
            const char *comma = scan_peek(&r->in) ? "," : "";
            r->spelling->operands = arena_printf(r->arena, "%s, %s%s%s", reg_name(regs[0]),
                                                 reg_name(regs[1]), comma, r->in.at);
            return true;
        }
    }
    return false;
}

// Without a shift, PKHTB is PKHBT with its inputs exchanged.
static bool rewrite_pack(Rewrite *r) {
    Reg regs[3];
    int64_t shift = 0;
    if (!read_registers(r, regs, 3) ||
        (scan_char(&r->in, ',') && !(scan_keyword(&r->in, "asr") && scan_number(&r->in, &shift))) ||
        shift != 0 || scan_peek(&r->in))
        return false;
    rename_stem(r, "pkhtb", "pkhbt");
    r->spelling->operands = arena_printf(r->arena, "%s, %s, %s", reg_name(regs[0]),
                                         reg_name(regs[2]), reg_name(regs[1]));
    return true;
}

// The second register of LDRD and STRD may be left out, if it is the next.
static bool rewrite_pair(Rewrite *r) {
    Reg reg;
    if (!read_registers(r, &reg, 1) || reg >= REG_R12)
        return false;
    r->spelling->operands =
        arena_printf(r->arena, "%s, %s%s", reg_name(reg), reg_name(reg + 1), r->in.at);
    return true;
}

static bool rewrite_barrier(Rewrite *r) {
    static const char options[16][6] = {[2] = "oshst",  [3] = "osh",  [6] = "nshst", [7] = "nsh",
                                        [10] = "ishst", [11] = "ish", [14] = "st"};
    int64_t option = scan_peek(&r->in) ? 0 : 15;
    for (unsigned i = 0; i < COUNT_OF(options) && !option; i++)
        option = options[i][0] && scan_keyword(&r->in, options[i]) ? i : 0;
    if ((!option && !scan_number(&r->in, &option)) || scan_peek(&r->in))
        return false;
    r->spelling->operands = option == 15 ? "sy" : arena_printf(r->arena, "%d", (int)option);
    return option >= 0 && option <= 15;
}

static bool rewrite_status_write(Rewrite *r) {
    bool is_apsr = scan_keyword(&r->in, "apsr");
    if (!is_apsr && !scan_keyword(&r->in, "xpsr"))
        return false;
    r->spelling->operands = arena_printf(r->arena, "%cpsr_nzcvq%s", is_apsr ? 'a' : 'x', r->in.at);
    return true;
}

bool asm_resolve_alias(Arena *arena, NameTable *names, AsmSpelling *spelling) {
    Rewrite r = {arena, spelling, {spelling->operands, names}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (starts_with(&r, synonyms[i].written)) {
            Reg reg;
            rename_stem(&r, synonyms[i].written, synonyms[i].meant);
            return strcmp(synonyms[i].meant, "bl") != 0 || !scan_register(&r.in, &reg);
        }
    }
    if (starts_with(&r, "neg")) {
        rename_stem(&r, "neg", "rsb");
        spelling->operands = arena_printf(arena, "%s, #0", spelling->operands);
        return true;
    }
    if ((starts_with(&r, "bkpt") || starts_with(&r, "udf")) && !scan_peek(&r.in)) {
        spelling->operands = "#0";
        return true;
    }
    if (starts_with(&r, "dmb") || starts_with(&r, "dsb") || starts_with(&r, "isb"))
        return rewrite_barrier(&r);
    if (starts_with(&r, "ldrd") || starts_with(&r, "strd"))
        return rewrite_pair(&r);
    if (starts_with(&r, "msr"))
        return rewrite_status_write(&r);
    if (starts_with(&r, "pkhtb"))
        return rewrite_pack(&r);
    return starts_with(&r, "mov") && rewrite_shifted_move(&r);
}
