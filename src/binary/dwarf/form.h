// The ways in which DWARF stores a value.
#ifndef SC_BINARY_DWARF_FORM_H
#define SC_BINARY_DWARF_FORM_H

#include "base/cursor.h"

typedef struct {
    uint16_t version;
    uint8_t address_size;
    uint8_t offset_size; // 4, or 8 in 64-bit DWARF.
} sc_dwarf_encoding;

// What a value's number stands for.
typedef enum {
    SC_VALUE_NONE,
    SC_VALUE_NUMBER,
    SC_VALUE_ADDRESS,
    SC_VALUE_ADDRESS_INDEX,
    SC_VALUE_RANGES_INDEX,
    SC_VALUE_TEXT, // Has `text` instead.
    SC_VALUE_TEXT_INDEX,
    SC_VALUE_TEXT_OFFSET,
    SC_VALUE_LINE_TEXT_OFFSET,
    SC_VALUE_SHARED_TEXT_OFFSET,
    SC_VALUE_ENTRY_IN_UNIT,
    SC_VALUE_ENTRY_IN_FILE,
    SC_VALUE_ENTRY_IN_SHARED_FILE,
} sc_dwarf_value_kind;

typedef struct {
    sc_dwarf_value_kind kind;
    union {
        uint64_t number;
        const char *text;
    };
} sc_dwarf_value;

// How to read a form: its first `size` bytes are the number, unless `size` is one of these.
enum {
    SC_FORM_ULEB = 32,
    SC_FORM_SLEB,
    SC_FORM_STRING,
    SC_FORM_BLOCK1,
    SC_FORM_BLOCK2,
    SC_FORM_BLOCK4,
    SC_FORM_BLOCK,
    SC_FORM_INDIRECT,
    SC_FORM_UNKNOWN,
};

typedef struct {
    uint8_t size;
    uint8_t kind; // An sc_dwarf_value_kind.
} sc_dwarf_form;

sc_dwarf_form sc_dwarf_form_of(uint64_t code, sc_dwarf_encoding encoding);

static inline bool sc_dwarf_form_has_fixed_size(sc_dwarf_form form)
{
    return form.size < SC_FORM_ULEB;
}

// An unknown form counts as an overrun.
sc_dwarf_value sc_dwarf_value_read(sc_cursor *cursor, sc_dwarf_form form,
                                   sc_dwarf_encoding encoding);

// Takes a length and that many bytes, as every unit and table begins. The result has overrun if
// they are not all there.
sc_cursor sc_dwarf_take_sized(sc_cursor *cursor, uint8_t *out_offset_size);

#endif
