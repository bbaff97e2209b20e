#include "recording/info.h"

const char *sc_recording_meta(const sc_recording_info *info, const char *key)
{
    for (size_t i = 0; i < info->meta.count; i++)
        if (strcmp(info->meta.items[i].key, key) == 0)
            return info->meta.items[i].value;
    return NULL;
}
