#include "cli/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80 };

sc_terminal sc_terminal_of(int fd)
{
    if (!isatty(fd))
        return (sc_terminal){0};
    struct winsize size = {0};
    bool has_size = ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col;
    const char *kind = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    return (sc_terminal){
        .is_tty = true,
        .has_color = kind && strcmp(kind, "dumb") != 0 && !(no_color && *no_color),
        .width = has_size ? size.ws_col : USUAL_WIDTH,
    };
}
