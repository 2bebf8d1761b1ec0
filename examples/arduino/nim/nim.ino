// Nim in the Serial Monitor, at 115200 baud. For 21 sticks, make START {21}, game_MOST 3 and MISERE true.

// The heaps, each of up to 255.
const uint8_t START[] = {3, 4, 5};
// The largest take.
#define game_MOST 255
// Whether the last move loses.
const bool MISERE = false;
// From 0, which is easy, to 3, which is perfect.
const uint8_t LEVEL = 3;
const bool YOU_START = true;

// For any other moves, delete game_MOST and make game.h anew. This one is from:
//
//     nimrom export c moves=1..255 --name game --output game.h
#define game_HEAP uint8_t
#include "game.h"

#if !defined(game_OVER) || defined(game_NAMED)
#error "This sketch needs an export with moves=, and without --outcomes."
#endif

const size_t COUNT = sizeof START;
uint8_t heaps[COUNT];
// Whether my first move is still to come. It waits for Enter, since the time of that key is all that
// makes one game differ from the next after a reset.
bool mustOpen;
// Why this export and these settings cannot be played, if that is so.
const __FlashStringHelper *fault;

void reset() {
    for (size_t i = 0; i < COUNT; i++) heaps[i] = START[i];
    mustOpen = !YOU_START;
}

bool hasMove() {
    uint8_t take;
    return game_choose(heaps, COUNT, MISERE, 0, 0, &take) != game_OVER;
}

const __FlashStringHelper *findFault() {
    uint8_t take;
    if (!hasMove()) return F("START allows no move.");
    if (game_choose(heaps, COUNT, MISERE, 3, 0, &take) < 0) return F("START is past game.h's --upto.");
    return nullptr;
}

// Shows each heap as in "Heap 1 has 3: o o o". The count is for those who cannot see the counters.
void show() {
    for (size_t i = 0; i < COUNT; i++) {
        Serial.print(F("Heap "));
        Serial.print(i + 1);
        Serial.print(F(" has "));
        Serial.print(heaps[i]);
        Serial.print(':');
        for (uint8_t n = 0; n < heaps[i]; n++) Serial.print(F(" o"));
        Serial.println();
    }
}

// Lists the takes that the largest heap allows, with each run of them as in "1 to 3".
void sayRules() {
    uint8_t largest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (START[i] > largest) largest = START[i];
    }
    Serial.print(F("Take"));
    for (int take = 1, runs = 0; take <= largest; take++) {
        if (!game_is_legal(largest, take)) continue;
        const int least = take;
        while (take < largest && game_is_legal(largest, take + 1)) take++;
        Serial.print(runs++ > 0 ? F(" or ") : F(" "));
        Serial.print(least);
        if (take == least) continue;
        Serial.print(F(" to "));
        Serial.print(take);
    }
    Serial.print(F(" from a heap. Whoever makes the last move "));
    Serial.println(MISERE ? F("loses.") : F("wins."));
}

bool makeYourMove(const long numbers[2], uint8_t count) {
    // The heap's number may be left out while only one heap has counters.
    long number = count == 2 ? numbers[0] : 0;
    for (size_t i = 0; count == 1 && i < COUNT; i++) {
        if (heaps[i] > 0) number = number == 0 ? (long)i + 1 : -1;
    }
    if (number < 1 || number > (long)COUNT) return false;
    uint8_t &heap = heaps[number - 1];
    const long take = numbers[count - 1];
    if (take > heap || !game_is_legal(heap, take)) return false;
    heap -= take;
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

// Says who has won, if the player to move has no move.
bool isOver(bool yourTurn) {
    if (hasMove()) return false;
    Serial.println(yourTurn == MISERE ? F("You win!") : F("I win."));
    return true;
}

// Makes my move, and tells whether the game goes on.
bool reply() {
    // No two people type at the same microsecond.
    randomSeed(micros());
    makeMyMove(random(0x7FFFFFFF));
    if (isOver(true)) return false;
    show();
    return true;
}

void greet() {
    if (fault) {
        Serial.println(fault);
        return;
    }
    sayRules();
    Serial.println(COUNT == 1 ? F("Type a number to take.") : F("Type a heap and how many to take."));
    show();
    if (mustOpen) Serial.println(F("I start. Press Enter for my move."));
}

void startAgain() {
    Serial.println(F("A new game."));
    reset();
    greet();
}

// What has been typed of this line, and when the last key came.
String line;
unsigned long lastKey;
bool afterReturn, wasOpen;

// Adds a key to the line. A stray byte, which is one that is not printable ASCII, stays there and
// spoils the move. It may be part of a digit, such as a full-width 1, and without it 12 would read as 2.
void addKey(uint8_t key) {
    // A longer line is no move, and must not fill the RAM. Its last byte is made a stray one.
    const unsigned LONGEST = 24;
    const char STRAY = '\xFF';
    // Blanks, control keys and bytes that UTF-8 never uses are no part of a digit, so they may come first.
    if (line.length() == 0 && (key <= ' ' || key >= 0xF8)) return;
    if (line.length() == LONGEST) return;
    if (key == '\t') key = ' ';
    line += key < ' ' || line.length() == LONGEST - 1 ? STRAY : (char)key;
    // So may the byte order mark that starts some files.
    if (line == "\xEF\xBB\xBF") line = "";
}

// Takes the keys that have come, and tells whether they end a line.
bool hasLine() {
    while (Serial.available() > 0) {
        const uint8_t key = Serial.read();
        const bool endsNothing = key == '\n' && afterReturn;
        afterReturn = key == '\r';
        lastKey = millis();
        if (key == '\r' || key == '\n') {
            if (!endsNothing) return true;
        } else if (key == '\b' || key == 0x7F) {
            // A stray byte is never erased, since there is no telling how many of them one key sent.
            const int last = (int)line.length() - 1;
            if (last >= 0 && isPrintable((uint8_t)line[last])) line.remove(last);
        } else {
            addKey(key);
        }
    }
    if (line.length() > 0 && millis() - lastKey > 4000) {
        line = "";
        Serial.println(F("No Enter came. In the Serial Monitor, set the line ending to New Line."));
        Serial.println(F("Then type your whole move again."));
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
    fault = findFault();
}

void loop() {
    // A board with native USB drops what it prints until its port is opened.
    const bool isOpen = static_cast<bool>(Serial);
    if (isOpen && !wasOpen) greet();
    wasOpen = isOpen;
    if (!hasLine()) return;

    // Some boards cannot tell that their port was opened, so an empty line shows the game.
    long numbers[2];
    if (line.length() == 0 && mustOpen && !fault) {
        mustOpen = false;
        if (!reply()) startAgain();
    } else if (line.length() == 0 || mustOpen || fault) {
        greet();
    } else if (!makeYourMove(numbers, readNumbers(numbers))) {
        Serial.println(F("That is not a move."));
        greet();
    } else if (isOver(false) || !reply()) {
        startAgain();
    }
    line = "";
}
