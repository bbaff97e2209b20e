#include "analysis/profile.h"

const char *sc_profile_subject(const sc_profile *profile)
{
    return profile->inputs.count == 1 ? profile->inputs.items[0].info.path : "the recordings";
}

void sc_profile_destroy(sc_profile *profile)
{
    if (!profile)
        return;
    for (size_t i = 0; i < profile->inputs.count; i++) {
        SC_ARRAY_DEINIT(&profile->inputs.items[i].info.command_line);
        SC_ARRAY_DEINIT(&profile->inputs.items[i].info.meta);
    }
    SC_ARRAY_DEINIT(&profile->inputs);
    SC_ARRAY_DEINIT(&profile->events);
    SC_ARRAY_DEINIT(&profile->stacks);
    SC_ARRAY_DEINIT(&profile->timeline);
    SC_ARRAY_DEINIT(&profile->wakings);
    SC_ARRAY_DEINIT(&profile->counters);
    sc_arena_deinit(&profile->arena);
    free(profile);
}
