// Kayles in the Serial Monitor, at 115200 baud: knock down one pin, or two that stand together.
// game.h has both kinds of play, and is from:
//
//     nimrom export c game=kayles --misere --name game --output game.h

#define game_HEAP uint8_t
#include "game.h"

// Up to 99.
const uint8_t PINS = 12;
const bool MISERE = false;
// From 0, which is easy, to 3, which is perfect.
const uint8_t LEVEL = 3;

bool stands[PINS];

void reset() {
    for (uint8_t pin = 0; pin < PINS; pin++) stands[pin] = true;
}

// Each pin that stands shows its number.
void show() {
    for (uint8_t pin = 0; pin < PINS; pin++) {
        Serial.print(pin >= 9 && stands[pin] ? F(" ") : F("  "));
        if (stands[pin]) Serial.print(pin + 1);
        else Serial.print('.');
    }
    Serial.println();
}

void greet() {
    Serial.println(F("Type a pin, or two that stand together, as in: 4 5"));
    show();
}

bool makeYourMove(const long numbers[2], uint8_t count) {
    if (count == 0) return false;
    const long first = min(numbers[0], numbers[count - 1]), last = max(numbers[0], numbers[count - 1]);
    if (first < 1 || last > PINS || last - first != count - 1) return false;
    if (!stands[first - 1] || !stands[last - 1]) return false;
    stands[first - 1] = stands[last - 1] = false;
    return true;
}

void makeMyMove(uint32_t chance) {
    // The heap at a pin is the run of pins that starts there, and is empty inside a run.
    uint8_t heaps[PINS] = {0}, leave[2] = {0, 0};
    for (uint8_t pin = 0, start = 0; pin < PINS; pin++) {
        if (stands[pin]) heaps[start]++;
        else start = pin + 1;
    }
    const int start = game_choose(heaps, PINS, MISERE, LEVEL, chance, leave);
    Serial.print(F("I knock down"));
    for (int pin = start + leave[0]; pin < start + heaps[start] - leave[1]; pin++) {
        stands[pin] = false;
        Serial.print(' ');
        Serial.print(pin + 1);
    }
    Serial.println();
}

// Starts a new game if the player to move has no move.
bool isOver(bool yourTurn) {
    for (uint8_t pin = 0; pin < PINS; pin++) {
        if (stands[pin]) return false;
    }
    Serial.println(yourTurn == MISERE ? F("You win!") : F("I win."));
    Serial.println(F("A new game."));
    reset();
    greet();
    return true;
}

// What has been typed of this line, and when the last key came.
String line;
unsigned long lastKey;
bool wasTold, wasOpen;

// Takes the keys that have come, and tells whether they end a line.
bool hasLine() {
    while (Serial.available() > 0) {
        const char key = Serial.read();
        lastKey = millis();
        if (key == '\r' || key == '\n') {
            line.trim();
            if (line.length() > 0) return true;
        } else if (key == '\b' || key == 0x7F) {
            if (line.length() > 0) line.remove(line.length() - 1);
        } else {
            // A longer line is no move, and must not fill the RAM.
            if (line.length() >= 24) line = "?";
            line += key;
        }
    }
    if (line.length() > 0 && millis() - lastKey > 4000 && !wasTold) {
        Serial.println(F("Press Enter. In the Serial Monitor, set the line ending to New Line."));
        wasTold = true;
    }
    return false;
}

// Reads the line's numbers, and tells how many there are. It is 0 unless the line has only one or
// two small numbers, with spaces or commas between.
uint8_t readNumbers(long numbers[2]) {
    uint8_t count = 0;
    line.replace(',', ' ');
    for (line.trim(); line.length() > 0; line.trim()) {
        unsigned digits = 0;
        while (isDigit(line[digits])) digits++;
        if (count == 2 || digits == 0 || digits > 3) return 0;
        numbers[count++] = line.substring(0, digits).toInt();
        line.remove(0, digits);
    }
    return count;
}

void setup() {
    Serial.begin(115200);
    reset();
}

void loop() {
    // A board with native USB drops what it prints until its port is opened.
    const bool isOpen = Serial;
    if (isOpen && !wasOpen) greet();
    wasOpen = isOpen;
    if (!hasLine()) return;

    long numbers[2];
    const uint8_t count = readNumbers(numbers);
    line = "";
    if (!makeYourMove(numbers, count)) {
        Serial.println(F("That is not a move."));
        greet();
    } else if (!isOver(false)) {
        // No two people type at the same microsecond.
        randomSeed(micros());
        makeMyMove(random(0x7FFFFFFF));
        if (!isOver(true)) show();
    }
}
