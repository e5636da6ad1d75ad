// What a calling convention asks, but the mode or the secure state can't give.
#include "backend/armv81m/abi.h"
#include "backend/armv81m/select/select.h"
#include "cc/support/diag.h"

static bool uses_fp_registers(const Signature *signature) {
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (signature->params[i].in_fp_registers)
            return true;
    return signature->result_count > 0 && signature->results[0].in_fp_registers;
}

// `crossing` names what crosses between the security states, if it does.
static bool check_signature(Context *ctx, SourceLoc loc, const Signature *signature,
                            const char *crossing) {
    if (ctx->target->machine->general_regs_only && uses_fp_registers(signature)) {
        diag_error(ctx->diag, loc,
                   "the hard-float ABI passes this argument or result in a floating-point "
                   "register, which 'general-regs-only' forbids");
        return false;
    }
    if (crossing &&
        abi_place(ctx->scratch, signature->params, signature->param_count).stack_bytes) {
        diag_error(ctx->diag, loc, "the arguments of %s must fit in registers", crossing);
        return false;
    }
    return true;
}

bool check_conventions(Context *ctx, const Func *func) {
    if (!ctx->target->machine->general_regs_only && !ctx->target->secure_state)
        return true;
    bool is_entry = func->symbol->flags & SYMBOL_SECURE_ENTRY;
    bool ok = check_signature(ctx, func->symbol->loc, func->signature,
                              is_entry ? "a 'cmse_nonsecure_entry' function" : NULL);
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (inst->op == OP_CALL && ok)
                ok = check_signature(ctx, inst->loc, inst->signature,
                                     inst->signature->is_non_secure ? "a non-secure call" : NULL);
    return ok;
}
