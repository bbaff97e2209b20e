// The text of --version.
#ifndef SC_CLI_HELP_VERSION_H
#define SC_CLI_HELP_VERSION_H

#include "base/buffer.h"

// The version, then each optional part with whether it is there.
void sc_version_add(sc_buffer *out);

#endif
