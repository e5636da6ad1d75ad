// Reports the calls that optimisation has left to functions with the attribute `error` or
// `warning`. Programs use those for assertions that only inlining and folding can decide.
#include "cc/opt/passes.h"
#include "cc/support/diag.h"

static void check_call(Diagnostics *diag, const Inst *call) {
    const Symbol *callee = inst_callee(call);
    if (callee && callee->call_error)
        diag_error(diag, call->loc, "call to '%s', which has the attribute 'error': %s",
                   callee->name->text, callee->call_error);
    else if (callee && callee->call_warning)
        diag_warning(diag, WARN_ATTRIBUTE_WARNING, call->loc,
                     "call to '%s', which has the attribute 'warning': %s", callee->name->text,
                     callee->call_warning);
}

static void check_calls(Context *ctx, Func *func) {
    FOR_BLOCKS(block, func) {
        FOR_INSTS(inst, block) {
            if (inst->op == OP_CALL)
                check_call(ctx->diag, inst);
        }
    }
}

const Pass forbidden_calls_pass = {"forbidden-calls", check_calls, .required = true};
