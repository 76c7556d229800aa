/* One axis of one body under uniform acceleration, with a floor at 0 and perhaps a ceiling. */
#ifndef TSL_FLIGHT_H
#define TSL_FLIGHT_H

typedef struct {
    double position, velocity;
} tsl_flight;

typedef struct {
    double acceleration, ceiling, restitution;
} tsl_shaft;

/* When gap + speed t + curve t² first comes down to zero, for gap >= 0. Infinity if never. */
double tsl_time_of_impact(double gap, double speed, double curve);

/*
 * The true flight after `seconds`, however many bounces that takes. It covers a body that falls
 * and never reaches the ceiling, and one that coasts between elastic walls.
 */
tsl_flight tsl_flight_exact(tsl_flight from, const tsl_shaft *shaft, double seconds);

/* One step along an integrator's own path (see tsl_path_bend), bouncing wherever it hits. */
tsl_flight tsl_flight_sweep(tsl_flight from, const tsl_shaft *shaft, double bend, double dt);

#endif
