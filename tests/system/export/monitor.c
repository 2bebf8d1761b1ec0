/* Runs a program for the Uno in simavr, with its UART on standard input and output. simavr's own
 * command takes no input. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

/* A byte is typed every two milliseconds, and PAUSE stands for a second and a half with none. */
#define PAUSE 1
#define HERTZ 16000000
#define CYCLES_A_BYTE (HERTZ / 500)

static void show(avr_irq_t *irq, uint32_t byte, void *context) {
    (void)irq, (void)context;
    putchar((int)byte);
    fflush(stdout);
}

int main(int count, char **words) {
    elf_firmware_t firmware = {0};
    avr_t *chip = avr_make_mcu_by_name("atmega328p");
    if (count != 2 || elf_read_firmware(words[1], &firmware) != 0) return 2;
    avr_init(chip);
    firmware.frequency = HERTZ;
    avr_load_firmware(chip, &firmware);
    puts("# loaded\r");
    fflush(stdout);

    uint32_t no_flags = 0;
    avr_ioctl(chip, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_t *uart = avr_io_getirq(chip, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(uart + UART_IRQ_OUTPUT, show, NULL);
    fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
    for (int wait = 1;;) {
        for (avr_cycle_count_t end = chip->cycle + wait * CYCLES_A_BYTE; chip->cycle < end;) {
            if (avr_run(chip) == cpu_Crashed) return 1;
        }
        unsigned char byte;
        const ssize_t typed = read(STDIN_FILENO, &byte, 1);
        if (typed == 0) return 0;
        wait = typed == 1 && byte == PAUSE ? 750 : 1;
        if (typed == 1 && byte != PAUSE) avr_raise_irq(uart + UART_IRQ_INPUT, byte);
    }
}
