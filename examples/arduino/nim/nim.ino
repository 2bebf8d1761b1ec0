// Nim in the Serial Monitor, at 115200 baud. For other moves, make game.h anew. This one is from:
//
//     nimrom export c moves=nim --name game --output game.h

#define game_HEAP uint8_t
#include "game.h"

const uint8_t START[] = {3, 4, 5};
const uint8_t COUNT = sizeof START;
const bool MISERE = false;
// From 0, which is easy, to 3, which is perfect.
const uint8_t LEVEL = 3;

uint8_t heaps[COUNT];

void reset() {
    for (uint8_t i = 0; i < COUNT; i++) heaps[i] = START[i];
}

void show() {
    for (uint8_t i = 0; i < COUNT; i++) {
        Serial.print(i + 1);
        Serial.print(':');
        for (uint8_t n = 0; n < heaps[i]; n++) Serial.print(F(" o"));
        Serial.println();
    }
}

void greet() {
    Serial.println(F("Type a heap and how many to take, as in: 1 2"));
    show();
}

bool makeYourMove(const long numbers[2], uint8_t count) {
    if (count != 2 || numbers[0] < 1 || numbers[0] > COUNT) return false;
    uint8_t &heap = heaps[numbers[0] - 1];
    if (numbers[1] > heap || !game_is_legal(heap, numbers[1])) return false;
    heap -= numbers[1];
    return true;
}

void makeMyMove(uint32_t chance) {
    uint8_t take = 0;
    const int chosen = game_choose(heaps, COUNT, MISERE, LEVEL, chance, &take);
    heaps[chosen] -= take;
    Serial.print(F("I take "));
    Serial.print(take);
    Serial.print(F(" from heap "));
    Serial.println(chosen + 1);
}

// Starts a new game if the player to move has no move.
bool isOver(bool yourTurn) {
    uint8_t take;
    if (game_choose(heaps, COUNT, MISERE, LEVEL, 0, &take) != game_OVER) return false;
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
