#include "base/log.h"

#include "base/memory.h"

void sc_log_message(const sc_log *log, sc_log_level level, const char *format, ...)
{
    if (!log || !log->message)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_vformat(format, arguments);
    va_end(arguments);
    log->message(log->context, level, text);
    free(text);
}

void sc_log_progress(const sc_log *log, const char *subject, uint64_t done, uint64_t total)
{
    if (log && log->progress)
        log->progress(log->context, subject, done, total);
}
