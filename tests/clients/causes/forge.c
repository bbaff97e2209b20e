// Spends its time in code that it generates, with no unwind tables and a frame too large to copy.
#include <string.h>
#include <sys/mman.h>

int main(void)
{
#ifdef __x86_64__
    // push %rbp; mov %rsp,%rbp; sub $0x8000,%rsp; push $1; 1: dec %edi; jnz 1b; leave; ret
    static const char code[] =
        "\x55\x48\x89\xe5\x48\x81\xec\x00\x80\x00\x00\x6a\x01\xff\xcf\x75\xfc\xc9\xc3";
    void *page =
        mmap(NULL, sizeof code, PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
        return 1;
    memcpy(page, code, sizeof code);
    void (*count_down)(int);
    memcpy((void *)&count_down, (const void *)&page, sizeof count_down);
    for (int i = 0; i < 500; i++)
        count_down(1000000);
    return 0;
#else
    return 1;
#endif
}
