// Turns the browser's state into a screen. It changes nothing.
#ifndef SC_BROWSE_DRAW_H
#define SC_BROWSE_DRAW_H

#include "browse/canvas.h"
#include "browse/state.h"

// Replaces what is on the canvas. The browser must be settled.
void sc_draw(const sc_browser *browser, sc_canvas *canvas);

#endif
