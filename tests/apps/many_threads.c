/* Starts waiting threads until it has 3,000 or is refused one, and prints how many it has. Given a
 * ggml library, each thread first logs a line through it. */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

static void (*log_line)(int level, const char *pattern, ...);
static sem_t started;

static void *wait_for_ever(void *unused)
{
    if (log_line)
        log_line(2, "%s", "");
    sem_post(&started);
    pause();
    return unused;
}

int main(int count, char **arguments)
{
    if (count > 1 && dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL))
        log_line = dlsym(RTLD_DEFAULT, "ggml_log_internal");
    if (count > 1 && !log_line)
        return 1;
    pthread_key_t key;
    for (int i = 0; i < 40; i++)
        pthread_key_create(&key, NULL);
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, (size_t)256 * 1024);
    sem_init(&started, 0, 0);
    int threads = 0;
    for (pthread_t thread;
         threads < 3000 && pthread_create(&thread, &small_stack, wait_for_ever, NULL) == 0;
         threads++)
        sem_wait(&started);
    printf("%d\n", threads);
    return 0;
}
