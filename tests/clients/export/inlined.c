// Spends its time in a function that is inlined into its caller.
static inline __attribute__((always_inline)) void spin(void)
{
    for (volatile int i = 0; i < 50000000; i++) {
    }
}

int main(void)
{
    spin();
    return 0;
}
