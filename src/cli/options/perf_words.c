#include "cli/options/perf_words.h"

#define READERS "report script annotate diff"

// The first row that fits holds. A command's own options come before all.
static const sc_perf_word words[] = {
    {"perf", "top", SC_PERF_OTHER,
     "scorch has no live view; use `scorch record`, then `scorch summary`"},
    {"perf", "stat", SC_PERF_OTHER,
     "scorch reads samples and counts nothing itself; use `perf stat`"},
    {"perf", "list", SC_PERF_OTHER,
     "give `scorch record -e` an event from `perf list` or `simpleperf list`"},
    {"perf", "evlist", SC_PERF_OTHER, "use `scorch report --header-only`"},
    {"perf", "buildid-list", SC_PERF_OTHER, "use `scorch symbols --all`"},
    {"perf", "buildid-cache", SC_PERF_OTHER,
     "scorch reads perf's cache as it is; name other binaries with --symdir, or keep them with "
     "`scorch archive`"},
    {"perf", "inject", SC_PERF_OTHER,
     "scorch reads jitdumps without it, and also reads what it writes"},
    {"perf", "data", SC_PERF_OTHER, "use `scorch export`"},
    {"perf", "sched timechart", SC_PERF_OTHER,
     "for waits, use `scorch record --off-cpu`, then `scorch summary`"},
    {"perf", "version", SC_PERF_OTHER, "use `scorch --version`"},
    {"perf",
     "bench c2c check config daemon ftrace iostat kallsyms kmem kvm kwork lock mem probe test "
     "trace",
     SC_PERF_NONE},

    {READERS, "--input", SC_PERF_SAME, "-i"},
    {"report script annotate", "-C", SC_PERF_SAME, "--cpu"},
    {"report script annotate", "-k", SC_PERF_SAME, "--vmlinux"},
    {"report annotate", "--show-total-period", SC_PERF_SAME, "--raw-period"},
    {READERS,
     "-f --force --demangle --demangle-kernel -m --modules --stdio --stdio2 --skip-empty "
     "--skip-missing --full-source-path -P --full-paths --source",
     SC_PERF_NEEDLESS},
    {READERS " record", "-q --quiet", SC_PERF_OTHER, "use --log error"},
    {READERS, "-v --verbose", SC_PERF_OTHER,
     "`scorch symbols --all` says where each binary was sought"},
    {"report annotate", "--tui --gtk", SC_PERF_OTHER,
     "`scorch flamegraph` makes a page to explore"},
    {"report annotate", "--stdio-color", SC_PERF_OTHER,
     "only a terminal gets colour, and NO_COLOR turns it off"},
    {"report script", "-I --show-info", SC_PERF_OTHER, "use --header-only"},
    {"report annotate", "--objdump", SC_PERF_OTHER,
     "`scorch annotate --asm` takes objdump from PATH or --ndk-path"},
    {"report annotate", "--prefix --prefix-strip", SC_PERF_OTHER,
     "use `scorch annotate --source-map OLD=NEW`"},
    {"report annotate", "--asm-raw", SC_PERF_OTHER, "use `scorch annotate --asm`"},

    {"report", "-c", SC_PERF_SAME, "--comms"},
    {"report", "-d", SC_PERF_SAME, "--dsos"},
    {"report", "-S", SC_PERF_SAME, "--symbols"},
    {"report", "--show-nr-samples", SC_PERF_SAME, "-n"},
    {"report", "--branch-stack", SC_PERF_SAME, "-b"},
    {"report", "--header", SC_PERF_OTHER, "use --header-only"},
    {"report", "-G --inverted", SC_PERF_OTHER, "use -g caller"},
    {"report", "-F --fields", SC_PERF_OTHER,
     "choose the columns with --sort, -n, --raw-period and --children"},
    {"report", "-t --field-separator", SC_PERF_OTHER, "use --csv --csv-separator TEXT"},
    {"report", "-T --threads --tasks", SC_PERF_OTHER, "use --sort pid,tid,comm"},
    {"report", "--mmaps", SC_PERF_OTHER, "`scorch symbols --all` lists the sampled binaries"},
    {"report", "--stats", SC_PERF_OTHER,
     "`scorch summary` counts the samples and the lost records"},
    {"report", "-p --parent -x --exclude-other", SC_PERF_OTHER, "use --focus PATTERN"},
    {"report", "--ignore-callees", SC_PERF_OTHER, "use --prune PATTERN"},
    {"report", "--symbol-filter", SC_PERF_OTHER, "use --symbols NAME, or --focus PATTERN"},
    {"report", "-U --hide-unresolved", SC_PERF_OTHER,
     "--remove-method '[unnamed]' gives such frames' cost to their callers"},
    {"report", "-H --hierarchy", SC_PERF_OTHER,
     "`scorch summary` has threads, libraries and functions together"},
    {"report", "--group --group-sort-idx", SC_PERF_OTHER, "each event gets a table of its own"},
    {"report", "--percentage", SC_PERF_OTHER,
     "shares are of what passes the row filters, and with --children of all"},
    {"report", "--socket-filter", SC_PERF_OTHER, "use --cpu LIST"},
    {"report", "--time-quantum", SC_PERF_OTHER,
     "use --time, or the timeline of `scorch flamegraph`"},

    {"script", "-a --all-cpus", SC_PERF_NEEDLESS},
    {"script", "-c --comms", SC_PERF_OTHER, "use --include-thread-name REGEX"},
    {"script diff", "-S --symbols --graph-function", SC_PERF_OTHER, "use --focus PATTERN"},
    {"diff", "-d", SC_PERF_OTHER, "use --only LIBRARY"},
    {"script diff", "--dsos", SC_PERF_OTHER, "use --only LIBRARY"},
    {"script", "report record", SC_PERF_OTHER,
     "for a flame graph use `scorch flamegraph`, and for Firefox `scorch export`"},
    {"script", "--stop-bt", SC_PERF_OTHER, "use --root PATTERN"},
    {"script", "--per-event-dump", SC_PERF_OTHER, "use --event NAME -o FILE for each"},
    {"script", "-s --script -g --gen-script -l --list --dlfilter --dlarg --list-dlfilters",
     SC_PERF_OTHER, "give a script `scorch export --format jsonl`, or use libscorch"},

    {"annotate", "-d --dsos", SC_PERF_OTHER, "use --dso PATH"},
    {"annotate", "-l --print-line", SC_PERF_NEEDLESS},
    {"annotate", "-n --show-nr-samples", SC_PERF_OTHER, "--raw-period shows event counts"},

    {"diff", "-C --comms", SC_PERF_OTHER, "use --include-thread-name REGEX"},
    {"diff", "-t --field-separator -p --period -F --formula", SC_PERF_OTHER,
     "--json has all the numbers"},
    {"diff", "-c --compute --percentage", SC_PERF_OTHER,
     "costs are compared as they are, or with --normalize as shares"},

    {"record", "--all-cpus", SC_PERF_SAME, "--system-wide"},
    {"record", "--compression-level", SC_PERF_OTHER, "use -z"},
    {"record", "--all-user --all-kernel", SC_PERF_OTHER,
     "end the event in :u or :k, as in -e cycles:u"},
    {"record",
     "-b --branch-any -B --no-buildid -C --cpu -d --data -D --delay -G --cgroup -I --intr-regs "
     "--no-inherit -j --branch-filter -k --clockid -N --no-buildid-cache -n --no-samples -P "
     "--period -R --raw-samples --realtime -S --snapshot -s --stat -T --timestamp -u --uid -v "
     "--verbose -W --weight --affinity --aio --all-cgroups --aux-sample --buildid-all "
     "--buildid-mmap --clang-opt --clang-path --code-page-size --control --data-page-size "
     "--debuginfod --dry-run --exclude-perf --filter --group --kcore --kernel-callchains "
     "--max-size --mmap-flush --namespaces --no-bpf-event --no-buffering --num-thread-synthesize "
     "--overwrite --per-thread --phys-data --proc-map-timeout --running-time --sample-cpu "
     "--sample-identifier --strict-freq --switch-events --switch-max-files --switch-output "
     "--switch-output-event --synth --tail-synthesize --threads --timestamp-boundary "
     "--timestamp-filename --transaction --user-callchains --user-regs --vmlinux",
     SC_PERF_OTHER, "pass it on with -r 'OPTIONS', or run `perf record` and give scorch its file"},

    {READERS,
     "-D --dump-raw-trace --itrace --ignore-vmlinux --stitch-lbr --switch-on --switch-off "
     "--show-on-off-events -M --disassembler-style --percent-type",
     SC_PERF_NONE},
    {"report",
     "-w --column-widths --branch-history --disable-order --mem-mode --ns --pretty --raw-trace "
     "--samples --show-cpu-utilization --show-ref-call-graph --total-cycles --latency",
     SC_PERF_NONE},
    {"script",
     "-d --debug-mode -L --Latency --addr-range --call-trace --call-ret-trace --deltatime "
     "--reltime --dump-unsorted-raw-trace --guest-code --guestkallsyms --guestmodules --guestmount "
     "--guestvmlinux --insn-trace --max-blocks --max-stack --show-bpf-events --show-cgroup-events "
     "--show-kernel-path --show-lost-events --show-mmap-events --show-namespace-events "
     "--show-round-events --show-switch-events --show-task-events --show-text-poke-events --xed",
     SC_PERF_NONE},
    {"annotate", "--group --percent-limit --no-source --data-type", SC_PERF_NONE},
    {"diff", "-b --baseline-only --order -s --sort --cycles-hist --stream", SC_PERF_NONE},

    {"--sort", "sym", SC_PERF_SAME, "symbol"},
    {"--sort", "tgid", SC_PERF_SAME, "pid"},
    {"--sort", "overhead overhead_children", SC_PERF_NEEDLESS},
    {"--sort", "sample", SC_PERF_OTHER, "use -n"},
    {"--sort", "period", SC_PERF_OTHER, "use --raw-period"},
    {"--sort", "symoff addr", SC_PERF_OTHER, "use vaddr_in_file"},
    {"--sort", "parent", SC_PERF_OTHER, "use --callers PATTERN"},
    {"--sort", "time", SC_PERF_OTHER, "use --time, or the timeline of `scorch flamegraph`"},
    {"--sort",
     "socket cgroup cgroup_id symbol_size dso_size trace weight local_weight transaction "
     "overhead_sys overhead_us mispredict abort in_tx cycles srcline_from srcline_to mem snoop tlb "
     "locked symbol_daddr dso_daddr phys_daddr dcacheline data_page_size code_page_size ins_lat "
     "local_ins_lat type typeoff",
     SC_PERF_NONE},

    {"-g", "function percent", SC_PERF_NEEDLESS},
    {"-g", "flat folded", SC_PERF_OTHER, "use `scorch stackcollapse`"},
    {"-g", "address", SC_PERF_OTHER, "add vaddr_in_file to --sort"},
    {"-g", "period count", SC_PERF_OTHER, "--json has the weight of each branch"},
    {"-g", "srcline branch", SC_PERF_NONE},

    {"-F", "trace", SC_PERF_OTHER, "use --show-tracing-data"},
    {"-F", "brstack brstacksym brstackoff", SC_PERF_OTHER, "`scorch report -b` ranks the branches"},
    {"-F", "srccode insn disasm", SC_PERF_OTHER, "use `scorch annotate`"},
    {"-F",
     "iregs uregs flags data_src weight bpf-output brstackinsn brstackinsnlen callindent insnlen "
     "synth phys_addr metric misc ipc tod data_page_size code_page_size ins_lat cgroup dsoff "
     "machine_pid vcpu retire_lat",
     SC_PERF_NONE},
};

static bool is_among(const char *list, sc_span word)
{
    for (sc_span rest = sc_span_of(list); rest.size;)
        if (sc_span_equal(sc_span_next_word(&rest), word))
            return true;
    return false;
}

const sc_perf_word *sc_perf_word_find(const char *place, sc_span word)
{
    for (size_t i = 0; i < SC_COUNT(words); i++)
        if (is_among(words[i].places, sc_span_of(place)) && is_among(words[i].words, word))
            return &words[i];
    return NULL;
}

sc_error *sc_perf_word_answer(const sc_perf_word *row, const char *kind, sc_span word)
{
    return sc_error_create(SC_ERROR_USAGE, "%.*s is perf's %s; %s", SC_SPAN_ARGS(word), kind,
                           row->fate == SC_PERF_OTHER ? row->text : "scorch has no equivalent");
}
