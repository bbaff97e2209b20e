// The whole terminal as a grid, with its keyboard and mouse. Only the program has this part, and a
// build may leave it out.
#ifndef SC_PLATFORM_SCREEN_H
#define SC_PLATFORM_SCREEN_H

#include <stdbool.h>
#include <stddef.h>

#define SC_CONTROL(letter) ((letter)&0x1f)

enum {
    SC_KEY_TAB = '\t',
    SC_KEY_ENTER = '\r',
    SC_KEY_ESCAPE = 0x1b,
    SC_KEY_BACKSPACE = 0x7f,
    SC_KEY_UP = 0x100,
    SC_KEY_DOWN,
    SC_KEY_LEFT,
    SC_KEY_RIGHT,
    SC_KEY_PAGE_UP,
    SC_KEY_PAGE_DOWN,
    SC_KEY_HOME,
    SC_KEY_END,
    SC_KEY_BACK_TAB,
    SC_KEY_WHEEL_UP,
    SC_KEY_WHEEL_DOWN,
    SC_KEY_PRESS, // These two are the mouse's first button, and have a position.
    SC_KEY_RELEASE,
};

enum { SC_BOLD = 1 << 0, SC_DIM = 1 << 1, SC_REVERSE = 1 << 2, SC_UNDERLINE = 1 << 3 };

// The terminal's own colour, and the first of its numbered ones.
enum {
    SC_USUAL = -1,
    SC_BLACK,
    SC_RED,
    SC_GREEN,
    SC_YELLOW,
    SC_BLUE,
    SC_MAGENTA,
    SC_CYAN,
    SC_WHITE
};

typedef struct {
    size_t width;
    size_t height;
} sc_screen_size;

typedef struct {
    int code; // A byte, one of the keys above, or 0 for what has no meaning here.
    size_t row;
    size_t column;
} sc_key;

typedef enum { SC_SCREEN_GOT_KEY, SC_SCREEN_GOT_NOTHING, SC_SCREEN_HAS_GONE } sc_screen_news;

typedef struct {
    // False unless standard output is a terminal that can move its cursor.
    bool (*probe)(sc_screen_size *out);
    // Keys come from the terminal even if standard input does not. Until `close`, a signal that
    // ends the process restores the terminal first. Sets errno to ENOTTY if there is no keyboard.
    bool (*open)(void);
    void (*close)(void);
    // Gives the terminal back, for a process that is being cut short.
    void (*leave)(void);

    sc_screen_size (*size)(void);
    bool (*is_unicode)(void);
    // Returns the number of colours; 0 if there cannot be that many pairs of them.
    int (*start_colors)(int pairs);
    // A look to draw in. Unless the two colours are the same, they become pair `number`.
    unsigned (*look)(unsigned styles, int number, int text, int ground);

    void (*wipe)(void);
    void (*put)(size_t row, size_t column, unsigned look, const char *text, size_t size);
    void (*show)(bool with_caret);
    void (*ring)(void);

    // Waits without end if `timeout_ms` is negative. Ctrl-C, Ctrl-Z and Ctrl-L have their usual
    // effects here, on this thread; if the process survives Ctrl-C, the screen has gone.
    sc_screen_news (*read_key)(int timeout_ms, sc_key *out);
} sc_screen;

// NULL in a build without it.
const sc_screen *sc_os_screen(void);

#endif
