// What each instruction costs, and which others it must wait for.
#include "backend/armv81m/schedule/region.h"

#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/mir/masks.h"

enum { BASE = 1, OFFSET = 2, VECTOR_BYTES = 16 };

// Stands for the GE bits, which have no unit.
#define UNITS_GE ((uint64_t)1 << UNIT_COUNT)

bool minst_is_barrier(const MInst *inst) {
    if (minst_has(inst, ROW_SIDE_EFFECTS | ROW_CALL | ROW_BRANCH | ROW_UPDATES_SP) ||
        inst->kind == PSEUDO_SUCC_ARGS || inst->access.ordering)
        return true;
    if (inst->kind != PSEUDO_BUNDLE)
        return inst->glued || (inst->operand_count > 0 && operand_is_def(inst->operands) &&
                               minst_reg(inst, 0) == REG_SP);
    return (inst->summary->defs & reg_units(REG_SP)) != 0;
}

// The IT itself often shares a cycle.
static InstTiming bundle_timing(const MInst *header) {
    InstTiming sum = {0};
    for (const MInst *inst = header->next; inst->glued; sum.cycles++)
        inst = inst->next;
    sum.latency = (uint8_t)(sum.cycles + minst_has(header, ROW_LOADS));
    return sum;
}

static InstTiming timing_of(const MInst *inst) {
    switch (inst->kind) {
    case PSEUDO_BUNDLE: return bundle_timing(inst);
    case PSEUDO_CONSTANT:
    case PSEUDO_FRAME_ADDRESS: return inst_timing(INST_MOV_IMM, 0);
    case PSEUDO_COPY:
        if (inst->operands[0].reg_class == inst->operands[1].reg_class)
            return (InstTiming){0};
        return inst_timing(inst->operands[0].reg_class == CLASS_S ? INST_VMOV_S_R : INST_VMOV_R_S,
                           0);
    default:
        return mkind_is_pseudo(inst->kind) ? (InstTiming){0}
                                           : inst_timing((InstKind)inst->kind, inst->size);
    }
}

static bool ranges_are_apart(const MInst *a, const MInst *b) {
    const AccessForms *first = access_forms(a->kind), *second = access_forms(b->kind);
    if (!first || !second || a->operands[BASE].kind != b->operands[BASE].kind)
        return false;
    // A frame object's number is in the same place as a register's.
    if (minst_reg(a, BASE) != minst_reg(b, BASE))
        return a->operands[BASE].kind == MO_FRAME &&
               a->block->func->frame.objects.items[minst_reg(a, BASE)].kind == FRAME_LOCAL;
    int64_t gap = b->operands[OFFSET].imm - a->operands[OFFSET].imm;
    unsigned bytes = gap >= 0 ? first->bytes : second->bytes;
    return MAX(gap, -gap) >= (bytes ? bytes : VECTOR_BYTES);
}

// If the two have one base register but it changes in between, that change orders them anyway.
static bool memory_orders(const Node *a, const Node *b) {
    MemAccess x = a->inst->access, y = b->inst->access;
    bool has_bundle = a->inst->kind == PSEUDO_BUNDLE || b->inst->kind == PSEUDO_BUNDLE;
    if (has_bundle || x.is_volatile || y.is_volatile)
        return true;
    // A store may give the bytes a new type, so only a load can pass by its type.
    bool types_differ = x.type_class && y.type_class && x.type_class != y.type_class;
    if (!((a->effects.flags | b->effects.flags) & ROW_STORES) ||
        (types_differ && !(b->effects.flags & ROW_STORES)) ||
        (x.scope && x.scope == y.scope && x.base != y.base))
        return false;
    return !ranges_are_apart(a->inst, b->inst);
}

// Whether the operand is the virtual register `reg`, or a real one with any of the `units`.
static bool is_wire(const MOperand *operand, Reg reg, uint64_t units) {
    return operand->kind == MO_REG &&
           (reg_is_virtual(operand->reg) ? operand->reg == reg
                                         : (reg_units(operand->reg) & units) != 0);
}

static int latency_of(const Node *maker, Reg reg, uint64_t units) {
    const MInst *inst = maker->inst;
    if (mkind_is_pseudo(inst->kind))
        return maker->timing.latency;
    const InstInfo *info = inst_info((InstKind)inst->kind);
    if (info->result_count == 0 || !is_wire(&inst->operands[info->result_count - 1], reg, units))
        return maker->timing.latency;
    if (info->flags & ROW_WRITES_BACK)
        return 1;
    return info->timing == TIMING_VEC_INDEX ? 3
           : inst->kind == INST_VSHLC       ? 2
                                            : maker->timing.latency;
}

// How long after its issue the instruction wants this operand.
static int slack_of(const MInst *inst, const MOperand *operand, int latency) {
    const InstInfo *info = inst_info((InstKind)inst->kind);
    bool is_data = (info->flags & ROW_STORES) && operand == &inst->operands[info->result_count];
    switch (info->timing) {
    case TIMING_VEC_GATHER:
    case TIMING_VEC_BASES:
    case TIMING_VEC_BASES_WB: return operand_is_vector(operand) && !is_data ? -GATHER_LEAD : 0;
    case TIMING_VEC_INTERLEAVE: return is_data ? -1 : operand->tied_to == 0 ? latency : 0;
    case TIMING_VEC_MEMORY: return is_data && latency < 3; // narrowing is not forwarded
    case TIMING_MEMORY: return is_data;
    case TIMING_LANE_READ: return -1;
    default:
        return operand->tied_to != NOT_TIED && !operand_is_vector(operand) &&
               ((info->flags & ROW_REDUCTION) || info->timing == TIMING_VEC_INDEX);
    }
}

static void add_feed(Node *node, Feed feed, int latency, Reg reg, uint64_t units) {
    if (node->feed_count == MOST_FEEDS)
        return;
    const MInst *inst = node->inst;
    int delay = INT8_MIN;
    FOR_OPERANDS(operand, inst)
        if (!mkind_is_pseudo(inst->kind) && !operand->is_def && is_wire(operand, reg, units))
            delay = MAX(delay, latency - slack_of(inst, operand, latency));
    if (delay == INT8_MIN)
        delay = latency - (inst->kind == INST_B_COND);
    feed.delay = (int8_t)delay;
    node->feeds[node->feed_count++] = feed;
}

void region_feed(const Region *region, Node *node, uint32_t from, Reg made, Reg read) {
    add_feed(node, (Feed){(uint8_t)from, made != read, 0},
             latency_of(&region->nodes[from], made, 0), read, 0);
}

// Finds who last wrote each of the `units`, among the nodes below `limit`.
static void feed_units(Region *region, Node *node, uint64_t units, uint32_t limit,
                       bool is_carried) {
    for (uint32_t i = limit; units && i-- > 0;) {
        uint64_t written = region->nodes[i].effects.defs & units;
        if (written)
            add_feed(node, (Feed){(uint8_t)i, is_carried, 0},
                     latency_of(&region->nodes[i], REG_NONE, written), REG_NONE, written);
        units &= ~written;
    }
}

static bool is_arithmetic(const MInst *inst) {
    if (mkind_is_pseudo(inst->kind))
        return inst->kind == PSEUDO_CONSTANT;
    return !minst_has(inst,
                      ROW_LOADS | ROW_STORES | ROW_VPT_PREDICABLE | ROW_NEVER_MASKED | ROW_BRANCH);
}

Node *region_add(Region *region, MInst *inst) {
    const uint32_t accesses = ROW_LOADS | ROW_STORES;
    uint32_t index = region->count++;
    Node *node = &region->nodes[index];
    *node = (Node){.inst = inst, .effects = minst_effects(inst), .timing = timing_of(inst)};
    MEffects *own = &node->effects;
    own->defs |= own->flags & ROW_USES_GE ? UNITS_GE : 0;
    node->is_arithmetic = is_arithmetic(inst);
    node->holds_arithmetic = node->timing.is_vector && (own->flags & ROW_WRITES_BACK);
    node->is_masked = inst->vpt != VPT_NONE;
    node->can_open_block = node->timing.is_vector && (own->flags & ROW_WRITES_P0) && !inst->vpt;
    for (uint32_t i = 0; i < index; i++) {
        const MEffects *other = &region->nodes[i].effects;
        if ((other->defs & (own->uses | own->defs)) || (other->uses & own->defs) ||
            (own->flags & ROW_BRANCH) ||
            ((own->flags & accesses) && (other->flags & accesses) &&
             memory_orders(&region->nodes[i], node)))
            node->must_follow |= node_bit(i);
    }
    feed_units(region, node, own->uses, index, false);
    return node;
}

void region_close_loop(Region *region) {
    uint64_t written = 0;
    region->is_cyclic = true;
    for (uint32_t i = 0; i < region->count; i++) {
        Node *node = &region->nodes[i];
        feed_units(region, node, node->effects.uses & ~written, region->count, true);
        written |= node->effects.defs;
    }
}
