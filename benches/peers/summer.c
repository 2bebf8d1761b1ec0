/* Summer as a contestant would write it: a table, scanf, fgets and printf. */
#include <ctype.h>
#include <stdio.h>

#define MAX 10000

int main(void) {
    static const int cups[] = {1, 3, 7, 8};
    static char wins[MAX + 1], even[MAX + 1] = {1}, odd[MAX + 1];
    for (int n = 1; n <= MAX; n++) {
        for (int i = 0; i < 4 && cups[i] <= n; i++) {
            wins[n] |= !wins[n - cups[i]];
            even[n] |= odd[n - cups[i]];
            odd[n] |= even[n - cups[i]];
        }
    }

    int n;
    char name[128];
    while (scanf("%d ", &n) == 1 && fgets(name, sizeof name, stdin)) {
        int girl = isupper((unsigned char)name[0]);
        printf("%s\n", (girl ? !even[n] : wins[n]) ? "Yes!" : "Nooo!!!");
    }
    return 0;
}
