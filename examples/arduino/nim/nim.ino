// Nim in the Serial Monitor, at 115200 baud. Make game.h beside this file first:
//
//     nimrom export c moves=nim --name game --output game.h
//
// Any other moves work too.

#define game_HEAP uint8_t
#include "game.h"

const uint8_t START[] = {3, 4, 5};
const uint8_t COUNT = sizeof START;
const bool MISERE = false;
// From 0, which is easy, to 3, which is perfect.
const uint8_t LEVEL = 3;

uint8_t heaps[COUNT];

void show() {
    for (uint8_t i = 0; i < COUNT; i++) {
        Serial.print(i + 1);
        Serial.print(':');
        for (uint8_t n = 0; n < heaps[i]; n++) Serial.print(F(" o"));
        Serial.println();
    }
}

void start() {
    memcpy(heaps, START, COUNT);
    Serial.println(F("A new game. Type a heap and how many to take, as in: 1 2"));
    show();
}

// Ends the game if the player to move has no move.
bool isOver(bool yourTurn) {
    uint8_t take;
    if (game_choose(heaps, COUNT, MISERE, LEVEL, 0, &take) != game_OVER) return false;
    Serial.println(yourTurn == MISERE ? F("You win!") : F("I win."));
    start();
    return true;
}

// Reads a line, however the monitor ends it: with CR, LF, both, or a second of silence.
String readLine() {
    String line;
    for (char next; Serial.readBytes(&next, 1) == 1 && next != '\r' && next != '\n';) {
        // A longer line is no move, and must not fill the RAM.
        if (line.length() >= 16) line = "?";
        line += next;
    }
    line.trim();
    return line;
}

void setup() {
    Serial.begin(115200);
    start();
}

void loop() {
    if (!Serial.available()) return;
    const String line = readLine();
    if (line.length() == 0) return;

    unsigned heap, count;
    char extra;
    if (sscanf(line.c_str(), "%3u%*[ ,]%3u%c", &heap, &count, &extra) != 2 || heap < 1 ||
        heap > COUNT || count > heaps[heap - 1] || !game_is_legal(heaps[heap - 1], count)) {
        Serial.println(F("That is not a move. Type a heap and how many to take."));
        return;
    }
    heaps[heap - 1] -= count;
    if (isOver(false)) return;

    // No two people type at the same microsecond.
    randomSeed(micros());
    uint8_t take;
    const int chosen = game_choose(heaps, COUNT, MISERE, LEVEL, random(), &take);
    heaps[chosen] -= take;
    Serial.print(F("I take "));
    Serial.print(take);
    Serial.print(F(" from heap "));
    Serial.println(chosen + 1);
    if (!isOver(true)) show();
}
