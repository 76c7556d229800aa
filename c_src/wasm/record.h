/*
 * A record is a struct on its way to JavaScript, as an array of doubles.
 *
 * Each module's .def file lists a record's fields once, as FIELD(name, shape). The macro below
 * writes them in that order, and the build makes web/generated/records.ts, which reads them back.
 * A shape is NUMBER, FLAG (a boolean), MAYBE (NaN becomes null), or the name of a list of words.
 */
#ifndef TSL_RECORD_H
#define TSL_RECORD_H

#include <string.h>

#define TSL_RECORD_VALUE(name, shape) (double)source.name,

/* Ends a function by returning `value` as a record, which lasts until that function's next call. */
#define TSL_RETURN_RECORD(FIELDS, value)                                                           \
    const __typeof__(value) source = value;                                                        \
    const double values[] = {FIELDS(TSL_RECORD_VALUE)};                                            \
    static double record[sizeof values / sizeof *values];                                          \
    return memcpy(record, values, sizeof values)

#endif
