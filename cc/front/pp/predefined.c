// The predefined macros, as the text of their #define lines. The C preprocessor that builds mcc
// writes nearly all of it, and bodies are parsed only when used, so start-up has little to do.
// The types are those of arm-none-eabi-gcc, in plain keywords, as newlib needs.
#include <stdlib.h>

#include "cc/front/pp/state.h"

// clang-format off
#define DEFINE(text) "#define __" text "\n"
#define TYPE(name, type, max) DEFINE(name "_TYPE__ " type) DEFINE(name "_MAX__ " max)
#define WIDTH(name, bits) DEFINE(name "_WIDTH__ " #bits)

// Each takes the family's name without its leading U or INT.
#define PAIR_8(name) TYPE("INT" name, "signed char", "0x7f") TYPE("UINT" name, "unsigned char", "0xff")
#define PAIR_16(name) TYPE("INT" name, "short int", "0x7fff") \
    TYPE("UINT" name, "short unsigned int", "0xffff")
#define PAIR_INT(name) TYPE("INT" name, "int", "0x7fffffff") \
    TYPE("UINT" name, "unsigned int", "0xffffffffU")
#define PAIR_32(name) TYPE("INT" name, "long int", "0x7fffffffL") \
    TYPE("UINT" name, "long unsigned int", "0xffffffffUL")
#define PAIR_64(name) TYPE("INT" name, "long long int", "0x7fffffffffffffffLL") \
    TYPE("UINT" name, "long long unsigned int", "0xffffffffffffffffULL")

static const char integers[] =
    PAIR_8("8") PAIR_16("16") PAIR_32("32") PAIR_64("64")
    PAIR_8("_LEAST8") PAIR_16("_LEAST16") PAIR_32("_LEAST32") PAIR_64("_LEAST64")
    PAIR_INT("_FAST8") PAIR_INT("_FAST16") PAIR_INT("_FAST32") PAIR_64("_FAST64")
    PAIR_INT("PTR") PAIR_64("MAX")
    TYPE("SIZE", "unsigned int", "0xffffffffU") TYPE("PTRDIFF", "int", "0x7fffffff")
    TYPE("WCHAR", "unsigned int", "0xffffffffU") DEFINE("WCHAR_MIN__ 0U")
    TYPE("WINT", "unsigned int", "0xffffffffU") DEFINE("WINT_MIN__ 0U")
    TYPE("SIG_ATOMIC", "int", "0x7fffffff") DEFINE("SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)")
    DEFINE("CHAR16_TYPE__ short unsigned int") DEFINE("CHAR32_TYPE__ long unsigned int")
    DEFINE("SCHAR_MAX__ 0x7f") DEFINE("SHRT_MAX__ 0x7fff") DEFINE("INT_MAX__ 0x7fffffff")
    DEFINE("LONG_MAX__ 0x7fffffffL") DEFINE("LONG_LONG_MAX__ 0x7fffffffffffffffLL")
    DEFINE("INT8_C(c) c") DEFINE("UINT8_C(c) c") DEFINE("INT16_C(c) c") DEFINE("UINT16_C(c) c")
    DEFINE("INT32_C(c) c ## L") DEFINE("UINT32_C(c) c ## UL")
    DEFINE("INT64_C(c) c ## LL") DEFINE("UINT64_C(c) c ## ULL")
    DEFINE("INTMAX_C(c) c ## LL") DEFINE("UINTMAX_C(c) c ## ULL");

#define SIZE(name, bytes) DEFINE("SIZEOF_" name "__ " #bytes)

static const char sizes[] =
    WIDTH("SCHAR", 8) WIDTH("SHRT", 16) WIDTH("INT", 32) WIDTH("LONG", 32) WIDTH("LONG_LONG", 64)
    WIDTH("INT_LEAST8", 8) WIDTH("INT_LEAST16", 16) WIDTH("INT_LEAST32", 32) WIDTH("INT_LEAST64", 64)
    WIDTH("INT_FAST8", 32) WIDTH("INT_FAST16", 32) WIDTH("INT_FAST32", 32) WIDTH("INT_FAST64", 64)
    WIDTH("INTPTR", 32) WIDTH("INTMAX", 64) WIDTH("SIZE", 32) WIDTH("PTRDIFF", 32)
    WIDTH("WCHAR", 32) WIDTH("WINT", 32) WIDTH("SIG_ATOMIC", 32)
    SIZE("SHORT", 2) SIZE("INT", 4) SIZE("LONG", 4) SIZE("LONG_LONG", 8) SIZE("POINTER", 4)
    SIZE("FLOAT", 4) SIZE("DOUBLE", 8) SIZE("LONG_DOUBLE", 8)
    SIZE("SIZE_T", 4) SIZE("PTRDIFF_T", 4) SIZE("WCHAR_T", 4) SIZE("WINT_T", 4)
    DEFINE("CHAR_BIT__ 8") DEFINE("BIGGEST_ALIGNMENT__ 8")
    DEFINE("ORDER_LITTLE_ENDIAN__ 1234") DEFINE("ORDER_BIG_ENDIAN__ 4321")
    DEFINE("ORDER_PDP_ENDIAN__ 3412") DEFINE("BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__")
    DEFINE("FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__");

#define FLOAT_SHAPE(name, bits, digits, decimal_digits, min_2, max_2, min_10, max_10) \
    DEFINE(name "_MANT_DIG__ " #bits) DEFINE(name "_DIG__ " #digits) \
    DEFINE(name "_DECIMAL_DIG__ " #decimal_digits) \
    DEFINE(name "_MIN_EXP__ (" #min_2 ")") DEFINE(name "_MAX_EXP__ " #max_2) \
    DEFINE(name "_MIN_10_EXP__ (" #min_10 ")") DEFINE(name "_MAX_10_EXP__ " #max_10) \
    DEFINE(name "_HAS_DENORM__ 1") DEFINE(name "_HAS_INFINITY__ 1") \
    DEFINE(name "_HAS_QUIET_NAN__ 1") DEFINE(name "_IS_IEC_60559__ 2")
#define FLOAT_VALUES(name, before, after, max, min, epsilon, least) \
    DEFINE(name "_MAX__ " before max after) DEFINE(name "_NORM_MAX__ " before max after) \
    DEFINE(name "_MIN__ " before min after) DEFINE(name "_EPSILON__ " before epsilon after) \
    DEFINE(name "_DENORM_MIN__ " before least after)
#define BINARY_32(name, suffix) FLOAT_SHAPE(name, 24, 6, 9, -125, 128, -37, 38) \
    FLOAT_VALUES(name, "", suffix, "3.4028234663852886e+38", "1.1754943508222875e-38", \
                 "1.1920928955078125e-7", "1.4012984643248171e-45")
#define BINARY_64(name, before, after) FLOAT_SHAPE(name, 53, 15, 17, -1021, 1024, -307, 308) \
    FLOAT_VALUES(name, before, after, "1.7976931348623157e+308", "2.2250738585072014e-308", \
                 "2.2204460492503131e-16", "4.9406564584124654e-324")

static const char standard_floats[] =
    BINARY_32("FLT", "F") BINARY_64("DBL", "((double)", "L)") BINARY_64("LDBL", "", "L")
    DEFINE("FLT_RADIX__ 2") DEFINE("DECIMAL_DIG__ 17")
    DEFINE("FLT_EVAL_METHOD__ 0") DEFINE("FLT_EVAL_METHOD_TS_18661_3__ 0");

static const char interchange_floats[] =
    FLOAT_SHAPE("FLT16", 11, 3, 5, -13, 16, -4, 4)
    FLOAT_VALUES("FLT16", "", "F16", "6.5504000000000000e+4", "6.1035156250000000e-5",
                 "9.7656250000000000e-4", "5.9604644775390625e-8")
    BINARY_32("FLT32", "F32") BINARY_64("FLT64", "", "F64") BINARY_64("FLT32X", "", "F32x");

#define LOCK_FREE(name, level) DEFINE("GCC_ATOMIC_" name "_LOCK_FREE " #level)

static const char atomics[] =
    DEFINE("ATOMIC_RELAXED 0") DEFINE("ATOMIC_CONSUME 1") DEFINE("ATOMIC_ACQUIRE 2")
    DEFINE("ATOMIC_RELEASE 3") DEFINE("ATOMIC_ACQ_REL 4") DEFINE("ATOMIC_SEQ_CST 5")
    LOCK_FREE("BOOL", 2) LOCK_FREE("CHAR", 2) LOCK_FREE("CHAR16_T", 2) LOCK_FREE("CHAR32_T", 2)
    LOCK_FREE("WCHAR_T", 2) LOCK_FREE("SHORT", 2) LOCK_FREE("INT", 2) LOCK_FREE("LONG", 2)
    LOCK_FREE("LLONG", 1) LOCK_FREE("POINTER", 2) DEFINE("GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1")
    DEFINE("GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1") DEFINE("GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1")
    DEFINE("GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1");

static const char identity[] =
    DEFINE("GNUC__ 12") DEFINE("GNUC_MINOR__ 3") DEFINE("GNUC_PATCHLEVEL__ 1")
    DEFINE("GNUC_EXECUTION_CHARSET_NAME \"UTF-8\"")
    DEFINE("GNUC_WIDE_EXECUTION_CHARSET_NAME \"UTF-32LE\"")
    DEFINE("USER_LABEL_PREFIX__") DEFINE("REGISTER_PREFIX__") DEFINE("PRAGMA_REDEFINE_EXTNAME 1");

static const char always[] =
    DEFINE("STDC__ 1")
    DEFINE("STDC_EMBED_NOT_FOUND__ 0") DEFINE("STDC_EMBED_FOUND__ 1") DEFINE("STDC_EMBED_EMPTY__ 2");
// clang-format on

static void define_if(Buffer *out, bool holds, const char *name) {
    if (holds)
        buffer_printf(out, "#define %s 1\n", name);
}

static void define_standard(const Preprocessor *pp, Buffer *out) {
    static const char *const versions[] = {[STD_C94] = "199409L",
                                           [STD_C99] = "199901L",
                                           [STD_C11] = "201112L",
                                           [STD_C17] = "201710L",
                                           [STD_C23] = "202311L"};
    const LanguageOptions *options = pp->options;
    buffer_text(out, always);
    buffer_printf(out, DEFINE("STDC_HOSTED__ %d"), !options->freestanding);
    if (versions[options->standard] && !options->assembler)
        buffer_printf(out, DEFINE("STDC_VERSION__ %s"), versions[options->standard]);
    define_if(out, options->assembler, "__ASSEMBLER__");
    define_if(out, pp->dialect.unicode_prefixes, "__STDC_UTF_16__");
    define_if(out, pp->dialect.unicode_prefixes, "__STDC_UTF_32__");
}

static void define_version(const char *version, Buffer *out) {
    static const char *const parts[] = {"major", "minor", "patchlevel"};
    buffer_printf(out, DEFINE("mcc__ 1") DEFINE("VERSION__ \"12.3.1 (mcc %s)\""), version);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end;
        buffer_printf(out, DEFINE("mcc_%s__ %lu"), parts[i], strtoul(version, &end, 10));
        version = end + (*end == '.');
    }
}

static const char *const protection_macros[] = {
    [PROTECT_NONE] = "",
    [PROTECT_BUFFERS] = DEFINE("SSP__ 1"),
    [PROTECT_ALL] = DEFINE("SSP_ALL__ 2"),
    [PROTECT_STRONG] = DEFINE("SSP_STRONG__ 3"),
    [PROTECT_MARKED] = DEFINE("SSP_EXPLICIT__ 4"),
};

static void define_options(const Preprocessor *pp, Buffer *out) {
    const LanguageOptions *options = pp->options;
    const CodeOptions *code = &pp->ctx->options;
    bool gnu_inline = options->gnu89_inline || options->standard < STD_C99;
    define_if(out, true, gnu_inline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__");
    define_if(out, !options->gnu, "__STRICT_ANSI__");
    define_if(out, !pp->ctx->target->layout.char_is_signed, "__CHAR_UNSIGNED__");
    define_if(out, code->level == LEVEL_O0 || code->no_inlining, "__NO_INLINE__");
    define_if(out, code->level != LEVEL_O0, "__OPTIMIZE__");
    define_if(out, optimising_for_size(pp->ctx), "__OPTIMIZE_SIZE__");
    define_if(out, options->fast_math, "__FAST_MATH__");
    define_if(out, !code->math_errno, "__NO_MATH_ERRNO__");
    define_if(out, code->associative_math, "__ASSOCIATIVE_MATH__");
    define_if(out, code->reciprocal_math, "__RECIPROCAL_MATH__");
    define_if(out, code->no_signed_zeros, "__NO_SIGNED_ZEROS__");
    buffer_text(out, protection_macros[code->stack_protection]);
    buffer_printf(out, DEFINE("FINITE_MATH_ONLY__ %d"), code->finite_math);
}

void predefined_text(const Preprocessor *pp, Buffer *out) {
    static const char *const tables[] = {identity,        integers,           sizes,
                                         standard_floats, interchange_floats, atomics};
    define_standard(pp, out);
    if (pp->options->no_predefines)
        return;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        buffer_text(out, tables[i]);
    define_version(pp->options->version ? pp->options->version : "0.0.0", out);
    define_options(pp, out);
    for (const TargetMacro *macro = pp->ctx->target->macros; macro && macro->name; macro++)
        buffer_printf(out, "#define %s %s\n", macro->name, macro->value);
}
