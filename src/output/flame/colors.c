#include "output/flame/colors.h"

#include <stdio.h>

enum { SHADES = 16 };

// The shades that lie between two colours.
typedef struct {
    uint8_t from[3];
    uint8_t to[3];
} ramp;

static const ramp hot = {{255, 215, 100}, {245, 110, 100}};
static const ramp legacy = {{225, 105, 70}, {250, 235, 105}};
static const struct {
    const char *name;
    ramp shades;
} kinds[SC_FLAME_KINDS] = {
    [SC_FLAME_NATIVE] = {"Native", {{247, 146, 92}, {253, 208, 120}}},
    [SC_FLAME_KERNEL] = {"Kernel", {{178, 156, 232}, {208, 192, 244}}},
    [SC_FLAME_JAVA] = {"Java", {{126, 198, 120}, {184, 222, 140}}},
    [SC_FLAME_JIT] = {"JIT", {{84, 198, 182}, {150, 224, 206}}},
    [SC_FLAME_INLINED] = {"Inlined", {{236, 170, 176}, {248, 204, 200}}},
};

static sc_flame_color color_of(const uint8_t parts[3])
{
    sc_flame_color color;
    snprintf(color.text, sizeof color.text, "#%02x%02x%02x", parts[0], parts[1], parts[2]);
    return color;
}

static sc_flame_color shade_in(const ramp *shades, unsigned shade)
{
    uint8_t parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = (uint8_t)((shades->from[i] * (SHADES - 1 - shade) + shades->to[i] * shade) /
                             (SHADES - 1));
    return color_of(parts);
}

// FNV-1a: unlike the tables' hash, it will never change.
static uint32_t tint_of(sc_span text)
{
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (uint8_t)text.data[i]) * 0x01000193;
    return hash >> 8;
}

// The functions of one library are alike, and neighbours can still be told apart.
unsigned sc_flame_shade_of(const sc_function *function)
{
    return tint_of(sc_name_span(function->library)) % (SHADES / 2) +
           tint_of(sc_name_span(function->name)) % (SHADES / 2 + 1);
}

const char *sc_flame_kind_name(sc_flame_kind kind)
{
    return kinds[kind].name;
}

sc_flame_color sc_flame_kind_color(sc_flame_kind kind)
{
    return shade_in(&kinds[kind].shades, SHADES / 2);
}

sc_flame_color sc_flame_library_color(sc_span library)
{
    uint32_t tint = tint_of(library);
    uint8_t parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = (uint8_t)(128 + (tint >> (8 * i) & 127));
    return color_of(parts);
}

sc_flame_color sc_flame_color_of(sc_flame_colors scheme, const sc_function *function, double share)
{
    switch (scheme) {
    case SC_FLAME_COLORS_HOT:
        return shade_in(&hot, (unsigned)(share * (SHADES - 1)));
    case SC_FLAME_COLORS_DSO:
        return sc_flame_library_color(sc_name_span(function->path));
    case SC_FLAME_COLORS_LEGACY:
        return shade_in(&legacy, sc_flame_shade_of(function));
    default:
        return shade_in(&kinds[sc_flame_kind_of(function->kind, function->is_inlined)].shades,
                        sc_flame_shade_of(function));
    }
}

static void describe_ramp(sc_json *json, const ramp *shades)
{
    sc_json_open(json, '[');
    for (unsigned shade = 0; shade < SHADES; shade++)
        sc_json_text(json, shade_in(shades, shade).text);
    sc_json_close(json, ']');
}

void sc_flame_describe_palette(sc_json *json)
{
    sc_json_open(json, '{');
    sc_json_open(sc_json_key(json, "kinds"), '[');
    for (size_t i = 0; i < SC_FLAME_KINDS; i++) {
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "name"), kinds[i].name);
        describe_ramp(sc_json_key(json, "shades"), &kinds[i].shades);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
    describe_ramp(sc_json_key(json, "hot"), &hot);
    describe_ramp(sc_json_key(json, "legacy"), &legacy);
    sc_json_text(sc_json_key(json, "blocked"), "#4f8fe6");
    sc_json_text(sc_json_key(json, "preempted"), "#d9609a");
    sc_json_close(json, '}');
}
