#include "physics/flight.h"

#include "base/numeric.h"

#include <math.h>

/* A step finds up to this many hits one by one. A ball that is coming to rest has infinitely many,
 * so the rest of its step is left to the closed form in hop(). */
enum { MOST_HITS = 4 };

/* hop() divides by 1 - restitution, which loses digits as that nears 0. Above this restitution it
 * is more accurate to treat the bounce as losing nothing. */
static const double NEARLY_ELASTIC = 1 - 1e-9;

static const tsl_flight AT_REST = {0, 0};

double tsl_time_of_impact(double gap, double speed, double curve) {
    double discriminant = speed * speed - 4 * curve * gap;
    if (discriminant < 0 || (speed >= 0 && curve >= 0)) {
        return INFINITY;
    }
    /* The quadratic's root can be written two ways. Each sign of speed takes the way that does not
     * subtract two nearly equal numbers, which would lose digits. */
    double root = sqrt(discriminant);
    return speed >= 0 ? (speed + root) / (-2 * curve) : 2 * gap / (root - speed);
}

static tsl_flight glide(tsl_flight from, double acceleration, double bend, double seconds) {
    return (tsl_flight){from.position + (from.velocity + bend * acceleration * seconds) * seconds,
                        from.velocity + acceleration * seconds};
}

static double wrap(double value, double period) {
    return tsl_clamp(value - period * floor(value / period), 0, period);
}

/* A body at a steady speed between two elastic walls. Its path is a straight line, folded back on
 * itself at every `width`. */
static tsl_flight shuttle(tsl_flight from, double width, double seconds) {
    double unfolded = wrap(from.position + from.velocity * seconds, 2 * width);
    return unfolded <= width ? (tsl_flight){unfolded, from.velocity}
                             : (tsl_flight){2 * width - unfolded, -from.velocity};
}

/* A ball that leaves the floor at speed `launch`, `seconds` later. With restitution r and a first
 * hop of T seconds, hop n lasts T r^n, so all hops are over after T / (1 - r). At the start of hop
 * n the share of that time still left is r^n. A logarithm of the share left therefore gives n. */
static tsl_flight hop(double launch, const tsl_shaft *shaft, double seconds) {
    double first_hop = -2 * launch / shaft->acceleration;
    if (!(first_hop > 0)) {
        return AT_REST;
    }
    double shrink = 1;
    if (seconds > first_hop && shaft->restitution > NEARLY_ELASTIC) {
        seconds = wrap(seconds, first_hop);
    } else if (seconds > first_hop) {
        double all_hops = first_hop / (1 - shaft->restitution);
        double until_rest = all_hops - seconds;
        if (until_rest <= 0) {
            return AT_REST;
        }
        double log_restitution = tsl_log(shaft->restitution);
        double hops = floor(tsl_log(until_rest / all_hops) / log_restitution);
        shrink = tsl_exp(hops * log_restitution);
        seconds = tsl_clamp(all_hops * shrink - until_rest, 0, first_hop * shrink);
    }
    return glide((tsl_flight){0, launch * shrink}, shaft->acceleration, 0.5, seconds);
}

tsl_flight tsl_flight_exact(tsl_flight from, const tsl_shaft *shaft, double seconds) {
    double acceleration = shaft->acceleration;
    if (acceleration == 0 && shaft->ceiling < INFINITY) {
        return shuttle(from, shaft->ceiling, seconds);
    }
    double impact = tsl_time_of_impact(from.position, from.velocity, 0.5 * acceleration);
    if (seconds <= impact) {
        return glide(from, acceleration, 0.5, seconds);
    }
    double launch = -shaft->restitution * (from.velocity + acceleration * impact);
    return hop(launch, shaft, seconds - impact);
}

static tsl_flight inside(tsl_flight flight, const tsl_shaft *shaft) {
    return (tsl_flight){tsl_clamp(flight.position, 0, shaft->ceiling), flight.velocity};
}

tsl_flight tsl_flight_sweep(tsl_flight from, const tsl_shaft *shaft, double bend, double dt) {
    double curve = bend * shaft->acceleration;
    for (int hit = 0; hit < MOST_HITS; hit++) {
        double to_floor = tsl_time_of_impact(from.position, from.velocity, curve);
        double to_ceiling =
            shaft->ceiling < INFINITY
                ? tsl_time_of_impact(shaft->ceiling - from.position, -from.velocity, -curve)
                : INFINITY;
        double impact = tsl_min(to_floor, to_ceiling);
        if (!(impact <= dt)) {
            return inside(glide(from, shaft->acceleration, bend, dt), shaft);
        }
        from.position = to_floor <= to_ceiling ? 0 : shaft->ceiling;
        from.velocity = -shaft->restitution * (from.velocity + shaft->acceleration * impact);
        if (from.position == 0 && from.velocity == 0) {
            return AT_REST;
        }
        dt -= impact;
    }
    return inside(tsl_flight_exact(from, shaft, dt), shaft);
}
