#include "samples/filters/filter.h"

#include "base/regex.h"
#include "base/text_file.h"
#include "recording/format.h"

typedef struct {
    sc_ranges included_ids;
    sc_ranges excluded_ids;
    sc_regex_list included_names;
    sc_regex_list excluded_names;
} subject_conditions;

struct sc_filter {
    const sc_filter_options *options;
    subject_conditions process;
    subject_conditions thread;
    sc_ranges cpus;
    sc_filter_file file;
    sc_time_window window;
};

static bool parse_range(sc_span item, bool may_be_range, sc_range *out)
{
    sc_span first = item;
    sc_span last = item;
    if (may_be_range)
        sc_span_split(item, "-", &first, &last);
    return sc_span_parse_u64(sc_span_trim(first), &out->first) &&
           sc_span_parse_u64(sc_span_trim(last), &out->last) && out->first <= out->last &&
           out->last <= INT32_MAX;
}

static sc_error *parse_numbers(const sc_text_list *lists, const char *noun, sc_ranges *out)
{
    bool is_cpu = strcmp(noun, "CPU") == 0;
    for (size_t i = 0; i < lists->count; i++) {
        sc_span rest = sc_span_of(lists->items[i]);
        for (bool has_more = true; has_more;) {
            sc_span item = rest;
            has_more = sc_span_split(rest, ",", &item, &rest);
            sc_range range;
            if (!parse_range(item, is_cpu, &range))
                return sc_error_create(SC_ERROR_USAGE, "'%.*s' is not a %s; give numbers, as in %s",
                                       SC_SPAN_ARGS(item), noun, is_cpu ? "0-3,6" : "1234,1240");
            SC_PUSH(out, range);
        }
    }
    sc_ranges_settle(out);
    return NULL;
}

static sc_error *read_filter_file(const char *path, sc_filter_file *out)
{
    sc_buffer text = {0};
    sc_error *error = sc_text_file_read(path, &text);
    if (!error)
        error = sc_error_wrap(sc_filter_file_parse(out, sc_buffer_span(&text)), "%s", path);
    sc_buffer_deinit(&text);
    return error;
}

static sc_error *compile(sc_filter *filter, const sc_filter_options *options)
{
    SC_TRY(parse_numbers(&options->cpus, "CPU", &filter->cpus));
    SC_TRY(parse_numbers(&options->include_pids, "pid", &filter->process.included_ids));
    SC_TRY(parse_numbers(&options->exclude_pids, "pid", &filter->process.excluded_ids));
    SC_TRY(parse_numbers(&options->include_tids, "tid", &filter->thread.included_ids));
    SC_TRY(parse_numbers(&options->exclude_tids, "tid", &filter->thread.excluded_ids));
    SC_TRY(sc_regex_list_add(&filter->process.included_names, &options->include_process_names,
                             SC_MATCH_ANYWHERE));
    SC_TRY(sc_regex_list_add(&filter->process.excluded_names, &options->exclude_process_names,
                             SC_MATCH_ANYWHERE));
    SC_TRY(sc_regex_list_add(&filter->thread.included_names, &options->include_thread_names,
                             SC_MATCH_ANYWHERE));
    SC_TRY(sc_regex_list_add(&filter->thread.excluded_names, &options->exclude_thread_names,
                             SC_MATCH_ANYWHERE));
    if (options->time)
        SC_TRY(sc_time_window_parse(options->time, &filter->window));
    return options->filter_file ? read_filter_file(options->filter_file, &filter->file) : NULL;
}

sc_error *sc_filter_create(const sc_filter_options *options, sc_filter **out)
{
    sc_filter *filter = SC_NEW(sc_filter);
    filter->options = options;
    sc_error *error = compile(filter, options);
    if (error)
        sc_filter_destroy(filter);
    else
        *out = filter;
    return error;
}

static void deinit_conditions(subject_conditions *conditions)
{
    SC_ARRAY_DEINIT(&conditions->included_ids);
    SC_ARRAY_DEINIT(&conditions->excluded_ids);
    sc_regex_list_deinit(&conditions->included_names);
    sc_regex_list_deinit(&conditions->excluded_names);
}

void sc_filter_destroy(sc_filter *filter)
{
    if (!filter)
        return;
    deinit_conditions(&filter->process);
    deinit_conditions(&filter->thread);
    SC_ARRAY_DEINIT(&filter->cpus);
    sc_filter_file_deinit(&filter->file);
    free(filter);
}

static const char *clock_of(const sc_recording_info *info)
{
    static const char *const by_id[] = {
        [0] = "realtime", [1] = "monotonic", [4] = "monotonic_raw", [7] = "boottime"};
    const char *name = sc_recording_meta(info, "clockid");
    const sc_attr *attr = &info->attrs.items[0];
    if (!name && (attr->flags & SC_ATTR_USE_CLOCK_ID) && (uint32_t)attr->clock_id < SC_COUNT(by_id))
        name = by_id[attr->clock_id];
    return name ? name : "perf";
}

sc_error *sc_filter_check_clock(const sc_filter *filter, const sc_recording_info *info)
{
    const char *wanted = filter->file.clock ? filter->file.clock : "monotonic";
    // A trace does not say which clock it is of.
    if (!filter->options->filter_file || info->recorder->names_frames ||
        strcmp(wanted, clock_of(info)) == 0)
        return NULL;
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "its clock is %s, but the times in %s are of %s; give times of the "
                           "recording's clock, after the line `CLOCK %s`",
                           clock_of(info), filter->options->filter_file, wanted, clock_of(info));
}

sc_error *sc_filter_check(const sc_filter *filter)
{
    SC_TRY(sc_regex_list_check(&filter->process.included_names));
    SC_TRY(sc_regex_list_check(&filter->process.excluded_names));
    SC_TRY(sc_regex_list_check(&filter->thread.included_names));
    return sc_regex_list_check(&filter->thread.excluded_names);
}

const sc_time_window *sc_filter_window(const sc_filter *filter)
{
    return &filter->window;
}

static bool passes(const subject_conditions *conditions, uint32_t id, const sc_name *name)
{
    return (!conditions->included_ids.count || sc_ranges_contain(&conditions->included_ids, id)) &&
           !sc_ranges_contain(&conditions->excluded_ids, id) &&
           (!conditions->included_names.count ||
            sc_regex_list_match(&conditions->included_names, sc_name_span(name))) &&
           !sc_regex_list_match(&conditions->excluded_names, sc_name_span(name));
}

bool sc_filter_passes_thread(const sc_filter *filter, const sc_thread *thread,
                             const sc_name *process_name)
{
    const sc_text_list *exact = &filter->options->exact_thread_names;
    bool is_listed = !exact->count;
    for (size_t i = 0; i < exact->count; i++)
        is_listed |= sc_span_is(sc_name_span(thread->name), exact->items[i]);
    return is_listed && passes(&filter->process, thread->pid, process_name) &&
           passes(&filter->thread, thread->tid, thread->name);
}

bool sc_filter_tests_moments(const sc_filter *filter)
{
    return filter->cpus.count || filter->options->filter_file;
}

bool sc_filter_passes_moment(const sc_filter *filter, const sc_sample *sample)
{
    return (!filter->cpus.count || sc_ranges_contain(&filter->cpus, sample->cpu)) &&
           sc_filter_file_passes(&filter->file, sample->thread->pid, sample->thread->tid,
                                 sample->time_ns);
}

bool sc_filter_has_empty_file(const sc_filter *filter)
{
    return filter->options->filter_file && !filter->file.subjects.count;
}
