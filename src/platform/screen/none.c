// For a build without ncursesw.
#include "platform/screen.h"

const sc_screen *sc_os_screen(void)
{
    return NULL;
}
