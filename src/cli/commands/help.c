// `scorch help`: a command's help.
#include "cli/help.h"
#include "cli/command_list.h"

static sc_error *run(sc_call *call)
{
    const sc_command *subject = &sc_overview;
    if (call->operands.count)
        SC_TRY(sc_command_find(call->operands.items[0], &subject));
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, NULL, &out));
    sc_help_add(&out->buffer, subject, sc_call_terminal(call).width);
    return NULL;
}

const sc_command sc_command_help = {
    .name = "help",
    .summary = "Print a command's help",
    .usage = "[COMMAND] [options]",
    .examples = (const sc_example[]){{"scorch help report", "As scorch report --help."}, {0}},
    .reads_no_samples = true,
    .run = run,
};
