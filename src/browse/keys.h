// Which key does what.
#ifndef SC_BROWSE_KEYS_H
#define SC_BROWSE_KEYS_H

#include "browse/state.h"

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

// A key that needs a view which is still being worked out waits for it, and so do those after it.
void sc_keys_press(sc_browser *browser, sc_key key);
// Settles, and carries out the keys that were waiting. Call it for as long as there is work.
void sc_keys_catch_up(sc_browser *browser);

#endif
