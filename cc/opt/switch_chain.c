#include "cc/opt/switch_chain.h"

#include "cc/opt/cfg.h"
#include "cc/opt/interval_test.h"

enum {
    FEWEST_CHAIN_TESTS = 4,
    FEWEST_TESTS_FOR_SIZE = 6,
    FEWEST_TESTS_FOR_SPEED = 8,
    MAX_CHAIN_CASES = 64,
    MAX_TEST_SPAN = 10, // the values that one test of a range may add to a chain
};

// A branch as the values that it sends one way, and the edge that the rest take.
typedef struct {
    Interval values;
    Edge *matched, *rest;
} Link;

static bool link_of(const Block *block, Link *link) {
    for (unsigned side = 0; side < 2 && block->last->op == OP_BRANCH; side++) {
        if (interval_of(inst_arg(block->last, 0), side == 0, &link->values) &&
            link->values.span < MAX_TEST_SPAN) {
            link->matched = block->succs.items[side];
            link->rest = block->succs.items[!side];
            return link->values.x->type == TYPE_I32;
        }
    }
    return false;
}

static bool only_tests(const Block *block) {
    for (const Inst *inst = block->first; inst != block->last; inst = inst->next)
        if ((inst->op != OP_ICMP && inst->op != OP_ADD) || !value_has_one_use(inst_result(inst)) ||
            inst_result(inst)->uses->user != inst->next || inst_result(inst)->uses->edge)
            return false;
    return block->preds.count == 1 && block->params.count == 0;
}

// A table of branches is slower than a few tests, so the chain must be long or lead to one place.
static bool is_worth_gathering(const Context *ctx, const Link *links, uint32_t count) {
    uint32_t alike = 0;
    bool all_meet = links[count - 1].rest->to == links[0].matched->to;
    for (uint32_t i = 0; i < count; i++)
        alike += all_meet ? links[i].matched->to == links[0].matched->to
                          : edges_agree(links[i].matched, links[0].matched);
    return alike == count ||
           count >= (optimising_for_size(ctx) ? FEWEST_TESTS_FOR_SIZE : FEWEST_TESTS_FOR_SPEED);
}

bool switch_from_chain(const Context *ctx, Block *block) {
    Link links[MAX_CHAIN_CASES];
    uint32_t count = 0, case_count = 0;
    for (const Block *at = block;
         case_count + MAX_TEST_SPAN <= MAX_CHAIN_CASES && link_of(at, &links[count]) &&
         (count == 0 ||
          (at != block && only_tests(at) && links[count].values.x == links[0].values.x));
         at = links[count++].rest->to)
        case_count += (uint32_t)links[count].values.span + 1;
    if (count < FEWEST_CHAIN_TESTS || !is_worth_gathering(ctx, links, count))
        return false;
    Builder b = block_retire_terminator(block);
    BUILD(&b, OP_SWITCH, TYPE_VOID, links[0].values.x);
    edge_new_like(block, links[count - 1].rest);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k <= links[i].values.span; k++) {
            uint32_t number = (uint32_t)links[i].values.low + k;
            if (edge_taken_for(block, number) == block->succs.items[0])
                edge_new_like(block, links[i].matched)->case_value = number;
        }
    }
    return true;
}
