/* libscorch: the samples of a recording by simpleperf or Linux perf, with their frames named.
 *
 *     scorch_reader *reader;
 *     scorch_error error;
 *     const scorch_sample *sample;
 *     if (scorch_reader_open("perf.data", NULL, &reader, &error) == SCORCH_OK) {
 *         while (scorch_reader_next(reader, &sample, &error) == SCORCH_OK)
 *             puts(sample->frames[0]->name);
 *         scorch_reader_close(reader);
 *     }
 *     if (error.status != SCORCH_END)
 *         fprintf(stderr, "%s\n", error.message);
 *
 * The library prints nothing, starts no thread, installs no signal handler and has no global state.
 * A reader belongs to one thread at a time; any number of readers can be open on other threads.
 *
 * Texts are terminated, and hold the bytes that were recorded, which need not be UTF-8. Whatever a
 * reader hands out lasts until it is closed, unless a comment says otherwise. Later versions may
 * add fields at the end of scorch_options, _info, _event, _frame and _sample.
 */
#ifndef SCORCH_H
#define SCORCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SCORCH_API __attribute__((visibility("default")))

/* As "1.2.3". */
SCORCH_API const char *scorch_version(void);

/* ---- Errors ---- */

typedef enum {
    SCORCH_OK,
    SCORCH_END,         /* There is no further sample. This is not a failure. */
    SCORCH_NOT_FOUND,   /* The recording has no such thread or binary. */
    SCORCH_BAD_OPTION,  /* The request makes no sense. */
    SCORCH_SYSTEM,      /* A file could not be read. */
    SCORCH_CORRUPT,     /* An input breaks its format. */
    SCORCH_UNSUPPORTED, /* An input is of a kind that cannot answer the request. */
    SCORCH_LIMIT,       /* An input is past a documented limit. */
    SCORCH_NO_MEMORY    /* The reader can only be closed, which frees its file but no memory. */
} scorch_status;

/* A call that takes one fills it in, whatever the outcome. NULL is accepted in its place. */
typedef struct {
    scorch_status status;
    char message[2044]; /* One line with the file, the cause and the remedy; empty on success. */
} scorch_error;

/* ---- Options ---- */

typedef enum {
    SCORCH_NOTE,    /* Something was chosen or left out on purpose. */
    SCORCH_WARNING, /* The result may not be what was wanted. */
    SCORCH_DAMAGE   /* Part of the input is lost; the rest is still read. */
} scorch_level;

/* Flags for scorch_options, each with the command-line option that it stands for. */
enum {
    SCORCH_STRICT = 1 << 0,               /* --strict: damage is an error. */
    SCORCH_NO_DEMANGLE = 1 << 1,          /* --no-demangle */
    SCORCH_SHOW_ART_FRAMES = 1 << 2,      /* --show-art-frames */
    SCORCH_NO_MERGE_JIT = 1 << 3,         /* --no-merge-jit */
    SCORCH_CUT_UNMAPPED = 1 << 4,         /* --cut-unmapped */
    SCORCH_INLINE_FRAMES = 1 << 5,        /* --inline */
    SCORCH_NAME_ADDRESSES = 1 << 6,       /* --addrs: "libc.so[+1a2b]" in place of "unknown". */
    SCORCH_SOURCE_LINES = 1 << 7,         /* Fill in each frame's source position. */
    SCORCH_SHORT_NAMES = 1 << 8,          /* --short-names */
    SCORCH_SHOW_RUNTIME_FRAMES = 1 << 9,  /* --show-runtime-frames */
    SCORCH_HIDE_RUNTIME_FRAMES = 1 << 10, /* --no-show-runtime-frames: stacks as the summary's. */
    SCORCH_HIDE_ART_FRAMES = 1 << 11      /* --no-show-art-frames: also in a trace that has them. */
};

/* Texts that end with a NULL. NULL itself is the empty list. */
typedef const char *const *scorch_texts;

/* A use of a reshaping option: {"--root", patterns}, and likewise --prune, --only and
 * --collapse-library; or {"--collapse-recursion", NULL}. */
typedef struct {
    const char *option;
    scorch_texts patterns;
} scorch_step;

/* Zeroed fields are the defaults. The others mean what the command-line options of their names do,
 * and are written the same way. They are copied, so they need not outlast the call. */
typedef struct {
    size_t size; /* Must be sizeof(scorch_options): it tells which version the caller knows. */
    uint64_t flags;

    const char *symfs;
    scorch_texts symdirs;
    const char *vmlinux;
    const char *kallsyms;
    scorch_texts proguard_mapping_files;

    const char *trace_offcpu;
    scorch_texts remove_methods;
    scorch_texts aggregate_threads;

    scorch_texts events;
    scorch_texts cpus;
    scorch_texts include_pids;
    scorch_texts exclude_pids;
    scorch_texts include_tids;
    scorch_texts exclude_tids;
    scorch_texts include_process_names;
    scorch_texts exclude_process_names;
    scorch_texts include_thread_names;
    scorch_texts exclude_thread_names;
    const char *filter_file;
    const char *time;

    /* Hears of what does not stop the reading. It must not call the library. */
    void (*on_message)(void *context, scorch_level level, const char *text);
    void *context;

    scorch_texts focus;
    scorch_texts ignore;
    const scorch_step *steps; /* In order, up to one whose option is NULL. */
} scorch_options;

/* Tries the options, and the files that they name, without a recording. */
SCORCH_API scorch_status scorch_options_check(const scorch_options *options, scorch_error *error);

/* ---- What a recording holds ---- */

/* A field of a tracepoint, within a sample's raw bytes. */
typedef struct {
    const char *name;
    uint32_t offset;
    uint32_t element_size;
    uint32_t element_count;
    bool is_signed;
    bool is_dynamic; /* Holds the 16-bit offset and the 16-bit length of a string. */
} scorch_field;

typedef struct {
    const char *name;
    uint32_t index; /* In scorch_info's list. */
    bool is_time;   /* Its weights are nanoseconds. */
    const scorch_field *fields;
    size_t field_count;
} scorch_event;

enum { SCORCH_BUILD_ID_SIZE = 20 };

typedef struct {
    const char *path;
    uint8_t bytes[SCORCH_BUILD_ID_SIZE]; /* Shorter ids are padded with zeros. */
} scorch_build_id;

typedef struct {
    const char *machine; /* As `uname -m`. These two are empty if they were not recorded. */
    const char *os_release;
    scorch_texts command_line; /* The recorder's. */
    scorch_texts meta;         /* simpleperf's meta info: a key, its value, the next key... */
    const scorch_event *const *events;
    size_t event_count;
    const scorch_build_id *build_ids;
    size_t build_id_count;
    bool traces_off_cpu; /* It has waits, so the option `trace_offcpu` may be set. */
} scorch_info;

enum {
    SCORCH_FRAME_KERNEL = 1 << 0,
    SCORCH_FRAME_INTERPRETED = 1 << 1, /* Java bytecode. */
    SCORCH_FRAME_JIT = 1 << 2,
    SCORCH_FRAME_INLINED = 1 << 3 /* Into the next frame outwards. */
};

/* Equal frames of one reader have equal pointers. What is not known is 0 or NULL. */
typedef struct {
    const char *name;     /* Never NULL. */
    const char *raw_name; /* As in the symbol table; NULL if no symbol covers the address. */
    const char *binary;   /* Never NULL: a path, "[kernel.kallsyms]", "unknown" and the like. */
    const char *source_file;
    uint32_t source_line;
    uint32_t flags;
    uint64_t ip;    /* In the process. */
    uint64_t vaddr; /* In the binary, as are the symbol's start and size. */
    uint64_t symbol_vaddr;
    uint64_t symbol_size;
    uint64_t map_start;
    uint64_t map_end;
    uint64_t map_file_offset;
} scorch_frame;

typedef struct {
    uint32_t pid;
    uint32_t tid;
    const char *name;
} scorch_thread;

/* The value of a counter that was read along with a sample. */
typedef struct {
    const scorch_event *event;
    uint64_t id;
    uint64_t total;
} scorch_counter;

typedef struct {
    const scorch_event *event;
    scorch_thread thread;
    const char *process_name;
    uint64_t time_ns;
    uint64_t weight; /* The period, or the time spent off the CPU. */
    uint64_t data_address;
    uint32_t cpu;
    bool in_kernel;
    bool off_cpu;
    const scorch_frame *const *frames; /* The sampled function first, then its callers. */
    size_t depth;                      /* At least 1. */
    const scorch_counter *counters;
    size_t counter_count;
    const void *raw; /* A tracepoint's fields. Check each against `raw_size`. */
    size_t raw_size;
} scorch_sample;

/* ---- Reading ---- */

typedef struct scorch_reader scorch_reader;

/* `path` is a recording, an Android Studio trace, folded stacks, or "-" for standard input.
 * `options` may be NULL. On failure `*reader` is NULL. */
SCORCH_API scorch_status scorch_reader_open(const char *path, const scorch_options *options,
                                            scorch_reader **reader, scorch_error *error);
/* Accepts NULL. */
SCORCH_API void scorch_reader_close(scorch_reader *reader);

SCORCH_API const scorch_info *scorch_reader_info(const scorch_reader *reader);

/* Yields the next sample. It and its arrays last until the next call; its events, frames and texts
 * last as long as the reader. After the end or a failure, every call gives the same answer. */
SCORCH_API scorch_status scorch_reader_next(scorch_reader *reader, const scorch_sample **sample,
                                            scorch_error *error);

/* The records that the kernel or the recorder dropped. Complete at the end of the samples. */
SCORCH_API uint64_t scorch_reader_lost_records(const scorch_reader *reader);

/* The unchecked bytes of the feature section with this number, or NULL. */
SCORCH_API const void *scorch_reader_feature(const scorch_reader *reader, unsigned number,
                                             size_t *size);

/* The thread of the last sample, or else one that lives as of the records read so far, which may
 * be some way past that sample. */
SCORCH_API scorch_status scorch_reader_thread(scorch_reader *reader, uint32_t tid,
                                              scorch_thread *thread, scorch_error *error);

/* The symbols of a binary that the recording has named so far, by address, each as a frame at its
 * start: those stored in the recording and those of its ELF file. The array lasts until the next
 * call of this function. */
SCORCH_API scorch_status scorch_reader_symbols(scorch_reader *reader, const char *binary,
                                               const scorch_frame *const **symbols, size_t *count,
                                               scorch_error *error);

/* Convert between the times of samples and the processor's own counter. False if the records read
 * so far do not tell how. */
SCORCH_API bool scorch_reader_time_to_cycles(const scorch_reader *reader, uint64_t time_ns,
                                             uint64_t *cycles);
SCORCH_API bool scorch_reader_cycles_to_time(const scorch_reader *reader, uint64_t cycles,
                                             uint64_t *time_ns);

#ifdef __cplusplus
}
#endif

#endif
