#include "recording/guests.h"

bool sc_record_proves_guest(const sc_record *record)
{
    return sc_record_is_of_guest(record) &&
           (record->type == SC_RECORD_SAMPLE || sc_record_in_kernel(record));
}

bool sc_records_prove_guest(const sc_framer *framer, uint64_t start)
{
    if (framer->source->is_pipe)
        return false;
    sc_source source = *framer->source; // With a window of its own.
    source.window = (sc_buffer){0};
    sc_framer scout = sc_framer_of(&source, start, framer->end, framer->has_bare_tracing_data);
    sc_record record;
    sc_error *error;
    do
        error = sc_framer_next(&scout, &record);
    while (!error && record.type && !sc_record_proves_guest(&record));
    bool is_proved = !error && record.type;
    sc_error_destroy(error); // The real reading will meet it too.
    sc_framer_deinit(&scout);
    sc_source_release(&source);
    sc_buffer_deinit(&source.window);
    return is_proved;
}
