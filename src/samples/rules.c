#include "samples/rules.h"

sc_rules sc_rules_of_report(void)
{
    return (sc_rules){
        .samples = {.off_cpu = SC_OFF_CPU_GAPS},
        .chains = {.cut_unmapped = true, .show_art_frames = true},
        .frames = {.unnamed = SC_UNNAMED_BY_ADDRESS, .keep_module = true},
    };
}

sc_rules sc_rules_of_scripts(void)
{
    return (sc_rules){.samples = {.off_cpu = SC_OFF_CPU_MIXED}, .frames = {.merge_jit = true}};
}

sc_rules sc_rules_of_views(void)
{
    sc_rules rules = sc_rules_of_scripts();
    rules.chains.hide_glue = true;
    return rules;
}
