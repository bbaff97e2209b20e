// A program gets one line, and takes it apart itself.
#ifndef SC_PLATFORM_WINDOWS_COMMAND_LINE_H
#define SC_PLATFORM_WINDOWS_COMMAND_LINE_H

// The line from which Microsoft's C library, and so adb, gets exactly `argv`. To be freed; NULL if
// memory ran out.
char *sc_windows_command_line(const char *const *argv);

#endif
