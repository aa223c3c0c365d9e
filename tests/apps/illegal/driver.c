/* An OpenCL driver that executes the assembly INSTRUCTION as it is loaded. */
#ifndef INSTRUCTION
#define INSTRUCTION "ud2"
#endif

__attribute__((constructor)) static void start_driver(void)
{
    __asm__ volatile(INSTRUCTION);
}
