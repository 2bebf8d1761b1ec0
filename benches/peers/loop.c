/* The Grundy value of the heap N with moves 42, 146, 188 and 247, a value at a time. It looks for
 * no period, and keeps only the last 256 values, each as a bit. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static unsigned char bits[256];
    unsigned long long n = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    for (unsigned long long heap = 0; heap <= n; heap++) {
        unsigned reached = bits[(heap - 42) % 256] | bits[(heap - 146) % 256] |
                           bits[(heap - 188) % 256] | bits[(heap - 247) % 256];
        bits[heap % 256] = ~reached & (reached + 1);
    }
    printf("%d\n", __builtin_ctz(bits[n % 256]));
    return 0;
}
