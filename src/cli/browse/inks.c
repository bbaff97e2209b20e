#include "cli/browse/inks.h"

enum { DARK = 16, MANY_COLORS = 256 };

typedef struct {
    short text;
    short ground;
} colors;

static const struct {
    unsigned plain;   // Without colours.
    unsigned colored; // With them.
    colors few;       // Unless both are given, the ink has none.
    colors many;
} inks[SC_INKS] = {
    [SC_INK_BOLD] = {SC_BOLD, SC_BOLD},
    [SC_INK_FAINT] = {SC_DIM, SC_DIM},
    [SC_INK_BAR] = {SC_REVERSE, 0, {SC_WHITE, SC_BLUE}, {253, 238}},
    [SC_INK_SELECTED] = {SC_REVERSE, SC_REVERSE},
    [SC_INK_ACCENT] = {SC_BOLD, 0, {SC_CYAN, SC_USUAL}, {37, SC_USUAL}},
    [SC_INK_MATCH] = {SC_BOLD | SC_UNDERLINE, SC_BOLD, {SC_MAGENTA, SC_USUAL}, {170, SC_USUAL}},
    [SC_INK_HOT] = {SC_BOLD, 0, {SC_RED, SC_USUAL}, {203, SC_USUAL}},
    [SC_INK_WARM] = {0, 0, {SC_YELLOW, SC_USUAL}, {172, SC_USUAL}},
    [SC_INK_COOL] = {SC_BOLD, 0, {SC_CYAN, SC_USUAL}, {33, SC_USUAL}},
    [SC_INK_BOX_PLAIN] = {0, 0, {SC_BLACK, SC_WHITE}, {DARK, 248}},
    [SC_INK_BOX_MATCH] = {SC_BOLD | SC_UNDERLINE, 0, {SC_BLACK, SC_MAGENTA}, {DARK, 207}},
    [SC_INK_BOX_SLOWER] = {SC_BOLD, 0, {SC_BLACK, SC_RED}, {DARK, 210}},
    [SC_INK_BOX_FASTER] = {SC_BOLD, 0, {SC_BLACK, SC_CYAN}, {DARK, 111}},
};

// The nearest to those of the page.
static const struct {
    short few;
    short many[2];
} kinds[SC_FLAME_KINDS] = {
    [SC_FLAME_NATIVE] = {SC_YELLOW, {215, 222}}, [SC_FLAME_KERNEL] = {SC_RED, {141, 183}},
    [SC_FLAME_JAVA] = {SC_GREEN, {114, 150}},    [SC_FLAME_JIT] = {SC_CYAN, {79, 116}},
    [SC_FLAME_INLINED] = {SC_WHITE, {217, 224}},
};

static colors colors_of(sc_ink ink, bool has_many)
{
    if (ink < SC_INK_BOX_KIND)
        return has_many ? inks[ink].many : inks[ink].few;
    size_t shade = ink - SC_INK_BOX_KIND;
    return has_many ? (colors){DARK, kinds[shade / 2].many[shade % 2]}
                    : (colors){SC_BLACK, kinds[shade / 2].few};
}

bool sc_inks_choose(const sc_screen *terminal, unsigned looks[SC_INKS], bool wants_color)
{
    int count = wants_color ? terminal->start_colors(SC_INKS) : 0;
    for (sc_ink ink = 0; ink < SC_INKS; ink++) {
        colors pair = count ? colors_of(ink, count >= MANY_COLORS) : (colors){0};
        looks[ink] = terminal->look(count ? inks[ink].colored : inks[ink].plain, (int)ink,
                                    pair.text, pair.ground);
    }
    return count;
}
