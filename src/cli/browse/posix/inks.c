#include "cli/browse/posix/inks.h"

enum { USUAL = -1, DARK = 16, MANY_COLORS = 256 };

typedef struct {
    short text;
    short ground;
} colors;

static const struct {
    attr_t plain;   // Without colours.
    attr_t colored; // With them.
    colors few;     // Unless both are given, the ink has none.
    colors many;
} inks[SC_INKS] = {
    [SC_INK_BOLD] = {A_BOLD, A_BOLD},
    [SC_INK_FAINT] = {A_DIM, A_DIM},
    [SC_INK_BAR] = {A_REVERSE, 0, {COLOR_WHITE, COLOR_BLUE}, {253, 238}},
    [SC_INK_SELECTED] = {A_REVERSE, A_REVERSE},
    [SC_INK_ACCENT] = {A_BOLD, 0, {COLOR_CYAN, USUAL}, {37, USUAL}},
    [SC_INK_MATCH] = {A_BOLD | A_UNDERLINE, A_BOLD, {COLOR_MAGENTA, USUAL}, {170, USUAL}},
    [SC_INK_HOT] = {A_BOLD, 0, {COLOR_RED, USUAL}, {203, USUAL}},
    [SC_INK_WARM] = {0, 0, {COLOR_YELLOW, USUAL}, {172, USUAL}},
    [SC_INK_COOL] = {A_BOLD, 0, {COLOR_CYAN, USUAL}, {33, USUAL}},
    [SC_INK_BOX_PLAIN] = {0, 0, {COLOR_BLACK, COLOR_WHITE}, {DARK, 248}},
    [SC_INK_BOX_MATCH] = {A_BOLD | A_UNDERLINE, 0, {COLOR_BLACK, COLOR_MAGENTA}, {DARK, 207}},
    [SC_INK_BOX_SLOWER] = {A_BOLD, 0, {COLOR_BLACK, COLOR_RED}, {DARK, 210}},
    [SC_INK_BOX_FASTER] = {A_BOLD, 0, {COLOR_BLACK, COLOR_CYAN}, {DARK, 111}},
};

// The nearest to those of the page.
static const struct {
    short few;
    short many[2];
} kinds[SC_FLAME_KINDS] = {
    [SC_FLAME_NATIVE] = {COLOR_YELLOW, {215, 222}}, [SC_FLAME_KERNEL] = {COLOR_RED, {141, 183}},
    [SC_FLAME_JAVA] = {COLOR_GREEN, {114, 150}},    [SC_FLAME_JIT] = {COLOR_CYAN, {79, 116}},
    [SC_FLAME_INLINED] = {COLOR_WHITE, {217, 224}},
};

static colors colors_of(sc_ink ink)
{
    bool has_many = COLORS >= MANY_COLORS;
    if (ink < SC_INK_BOX_KIND)
        return has_many ? inks[ink].many : inks[ink].few;
    size_t shade = ink - SC_INK_BOX_KIND;
    return has_many ? (colors){DARK, kinds[shade / 2].many[shade % 2]}
                    : (colors){COLOR_BLACK, kinds[shade / 2].few};
}

bool sc_inks_choose(attr_t looks[SC_INKS], bool wants_color)
{
    bool has_color = wants_color && has_colors() && start_color() == OK &&
                     use_default_colors() == OK && COLOR_PAIRS > SC_INKS;
    for (sc_ink ink = 0; ink < SC_INKS; ink++) {
        looks[ink] = has_color ? inks[ink].colored : inks[ink].plain;
        colors pair = colors_of(ink);
        if (has_color && pair.text != pair.ground &&
            init_pair((short)ink, pair.text, pair.ground) == OK)
            looks[ink] |= COLOR_PAIR(ink);
    }
    return has_color;
}
