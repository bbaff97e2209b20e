#include "cli/terminal.h"

#include "platform/environment.h"
#include "platform/terminal.h"

enum { USUAL_WIDTH = 80 };

sc_terminal sc_terminal_of(int fd)
{
    if (!sc_os_is_terminal(fd))
        return (sc_terminal){0};
    unsigned width = sc_os_terminal_width(fd);
    const char *no_color = sc_os_variable("NO_COLOR");
    return (sc_terminal){
        .is_tty = true,
        .has_color = sc_os_terminal_takes_escapes(fd) && !(no_color && *no_color),
        .width = width ? width : USUAL_WIDTH,
    };
}
