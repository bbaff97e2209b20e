// Which key does what.
#ifndef SC_BROWSE_KEYS_H
#define SC_BROWSE_KEYS_H

#include "browse/state.h"

// A key that needs a view which is still being worked out waits for it, and so do those after it.
void sc_keys_press(sc_browser *browser, sc_key key);
// Settles, and carries out the keys that were waiting. Call it for as long as there is work.
void sc_keys_catch_up(sc_browser *browser);

#endif
