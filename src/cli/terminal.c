#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, DELETE = 0x7f, C1_LEAD = 0xc2, C1_FIRST = 0x80, C1_LAST = 0x9f };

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

void sc_terminal_add_text(sc_buffer *out, sc_span text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char following = i + 1 < text.size ? bytes[i + 1] : 0;
        if (bytes[i] == '\n')
            sc_buffer_add_text(out, "\\n");
        else if (bytes[i] < ' ' || bytes[i] == DELETE)
            sc_buffer_printf(out, "\\x%02x", bytes[i]);
        else if (bytes[i] == C1_LEAD && following >= C1_FIRST && following <= C1_LAST)
            sc_buffer_printf(out, "\\u%04x", bytes[++i]);
        else
            sc_buffer_add_char(out, text.data[i]);
    }
}
