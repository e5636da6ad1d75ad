// Decides what to inline. Callees come before their callers, and each is simplified before it is
// weighed, so a decision sees real sizes. A call that closes a cycle stays a call.
#include "cc/opt/inline.h"

#include "cc/analysis/alias.h"
#include "cc/ir/compact.h"
#include "cc/opt/cfg.h"
#include "cc/opt/passes.h"
#include "cc/opt/references.h"
#include "cc/opt/simplify.h"
#include "cc/opt/slots.h"
#include "cc/support/limits.h"

// Sizes are in instructions.
enum {
    USUAL_LIMIT = 30,
    HINTED_LIMIT = 60,
    LOOP_BONUS = 70,
    SLOT_BONUS = 60, // a structure of the caller's may then live in registers
    SMALL_SLOT_BYTES = 32,
    ONLY_CALL_LIMIT = 2000,
    CALLER_LIMIT = 4000, // beyond this, a caller grows only by what is no larger than a call
    LARGE_FRAME = 512,   // bytes that a callee may add to a frame which outlives its call
    FUNCTION_OVERHEAD = 2,
    LOOP_OVERHEAD = 3, // moves, a jump and perhaps a guard
    FEW_CALLS = 4,
    MANY_CALLS = 12,
    MAX_ROUNDS = 4,
};

typedef enum { UNSEEN, OPEN, DONE } Progress;

typedef struct {
    SymbolVec referenced;                  // by its body, once for each use
    uint32_t next;                         // the first of those that the walk has not tried
    uint32_t references, first_references; // to it: now, and when its body was finished
    Progress progress;
    bool is_recursive;
    bool has_label_table; // data holds the addresses of its blocks
    BodySummary summary;
} Node;

typedef struct {
    Inst *call;
    uint32_t frequency;
    bool may_repeat, is_cold;
} Site;

typedef VEC(Site) SiteVec;

typedef struct {
    Context *ctx;
    Node *nodes; // by symbol id
    Arena arena; // outlasts the scratch arena, which is reset after each function
    bool forced_only;
} Inliner;

static void recount(Inliner *in, const Symbol *symbol) {
    SymbolVec *referenced = &in->nodes[symbol->id].referenced;
    while (referenced->count > 0)
        in->nodes[vec_pop(referenced)->id].references--;
    symbol_list_references(symbol, referenced, &in->arena);
    for (uint32_t i = 0; i < referenced->count; i++)
        in->nodes[referenced->items[i]->id].references++;
}

// A block lies in a cycle only if, in reverse post-order, some edge goes back over it.
static SiteVec find_sites(Inliner *in, Func *func) {
    analyses_prepare(in->ctx, func, DOMINATORS);
    const DomTree *tree = dom_tree(func);
    SiteVec sites = {0};
    uint32_t cycle_start = tree->count;
    for (uint32_t i = tree->count; i-- > 0;) {
        Block *block = tree->order[i];
        for (uint32_t s = 0; s < block->succs.count; s++)
            if (dom_rank(tree, block_succ(block, s)) <= i)
                cycle_start = MIN(cycle_start, dom_rank(tree, block_succ(block, s)));
        for (Inst *inst = block->last; inst; inst = inst->prev) {
            const Symbol *callee = inst->op == OP_CALL ? inst_callee(inst) : NULL;
            if (!callee || !callee->body)
                continue;
            uint32_t frequency = in->forced_only ? 0 : block_frequency(block);
            bool is_cold =
                frequency < ENTRY_FREQUENCY / 24 &&
                (block->last->op == OP_UNREACHABLE ||
                 (block->preds.count == 1 && block->preds.items[0]->hint == HINT_UNLIKELY));
            vec_push(in->ctx->scratch, &sites, (Site){inst, frequency, cycle_start <= i, is_cold});
        }
    }
    return sites;
}

static bool is_discardable(const Symbol *symbol) {
    return symbol_is_local(symbol) && !symbol_is_root(symbol);
}

static bool may_share_code(const Symbol *caller, const Symbol *callee) {
    // Start-up code takes in nothing that runs later, and its loops must stay its own.
    bool is_straight = callee->body->entry == callee->body->last_block;
    if (((caller->flags ^ callee->flags) & SYMBOL_START_UP) &&
        ((caller->flags & SYMBOL_START_UP) || !is_straight))
        return false;
    return !((caller->flags ^ callee->flags) & SYMBOL_GENERAL_REGS_ONLY) &&
           (!callee->section || callee->section == caller->section);
}

// Whether the callee is given a small structure of the caller's, and passes it no further.
static bool frees_slot(const Inliner *in, const Inst *call, const Func *callee) {
    for (uint32_t i = 0; i < callee->entry->params.count; i++) {
        const Value *arg = inst_arg(call, i + 1);
        if (arg->kind == VALUE_SLOT && arg->slot->size <= SMALL_SLOT_BYTES &&
            !(alias_pointer_uses(callee->entry->params.items[i], in->ctx->scratch) & USE_ESCAPES))
            return true;
    }
    return false;
}

// How much larger than the call a copy may be, for the time that it saves.
static uint32_t allowance(const Inliner *in, const Symbol *callee, Site site) {
    const Node *node = &in->nodes[callee->id];
    uint32_t size = callee->flags & SYMBOL_INLINE_HINT ? HINTED_LIMIT : USUAL_LIMIT;
    if (is_discardable(callee) && node->first_references <= FEW_CALLS && !node->summary.has_loop)
        size = HINTED_LIMIT;
    if (site.may_repeat) {
        // A call matters less beside a loop of the callee's own.
        size += node->summary.has_loop ? LOOP_BONUS / 3 : LOOP_BONUS;
        size += frees_slot(in, site.call, callee->body) ? SLOT_BONUS : 0;
    } else if (site.frequency < ENTRY_FREQUENCY / 4) {
        size /= site.frequency < ENTRY_FREQUENCY / 16 ? 4 : 2;
    }
    if (node->first_references > MANY_CALLS && site.frequency < ENTRY_FREQUENCY * 2)
        size /= site.may_repeat ? 2 : 4;
    return in->ctx->options.level == LEVEL_O3 ? size * 2 : size;
}

// The largest copy that is worth making.
static uint32_t size_limit(const Inliner *in, const Symbol *caller, const Symbol *callee,
                           Site site) {
    const Node *node = &in->nodes[callee->id];
    uint32_t limit = site.call->arg_count + site.call->result_count;
    uint32_t caller_size = in->nodes[caller->id].summary.size;
    if (is_discardable(callee) && node->references == 1 && !(callee->flags & SYMBOL_COLD))
        return caller_size < CALLER_LIMIT * 4 ? ONLY_CALL_LIMIT : limit;
    // If every call is replaced, the body itself goes.
    uint32_t share = (node->summary.size + FUNCTION_OVERHEAD) / MAX(node->references, 1);
    uint32_t least =
        is_discardable(callee) && node->summary.size <= limit + share ? limit + share : limit;
    if (optimising_for_size(in->ctx) || in->ctx->options.level == LEVEL_O1 || site.is_cold ||
        ((caller->flags | callee->flags) & SYMBOL_COLD) || (callee->flags & SYMBOL_NO_RETURN) ||
        caller_size > CALLER_LIMIT)
        return least;
    return least + allowance(in, callee, site);
}

static bool should_inline(Inliner *in, const Func *func, Site site) {
    const Symbol *caller = func->symbol, *callee = inst_callee(site.call);
    Node *node = &in->nodes[callee->id];
    if (node->progress != DONE) {
        node->is_recursive = in->nodes[caller->id].is_recursive = true;
        return false;
    }
    if (!callee->body || node->summary.cannot_be_copied || node->has_label_table ||
        (callee->flags & SYMBOL_NO_INLINE) || !inline_signatures_match(site.call, callee->body))
        return false;
    if (callee->flags & SYMBOL_ALWAYS_INLINE)
        return limit_allows(in->ctx->diag, caller->loc, LIMIT_INSTRUCTIONS,
                            (uint64_t)func->inst_count + callee->body->inst_count);
    // A naked function has no frame, and saves none of the registers that outlast a call.
    if ((caller->flags & SYMBOL_NAKED) && (node->summary.has_call || node->summary.frame_bytes > 0))
        return false;
    uint32_t frame_limit = in->nodes[caller->id].is_recursive ? LARGE_FRAME / 8 : LARGE_FRAME;
    if (in->forced_only || node->summary.is_awkward || !symbol_is_final(callee) ||
        func->calls_returns_twice || !may_share_code(caller, callee) ||
        node->summary.frame_bytes > frame_limit)
        return false;
    uint32_t limit = size_limit(in, caller, callee, site);
    return node->summary.size <= limit ||
           (node->summary.size <= limit * 8 + USUAL_LIMIT &&
            inline_estimate(in->ctx, site.call, callee->body, limit) <= limit);
}

// The copy refers to all that the callee does.
static void note_inlined(Inliner *in, const Symbol *caller, Symbol *callee) {
    Node *node = &in->nodes[callee->id], *into = &in->nodes[caller->id];
    into->summary.size += node->summary.size;
    for (uint32_t i = 0; i < node->referenced.count; i++) {
        vec_push(&in->arena, &into->referenced, node->referenced.items[i]);
        in->nodes[node->referenced.items[i]->id].references++;
    }
}

static void discard_unused(Inliner *in, const SymbolVec *inlined) {
    for (uint32_t i = 0; i < inlined->count; i++) {
        Symbol *callee = inlined->items[i];
        if (callee->body && is_discardable(callee) && in->nodes[callee->id].references == 0) {
            func_free(callee->body);
            callee->flags &= ~(uint32_t)SYMBOL_DEFINED;
            recount(in, callee);
        }
    }
}

// Says whether a callee was given the address of a function, so that a new call may have appeared.
static bool inline_round(Inliner *in, Func *func) {
    SiteVec sites = find_sites(in, func);
    SymbolVec inlined = {0};
    bool passes_function = false;
    for (uint32_t i = 0; i < sites.count; i++) {
        Inst *call = sites.items[i].call;
        if (!should_inline(in, func, sites.items[i]))
            continue;
        Symbol *callee = inst_callee(call);
        for (uint32_t a = 1; a < call->arg_count; a++)
            passes_function |=
                inst_arg(call, a)->kind == VALUE_SYMBOL &&
                (inst_arg(call, a)->symbol->body || inst_arg(call, a)->symbol->addresses.count);
        inline_call(in->ctx, call, callee->body, sites.items[i].may_repeat);
        note_inlined(in, func->symbol, callee);
        vec_push(in->ctx->scratch, &inlined, callee);
    }
    if (inlined.count == 0)
        return false;
    if (!in->forced_only) {
        cfg_tidy(in->ctx, func);
        promote_slots(in->ctx, func);
        simplify_function(in->ctx, func);
    }
    recount(in, func->symbol);
    discard_unused(in, &inlined);
    return passes_function;
}

static void finish(Inliner *in, Symbol *symbol) {
    Node *node = &in->nodes[symbol->id];
    Func *func = symbol->body;
    if (func && !in->ctx->diag->stopped) {
        internal_error_blame("inline", symbol->name->text);
        node->summary = inline_summarise(func);
        for (unsigned round = 0; round < MAX_ROUNDS && inline_round(in, func); round++)
            continue;
        func_compact(func, FEWEST_RECLAIMED);
        node->summary = inline_summarise(func);
        if (!in->forced_only) {
            node->summary.has_loop = loop_forest(func)->loops.count > 0;
            node->summary.size += node->summary.has_loop ? LOOP_OVERHEAD : 0;
            infer_purity(in->ctx, func);
        }
        analyses_discard(func);
        arena_reset(in->ctx->scratch);
    }
    node->first_references = node->references;
    node->progress = DONE;
}

static void walk_from(Inliner *in, Symbol *root, SymbolVec *stack) {
    in->nodes[root->id].progress = OPEN;
    vec_push(&in->arena, stack, root);
    while (stack->count > 0) {
        Node *node = &in->nodes[vec_last(stack)->id];
        if (node->next >= node->referenced.count) {
            finish(in, vec_pop(stack));
            continue;
        }
        Symbol *next = node->referenced.items[node->next++];
        if (in->nodes[next->id].progress == UNSEEN) {
            in->nodes[next->id].progress = OPEN;
            vec_push(&in->arena, stack, next);
        }
    }
}

static void inline_unit(Context *ctx, Unit *unit, bool forced_only) {
    Inliner in = {ctx, NULL, {0}, forced_only};
    in.nodes = NEW_ARRAY(&in.arena, Node, unit->symbol_id_count);
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        recount(&in, symbol);
        for (uint32_t a = 0; a < symbol->addresses.count; a++)
            if (symbol->addresses.items[a].block)
                in.nodes[symbol->addresses.items[a].symbol->id].has_label_table = true;
    }
    SymbolVec stack = {0};
    // Starting from the outside makes a cycle's entry the call that stays.
    for (int roots_only = 1; roots_only >= 0; roots_only--) {
        for (uint32_t i = 0; i < unit->symbols.count; i++) {
            Symbol *symbol = unit->symbols.items[i];
            if (in.nodes[symbol->id].progress == UNSEEN && (!roots_only || symbol_is_root(symbol)))
                walk_from(&in, symbol, &stack);
        }
    }
    arena_free(&in.arena);
    remove_unused_symbols(ctx, unit, forced_only);
}

static void inline_run(Context *ctx, Unit *unit) {
    inline_unit(ctx, unit, false);
}

static void force_inline_run(Context *ctx, Unit *unit) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        if (unit->symbols.items[i]->body &&
            (unit->symbols.items[i]->flags & SYMBOL_ALWAYS_INLINE)) {
            inline_unit(ctx, unit, true);
            return;
        }
    }
}

const Pass inline_pass = {"inline", .run_on_unit = inline_run};
const Pass force_inline_pass = {"force-inline", .run_on_unit = force_inline_run, .required = true};
