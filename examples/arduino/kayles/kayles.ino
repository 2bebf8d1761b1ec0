// Kayles in the Serial Monitor, at 115200 baud: knock down one pin, or two that stand together.
// Any octal game that starts with 0. can be played so. game.h has both kinds of play, and is from:
//
//     nimrom export c game=kayles --misere --name game --output game.h

#define game_HEAP uint8_t
#include "game.h"

#ifndef game_NAMED
#error "This sketch needs an export with game=, and without --outcomes."
#endif

const int PINS = 12;
// Whether the last move loses.
const bool MISERE = false;
// From 0, which is easy, to 3, which is perfect.
const uint8_t LEVEL = 3;
const bool YOU_START = true;

static_assert(PINS >= 1 && PINS <= 99, "PINS is from 1 to 99.");

bool stands[PINS];
// Whether my first move is still to come. It waits for Enter, since the time of that key is all that
// makes one game differ from the next after a reset.
bool mustOpen;
// Why this export and these settings cannot be played, if that is so.
const __FlashStringHelper *fault;

void reset() {
    for (int pin = 0; pin < PINS; pin++) stands[pin] = true;
    mustOpen = !YOU_START;
}

// Chooses a move, and gives the first and the last pin that it takes, from 0. It returns game_OVER if
// there is no move, and another negative number if the export cannot tell.
int choose(uint8_t level, uint32_t chance, int &first, int &last) {
    // The heap at a pin is the run of pins that starts there, and is empty inside a run.
    uint8_t heaps[PINS] = {0}, leave[2] = {0, 0};
    for (int pin = 0, start = 0; pin < PINS; pin++) {
        if (stands[pin]) heaps[start]++;
        else start = pin + 1;
    }
    const int start = game_choose(heaps, PINS, MISERE, level, chance, leave);
    if (start < 0) return start;
    first = start + leave[0];
    last = start + heaps[start] - leave[1] - 1;
    return 0;
}

bool hasMove() {
    int first, last;
    return choose(0, 0, first, last) != game_OVER;
}

const __FlashStringHelper *findFault() {
    int first, last;
    if (!hasMove()) return F("PINS allows no move.");
    if (choose(3, 0, first, last) < 0) return F("game.h needs --misere, or a larger --upto.");
    if (PINS > 1 && game_is_legal(PINS, 1, PINS - 1)) return F("This game splits with no pin down.");
    return nullptr;
}

// Each pin that stands shows its number.
void show() {
    for (int pin = 0; pin < PINS; pin++) {
        Serial.print(pin >= 9 && stands[pin] ? F(" ") : F("  "));
        if (stands[pin]) Serial.print(pin + 1);
        else Serial.print('.');
    }
    Serial.println();
}

void greet() {
    if (fault) {
        Serial.println(fault);
        return;
    }
    int first = 0, last = 0;
    choose(0, 0, first, last);
    Serial.print(F("Type a pin, or the first and last of some that stand together, as in: "));
    Serial.print(first + 1);
    if (last > first) Serial.print(String(' ') + (last + 1));
    Serial.println();
    show();
    if (mustOpen) Serial.println(F("I start. Press Enter for my move."));
}

bool makeYourMove(const long numbers[2], uint8_t count) {
    if (count == 0 || (count == 2 && numbers[0] == numbers[1])) return false;
    const long first = min(numbers[0], numbers[count - 1]) - 1;
    const long last = max(numbers[0], numbers[count - 1]) - 1;
    if (first < 0 || last >= PINS || !stands[first]) return false;
    // The run of pins around the first is its heap.
    int start = first, end = first;
    while (start > 0 && stands[start - 1]) start--;
    while (end < PINS && stands[end]) end++;
    if (last >= end || !game_is_legal(end - start, first - start, end - last - 1)) return false;
    for (int pin = first; pin <= last; pin++) stands[pin] = false;
    return true;
}

void makeMyMove(uint32_t chance) {
    int first = 0, last = 0;
    choose(LEVEL, chance, first, last);
    Serial.print(F("I knock down"));
    for (int pin = first; pin <= last; pin++) {
        stands[pin] = false;
        Serial.print(' ');
        Serial.print(pin + 1);
    }
    Serial.println();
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
// two small numbers, with spaces, commas or one dash between.
uint8_t readNumbers(long numbers[2]) {
    uint8_t count = 0;
    line.replace(',', ' ');
    for (line.trim(); line.length() > 0; line.trim()) {
        if (count == 1 && line[0] == '-') {
            line.remove(0, 1);
            line.trim();
        }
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
