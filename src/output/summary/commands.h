// The commands that advice suggests, each in backticks and quoted for a shell.
#ifndef SC_OUTPUT_SUMMARY_COMMANDS_H
#define SC_OUTPUT_SUMMARY_COMMANDS_H

#include "analysis/profile.h"
#include "analysis/summary/recipe.h"
#include "base/buffer.h"

// Options for a language's runtime, and the variable that gives them to one that a script starts.
typedef struct {
    const char *program; // How the runtime's file name starts.
    const char *options;
    const char *variable; // NAME=VALUE.
    const char *opposite; // An option that would undo them, or NULL.
} sc_runtime_options;

// Whether the program was given them all already.
bool sc_recipe_has_options(const sc_recipe *recipe, const sc_runtime_options *runtime);

// A recording to make.
typedef struct {
    sc_recipe recipe;
    bool off_cpu;
    unsigned seconds;                  // 0 for the default.
    const sc_runtime_options *runtime; // May be NULL.
} sc_retake;

// `scorch record`. If the recipe has no target, the options in words, and where to look them up.
void sc_command_add_retake(sc_buffer *out, const sc_retake *retake);

// `scorch COMMAND` on the profile's first input, then `more`, which ends with NULL.
void sc_command_add_reading(sc_buffer *out, const char *command, const sc_profile *profile,
                            const char *const *more);

#endif
