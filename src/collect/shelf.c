// Beside each file lies an empty one, its label, whose name holds its size and checksum. A label is
// made last and removed first, so a push that was cut short is never trusted.
#include "collect/shelf.h"

#include <zlib.h>

#include "base/file.h"
#include "base/lines.h"

static sc_error *add_label(const sc_shelved_file *file, sc_words *labels)
{
    sc_span bytes;
    SC_TRY(sc_file_map(file->source, &bytes));
    sc_words_printf(labels, "%s.%zx-%08lx", file->name, bytes.size,
                    crc32_z(0, (const Bytef *)bytes.data, bytes.size));
    sc_file_unmap(bytes);
    return NULL;
}

static bool lists(sc_span listing, const char *name)
{
    sc_lines lines = sc_lines_of(listing);
    for (sc_span line; sc_lines_next(&lines, &line);)
        if (sc_span_is(line, name))
            return true;
    return false;
}

typedef struct {
    sc_device *device;
    const char *folder;
    const sc_shelved_file *files;
    sc_words labels; // One for each file.
    char *listing;   // What the folder held.
} shelf;

static bool is_current(const shelf *s, size_t i)
{
    sc_span listing = sc_span_of(s->listing);
    return lists(listing, s->labels.list.items[i]) && lists(listing, s->files[i].name);
}

static bool is_kept(const shelf *s, sc_span name)
{
    for (size_t i = 0; i < s->labels.list.count; i++)
        if ((sc_span_is(name, s->files[i].name) || sc_span_is(name, s->labels.list.items[i])) &&
            is_current(s, i))
            return true;
    return false;
}

static bool remove_outdated(const shelf *s)
{
    sc_words line = {0};
    sc_words_add(&line, SC_ARGV("rm", "-f"));
    size_t idle_count = line.list.count;
    sc_lines lines = sc_lines_of(sc_span_of(s->listing));
    for (sc_span name; sc_lines_next(&lines, &name);)
        if (!is_kept(s, name))
            sc_words_printf(&line, "%s/%.*s", s->folder, SC_SPAN_ARGS(name));
    bool removed =
        line.list.count == idle_count || sc_adb_shell(&s->device->adb, sc_words_argv(&line));
    sc_words_deinit(&line);
    return removed;
}

static sc_error *push(const shelf *s, size_t i)
{
    SC_TRY(sc_device_check_interruption(s->device));
    sc_adb *adb = &s->device->adb;
    char *path = sc_format("%s/%s", s->folder, s->files[i].name);
    char *label = sc_format("%s/%s", s->folder, s->labels.list.items[i]);
    bool pushed = sc_adb_run(adb, SC_ARGV("push", s->files[i].source, path)) &&
                  sc_adb_shell(adb, SC_ARGV("chmod", "755", path)) &&
                  sc_adb_shell(adb, SC_ARGV("touch", label));
    free(path);
    free(label);
    return pushed ? NULL : sc_adb_error(adb, "%s: cannot push it", s->files[i].source);
}

// An app has to reach the files, and the shell user to replace what root put there.
static bool create(sc_adb *adb, const char *folder)
{
    const char *top = SC_SHELF;
    return sc_adb_shell(adb, SC_ARGV("mkdir", "-p", "-m", "755", top, folder)) &&
           (!adb->is_root || sc_adb_shell(adb, SC_ARGV("chown", "shell:shell", top, folder)));
}

static sc_error *stock(shelf *s, size_t count)
{
    sc_adb *adb = &s->device->adb;
    for (size_t i = 0; i < count; i++)
        SC_TRY(add_label(&s->files[i], &s->labels));
    bool is_ready = create(adb, s->folder);
    if (is_ready)
        s->listing = sc_format("%s", sc_adb_ask(adb, SC_ARGV("ls", s->folder)));
    if (!is_ready || !remove_outdated(s))
        return sc_adb_error(adb, "device %s: cannot write to %s", adb->serial, s->folder);
    for (size_t i = 0; i < count; i++)
        if (!is_current(s, i))
            SC_TRY(push(s, i));
    return NULL;
}

sc_error *sc_shelf_stock(sc_device *device, const char *folder, const sc_shelved_file *files,
                         size_t count)
{
    shelf s = {device, folder, files};
    sc_error *error = stock(&s, count);
    sc_words_deinit(&s.labels);
    free(s.listing);
    return error;
}
