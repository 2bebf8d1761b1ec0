/* Take-away tasks as a contestant would write them.
 *
 *     contest win N MOVES        who wins the heap N
 *     contest outcomes N MOVES   W or L for the heaps 1 to N
 *     contest table N MOVES      the Grundy values of the heaps 0 to N
 *     contest nim                who wins the heaps on standard input
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int *moves, count;

/* A name, or a rising list with commas. */
static void list_moves(char *set, int n) {
    moves = malloc((n + 1000) * sizeof *moves);
    if (!strcmp(set, "squares")) {
        for (int i = 1; i * i <= n; i++) moves[count++] = i * i;
    } else if (!strcmp(set, "powers")) {
        for (int i = 1; i <= n; i *= 2) moves[count++] = i;
    } else if (!strcmp(set, "fibonacci")) {
        for (int a = 1, b = 2; a <= n; b += a, a = b - a) moves[count++] = a;
    } else if (!strcmp(set, "primes")) {
        char *composite = calloc(n + 1, 1);
        for (long i = 2; i <= n; i++) {
            if (composite[i]) continue;
            moves[count++] = i;
            for (long j = i * i; j <= n; j += i) composite[j] = 1;
        }
    } else {
        for (char *word = strtok(set, ","); word; word = strtok(NULL, ",")) moves[count++] = atoi(word);
    }
}

/* Marks upwards from each losing heap, which beats looking down from every heap. */
static char *outcomes(int n) {
    char *letters = calloc(n + 2, 1);
    memset(letters, 'L', n + 1);
    for (int heap = 0; heap <= n; heap++) {
        if (letters[heap] == 'W') continue;
        for (int i = 0, end = count; i < end && heap + moves[i] <= n; i++) letters[heap + moves[i]] = 'W';
    }
    return letters;
}

static void table(int n) {
    int *values = malloc((n + 1) * sizeof *values), *seen = calloc(count + 2, sizeof *seen);
    for (int heap = 0; heap <= n; heap++) {
        for (int i = 0, end = count; i < end && moves[i] <= heap; i++) seen[values[heap - moves[i]]] = heap + 1;
        int value = 0;
        while (seen[value] == heap + 1) value++;
        values[heap] = value;
        printf(heap < n ? "%d " : "%d\n", value);
    }
}

int main(int argc, char **argv) {
    if (argc == 2) {
        unsigned long long heap, sum = 0;
        while (scanf("%llu", &heap) == 1) sum ^= heap;
        puts(sum ? "win" : "lose");
        return 0;
    }
    int n = atoi(argv[2]);
    list_moves(argv[3], n);
    if (!strcmp(argv[1], "table")) {
        table(n);
    } else if (!strcmp(argv[1], "win")) {
        puts(outcomes(n)[n] == 'W' ? "win" : "lose");
    } else {
        puts(outcomes(n) + 1);
    }
    return 0;
}
