/* Preloaded into Luanti: logs each frame as probe.py does for ecsworld, and can leave the drawing out. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TRIANGLES = 4 };
static long calls, triangles;
static int drawing = 1;

#define PASS_ON(name, ...)                                 \
    static __typeof__(name) *real;                         \
    if (!real) real = dlsym(RTLD_NEXT, #name);             \
    real(__VA_ARGS__)

static int count(unsigned mode, int corners) {
    calls++;
    triangles += mode == TRIANGLES ? corners / 3 : 0;
    return drawing;
}

void glDrawElements(unsigned mode, int n, unsigned type, const void *indices) {
    if (count(mode, n)) { PASS_ON(glDrawElements, mode, n, type, indices); }
}

void glDrawRangeElements(unsigned mode, unsigned low, unsigned high, int n, unsigned type, const void *indices) {
    if (count(mode, n)) { PASS_ON(glDrawRangeElements, mode, low, high, n, type, indices); }
}

void glDrawArrays(unsigned mode, int first, int n) {
    if (count(mode, n)) { PASS_ON(glDrawArrays, mode, first, n); }
}

void glClear(unsigned mask) {
    if (drawing) { PASS_ON(glClear, mask); }
}

void glXSwapBuffers(void *display, unsigned long window) {
    static FILE *log;
    struct timespec now;
    PASS_ON(glXSwapBuffers, display, window);
    if (!log) log = fopen("frames.log", "w");
    clock_gettime(CLOCK_MONOTONIC, &now);
    fprintf(log, "%ld.%09ld %ld %ld\n", now.tv_sec, now.tv_nsec, calls, triangles);
    fflush(log);
    calls = triangles = 0;
    drawing = access("engine_only", F_OK) != 0;
}
