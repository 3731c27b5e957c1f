/* Linked into a C or C++ program to work around sandbox restrictions. With the linker's
   --wrap=f, a call of f goes to __wrap_f, and __real_f is the original. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

/* glibc's tmpfile always uses /tmp. This one uses the working directory. */
FILE *__wrap_tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int fd = mkstemp(name);
    if (fd < 0) return NULL;
    unlink(name);
    return fdopen(fd, "w+b");
}

#ifdef LLOYD_STACK_MB
/* `ulimit -s` limits only the first thread's stack, so main runs on a second thread. */
int __real_main(int argc, char **argv, char **envp);

static void *run_main(void *argv) { exit(__real_main(1, (char **)argv, __environ)); }

int __wrap_main(int argc, char **argv) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)LLOYD_STACK_MB << 20);
    if (pthread_create(&thread, &attributes, run_main, argv)) run_main(argv);
    return pthread_join(thread, NULL);
}
#endif

#ifdef __cplusplus
}
#endif
