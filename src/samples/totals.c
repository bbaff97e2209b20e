#include "samples/totals.h"

#include <inttypes.h>

#define NOTABLE_UNNAMED_SHARE 0.01

void sc_stream_totals_add(sc_stream_totals *sum, const sc_stream_totals *totals)
{
    uint64_t delivered = sum->delivered_samples + totals->delivered_samples;
    if (delivered)
        sum->unnamed_share = (sum->unnamed_share * (double)sum->delivered_samples +
                              totals->unnamed_share * (double)totals->delivered_samples) /
                             (double)delivered;
    sum->delivered_samples = delivered;
    sum->recorded_samples += totals->recorded_samples;
    sum->lost_records += totals->lost_records;
    sum->damaged |= totals->damaged;
}

// It is not used unasked: a project has one for each variant, and for its last build only.
static void point_to_mappings(const sc_session *session)
{
    const sc_text_list *paths = sc_finder_mappings(session->finder);
    for (size_t i = 0; i < paths->count; i++)
        sc_log_message(session->log, SC_LOG_NOTE,
                       "%s: if it is from the build that was recorded, give it with "
                       "--proguard-mapping-file to restore Java names and lines",
                       paths->items[i]);
}

void sc_stream_totals_advise(const sc_session *session, const char *subject,
                             const sc_stream_totals *sum)
{
    if (session->proguard && !session->has_deobfuscated && sum->delivered_samples)
        sc_log_message(session->log, SC_LOG_WARNING,
                       "%s: the mapping file renames nothing in %s; check that it is from the "
                       "build that was recorded",
                       session->first_mapping, subject);
    if (!session->proguard)
        point_to_mappings(session);
    if (session->rules.explains_itself)
        return;
    if (sum->lost_records)
        sc_log_message(session->log, SC_LOG_WARNING,
                       "%s: %" PRIu64 " records were lost while recording, and %" PRIu64
                       " samples kept; record with a larger -m or a lower frequency",
                       subject, sum->lost_records, sum->recorded_samples);
    if (sum->unnamed_share > NOTABLE_UNNAMED_SHARE)
        sc_log_message(session->log, SC_LOG_NOTE,
                       "%s: %.1f%% of the weight is in functions with no name; `scorch symbols` "
                       "says why, and how to fix it",
                       subject, 100 * sum->unnamed_share);
}

sc_error *sc_weight_overflow(void)
{
    return sc_error_create(SC_ERROR_LIMIT, "the periods add up to more than 64 bits hold, so some "
                                           "are damaged; leave them out with --time or a filter");
}
