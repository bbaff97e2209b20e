// What is settled about the system and the processor when scorch is compiled.
#ifndef SC_PLATFORM_TRAITS_H
#define SC_PLATFORM_TRAITS_H

#if defined(_WIN32)
#define SC_OS_NAME "Windows"
#define SC_OS_PRINTF_STYLE gnu_printf // The build asks for MinGW's printf, which is C99's.
#define SC_OS_PROGRAM_SUFFIX ".exe"
#define SC_OS_SEPARATORS "/\\"
#define SC_OS_LIST_SEPARATOR ';' // As in PATH.
#define SC_OS_IGNORES_CASE 1
#define SC_OS_HOME_VARIABLE "USERPROFILE"
// Where Android Studio puts the SDK: a variable that names a folder, and the way on from there.
#define SC_OS_SDK_VARIABLE "LOCALAPPDATA"
#define SC_OS_SDK_FOLDER "Android/Sdk"
#define SC_OS_ADB_SOURCE "winget install Google.PlatformTools"
#define SC_OS_OPENER "the browser"
#else
#define SC_OS_PRINTF_STYLE printf
#define SC_OS_PROGRAM_SUFFIX ""
#define SC_OS_SEPARATORS "/"
#define SC_OS_LIST_SEPARATOR ':'
#define SC_OS_HOME_VARIABLE "HOME"
#define SC_OS_SDK_VARIABLE "HOME"
#if defined(__APPLE__) || defined(SC_AS_DARWIN)
#define SC_OS_NAME "macOS"
#define SC_OS_IGNORES_CASE 1
#define SC_OS_SDK_FOLDER "Library/Android/sdk"
#define SC_OS_ADB_SOURCE "brew install android-platform-tools"
#define SC_OS_OPENER "open"
#else
#define SC_OS_NAME "Linux"
#define SC_OS_IGNORES_CASE 0
#define SC_OS_SDK_FOLDER "Android/Sdk"
#define SC_OS_ADB_SOURCE "apt install adb"
#define SC_OS_OPENER "xdg-open"
#endif
#endif

// As Linux's uname has it.
#if defined(__x86_64__)
#define SC_OS_MACHINE "x86_64"
#elif defined(__i386__)
#define SC_OS_MACHINE "i686"
#elif defined(__aarch64__)
#define SC_OS_MACHINE "aarch64"
#elif defined(__arm__)
#define SC_OS_MACHINE "arm"
#elif defined(__riscv)
#define SC_OS_MACHINE "riscv64"
#else
#define SC_OS_MACHINE "unknown"
#endif

// Tells the processor that this loop is waiting for another thread.
static inline void sc_spin_pause(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
