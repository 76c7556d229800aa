/* What a lane reports at one moment: the rows of tables/fields.def, by name or by index. */
#ifndef TSL_READING_H
#define TSL_READING_H

#define TSL_POINT(name) double name[2];
#define TSL_NUMBER(name) double name;
#define TSL_MAYBE TSL_NUMBER
#define TSL_FLAG TSL_NUMBER
#define TSL_STATUS TSL_NUMBER
#define FIELD(name, shape, ...) TSL_##shape(name)

enum {
    TSL_READING_LENGTH = sizeof(struct {
#include "tables/fields.def"
                         }) /
                         sizeof(double)
};

typedef union {
    struct {
#include "tables/fields.def"
    };
    double values[TSL_READING_LENGTH];
} tsl_reading;

#undef FIELD

#endif
