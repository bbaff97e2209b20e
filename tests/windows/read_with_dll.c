// Prints the number of samples in réglage/perf.data, their total period,
// and the function of the last one.
#include <inttypes.h>
#include <stdio.h>

#include "api/simpleperf/abi.h"

int main(void)
{
    sc_report_lib *lib = CreateReportLib();
    if (!SetRecordFile(lib, "r\xc3\xa9glage/perf.data"))
        return 1;
    uint64_t count = 0;
    uint64_t period = 0;
    char function[256] = "";
    for (const sc_abi_sample *sample; (sample = GetNextSample(lib)); count++) {
        period += sample->period;
        snprintf(function, sizeof function, "%s", GetSymbolOfCurrentSample(lib)->name);
    }
    printf("%" PRIu64 " %" PRIu64 " %s", count, period, function);
    DestroyReportLib(lib);
    return 0;
}
