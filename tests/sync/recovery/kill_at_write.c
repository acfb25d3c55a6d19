/* Preloaded into a program: counts its calls that change or flush a file, and kills it just before call number
 * KILL_AT_WRITE. If WRITE_LOG is set, each call's name is appended to that file. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long call_count;

static void count_call(const char *line) {
    const char *kill_at = getenv("KILL_AT_WRITE"), *log_path = getenv("WRITE_LOG");
    if (++call_count == (kill_at ? atol(kill_at) : 0)) kill(getpid(), SIGKILL);
    if (log_path) {
        int log = open(log_path, O_WRONLY | O_APPEND | O_CREAT, 0600);
        syscall(SYS_write, log, line, strlen(line));
        close(log);
    }
}

static int is_regular_file(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

#define INTERCEPT(type, name, parameters, arguments, condition) \
    type name parameters { \
        if (condition) count_call(#name "\n"); \
        return ((type(*) parameters)dlsym(RTLD_NEXT, #name))arguments; \
    }

INTERCEPT(ssize_t, write, (int file, const void *bytes, size_t length), (file, bytes, length), is_regular_file(file))
INTERCEPT(ssize_t, pwrite64, (int file, const void *bytes, size_t length, off64_t offset), (file, bytes, length, offset), 1)
INTERCEPT(int, ftruncate64, (int file, off64_t length), (file, length), 1)
INTERCEPT(int, fsync, (int file), (file), 1)
INTERCEPT(int, fdatasync, (int file), (file), 1)
INTERCEPT(int, rename, (const char *from, const char *to), (from, to), 1)
INTERCEPT(int, unlink, (const char *path), (path), 1)
INTERCEPT(int, unlinkat, (int directory, const char *path, int flags), (directory, path, flags), 1)
INTERCEPT(int, mkdir, (const char *path, mode_t mode), (path, mode), 1)
