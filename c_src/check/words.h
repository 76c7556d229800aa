/* The words of a verdict, each list as WORD(constant, text). The build gives them to TypeScript. */
#ifndef TSL_WORDS_H
#define TSL_WORDS_H

#define TSL_SEVERITIES(WORD)                                                                       \
    WORD(TSL_NONE, "none") WORD(TSL_SLIGHT, "slight") WORD(TSL_NOTICEABLE, "noticeable")

#define TSL_AGREEMENTS(WORD)                                                                       \
    WORD(TSL_TIGHT, "tight")                                                                       \
    WORD(TSL_WITHIN_A_FRAME, "within-a-frame")                                                     \
    WORD(TSL_LOSES_TIME, "loses-time") WORD(TSL_DIFFERS, "differs")

#define TSL_DIAGNOSES(WORD)                                                                        \
    WORD(TSL_INDEPENDENT, "independent")                                                           \
    WORD(TSL_IGNORES_DT, "ignores-dt")                                                             \
    WORD(TSL_EXTRA_DT, "extra-dt")                                                                 \
    WORD(TSL_FIRST_ORDER, "first-order")                                                           \
    WORD(TSL_HIGHER_ORDER, "higher-order")                                                         \
    WORD(TSL_UNSTABLE, "unstable")                                                                 \
    WORD(TSL_LONG_FRAMES, "long-frames")                                                           \
    WORD(TSL_SHORT_FRAMES, "short-frames")                                                         \
    WORD(TSL_EMPTY_FRAMES, "empty-frames")                                                         \
    WORD(TSL_NOT_DETERMINISTIC, "not-deterministic") WORD(TSL_NOT_FINITE, "not-finite")

/* What a player sees: it moves at another speed, peaks elsewhere, stays on for another time,
 * goes round at another pace, or is simply somewhere else. */
#define TSL_EFFECTS(WORD)                                                                          \
    WORD(TSL_SPEED, "speed")                                                                       \
    WORD(TSL_PEAK, "peak")                                                                         \
    WORD(TSL_DURATION, "duration") WORD(TSL_CYCLE, "cycle") WORD(TSL_OFFSET, "offset")

/* An item of a list whose items come and go, and that list's length, are judged more loosely. */
#define TSL_ROLES(WORD) WORD(TSL_PLAIN, "plain") WORD(TSL_ITEM, "item") WORD(TSL_LENGTH, "length")

/* The displays that every check has, in order. Any number of others follow. The first five have
 * the frames of 60 fps: played again; with one and four frames of no length after each; and with
 * the same few frames stalled, for a long time and for a longer one. */
#define TSL_STANDARD_DISPLAYS(WORD)                                                                \
    WORD(TSL_AGAIN, "again")                                                                       \
    WORD(TSL_PADDED, "padded")                                                                     \
    WORD(TSL_PADDED_MORE, "padded more")                                                           \
    WORD(TSL_STALLED, "stalled")                                                                   \
    WORD(TSL_STALLED_MORE, "stalled more")                                                         \
    WORD(TSL_AT_480, "480")                                                                        \
    WORD(TSL_AT_240, "240")                                                                        \
    WORD(TSL_AT_165, "165")                                                                        \
    WORD(TSL_AT_144, "144")                                                                        \
    WORD(TSL_AT_120, "120")                                                                        \
    WORD(TSL_AT_75, "75")                                                                          \
    WORD(TSL_AT_60, "60") WORD(TSL_AT_30, "30") WORD(TSL_AT_20, "20") WORD(TSL_JITTERY, "jittery")

#define TSL_WORD_CONSTANT(constant, text) constant,
typedef enum { TSL_SEVERITIES(TSL_WORD_CONSTANT) } tsl_severity;
typedef enum { TSL_AGREEMENTS(TSL_WORD_CONSTANT) } tsl_agreement;
typedef enum { TSL_DIAGNOSES(TSL_WORD_CONSTANT) } tsl_diagnosis;
typedef enum { TSL_EFFECTS(TSL_WORD_CONSTANT) } tsl_effect_kind;
typedef enum { TSL_ROLES(TSL_WORD_CONSTANT) } tsl_role;
enum { TSL_STANDARD_DISPLAYS(TSL_WORD_CONSTANT) TSL_OTHER_DISPLAYS };

#endif
