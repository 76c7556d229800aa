/* The options of each choice, as OPTION(constant, key, label). */
#ifndef TSL_CHOICES_H
#define TSL_CHOICES_H

#define TSL_INTEGRATORS(OPTION)                                                                    \
    OPTION(TSL_EXPLICIT, "explicit", "Explicit Euler")                                             \
    OPTION(TSL_SEMI_IMPLICIT, "semi-implicit", "Semi-implicit Euler")                              \
    OPTION(TSL_VERLET, "verlet", "Velocity Verlet")                                                \
    OPTION(TSL_RK4, "rk4", "Runge-Kutta 4")

#define TSL_CONTACTS(OPTION)                                                                       \
    OPTION(TSL_OVERLAP, "overlap", "Overlap test")                                                 \
    OPTION(TSL_SWEPT, "swept", "Swept")

#define TSL_SMOOTHINGS(OPTION)                                                                     \
    OPTION(TSL_SMOOTH_PER_FRAME, "per-frame", "Per frame")                                         \
    OPTION(TSL_SMOOTH_LINEAR, "linear", "Times dt")                                                \
    OPTION(TSL_SMOOTH_EXPONENTIAL, "exponential", "Exponential")

#define TSL_LOOPS(OPTION)                                                                          \
    OPTION(TSL_LOOP_PER_FRAME, "per-frame", "Ignores dt")                                          \
    OPTION(TSL_LOOP_VARIABLE, "variable", "Variable dt")                                           \
    OPTION(TSL_LOOP_CAPPED, "capped", "Capped dt")                                                 \
    OPTION(TSL_LOOP_ACCUMULATOR, "accumulator", "Accumulator")                                     \
    OPTION(TSL_LOOP_PACED, "paced", "Paced")

#define TSL_HIDDEN_RULES(OPTION)                                                                   \
    OPTION(TSL_HIDDEN_PAUSE, "pause", "Pause")                                                     \
    OPTION(TSL_HIDDEN_RUN, "run", "No pause")

#define TSL_PRESENTATIONS(OPTION)                                                                  \
    OPTION(TSL_LATEST, "latest", "Latest step")                                                    \
    OPTION(TSL_INTERPOLATE, "interpolate", "Interpolated")                                         \
    OPTION(TSL_EXTRAPOLATE, "extrapolate", "Extrapolated")

#define TSL_DISPLAYS(OPTION)                                                                       \
    OPTION(TSL_MODELLED, "modelled", "Modelled")                                                   \
    OPTION(TSL_SCREEN, "screen", "This screen")                                                    \
    OPTION(TSL_RECORDED, "recorded", "Recorded")

#define TSL_STATUSES(OPTION)                                                                       \
    OPTION(TSL_RUNNING, "running", "Running")                                                      \
    OPTION(TSL_OK, "ok", "Finished")                                                               \
    OPTION(TSL_DIVERGED, "diverged", "Diverged")

#define TSL_EVENTS(OPTION)                                                                         \
    OPTION(TSL_EVENT_HITCH, "hitch", "A frame takes this many ms longer")                          \
    OPTION(TSL_EVENT_HIDDEN, "hidden", "The tab is hidden for this many ms")                       \
    OPTION(TSL_EVENT_KEYS, "keys", "The keys held from now: 1 left, 2 right, 4 jump")

#define TSL_AS_CONSTANT(constant, key, label) constant,
typedef enum { TSL_INTEGRATORS(TSL_AS_CONSTANT) } tsl_integrator;
typedef enum { TSL_CONTACTS(TSL_AS_CONSTANT) } tsl_contact;
typedef enum { TSL_SMOOTHINGS(TSL_AS_CONSTANT) } tsl_smoothing;
typedef enum { TSL_LOOPS(TSL_AS_CONSTANT) } tsl_loop_kind;
typedef enum { TSL_HIDDEN_RULES(TSL_AS_CONSTANT) } tsl_hidden_rule;
typedef enum { TSL_PRESENTATIONS(TSL_AS_CONSTANT) } tsl_presentation;
typedef enum { TSL_DISPLAYS(TSL_AS_CONSTANT) } tsl_display_kind;
typedef enum { TSL_STATUSES(TSL_AS_CONSTANT) } tsl_status;
typedef enum { TSL_EVENTS(TSL_AS_CONSTANT) } tsl_event_kind;

#endif
