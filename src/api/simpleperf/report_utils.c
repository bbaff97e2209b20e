// ProGuard renaming without a recording.
#include "api/guard.h"
#include "api/simpleperf/handle.h"
#include "base/utf8.h"
#include "binary/proguard.h"

struct sc_report_utils {
    sc_proguard *proguard;
    const char *argument; // Of the call in progress.
    sc_buffer original;   // Empty if the name is not in the mapping.
    bool is_abandoned;
};

static bool run(sc_report_utils *utils, sc_error *(*work)(void *), const char *argument)
{
    if (utils->is_abandoned)
        return false;
    utils->argument = argument;
    scorch_error error;
    if (sc_api_guard(work, utils, &error) != SCORCH_OK)
        sc_report_lib_print("error", error.message);
    utils->is_abandoned = error.status == SCORCH_NO_MEMORY;
    return error.status == SCORCH_OK;
}

sc_report_utils *ReportUtils_Create(void)
{
    return calloc(1, sizeof(sc_report_utils));
}

void ReportUtils_Destroy(sc_report_utils *utils)
{
    if (utils && !utils->is_abandoned) {
        sc_proguard_destroy(utils->proguard);
        sc_buffer_deinit(&utils->original);
    }
    free(utils);
}

static sc_error *add_mapping_file(void *context)
{
    sc_report_utils *utils = context;
    if (!utils->proguard)
        utils->proguard = sc_proguard_create();
    return sc_proguard_add_file(utils->proguard, utils->argument);
}

int ReportUtils_AddProguardMappingFile(sc_report_utils *utils, const char *path)
{
    return run(utils, add_mapping_file, path);
}

static sc_error *find_original(void *context)
{
    sc_report_utils *utils = context;
    sc_buffer name = {0};
    bool synthesized;
    utils->original.count = 0;
    if (utils->proguard && sc_proguard_rename(utils->proguard, sc_span_of(utils->argument), false,
                                              &name, &synthesized))
        sc_utf8_add(&utils->original, sc_buffer_span(&name));
    sc_buffer_deinit(&name);
    return NULL;
}

int ReportUtils_DeObfuscateJavaMethods(sc_report_utils *utils, const char *name, char *original,
                                       size_t capacity)
{
    const sc_buffer *found = &utils->original;
    if (!run(utils, find_original, name) || !found->count || found->count >= capacity)
        return false;
    memcpy(original, found->items, found->count);
    original[found->count] = '\0';
    return true;
}
