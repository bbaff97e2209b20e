#include "platform/environment.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "platform/posix/variant.h"

char **sc_os_start_program(char **argv)
{
    // Otherwise a file of ours could take the number of a closed stream, and get its messages.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    sc_posix_tune_allocator();
    sc_posix_prepare_heap();
    return argv;
}

const char *sc_os_variable(const char *name)
{
    return getenv(name);
}

uint32_t sc_os_process_id(void)
{
    return (uint32_t)getpid();
}
