// What simpleperf_report_lib.py expects of libsimpleperf_report.so. The names of the functions and
// the layout of the structs are upstream's, and must not change.
//
// Truth is an int, because the wrapper declares no result type for some calls and reads a whole
// one.
#ifndef SC_API_SIMPLEPERF_ABI_H
#define SC_API_SIMPLEPERF_ABI_H

#include "scorch.h"

typedef struct sc_report_lib sc_report_lib;
typedef struct sc_report_utils sc_report_utils;

typedef struct {
    uint64_t ip;
    uint32_t pid;
    uint32_t tid;
    const char *thread_name;
    uint64_t time_ns;
    uint32_t in_kernel;
    uint32_t cpu;
    uint64_t period;
    uint64_t data_address; // Older wrappers stop before this.
} sc_abi_sample;

typedef struct {
    const char *name;
    uint32_t offset;
    uint32_t element_size;
    uint32_t element_count;
    uint32_t is_signed;
    uint32_t is_dynamic;
} sc_abi_field;

typedef struct {
    const char *name;
    uint32_t raw_size; // Where the last field ends.
    uint32_t field_count;
    const sc_abi_field *fields;
} sc_abi_event;

typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t file_offset;
} sc_abi_mapping;

typedef struct {
    const char *binary;
    uint64_t vaddr;
    const char *name;
    uint64_t symbol_vaddr;
    uint64_t symbol_size;
    const sc_abi_mapping *mapping;
} sc_abi_symbol;

typedef struct {
    uint64_t ip;
    sc_abi_symbol symbol;
} sc_abi_frame;

typedef struct {
    uint32_t count;
    const sc_abi_frame *frames;
} sc_abi_callers;

typedef struct {
    const char *name;
    uint64_t id;
    uint64_t total;
} sc_abi_counter;

typedef struct {
    size_t count;
    const sc_abi_counter *counters;
} sc_abi_counters;

typedef struct {
    const char *data;
    uint32_t size;
} sc_abi_feature;

typedef struct {
    const uint8_t *bytes;
    const char *path;
} sc_abi_build_id;

typedef struct {
    int pid; // -1 if there is no such thread.
    int tid;
    const char *name;
} sc_abi_thread;

typedef struct {
    const char *path; // NULL if the address is in no file.
    uint64_t vaddr;
} sc_abi_address;

// NOLINTBEGIN(readability-identifier-naming)

// handle.c
SCORCH_API sc_report_lib *CreateReportLib(void);
SCORCH_API void DestroyReportLib(sc_report_lib *lib);
SCORCH_API int SetLogSeverity(sc_report_lib *lib, const char *word);
SCORCH_API int SetRecordFile(sc_report_lib *lib, const char *path);

// settings.c
SCORCH_API int SetSymfs(sc_report_lib *lib, const char *folder);
SCORCH_API int SetKallsymsFile(sc_report_lib *lib, const char *path);
SCORCH_API void ShowIpForUnknownSymbol(sc_report_lib *lib);
SCORCH_API void ShowArtFrames(sc_report_lib *lib, bool show);
SCORCH_API void MergeJavaMethods(sc_report_lib *lib, bool merge);
SCORCH_API void DisableDemangle(sc_report_lib *lib);
SCORCH_API int RemoveMethod(sc_report_lib *lib, const char *pattern);
SCORCH_API int AddProguardMappingFile(sc_report_lib *lib, const char *path);
SCORCH_API const char *GetSupportedTraceOffCpuModes(sc_report_lib *lib);
SCORCH_API int SetTraceOffCpuMode(sc_report_lib *lib, const char *mode);
SCORCH_API int SetSampleFilter(sc_report_lib *lib, const char *const *words, int count);
SCORCH_API int AggregateThreads(sc_report_lib *lib, const char *const *patterns, int count);

// samples.c
SCORCH_API const sc_abi_sample *GetNextSample(sc_report_lib *lib);
SCORCH_API const sc_abi_event *GetEventOfCurrentSample(sc_report_lib *lib);
SCORCH_API const sc_abi_symbol *GetSymbolOfCurrentSample(sc_report_lib *lib);
SCORCH_API const sc_abi_callers *GetCallChainOfCurrentSample(sc_report_lib *lib);
SCORCH_API const sc_abi_counters *GetEventCountersOfCurrentSample(sc_report_lib *lib);
SCORCH_API const char *GetTracingDataOfCurrentSample(sc_report_lib *lib);
SCORCH_API const char *GetProcessNameOfCurrentSample(sc_report_lib *lib);

// queries.c. The two lists end with a zeroed item.
SCORCH_API const char *GetBuildIdForPath(sc_report_lib *lib, const char *path);
SCORCH_API const sc_abi_build_id *GetAllBuildIds(sc_report_lib *lib);
SCORCH_API const sc_abi_symbol *ReadSymbolsForPath(sc_report_lib *lib, const char *path);
SCORCH_API sc_abi_thread GetThread(sc_report_lib *lib, int tid);
SCORCH_API uint64_t ConvertPerfTimeToHWTime(sc_report_lib *lib, uint64_t time_ns);
SCORCH_API uint64_t ConvertHWTimeToPerfTime(sc_report_lib *lib, uint64_t cycles);
SCORCH_API void SetETMCallback(sc_report_lib *lib, void (*callback)(uint8_t, const void *));
SCORCH_API sc_abi_address ConvertETMAddressToVaddrInFile(sc_report_lib *lib, uint8_t trace_id,
                                                         uint64_t address);

// features.c
SCORCH_API const sc_abi_feature *GetFeatureSection(sc_report_lib *lib, const char *name);

// report_utils.c: with these the newer wrapper renames the frames of Android Studio traces.
SCORCH_API sc_report_utils *ReportUtils_Create(void);
SCORCH_API void ReportUtils_Destroy(sc_report_utils *utils);
SCORCH_API int ReportUtils_AddProguardMappingFile(sc_report_utils *utils, const char *path);
SCORCH_API int ReportUtils_DeObfuscateJavaMethods(sc_report_utils *utils, const char *name,
                                                  char *original, size_t capacity);

// NOLINTEND(readability-identifier-naming)

#endif
