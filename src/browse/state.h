// All that the browser knows. Keys change it (keys.h) and drawing reads it (draw.h); neither it nor
// they know of a terminal.
#ifndef SC_BROWSE_STATE_H
#define SC_BROWSE_STATE_H

#include "browse/sight.h"
#include "browse/workshop.h"
#include "platform/screen.h"

typedef enum {
    SC_MODE_BROWSING,
    SC_MODE_SEARCHING,
    SC_MODE_TIMING,   // Choosing a range on the timeline.
    SC_MODE_READING,  // A popup with the help or a name.
    SC_MODE_CHOOSING, // A popup with threads or the like.
} sc_mode;

typedef struct {
    const char *title;
    sc_sheet sheet;
    sc_scroll scroll;
    SC_ARRAY(sc_slice_request) choices; // By line.
} sc_popup;

typedef struct {
    const sc_subject *subject;
    size_t columns;
    size_t rows;
    sc_layout layout;
    sc_place place;
    SC_ARRAY(sc_place) history;
    sc_sight sight;
    sc_workshop workshop;
    bool is_drawable; // The view has something to show,
    bool is_ready;    // and that is all, so that keys can act on it.

    sc_mode mode;
    sc_popup popup;
    sc_place before_search;
    bool seeks_match;   // Go to the first as soon as the matches are known.
    size_t time_cursor; // These two are buckets.
    size_t time_anchor;
    bool has_time_anchor;
    SC_ARRAY(sc_key) typed_ahead;

    sc_buffer message;   // Shown until the next key.
    sc_buffer clipboard; // For the terminal to take.
    bool is_leaving;
    bool prints_command;
} sc_browser;

// Opens at the findings. The subject must outlive it.
void sc_browser_init(sc_browser *browser, const sc_subject *subject);
void sc_browser_deinit(sc_browser *browser);

// Call after any change: takes in what has been worked out, starts what the place needs, and brings
// the sight up to date. It does not wait.
void sc_browser_settle(sc_browser *browser);
// The same, but until it is ready or has failed.
void sc_browser_finish(sc_browser *browser);
// Why the lens has nothing to show, or NULL.
const sc_error *sc_browser_failure(const sc_browser *browser);
// The function at the cursor, or NULL.
const sc_function *sc_browser_selected(const sc_browser *browser);

// Going deeper remembers the place, and going back restores it; false if there is none.
void sc_browser_remember(sc_browser *browser);
bool sc_browser_go_back(sc_browser *browser);
// Moves to another lens, keeping the selection where it can.
void sc_browser_enter_lens(sc_browser *browser, sc_lens *lens);
// Enters a new one. `step` may be NULL.
void sc_browser_narrow(sc_browser *browser, sc_slice_request narrowing, const sc_stack_step *step);

// Returns the popup, emptied. Its sheet is finished on settling.
sc_popup *sc_browser_open_popup(sc_browser *browser, sc_mode mode, const char *title);
SC_PRINTF(2, 3) void sc_browser_say(sc_browser *browser, const char *format, ...);

#endif
