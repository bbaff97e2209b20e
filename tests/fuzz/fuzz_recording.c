// A whole recording, through to every output. The last byte chooses the command line and is not
// part of the recording.
#include <sys/mman.h>
#include <unistd.h>

#include "cli/call.h"
#include "fuzz.h"

// The program's own main, renamed by the build.
int scorch_main(int argc, char **argv);

// Only ever add to the end, or the inputs that were kept would choose other commands.
static const char *const command_lines[] = {
    "report FILE",
    "report FILE --children --sort comm,pid,tid,dso,symbol,vaddr_in_file -n",
    "report FILE -g",
    "report -i - -g callee --full-callgraph --max-stack 8",
    "report FILE -b",
    "report FILE --csv --print-event-count --time 10%-90%",
    "report FILE --sort srcline --inline",
    "report FILE --callers a",
    "stackcollapse -i -",
    "stackcollapse FILE --tid --kernel --jit --addrs --show-art-frames --short-names",
    "stackcollapse FILE --trace-offcpu off-cpu",
    "script FILE",
    "script FILE --header --trace-offcpu on-off-cpu",
    "summary FILE",
    "symbols FILE --all",
    "flamegraph FILE --no_browser -o -",
    "flamegraph FILE --no_browser -o fuzz_recording.svg",
    "annotate FILE -o -",
    "diff FILE FILE",
    "export FILE --format pprof",
    "export FILE --format firefox",
    "export FILE --format speedscope --samples",
    "export FILE --format android-studio",
    "export FILE --format jsonl --samples",
    "export FILE --format csv",
    "report FILE --jobs 3",
    "script FILE --jobs 2",
    "summary FILE --json --jobs 3",
    "report FILE --longest .",
    "stackcollapse FILE --root a --collapse-recursion --only b",
};

enum { CHOICES = 32, MOST_WORDS = 24, LONGEST_LINE = 256 };

// Files that the recording names are looked for where the seeds leave them.
static void run_scorch(const char *command_line, int recording)
{
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "scorch %s%s --symfs binary_cache", command_line,
             strstr(command_line, "--jobs") ? "" : " --jobs 1");
    char path[LONGEST_LINE];
    snprintf(path, sizeof path, "/proc/self/fd/%d", recording);

    char *words[MOST_WORDS] = {0};
    int count = 0;
    char *rest = line;
    for (char *word; (word = strsep(&rest, " "));)
        words[count++] = strcmp(word, "FILE") == 0 ? path : word;
    require(scorch_main(count, words) != SC_EXIT_USAGE, "the command line is valid");
}

FUZZ_TARGET(input)
{
    if (!input.size)
        return;
    size_t choice = (uint8_t)input.data[--input.size] % CHOICES;
    if (choice >= SC_COUNT(command_lines))
        return;
    int recording = memfd_create("perf.data", 0);
    require(write(recording, input.data, input.size) == (ssize_t)input.size, "the input is stored");

    require(lseek(recording, 0, SEEK_SET) == 0 && dup2(recording, STDIN_FILENO) == STDIN_FILENO,
            "the input is standard input too");
    unsetenv("DEBUGINFOD_URLS");
    run_scorch(command_lines[choice], recording);
    close(recording);
}
