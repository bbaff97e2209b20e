#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool sc_os_is_terminal(int fd)
{
    return isatty(fd);
}

unsigned sc_os_terminal_width(int fd)
{
    struct winsize size = {0};
    return ioctl(fd, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool sc_os_terminal_takes_escapes(int fd)
{
    (void)fd;
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") != 0;
}
