#include "output/header.h"

#include <inttypes.h>

#include "recording/format.h"

#define RULE "# ========\n"

static void add_fact(const char *key, const char *value, sc_buffer *out)
{
    sc_buffer_printf(out, "# %s : ", key);
    for (; *value; value++)
        sc_buffer_add_char(out, (char)(*value == '\n' ? ' ' : *value));
    sc_buffer_add_char(out, '\n');
}

static void add_common_facts(const sc_recording_info *info, sc_buffer *out)
{
    sc_buffer_add_text(out, RULE "# cmdline : ");
    for (size_t i = 0; i < info->command_line.count; i++) {
        const char *word = info->command_line.items[i];
        const char *quote = strchr(word, ' ') ? "\"" : "";
        sc_buffer_printf(out, "%s%s%s%s", i ? " " : "", quote, word, quote);
    }
    sc_buffer_add_char(out, '\n');
    add_fact("arch", info->machine, out);
    for (size_t i = 0; i < info->meta.count; i++)
        add_fact(info->meta.items[i].key, info->meta.items[i].value, out);
}

void sc_header_add(const sc_recording_info *info, sc_buffer *out)
{
    add_common_facts(info, out);
    sc_buffer_add_text(out, RULE "#\n");
}

static void add_event(const sc_recording_info *info, const sc_attr *attr, sc_buffer *out)
{
    sc_buffer_printf(out, "# event : name = %s", attr->name);
    if (!info->recorder->names_frames)
        sc_buffer_printf(out, ", type = %" PRIu32 ", config = %" PRIu64 ", %s = %" PRIu64,
                         attr->type, attr->config,
                         attr->flags & SC_ATTR_FREQUENCY ? "sample_freq" : "sample_period",
                         attr->period);
    sc_buffer_add_char(out, '\n');
}

void sc_header_add_full(const sc_recording_info *info, sc_buffer *out)
{
    const sc_meta_entry facts[] = {
        {"file", info->path},
        {"hostname", info->host_name},
        {"os release", info->os_release},
        {"cpudesc", info->cpu_description},
    };
    add_common_facts(info, out);
    for (size_t i = 0; i < SC_COUNT(facts); i++)
        if (*facts[i].value)
            add_fact(facts[i].key, facts[i].value, out);
    for (size_t i = 0; i < info->attrs.count; i++)
        add_event(info, &info->attrs.items[i], out);
    sc_buffer_add_text(out, RULE "#\n");
}
