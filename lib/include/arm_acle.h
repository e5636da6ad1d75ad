/* The Arm C Language Extensions for M-profile cores, other than Helium and TrustZone.
 *
 * Nearly every firmware file includes this, so it holds only macros, which cost nothing until they
 * are used. Each evaluates its arguments once. Those that set the Q or GE flags, or read them, are
 * volatile, so that they keep their order. */
#ifndef _ARM_ACLE_H
#define _ARM_ACLE_H

#include <stdint.h>

/* The conversion that an argument would have. */
#define __MCC_AS(type, x) (__extension__(type){x})
#define __MCC_IN(type, x) "r"(__MCC_AS(type, x))
#define __MCC_ASM(type, kind, text, ...)                                                           \
    (__extension__({                                                                               \
        type __mcc_result;                                                                         \
        __asm__ kind(text : "=r"(__mcc_result) : __VA_ARGS__);                                     \
        __mcc_result;                                                                              \
    }))
#define __MCC_PURE1(type, name, a) __MCC_ASM(type, , name " %0, %1", __MCC_IN(type, a))
#define __MCC_PURE2(type, name, a, b)                                                              \
    __MCC_ASM(type, , name " %0, %1, %2", __MCC_IN(type, a), __MCC_IN(type, b))
#define __MCC_FLAGS2(type, name, a, b)                                                             \
    __MCC_ASM(type, __volatile__, name " %0, %1, %2", __MCC_IN(type, a), __MCC_IN(type, b))
#define __MCC_FLAGS3(name, a, b, c)                                                                \
    __MCC_ASM(int32_t, __volatile__, name " %0, %1, %2, %3", __MCC_IN(int32_t, a),                 \
              __MCC_IN(int32_t, b), __MCC_IN(int32_t, c))
#define __MCC_SATURATE(type, name, x, bits)                                                        \
    __MCC_ASM(type, __volatile__, name " %0, %1, %2", "n"(bits), __MCC_IN(int32_t, x))
#define __MCC_DO(text, ...) (__extension__({ __asm__ __volatile__(text : : __VA_ARGS__); }))

/* Barriers and hints. */
#define __dmb(option) __MCC_DO("dmb %0", "n"(option) : "memory")
#define __dsb(option) __MCC_DO("dsb %0", "n"(option) : "memory")
#define __isb(option) __MCC_DO("isb %0", "n"(option) : "memory")
#define __wfi() __MCC_DO("wfi", : "memory")
#define __wfe() __MCC_DO("wfe", : "memory")
#define __sev() __MCC_DO("sev", : "memory")
#define __sevl() __sev() /* the nearest that M-profile has */
#define __yield() __MCC_DO("yield", : "memory")
#define __nop() __MCC_DO("nop", )
#define __dbg(option) __MCC_DO("dbg %0", "n"(option))
#define __pld(address) __MCC_DO("pld [%0]", __MCC_IN(const volatile void *, address))
#define __pli(address) __MCC_DO("pli [%0]", __MCC_IN(const volatile void *, address))
#define __pldx(access, level, retention, address) __pld(address)
#define __plix(level, retention, address) __pli(address)
#define __swp(x, address)                                                                          \
    __atomic_exchange_n((volatile uint32_t *)(address), __MCC_AS(uint32_t, x), __ATOMIC_RELAXED)

/* Special registers, by their names as strings. */
#define __arm_rsr(name) __MCC_ASM(uint32_t, __volatile__, "mrs %0, " name, )
#define __arm_wsr(name, x) __MCC_DO("msr " name ", %0", __MCC_IN(uint32_t, x) : "memory")
#define __arm_rsrp(name) __MCC_ASM(void *, __volatile__, "mrs %0, " name, )
#define __arm_wsrp(name, x) __MCC_DO("msr " name ", %0", __MCC_IN(const void *, x) : "memory")
#define __arm_rsrf(name) __MCC_ASM(float, __volatile__, "mrs %0, " name, )
#define __arm_wsrf(name, x) __MCC_DO("msr " name ", %0", __MCC_IN(float, x) : "memory")

/* Bits and bytes. */
#define __MCC_WITH(type, x, result)                                                                \
    (__extension__({                                                                               \
        type __mcc_given = (x);                                                                    \
        result;                                                                                    \
    }))
#define __MCC_ROTATE(type, mask, x, count)                                                         \
    (__extension__({                                                                               \
        struct {                                                                                   \
            type __value;                                                                          \
            uint32_t __count;                                                                      \
        } __mcc_given = {x, count};                                                                \
        __mcc_given.__value >> (__mcc_given.__count & (mask)) |                                    \
            __mcc_given.__value << (-__mcc_given.__count & (mask));                                \
    }))
#define __ror(x, count) __MCC_ROTATE(uint32_t, 31, x, count)
#define __rorl(x, count) __ror(x, count)
#define __rorll(x, count) __MCC_ROTATE(uint64_t, 63, x, count)
#define __clz(x) __MCC_WITH(uint32_t, x, __mcc_given ? (unsigned)__builtin_clz(__mcc_given) : 32U)
#define __clzl(x) __clz(x)
#define __clzll(x)                                                                                 \
    __MCC_WITH(uint64_t, x, __mcc_given ? (unsigned)__builtin_clzll(__mcc_given) : 64U)
#define __cls(x) ((unsigned)__builtin_clrsb((int)__MCC_AS(uint32_t, x)))
#define __clsl(x) __cls(x)
#define __clsll(x) ((unsigned)__builtin_clrsbll((int64_t)__MCC_AS(uint64_t, x)))
#define __rev(x) ((uint32_t)__builtin_bswap32(x))
#define __revl(x) __rev(x)
#define __revll(x) ((uint64_t)__builtin_bswap64(x))
#define __revsh(x) ((int16_t)__builtin_bswap16((uint16_t)__MCC_AS(int16_t, x)))
#define __rev16(x) __MCC_PURE1(uint32_t, "rev16", x)
#define __rev16l(x) __rev16(x)
#define __rev16ll(x)                                                                               \
    __MCC_WITH(uint64_t, x,                                                                        \
               (uint64_t)__rev16((uint32_t)(__mcc_given >> 32)) << 32 |                            \
                   __rev16((uint32_t)__mcc_given))
#define __rbit(x) __MCC_PURE1(uint32_t, "rbit", x)
#define __rbitl(x) __rbit(x)
#define __rbitll(x)                                                                                \
    __MCC_WITH(uint64_t, x,                                                                        \
               (uint64_t)__rbit((uint32_t)__mcc_given) << 32 |                                     \
                   __rbit((uint32_t)(__mcc_given >> 32)))

/* Saturation, and the sticky Q flag, which is bit 27 of APSR. */
#define __ssat(x, bits) __MCC_SATURATE(int32_t, "ssat", x, bits)
#define __usat(x, bits) __MCC_SATURATE(uint32_t, "usat", x, bits)
#define __saturation_occurred() ((int)(__arm_rsr("apsr") >> 27 & 1))
#define __set_saturation_occurred(flag)                                                            \
    __MCC_DO("msr apsr_nzcvq, %0", "r"((uint32_t)(__MCC_AS(int, flag) & 1) << 27) : "cc")
#define __ignore_saturation() ((void)0)

#ifdef __ARM_FEATURE_DSP
#define __qadd(a, b) __MCC_FLAGS2(int32_t, "qadd", a, b)
#define __qsub(a, b) __MCC_FLAGS2(int32_t, "qsub", a, b)
#define __qdbl(x) __MCC_ASM(int32_t, __volatile__, "qadd %0, %1, %1", __MCC_IN(int32_t, x))

/* Multiplications of the bottom or top halves, or of a word by a half. */
#define __MCC_BOTTOM(x) ((int32_t)(int16_t)__MCC_AS(int32_t, x))
#define __MCC_TOP(x) (__MCC_AS(int32_t, x) >> 16)
#define __smulbb(a, b) (__MCC_BOTTOM(a) * __MCC_BOTTOM(b))
#define __smulbt(a, b) (__MCC_BOTTOM(a) * __MCC_TOP(b))
#define __smultb(a, b) (__MCC_TOP(a) * __MCC_BOTTOM(b))
#define __smultt(a, b) (__MCC_TOP(a) * __MCC_TOP(b))
#define __smulwb(a, b) __MCC_PURE2(int32_t, "smulwb", a, b)
#define __smulwt(a, b) __MCC_PURE2(int32_t, "smulwt", a, b)
#define __smlabb(a, b, c) __MCC_FLAGS3("smlabb", a, b, c)
#define __smlabt(a, b, c) __MCC_FLAGS3("smlabt", a, b, c)
#define __smlatb(a, b, c) __MCC_FLAGS3("smlatb", a, b, c)
#define __smlatt(a, b, c) __MCC_FLAGS3("smlatt", a, b, c)
#define __smlawb(a, b, c) __MCC_FLAGS3("smlawb", a, b, c)
#define __smlawt(a, b, c) __MCC_FLAGS3("smlawt", a, b, c)
#endif

#ifdef __ARM_FEATURE_SIMD32
typedef int32_t int8x4_t;
typedef int32_t int16x2_t;
typedef uint32_t uint8x4_t;
typedef uint32_t uint16x2_t;

#define __ssat16(x, bits) __MCC_SATURATE(int16x2_t, "ssat16", x, bits)
#define __usat16(x, bits) __MCC_SATURATE(int16x2_t, "usat16", x, bits)
#define __sxtb16(x) __MCC_PURE1(int16x2_t, "sxtb16", x)
#define __uxtb16(x) __MCC_PURE1(uint16x2_t, "uxtb16", x)
#define __sxtab16(a, b) __MCC_PURE2(int16x2_t, "sxtab16", a, b)
#define __uxtab16(a, b) __MCC_PURE2(uint16x2_t, "uxtab16", a, b)
#define __sel(a, b) __MCC_FLAGS2(uint8x4_t, "sel", a, b)
#define __usad8(a, b) __MCC_PURE2(uint32_t, "usad8", a, b)
#define __usada8(a, b, c)                                                                          \
    __MCC_ASM(uint32_t, , "usada8 %0, %1, %2, %3", __MCC_IN(uint32_t, a), __MCC_IN(uint32_t, b),   \
              __MCC_IN(uint32_t, c))

/* Arithmetic on bytes and halves. The plain signed and unsigned kinds set the GE flags. */
#define __sadd8(a, b) __MCC_FLAGS2(int8x4_t, "sadd8", a, b)
#define __ssub8(a, b) __MCC_FLAGS2(int8x4_t, "ssub8", a, b)
#define __sadd16(a, b) __MCC_FLAGS2(int16x2_t, "sadd16", a, b)
#define __ssub16(a, b) __MCC_FLAGS2(int16x2_t, "ssub16", a, b)
#define __sasx(a, b) __MCC_FLAGS2(int16x2_t, "sasx", a, b)
#define __ssax(a, b) __MCC_FLAGS2(int16x2_t, "ssax", a, b)
#define __qadd8(a, b) __MCC_PURE2(int8x4_t, "qadd8", a, b)
#define __qsub8(a, b) __MCC_PURE2(int8x4_t, "qsub8", a, b)
#define __qadd16(a, b) __MCC_PURE2(int16x2_t, "qadd16", a, b)
#define __qsub16(a, b) __MCC_PURE2(int16x2_t, "qsub16", a, b)
#define __qasx(a, b) __MCC_PURE2(int16x2_t, "qasx", a, b)
#define __qsax(a, b) __MCC_PURE2(int16x2_t, "qsax", a, b)
#define __shadd8(a, b) __MCC_PURE2(int8x4_t, "shadd8", a, b)
#define __shsub8(a, b) __MCC_PURE2(int8x4_t, "shsub8", a, b)
#define __shadd16(a, b) __MCC_PURE2(int16x2_t, "shadd16", a, b)
#define __shsub16(a, b) __MCC_PURE2(int16x2_t, "shsub16", a, b)
#define __shasx(a, b) __MCC_PURE2(int16x2_t, "shasx", a, b)
#define __shsax(a, b) __MCC_PURE2(int16x2_t, "shsax", a, b)
#define __uadd8(a, b) __MCC_FLAGS2(uint8x4_t, "uadd8", a, b)
#define __usub8(a, b) __MCC_FLAGS2(uint8x4_t, "usub8", a, b)
#define __uadd16(a, b) __MCC_FLAGS2(uint16x2_t, "uadd16", a, b)
#define __usub16(a, b) __MCC_FLAGS2(uint16x2_t, "usub16", a, b)
#define __uasx(a, b) __MCC_FLAGS2(uint16x2_t, "uasx", a, b)
#define __usax(a, b) __MCC_FLAGS2(uint16x2_t, "usax", a, b)
#define __uqadd8(a, b) __MCC_PURE2(uint8x4_t, "uqadd8", a, b)
#define __uqsub8(a, b) __MCC_PURE2(uint8x4_t, "uqsub8", a, b)
#define __uqadd16(a, b) __MCC_PURE2(uint16x2_t, "uqadd16", a, b)
#define __uqsub16(a, b) __MCC_PURE2(uint16x2_t, "uqsub16", a, b)
#define __uqasx(a, b) __MCC_PURE2(uint16x2_t, "uqasx", a, b)
#define __uqsax(a, b) __MCC_PURE2(uint16x2_t, "uqsax", a, b)
#define __uhadd8(a, b) __MCC_PURE2(uint8x4_t, "uhadd8", a, b)
#define __uhsub8(a, b) __MCC_PURE2(uint8x4_t, "uhsub8", a, b)
#define __uhadd16(a, b) __MCC_PURE2(uint16x2_t, "uhadd16", a, b)
#define __uhsub16(a, b) __MCC_PURE2(uint16x2_t, "uhsub16", a, b)
#define __uhasx(a, b) __MCC_PURE2(uint16x2_t, "uhasx", a, b)
#define __uhsax(a, b) __MCC_PURE2(uint16x2_t, "uhsax", a, b)

/* Dual multiplications. A long sum goes as two words, which can be in any registers. */
#define __MCC_LONG_SUM(name, a, b, sum)                                                            \
    (__extension__({                                                                               \
        struct {                                                                                   \
            int32_t __a, __b;                                                                      \
            int64_t __sum;                                                                         \
        } __mcc_given = {a, b, sum};                                                               \
        uint32_t __mcc_low = (uint32_t)__mcc_given.__sum;                                          \
        uint32_t __mcc_high = (uint32_t)((uint64_t)__mcc_given.__sum >> 32);                       \
        __asm__(name " %0, %1, %2, %3"                                                             \
                : "+r"(__mcc_low), "+r"(__mcc_high)                                                \
                : "r"(__mcc_given.__a), "r"(__mcc_given.__b));                                     \
        (int64_t)((uint64_t)__mcc_high << 32 | __mcc_low);                                         \
    }))
#define __smuad(a, b) __MCC_FLAGS2(int32_t, "smuad", a, b)
#define __smuadx(a, b) __MCC_FLAGS2(int32_t, "smuadx", a, b)
#define __smusd(a, b) __MCC_PURE2(int32_t, "smusd", a, b)
#define __smusdx(a, b) __MCC_PURE2(int32_t, "smusdx", a, b)
#define __smlad(a, b, c) __MCC_FLAGS3("smlad", a, b, c)
#define __smladx(a, b, c) __MCC_FLAGS3("smladx", a, b, c)
#define __smlsd(a, b, c) __MCC_FLAGS3("smlsd", a, b, c)
#define __smlsdx(a, b, c) __MCC_FLAGS3("smlsdx", a, b, c)
#define __smlald(a, b, sum) __MCC_LONG_SUM("smlald", a, b, sum)
#define __smlaldx(a, b, sum) __MCC_LONG_SUM("smlaldx", a, b, sum)
#define __smlsld(a, b, sum) __MCC_LONG_SUM("smlsld", a, b, sum)
#define __smlsldx(a, b, sum) __MCC_LONG_SUM("smlsldx", a, b, sum)
#endif

#ifdef __ARM_FP
#define __sqrtf(x) __builtin_sqrtf(x)
#define __sqrt(x) __builtin_sqrt(x)
#define __fmaf(a, b, c) __builtin_fmaf(a, b, c)
#define __fma(a, b, c) __builtin_fma(a, b, c)
#define __rintnf(x)                                                                                \
    __extension__({                                                                                \
        float __mcc_result;                                                                        \
        __asm__("vrintn.f32 %0, %1" : "=t"(__mcc_result) : "t"(__MCC_AS(float, x)));               \
        __mcc_result;                                                                              \
    })
#endif
#if defined __ARM_FP && (__ARM_FP & 8)
#define __rintn(x)                                                                                 \
    __extension__({                                                                                \
        double __mcc_result;                                                                       \
        __asm__("vrintn.f64 %P0, %P1" : "=w"(__mcc_result) : "w"(__MCC_AS(double, x)));            \
        __mcc_result;                                                                              \
    })
#endif

/* Coprocessors. These go through GNU as. */
#define __MCC_CDP(name, cp, op1, d, n, m, op2)                                                     \
    __MCC_DO(name " p%c0, %1, c%c2, c%c3, c%c4, %5", "n"(cp), "n"(op1), "n"(d), "n"(n), "n"(m),    \
             "n"(op2))
#define __MCC_MCR(name, cp, op1, x, n, m, op2)                                                     \
    __MCC_DO(name " p%c0, %1, %2, c%c3, c%c4, %5", "n"(cp), "n"(op1), __MCC_IN(uint32_t, x),       \
             "n"(n), "n"(m), "n"(op2))
#define __MCC_MRC(name, cp, op1, n, m, op2)                                                        \
    __MCC_ASM(uint32_t, __volatile__, name " p%c1, %2, %0, c%c3, c%c4, %5", "n"(cp), "n"(op1),     \
              "n"(n), "n"(m), "n"(op2))
#define __MCC_MCRR(name, cp, op1, x, m)                                                            \
    __MCC_DO(name " p%c0, %1, %Q2, %R2, c%c3", "n"(cp), "n"(op1), __MCC_IN(uint64_t, x), "n"(m))
#define __MCC_MRRC(name, cp, op1, m)                                                               \
    __MCC_ASM(uint64_t, __volatile__, name " p%c1, %2, %Q0, %R0, c%c3", "n"(cp), "n"(op1), "n"(m))
#define __MCC_LDC(name, cp, d, address)                                                            \
    __MCC_DO(name " p%c0, c%c1, [%2]", "n"(cp), "n"(d), "r"(__MCC_AS(const void *, address))       \
             : "memory")
#define __arm_cdp(...) __MCC_CDP("cdp", __VA_ARGS__)
#define __arm_cdp2(...) __MCC_CDP("cdp2", __VA_ARGS__)
#define __arm_mcr(...) __MCC_MCR("mcr", __VA_ARGS__)
#define __arm_mcr2(...) __MCC_MCR("mcr2", __VA_ARGS__)
#define __arm_mrc(...) __MCC_MRC("mrc", __VA_ARGS__)
#define __arm_mrc2(...) __MCC_MRC("mrc2", __VA_ARGS__)
#define __arm_mcrr(...) __MCC_MCRR("mcrr", __VA_ARGS__)
#define __arm_mcrr2(...) __MCC_MCRR("mcrr2", __VA_ARGS__)
#define __arm_mrrc(...) __MCC_MRRC("mrrc", __VA_ARGS__)
#define __arm_mrrc2(...) __MCC_MRRC("mrrc2", __VA_ARGS__)
#define __arm_ldc(...) __MCC_LDC("ldc", __VA_ARGS__)
#define __arm_ldcl(...) __MCC_LDC("ldcl", __VA_ARGS__)
#define __arm_ldc2(...) __MCC_LDC("ldc2", __VA_ARGS__)
#define __arm_ldc2l(...) __MCC_LDC("ldc2l", __VA_ARGS__)
#define __arm_stc(...) __MCC_LDC("stc", __VA_ARGS__)
#define __arm_stcl(...) __MCC_LDC("stcl", __VA_ARGS__)
#define __arm_stc2(...) __MCC_LDC("stc2", __VA_ARGS__)
#define __arm_stc2l(...) __MCC_LDC("stc2l", __VA_ARGS__)

#endif
