// A server with one planted mistake: it holds the lock on its prices while it fetches new ones.
#include <pthread.h>
#include <unistd.h>

enum { REQUESTS = 300, RELOADS = 3, MILLISECOND = 1000 };

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): the threads share it.
static pthread_mutex_t prices_lock = PTHREAD_MUTEX_INITIALIZER;

static unsigned render_page(unsigned seed)
{
    for (volatile int i = 0; i < 1000000; i++)
        seed = seed * 31 + 7;
    return seed;
}

static void look_up_price(void)
{
    pthread_mutex_lock(&prices_lock);
    pthread_mutex_unlock(&prices_lock);
}

static unsigned handle_request(unsigned number)
{
    look_up_price();
    return render_page(number);
}

static void reload_prices(void)
{
    pthread_mutex_lock(&prices_lock);
    usleep(200 * MILLISECOND); // The network.
    pthread_mutex_unlock(&prices_lock);
}

static void *keep_prices_fresh(void *unused)
{
    for (int i = 0; i < RELOADS; i++) {
        usleep(30 * MILLISECOND);
        reload_prices();
    }
    return unused;
}

int main(void)
{
    pthread_t reloader;
    pthread_create(&reloader, NULL, keep_prices_fresh, NULL);
    for (unsigned number = 0; number < REQUESTS; number++) {
        handle_request(number);
        usleep(MILLISECOND);
    }
    return pthread_join(reloader, NULL);
}
