/* A starter bot for a Sandtable contest. Put your ideas in choose.
 *
 *     sandtable check-bot GAME FOLDER
 *
 * It reads one request a line, and answers each on a line. What it prints to stderr is its log.
 * A JSON value is handled as a pointer to its first character in the request. */

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns what follows a value. */
static const char *skip(const char *at) {
    if (*at == '"') {
        for (at++; *at != '"'; at++)
            if (*at == '\\') at++;
        return at + 1;
    }
    if (*at != '{' && *at != '[') return at + strcspn(at, ",:]}");
    for (at++; *at != '}' && *at != ']';) at = *at == ',' || *at == ':' ? at + 1 : skip(at);
    return at + 1;
}

/* Returns the item of an array that follows one, or NULL after the last. */
static const char *next(const char *item) {
    item = skip(item);
    return *item == ',' ? item + 1 : NULL;
}

/* Reports whether a value is a string with this text. */
static int is(const char *value, const char *text) {
    size_t length = strlen(text);
    return value[0] == '"' && strncmp(value + 1, text, length) == 0 && value[length + 1] == '"';
}

/* Returns the value of an object's field, or NULL. */
static const char *field(const char *object, const char *name) {
    for (const char *key = object + 1; key && *key == '"'; key = next(skip(key) + 1))
        if (is(key, name)) return skip(key) + 1;
    return NULL;
}

/* Returns an action as a JSON string: an item of the menu, or any other legal action. */
static const char *choose(int pig, const char *view, const char *menu) {
    if (pig) return atoi(field(view, "turn_total")) < 20 ? "\"roll\"" : "\"hold\"";
    const char *chosen = NULL;
    int seen = 0;
    for (const char *item = menu + 1; item; item = next(item))
        if (rand() % ++seen == 0) chosen = item;
    return chosen;
}

int main(void) {
    char *request = NULL;
    size_t room = 0;
    int pig = 0;
    while (getline(&request, &room, stdin) > 0) {
        const char *type = field(request, "type");
        printf("{\"id\":%ld", atol(field(request, "id")));
        if (is(type, "hello")) {
            printf(",\"name\":\"c-starter\"");
        } else if (is(type, "start")) {
            pig = is(field(request, "game"), "pig");
            srand(atoi(field(request, "seed")));
        } else if (is(type, "act")) {
            const char *action = choose(pig, field(request, "view"), field(request, "menu"));
            printf(",\"action\":%.*s", (int)(skip(action) - action), action);
        }
        printf("}\n");
        fflush(stdout);
    }
    free(request);
    return 0;
}
