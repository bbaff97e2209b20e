#include "process/scheduling.h"

enum {
    STATE_ASLEEP = 0xff, // Higher bits mark preemption, and have moved between kernels.
    STATE_DEAD = 0x30,
    IN_INTERRUPT = 0x08 | 0x10 | 0x40, // Hard, soft or non-maskable.
};

// Modifiers and terms may follow, as in "cs:u" and "context-switches/period=1/".
static bool is_called(const sc_attr *attr, const char *name)
{
    const char *own = attr->trace_format ? attr->trace_format->name : attr->name;
    size_t size = strlen(name);
    return strncmp(own, name, size) == 0 && (!own[size] || own[size] == ':' || own[size] == '/');
}

sc_event_role sc_event_role_of(const sc_attr *attr)
{
    if ((attr->type == SC_TYPE_SOFTWARE && attr->config == SC_SOFTWARE_CONTEXT_SWITCHES) ||
        is_called(attr, "sched:sched_switch") || is_called(attr, "context-switches") ||
        is_called(attr, "cs"))
        return SC_ROLE_SWITCH;
    if (is_called(attr, "sched:sched_waking") || is_called(attr, "sched:sched_wakeup") ||
        is_called(attr, "sched:sched_wakeup_new"))
        return SC_ROLE_WAKE;
    return is_called(attr, SC_MEASURED_WAIT_EVENT) ? SC_ROLE_MEASURED_WAIT : SC_ROLE_WORK;
}

static bool narrows_target(sc_span word)
{
    static const char *const options[] = {"-p", "--pid", "-t", "--tid", "-u", "--uid", "-C"};
    for (size_t i = 0; i < SC_COUNT(options); i++)
        if (sc_span_starts_with(word, options[i]))
            return true;
    return sc_span_is(word, "--cpu") || sc_span_starts_with(word, "--cpu=");
}

// Only the command line tells a recording of running processes from one of the whole system.
static bool is_system_wide(const sc_recording_info *info, const sc_attr *attr)
{
    for (size_t i = 0; i < info->command_line.count; i++) {
        sc_span word = sc_span_of(info->command_line.items[i]);
        if (narrows_target(word))
            return false;
        if (sc_span_is(word, "--") || sc_span_is(word, "--all-cpus") ||
            sc_span_starts_with(word, "-a"))
            break;
    }
    return !(attr->flags & SC_ATTR_ENABLE_ON_EXEC);
}

bool sc_event_names_each_successor(const sc_attr *attr)
{
    return sc_scheduler_layout_of(attr).arriving && !(attr->flags & SC_ATTR_FREQUENCY) &&
           attr->period <= 1;
}

bool sc_event_sees_every_switch(const sc_recording_info *info, const sc_attr *attr)
{
    return sc_event_names_each_successor(attr) && is_system_wide(info, attr);
}

static const sc_trace_field *field_called(const sc_attr *attr, const char *name)
{
    const sc_trace_format *format = attr->sample_type & SC_FIELD_RAW ? attr->trace_format : NULL;
    for (size_t i = 0; format && i < format->field_count; i++)
        if (strcmp(format->fields[i].name, name) == 0 && format->fields[i].element_size <= 8)
            return &format->fields[i];
    return NULL;
}

sc_scheduler_layout sc_scheduler_layout_of(const sc_attr *attr)
{
    return (sc_scheduler_layout){
        .flags = field_called(attr, "common_flags"),
        .leaving = field_called(attr, "prev_pid"),
        .state = field_called(attr, "prev_state"),
        .arriving = field_called(attr, sc_event_role_of(attr) == SC_ROLE_WAKE ? "pid" : "next_pid"),
    };
}

static uint64_t value_of(const sc_trace_field *field, sc_span raw, uint64_t otherwise)
{
    if (!field || raw.size < (size_t)field->offset + field->element_size)
        return otherwise;
    uint64_t value = 0;
    memcpy(&value, raw.data + field->offset, field->element_size);
    return value;
}

sc_scheduler_fields sc_scheduler_fields_decode(const sc_scheduler_layout *layout, sc_span raw)
{
    uint64_t state = value_of(layout->state, raw, 1);
    return (sc_scheduler_fields){
        .leaving_tid = (uint32_t)value_of(layout->leaving, raw, 0),
        .arriving_tid = (uint32_t)value_of(layout->arriving, raw, 0),
        .stays_runnable = !(state & STATE_ASLEEP),
        .is_dead = state & STATE_DEAD,
        .in_interrupt = value_of(layout->flags, raw, 0) & IN_INTERRUPT,
    };
}
