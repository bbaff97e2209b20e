#include "cli/headers.h"

#include "output/header.h"
#include "samples/inputs.h"

static sc_error *print_header(void *context, sc_stream *stream, sc_input_turn turn SC_UNUSED)
{
    sc_writer *writer = context;
    sc_header_add_full(sc_stream_info(stream), &writer->buffer);
    sc_writer_drain(writer);
    return sc_writer_check(writer);
}

sc_error *sc_call_print_headers(sc_call *call)
{
    sc_session *session;
    SC_TRY(sc_call_session(call, sc_rules_of_report(), &session));
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));
    return sc_inputs_read(session, &call->inputs, &(sc_input_consumer){print_header, NULL, writer});
}
