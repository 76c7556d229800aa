/* Drops a ball for one second on the real clock. However the frames fall, it ends in one place.
 *
 *     cc -Ic_src examples/fall.c c_src/paced/tsl_paced.c -lm -o fall && ./fall
 */
#define _POSIX_C_SOURCE 200809L

#include "paced/tsl_paced.h"

#include <stdio.h>
#include <time.h>

typedef struct {
    double height, velocity;
} ball;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Stands in for a buffer swap. */
static void wait_for_display(void) {
    struct timespec frame = {0, 40000000};
    nanosleep(&frame, NULL);
}

int main(void) {
    tsl_paced_config config = tsl_paced_defaults();
    tsl_paced loop;
    tsl_paced_init(&loop, config);
    double dt = 1 / config.step_hz;
    ball current = {10, 0};
    ball previous = current;

    for (;;) {
        tsl_paced_plan plan = tsl_paced_frame(&loop, now_ms());
        for (int64_t tick = plan.tick; tick < plan.tick + plan.steps; tick++) {
            if (tick == 60) {
                printf("after 60 steps: %.5f m\n", current.height);
                return 0;
            }
            previous = current;
            current.velocity -= 9.81 * dt;
            current.height += current.velocity * dt;
        }
        double drawn = previous.height + (current.height - previous.height) * plan.alpha;
        printf("%*s\n", (int)(drawn * 6), "o");
        wait_for_display();
    }
}
