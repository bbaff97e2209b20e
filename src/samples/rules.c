#include "samples/rules.h"

sc_rules sc_rules_of_report(void)
{
    return (sc_rules){
        .off_cpu = SC_OFF_CPU_GAPS,
        .cut_unmapped = true,
        .show_art_frames = true,
        .name_addresses = true,
        .keep_module = true,
    };
}

sc_rules sc_rules_of_scripts(void)
{
    return (sc_rules){.off_cpu = SC_OFF_CPU_MIXED, .merge_jit = true};
}
