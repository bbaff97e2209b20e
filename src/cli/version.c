#include "cli/version.h"

void sc_version_add(sc_buffer *out)
{
    sc_buffer_add_text(out, "scorch " SC_VERSION "\n");
}
