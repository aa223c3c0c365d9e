#include <stdio.h>

float get_rows(void);
float scale(float value);

int main(void)
{
    printf("%g\n", (double)scale(get_rows()));
    return 0;
}
