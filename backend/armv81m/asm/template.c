// Writes operands into a template, with the modifiers that GCC has for Arm.
#include "backend/armv81m/asm/template.h"

#include <string.h>

#include "cc/support/diag.h"

enum { MOST_OPERANDS = 1000 };

typedef struct {
    char modifier; // or 0
    uint32_t number;
} Mention;

typedef struct {
    DataPlan *data;
    const MInst *inst;
    const AsmTemplate *template;
    uint32_t serial;
    Buffer out;
} Expander;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// `at` is just past a '%'. Returns what follows the mention, or NULL if it is none.
static const char *read_mention(const char *at, Mention *mention) {
    bool is_letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
    *mention = (Mention){(char)(is_letter ? *at++ : '\0'), 0};
    if (!is_digit(*at))
        return NULL;
    for (; is_digit(*at); at++)
        mention->number = MIN(mention->number * 10 + (uint32_t)(*at - '0'), MOST_OPERANDS);
    return at;
}

bool template_mentions(const char *text, uint32_t number) {
    for (const char *at = strchr(text, '%'); at && at[1]; at = strchr(at + 2, '%')) {
        Mention mention;
        if (read_mention(at + 1, &mention) && mention.number == number)
            return true;
    }
    return false;
}

static Reg core_for(char modifier, Reg low, Reg high) {
    if (!modifier || modifier == 'Q')
        return low;
    return modifier == 'R' || modifier == 'H' ? high : REG_NONE;
}

static Reg fp_for(char modifier, Reg reg) {
    RegClass own = class_of_reg(reg);
    switch (modifier) {
    case '\0': return reg;
    case 'P': return own == CLASS_D ? reg : REG_NONE;
    case 'q': return own == CLASS_Q ? reg : REG_NONE;
    case 'p': return own == CLASS_D ? reg_part(reg, CLASS_S, 0) : REG_NONE;
    case 'e':
    case 'f': return own == CLASS_Q ? reg_part(reg, CLASS_D, modifier == 'f') : REG_NONE;
    default: return REG_NONE;
    }
}

static bool write_register(Expander *e, char modifier, const MOperand *operand, bool is_pair) {
    Reg reg = operand->reg, high = is_pair ? operand[1].reg : REG_NONE;
    if (modifier == 'a' && reg_is_core(reg))
        buffer_printf(&e->out, "[%s]", reg_name(reg));
    else if (modifier == 'M' && reg_is_core(reg))
        buffer_printf(&e->out, "{%s-%s}", reg_name(reg), reg_name(is_pair ? high : reg));
    else if (modifier == 'y' && class_of_reg(reg) == CLASS_S)
        buffer_printf(&e->out, "d%u[%u]", reg_number(reg) / 2, reg_number(reg) % 2);
    else if ((reg = reg_is_core(reg) ? core_for(modifier, reg, high) : fp_for(modifier, reg)))
        buffer_text(&e->out, reg_name(reg));
    return reg != REG_NONE;
}

static bool write_memory(Expander *e, char modifier, Reg base) {
    if (modifier == 'm')
        buffer_text(&e->out, reg_name(base));
    else
        buffer_printf(&e->out, modifier == 'H' ? "[%s, #4]" : "[%s]", reg_name(base));
    return !modifier || strchr("mHAE", modifier);
}

static bool write_constant(Expander *e, char modifier, const MOperand *operand) {
    if (operand->kind == MO_SYMBOL) {
        buffer_text(&e->out, !modifier ? "#" : "");
        buffer_text(&e->out, data_symbol_name(e->data, operand->symbol));
        if (operand->offset)
            buffer_printf(&e->out, "%+ld", (long)operand->offset);
        return !modifier || strchr("ca", modifier);
    }
    uint64_t bits = (uint64_t)operand->imm;
    switch (modifier) {
    case 'n': bits = 0 - bits; break;
    case 'B': bits = ~bits; break;
    case 'L': bits &= UINT16_MAX; break;
    case 'Q': bits = (uint64_t)sign_extend(bits, 32); break;
    case 'R': bits = (uint64_t)sign_extend(bits >> 32, 32); break;
    default: break;
    }
    buffer_printf(&e->out, "%s%lld", !modifier || strchr("QR", modifier) ? "#" : "",
                  (long long)bits);
    return !modifier || strchr("canBLQR", modifier);
}

static void write_label(Expander *e, uint32_t index) {
    buffer_printf(&e->out, ".Lgoto%lu_%lu", (unsigned long)e->serial, (unsigned long)index);
}

// Returns NULL, or what is wrong.
static const char *write_mention(Expander *e, Mention mention) {
    const AsmTemplate *template = e->template;
    uint32_t count = template->fill_count - (template->label_count > 0);
    if (mention.number >= count + template->label_count)
        return "names an operand that it does not have";
    bool suits = !mention.modifier || mention.modifier == 'l';
    if (mention.number >= count) {
        write_label(e, mention.number - count + 1);
    } else {
        Fill fill = template->fills[mention.number];
        const MOperand *operand = &e->inst->operands[fill.operand];
        if (fill.kind == FILL_CONSTANT)
            suits = write_constant(e, mention.modifier, operand);
        else if (fill.kind == FILL_MEMORY)
            suits = write_memory(e, mention.modifier, operand->reg);
        else
            suits = write_register(e, mention.modifier, operand, fill.kind == FILL_PAIR);
    }
    return suits ? NULL : "has a modifier that does not suit its operand";
}

// Each way out of an `asm goto` sets the result that tells the code after it where to go on.
static void write_exits(Expander *e) {
    const AsmTemplate *template = e->template;
    Reg result = minst_reg(e->inst, template->fills[template->fill_count - 1].operand);
    for (uint32_t i = 0; i <= template->label_count; i++) {
        buffer_char(&e->out, '\n');
        write_label(e, i);
        buffer_printf(&e->out, ": movs %s, #%lu\n", reg_name(result), (unsigned long)i);
        buffer_text(&e->out, i < template->label_count ? "b " : "");
        write_label(e, template->label_count + 1);
    }
    buffer_char(&e->out, ':');
}

const char *template_expand(Context *ctx, DataPlan *data, const MInst *inst, uint32_t serial) {
    const MFunc *func = inst->block->func;
    Expander e = {data, inst, func->templates.items[inst->operands[inst->operand_count - 1].imm],
                  .serial = serial};
    for (const char *at = e.template->text; *at;) {
        const char *start = at++, *why = NULL;
        Mention mention;
        if (*start != '%')
            buffer_char(&e.out, *start);
        else if (*at && strchr("%{}@", *at))
            buffer_char(&e.out, *at++);
        else if (*at && strchr("?|_", *at)) // these print nothing in Thumb code
            at++;
        else if (*at == '=' && at++)
            buffer_printf(&e.out, "%lu", (unsigned long)serial);
        else if ((at = read_mention(at, &mention)))
            why = write_mention(&e, mention);
        else
            why = "is no operand; write '%%' for a percent sign";
        if (why) {
            diag_error(ctx->diag, inst->loc, "'%.*s' in this 'asm' %s", at ? (int)(at - start) : 2,
                       start, why);
            buffer_free(&e.out);
            return NULL;
        }
    }
    if (e.template->label_count > 0)
        write_exits(&e);
    const char *text = arena_text(ctx->scratch, buffer_string(&e.out), e.out.size);
    buffer_free(&e.out);
    return text;
}
