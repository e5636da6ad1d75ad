// C's types, laid out as arm-none-eabi-gcc lays them out. A CType never changes once made, and is
// not unique: compare with `ctype_compatible`. What a later definition completes lives in a Tag,
// which every qualified or renamed variant of the type shares.
#pragma once

#include "cc/ir/target.h"
#include "cc/support/location.h"
#include "cc/support/map.h"
#include "cc/support/name.h"
#include "cc/support/vec.h"

typedef struct CType CType;
typedef struct Tag Tag;
typedef struct Decl Decl;

// From BOOL to LONG_DOUBLE, the order is that of conversion rank, with unsigned after signed.
typedef enum {
    CTYPE_ERROR, // of something already diagnosed; never in a unit without errors
    CTYPE_VOID,
    CTYPE_ENUM,
    CTYPE_BOOL,
    CTYPE_CHAR,
    CTYPE_SCHAR,
    CTYPE_UCHAR,
    CTYPE_SHORT,
    CTYPE_USHORT,
    CTYPE_INT,
    CTYPE_UINT,
    CTYPE_LONG,
    CTYPE_ULONG,
    CTYPE_LONG_LONG,
    CTYPE_ULONG_LONG,
    CTYPE_FP16, // __fp16: only stored, passed and converted; operands are promoted to float
    CTYPE_FLOAT16,
    CTYPE_FLOAT,
    CTYPE_DOUBLE,
    CTYPE_LONG_DOUBLE,
    CTYPE_COMPLEX, // two of `base`, an integer or float type: real, then imaginary
    CTYPE_POINTER, // nullptr_t is a `void *` with `is_nullptr`
    CTYPE_ARRAY,
    CTYPE_FUNCTION,
    CTYPE_STRUCT,
    CTYPE_UNION,
    CTYPE_VECTOR, // GNU's: `count` lanes of `base`, a real type
} CTypeKind;

enum { QUAL_CONST = 1, QUAL_VOLATILE = 2, QUAL_RESTRICT = 4, QUAL_ATOMIC = 8 };

typedef enum { ARRAY_FIXED, ARRAY_UNBOUNDED, ARRAY_VARIABLE } ArrayBound;

struct CType {
    CTypeKind kind;
    uint8_t quals;     // an array has none of its own: see `ctype_quals`
    bool is_signed;    // not for enums: see `ctype_is_signed`
    bool may_alias;    // accesses of this type are exempt from strict aliasing
    bool is_nullptr;   // C23's nullptr_t
    uint8_t precision; // the checker's own: of a value from a bit-field of 33 to 63 bits, else 0

    bool is_maybe_unused; // a typedef has the attribute `unused`

    bool has_prototype, is_variadic, is_noreturn;
    bool is_non_secure; // cmse_nonsecure_call
    bool base_pcs;      // pcs("aapcs"): core registers only, even under the hard-float ABI
    bool value_in_regs; // a struct result of up to four words comes back in r0-r3

    bool in_register; // a vector of the size of the machine's own
    bool is_opaque;   // a vector from a comparison, which converts to any other of its size

    ArrayBound bound;
    uint32_t size;     // see `ctype_size`
    uint32_t align;    // set by a typedef's `aligned`, else 0: see `ctype_align`
    uint32_t count;    // elements of a fixed array, or parameters of a prototype
    uint8_t own_align; // of a scalar

    const CType *base;          // pointee, element, part of a complex number, or result
    const CType *const *params; // adjusted and unqualified
    Decl *length;               // the hidden size_t variable with a variable array's element count
    Tag *tag;                   // struct, union, enum
    const Name *typedef_name;   // for diagnostics
    const CType *typedef_of;    // what that name stands for
    const CType *plain;         // without qualifiers; itself if it has none
    SourceLoc typedef_loc;      // where that name was declared
    uint16_t depth;             // of derivations and typedefs, to bound recursion over types
    uint32_t parts;             // derivations, if it were written out in full, to bound the time
    struct CTypeCache *cache;   // derived types that have been made already
};

typedef struct {
    const Name *name; // NULL for an anonymous struct or union, or an unnamed bit-field
    const CType *type;
    const Tag *parent;
    SourceLoc loc;
    // A bit-field is `bit_width` bits from bit `bit_offset` (0 to 7) of the byte at `offset`.
    // Unless it is packed, it lies within one naturally aligned unit of its declared type.
    uint32_t offset;
    uint8_t bit_offset, bit_width;
    bool is_bit_field, is_packed, is_deprecated;
    uint32_t align; // what the layout gave it; before layout, what `aligned` asks for, or 0
} Member;

struct Tag {
    CTypeKind kind;
    const Name *name; // may be NULL
    SourceLoc loc;
    uint32_t id; // dense from 0 in the unit
    bool is_complete, is_being_defined, has_errors, has_fixed_type;
    bool is_packed, is_transparent, may_alias, is_deprecated, is_maybe_unused;
    bool has_const_member, has_volatile_member, has_flexible_array; // at any depth
    uint32_t size, align;
    // The greatest alignment of a member, or of a bit-field's declared type, ignoring `aligned` on
    // the struct itself. The calling convention goes by this.
    uint32_t natural_align;
    uint32_t depth;        // of nested members, to bound recursion over types
    uint64_t member_total; // at all depths, to bound the time
    VEC(Member) members;
    const CType *integer; // an enum's underlying type
    VEC(Decl *) enumerators;
    const CType *type;
    Map index; // the checker's own: where a large struct has each name
};

// Makes and owns the types of one unit.
typedef struct {
    Arena *arena;
    const DataLayout *layout;
    const CType *basic[CTYPE_LONG_DOUBLE + 1]; // by kind; none for CTYPE_ENUM
    const CType *size_type, *ptrdiff_type, *wchar_type, *char16_type, *char32_type;
    const CType *void_pointer, *nullptr_type;
    const CType *va_list_type; // struct __va_list { void *__ap; }
    uint32_t tag_count;
} CTypeTable;

void ctype_table_init(CTypeTable *table, Arena *arena, NameTable *names, const DataLayout *layout);

// ---- Making types ----

// Adds qualifiers. Those of an array go to its element.
const CType *ctype_qualified(CTypeTable *table, const CType *type, unsigned quals);
const CType *ctype_pointer(CTypeTable *table, const CType *pointee);
const CType *ctype_complex(CTypeTable *table, const CType *part);
CType *ctype_vector(CTypeTable *table, const CType *lane, uint32_t count);
// The caller has checked that the size fits.
const CType *ctype_array(CTypeTable *table, const CType *element, ArrayBound bound, uint32_t count);
const CType *ctype_variable_array(CTypeTable *table, const CType *element, Decl *length);
// These two return a type that the caller finishes before anything else sees it.
CType *ctype_function(CTypeTable *table, const CType *result);
CType *ctype_variant(CTypeTable *table, const CType *type); // a copy, without qualifiers
Tag *ctype_new_tag(CTypeTable *table, CTypeKind kind, const Name *name, SourceLoc loc);
// The standard integer type of a size in bytes, or NULL.
const CType *ctype_integer_of_size(const CTypeTable *table, uint32_t size, bool is_signed);

// Places the members and completes the tag. `tag->align` holds what `aligned` asks for, or 0, and
// `pack_limit` what `#pragma pack` allows, or 0. False if it is over MAX_OBJECT_SIZE.
bool ctype_lay_out(Tag *tag, uint32_t pack_limit);

// ---- Relations ----

// C17 6.2.7. Qualifiers count.
bool ctype_compatible(const CType *a, const CType *b);
// The same, but for the outermost qualifiers.
bool ctype_compatible_unqualified(const CType *a, const CType *b);
const CType *ctype_composite(CTypeTable *table, const CType *a, const CType *b);
// As C spells it, with typedef names or, if `resolved`, without.
const char *ctype_spelling(Arena *arena, const CType *type, bool resolved);

// ---- Properties ----

bool ctype_is_complete(const CType *type);
// An array whose size is known only at run time.
bool ctype_has_variable_size(const CType *type);
bool ctype_is_variably_modified(const CType *type);
uint32_t ctype_align(const CType *type);
// Ignores what a typedef or `_Atomic` did to the alignment.
uint32_t ctype_own_align(const CType *type);
unsigned ctype_quals(const CType *type);

// In bytes. It is 1 for void and functions, and 0 for incomplete and variable types.
static inline uint32_t ctype_size(const CType *type) {
    return type->tag ? type->tag->size : type->size;
}

// _Bool and enums too.
static inline bool ctype_is_integer(const CType *type) {
    return type->kind >= CTYPE_ENUM && type->kind <= CTYPE_ULONG_LONG;
}

// Real floats only.
static inline bool ctype_is_float(const CType *type) {
    return type->kind >= CTYPE_FP16 && type->kind <= CTYPE_LONG_DOUBLE;
}

static inline bool ctype_is_real(const CType *type) {
    return type->kind >= CTYPE_ENUM && type->kind <= CTYPE_LONG_DOUBLE;
}

static inline bool ctype_is_arithmetic(const CType *type) {
    return type->kind >= CTYPE_ENUM && type->kind <= CTYPE_COMPLEX;
}

static inline bool ctype_is_scalar(const CType *type) {
    return type->kind >= CTYPE_ENUM && type->kind <= CTYPE_POINTER;
}

static inline bool ctype_is_record(const CType *type) {
    return type->kind == CTYPE_STRUCT || type->kind == CTYPE_UNION;
}

// An enum's underlying type, or any other type itself.
static inline const CType *ctype_underlying(const CType *type) {
    return type->kind == CTYPE_ENUM ? type->tag->integer : type;
}

// False for anything but a signed integer type.
static inline bool ctype_is_signed(const CType *type) {
    return ctype_underlying(type)->is_signed;
}

// An enum counts if that is its underlying type.
static inline bool ctype_is_bool(const CType *type) {
    const CType *integer = ctype_underlying(type);
    return integer && integer->kind == CTYPE_BOOL;
}
