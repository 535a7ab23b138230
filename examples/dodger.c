/* A walking agent that speaks the line protocol. It goes right while that is safe, and comes back.
 *
 *     cc -o dodger dodger.c
 *     annita walk cave.grid --agent dodger
 */
#include <stdio.h>

static int steps; /* from the start */
static int turns; /* of the two that face home */

static const char *choose(int stench, int breeze, int glitter, int bump)
{
    if (bump)
        steps--;
    if (turns == 0 && !(stench || breeze || glitter || bump)) {
        steps++;
        return "forward";
    }
    if (steps == 0)
        return "climb";
    if (turns == 1 && glitter)
        return "grab";
    if (turns < 2) {
        turns++;
        return "left";
    }
    steps--;
    return "forward";
}

int main(void)
{
    char line[100];
    int stench, breeze, glitter, bump, scream;

    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "percept %d %d %d %d %d", &stench, &breeze, &glitter, &bump, &scream) == 5) {
            printf("action %s\n", choose(stench, breeze, glitter, bump));
            fflush(stdout);
        } else { /* "cave" or "end": the next percept is at the start again */
            steps = turns = 0;
        }
    }
    return 0;
}
