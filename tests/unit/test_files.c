// Reading files that cannot be trusted, and replacing files only on success.
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/writer.h"
#include "unit.h"

static int enter_empty_folder(void **state)
{
    *state = sc_format("%s/scorch-test-XXXXXX", P_tmpdir);
    return mkdtemp(*state) ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *status SC_UNUSED, int type SC_UNUSED,
                        struct FTW *position SC_UNUSED)
{
    return remove(path);
}

static int remove_folder(void **state)
{
    int status = nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}

static sc_error *write_file(const char *path, const char *text, sc_error *outcome)
{
    sc_writer writer;
    SC_TRY(sc_writer_open(&writer, path));
    sc_writer_write(&writer, sc_span_of(text));
    return sc_writer_close(&writer, outcome);
}

static void assert_holds(const char *path, const char *text)
{
    sc_buffer content = {0};
    assert_ok(sc_file_read(path, &content));
    assert_span(sc_buffer_span(&content), text);
    sc_buffer_deinit(&content);
}

TEST(a_failed_job_leaves_the_old_file_and_nothing_else)
{
    assert_ok(write_file("out", "old", NULL));
    assert_error(write_file("out", "new", sc_error_create(SC_ERROR_CORRUPT, "cut")), "cut");
    assert_holds("out", "old");
    glob_t hidden;
    assert_int_equal(glob(".*.tmp", 0, NULL, &hidden), GLOB_NOMATCH);
}

TEST(replacing_a_file_keeps_its_mode_and_the_link_to_it)
{
    assert_ok(write_file("private", "old", NULL));
    assert_int_equal(chmod("private", 0600), 0);
    assert_int_equal(symlink("private", "link"), 0);
    assert_ok(write_file("link", "new", NULL));
    assert_holds("private", "new");
    struct stat status;
    assert_int_equal(stat("private", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(buffered_and_direct_writes_keep_their_order)
{
    sc_writer writer;
    assert_ok(sc_writer_open(&writer, "ordered"));
    sc_buffer_add_text(&writer.buffer, "one ");
    sc_writer_write(&writer, sc_span_of("two "));
    sc_buffer_add_text(&writer.buffer, "three");
    sc_writer_drain(&writer);
    assert_ok(sc_writer_close(&writer, NULL));
    assert_holds("ordered", "one two three");
}

TEST(a_write_that_fails_names_the_file_and_the_remedy)
{
    assert_error(write_file("/dev/full", "text", NULL), "free some space");
    assert_error(write_file("missing/out", "text", NULL), "missing/out: cannot write");
    sc_error *closed = sc_error_wrap(sc_error_from_errno(EPIPE, "inner"), "outer %d", 1);
    assert_int_equal(closed->code, SC_ERROR_CLOSED);
    assert_error(closed, "outer 1: inner: ");
}

TEST(only_regular_files_are_opened_for_a_recording)
{
    assert_int_equal(mkfifo("fifo", 0600), 0);
    const char *paths[] = {"fifo", "/dev/zero", ".", "missing"};
    for (size_t i = 0; i < SC_COUNT(paths); i++) {
        sc_buffer content = {0};
        sc_span mapping;
        assert_error(sc_file_read_regular(paths[i], &content), paths[i]);
        assert_error(sc_file_map(paths[i], &mapping), paths[i]);
    }
}

TEST(a_mapping_stays_readable_once_released)
{
    assert_ok(write_file("mapped", "text", NULL));
    sc_span mapping;
    assert_ok(sc_file_map("mapped", &mapping));
    sc_file_release(mapping);
    assert_span(mapping, "text");
    sc_file_unmap(mapping);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_job_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(replacing_a_file_keeps_its_mode_and_the_link_to_it),
        cmocka_unit_test(buffered_and_direct_writes_keep_their_order),
        cmocka_unit_test(a_write_that_fails_names_the_file_and_the_remedy),
        cmocka_unit_test(only_regular_files_are_opened_for_a_recording),
        cmocka_unit_test(a_mapping_stays_readable_once_released),
    };
    return cmocka_run_group_tests(tests, enter_empty_folder, remove_folder);
}
