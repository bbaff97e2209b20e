#include "output/flame/colors.h"

typedef struct {
    double red;
    double green;
    double blue;
} color;

// A kind's colours lie between two.
static const struct {
    const char *name;
    color deep;
    color pale;
} kinds[SC_FLAME_KINDS] = {
    [SC_FLAME_NATIVE] = {"Native", {247, 146, 92}, {253, 208, 120}},
    [SC_FLAME_KERNEL] = {"Kernel", {178, 156, 232}, {208, 192, 244}},
    [SC_FLAME_JAVA] = {"Java", {126, 198, 120}, {184, 222, 140}},
    [SC_FLAME_JIT] = {"JIT", {84, 198, 182}, {150, 224, 206}},
    [SC_FLAME_INLINED] = {"Inlined", {236, 170, 176}, {248, 204, 200}},
};

const char *sc_flame_kind_name(sc_flame_kind kind)
{
    return kinds[kind].name;
}

// Two numbers from 0 to 1, from the FNV-1a hash of a text.
typedef struct {
    double a;
    double b;
} tint;

static tint tint_of(const sc_name *text)
{
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < text->size; i++)
        hash = (hash ^ (uint8_t)text->text[i]) * 0x01000193;
    return (tint){(hash & 0xff) / 255.0, (hash >> 8 & 0xff) / 255.0};
}

static void add_rgb(sc_buffer *out, color value)
{
    sc_buffer_printf(out, "rgb(%d,%d,%d)", (int)value.red, (int)value.green, (int)value.blue);
}

static color shade_of(sc_flame_kind kind, double paleness)
{
    color deep = kinds[kind].deep;
    color pale = kinds[kind].pale;
    return (color){deep.red + (pale.red - deep.red) * paleness,
                   deep.green + (pale.green - deep.green) * paleness,
                   deep.blue + (pale.blue - deep.blue) * paleness};
}

void sc_flame_add_kind_color(sc_buffer *out, sc_flame_kind kind)
{
    add_rgb(out, shade_of(kind, 0.5));
}

void sc_flame_add_color(sc_buffer *out, sc_flame_colors scheme, const sc_function *function,
                        double share)
{
    sc_flame_kind kind = sc_flame_kind_of(function->kind, function->is_inlined);
    tint name = tint_of(function->name);
    tint library = tint_of(function->path);
    switch (scheme) {
    case SC_FLAME_COLORS_KIND:
        add_rgb(out, shade_of(kind, 0.6 * library.a + 0.4 * name.a));
        break;
    case SC_FLAME_COLORS_HOT:
        add_rgb(out, (color){245 + 10 * (1 - share), 110 + 105 * (1 - share), 100});
        break;
    case SC_FLAME_COLORS_DSO:
        add_rgb(out, (color){130 + 120 * library.a, 150 + 100 * library.b, 250 - 120 * library.a});
        break;
    case SC_FLAME_COLORS_LEGACY:
        add_rgb(out, (color){205 + 50 * name.a, 100 + 140 * name.b, 60 + 55 * name.a});
        break;
    }
}
