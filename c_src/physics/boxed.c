/*
 * The kernels for bodies between walls. Contact is rare, so a block of motions is stepped as if it
 * were free, and one test on its extremes tells whether any of it has left the box.
 */
#include "base/simd.h"
#include "physics/blocks.h"
#include "physics/flight.h"

#include <math.h>
#include <stdbool.h>

enum { BLOCK = 4 };

/* With swept contact a block does not stay in registers from one step to the next. So a tile of
 * this many motions (16 kB) takes all of its steps while it is in the processor's cache. */
enum { TILE = 512 };

TSL_INLINE tsl_mask outside(tsl_pair position, const tsl_box *box) {
    return (tsl_mask)(position < 0) | (tsl_mask)(position > box->ceiling);
}

/* Steps a block as if there were no walls, and returns whether any of it ends outside the box. */
TSL_INLINE bool step_freely(tsl_integrator method, const tsl_box *box, bool has_lid,
                            const tsl_motion *from, tsl_motion *to, tsl_pair dt) {
    FOR_EACH(i, BLOCK) {
        to[i] = tsl_integrate(method, tsl_uniform_force, box->acceleration, from[i], dt);
    }
    if (!has_lid) {
        /* With only a floor at 0, outside means negative, so the sign bits can be ORed together. A
         * position of -0 raises a false alarm, which the exact test in mirror() then ignores. */
        tsl_mask signs = {0, 0};
        FOR_EACH(i, BLOCK) {
            signs |= (tsl_mask)to[i].position;
        }
        return tsl_mask_bits(signs);
    }
    tsl_pair lowest = to[0].position, highest = lowest;
    FOR_EACH(i, BLOCK - 1) {
        lowest = tsl_lesser(lowest, to[i + 1].position);
        highest = tsl_greater(highest, to[i + 1].position);
    }
    return tsl_mask_bits((tsl_mask)(lowest < 0) | (tsl_mask)(highest > box->ceiling));
}

/* The overlap rule: mirror the position in the wall that it passed, and reverse and scale the
 * velocity. A body so fast that its mirror image is beyond the other wall is put on the first. */
TSL_INLINE tsl_motion mirror(tsl_motion moved, const tsl_box *box) {
    tsl_pair position = moved.position;
    tsl_mask hit = outside(position, box);
    tsl_pair wall = tsl_choose((tsl_mask)(position > box->ceiling), box->ceiling, tsl_both(0));
    tsl_pair mirrored = tsl_choose(hit, 2 * wall - position, position);
    return (tsl_motion){tsl_choose(outside(mirrored, box), wall, mirrored),
                        tsl_choose(hit, -box->restitution * moved.velocity, moved.velocity)};
}

/* Steps a block in registers until it has taken every step or something has hit a wall. There are
 * too few registers to mirror it as well, so it is then stored, mirrored and loaded again. */
TSL_INLINE void overlap_block(tsl_integrator method, const tsl_box *box, bool has_lid,
                              tsl_motion *motions, tsl_pair dt, int steps) {
    do {
        tsl_motion block[BLOCK];
        copy_block(block, motions, BLOCK);
        bool has_hit;
        do {
            has_hit = step_freely(method, box, has_lid, block, block, dt);
        } while (--steps > 0 && !has_hit);
        copy_block(motions, block, BLOCK);
        for (int i = 0; has_hit && i < BLOCK; i++) {
            motions[i] = mirror(motions[i], box);
        }
    } while (steps > 0);
}

TSL_INLINE void overlap_blocks(tsl_integrator method, tsl_box box, bool has_lid, tsl_batch batch) {
    for (tsl_motion *next = batch.motions, *end = next + batch.count; next < end; next += BLOCK) {
        overlap_block(method, &box, has_lid, next, tsl_both(batch.dt), batch.steps);
    }
}

/* Keeps the step on each axis where it ends inside the box. An axis where it does not is left as it
 * was, and gets a bit in the result so that sweep() can do its step. An axis that lies still on the
 * floor gets no bit, since it would stay there. */
TSL_INLINE unsigned step_unless_hit(tsl_motion *motion, tsl_motion moved, const tsl_box *box) {
    tsl_motion from = *motion;
    tsl_mask hit = outside(moved.position, box);
    *motion = (tsl_motion){tsl_choose(hit, from.position, moved.position),
                           tsl_choose(hit, from.velocity, moved.velocity)};
    return tsl_mask_bits(hit & ((tsl_mask)(from.position != 0) | (tsl_mask)(from.velocity != 0)));
}

/* Takes one step, with exact times of impact, on each of `axes`. Bit n stands for axis n % 2 of
 * motion n / 2. */
static void sweep(tsl_motion *motions, unsigned axes, const tsl_box *box, const tsl_batch *batch) {
    for (; axes; axes &= axes - 1) {
        int bit = __builtin_ctz(axes), axis = bit % 2;
        double *position = tsl_half(&motions[bit / 2].position, axis);
        double *velocity = tsl_half(&motions[bit / 2].velocity, axis);
        tsl_shaft shaft = {*tsl_half(&box->acceleration, axis), *tsl_half(&box->ceiling, axis),
                           *tsl_half(&box->restitution, axis)};
        tsl_flight to = tsl_flight_sweep((tsl_flight){*position, *velocity}, &shaft,
                                         tsl_path_bend(batch->integrator), batch->dt);
        *position = to.position;
        *velocity = to.velocity;
    }
}

TSL_INLINE tsl_motion step_through(const tsl_motion *from, const tsl_box *box,
                                   const tsl_batch *batch) {
    return tsl_integrate(batch->integrator, tsl_uniform_force, box->acceleration, *from,
                         tsl_both(batch->dt));
}

/* Steps the blocks that stay inside the box, and lists the others in `hits`. Those are handled
 * afterwards, because any more code in this loop would push its values out of registers. */
TSL_INLINE size_t list_hits(tsl_integrator method, tsl_box box, tsl_batch tile, tsl_motion **hits) {
    size_t count = 0;
    for (tsl_motion *next = tile.motions, *end = next + tile.count; next < end; next += BLOCK) {
        tsl_motion moved[BLOCK];
        if (step_freely(method, &box, true, next, moved, tsl_both(tile.dt))) {
            hits[count++] = next;
        } else {
            copy_block(next, moved, BLOCK);
        }
    }
    return count;
}

TSL_INLINE bool is_at_rest(const tsl_motion *block) {
    tsl_mask bits = {0, 0};
    FOR_EACH(i, BLOCK) {
        bits |= (tsl_mask)block[i].position | (tsl_mask)block[i].velocity;
    }
    return !tsl_mask_bits((tsl_mask)((tsl_pair)bits != 0));
}

static void sweep_tile(const tsl_box *box, const tsl_batch *tile) {
    tsl_motion *hits[TILE / BLOCK];
    unsigned axes[TILE / BLOCK];
    size_t count = 0, moving = 0;
    FOR_INTEGRATOR(tile->integrator, count = list_hits(method, *box, *tile, hits));
    for (size_t hit = 0; hit < count; hit++) {
        tsl_motion *block = hits[hit];
        if (!is_at_rest(block)) {
            unsigned found = 0;
            for (int i = 0; i < BLOCK; i++) {
                found |= step_unless_hit(block + i, step_through(block + i, box, tile), box)
                         << 2 * i;
            }
            hits[moving] = block;
            axes[moving] = found;
            moving += found != 0;
        }
    }
    for (size_t hit = 0; hit < moving; hit++) {
        sweep(hits[hit], axes[hit], box, tile);
    }
}

static void sweep_blocks(const tsl_box *box, tsl_batch batch) {
    tsl_batch tile = batch;
    for (; batch.count > 0; batch.count -= tile.count, tile.motions += tile.count) {
        tile.count = batch.count < TILE ? batch.count : TILE;
        for (int step = 0; step < batch.steps; step++) {
            sweep_tile(box, &tile);
        }
    }
}

static void step_one(tsl_motion *motion, const tsl_box *box, const tsl_batch *batch) {
    for (int step = 0; step < batch->steps; step++) {
        tsl_motion moved = step_through(motion, box, batch);
        if (!tsl_mask_bits(outside(moved.position, box))) {
            *motion = moved;
        } else if (box->contact == TSL_OVERLAP) {
            *motion = mirror(moved, box);
        } else {
            sweep(motion, step_unless_hit(motion, moved, box), box, batch);
        }
    }
}

void tsl_step_boxed(const tsl_batch *batch, const tsl_box *box) {
    tsl_batch blocks = *batch;
    blocks.count -= batch->count % BLOCK;
    if (box->contact == TSL_SWEPT) {
        sweep_blocks(box, blocks);
    } else if (tsl_min(box->ceiling[0], box->ceiling[1]) < INFINITY) {
        FOR_INTEGRATOR(blocks.integrator, overlap_blocks(method, *box, true, blocks));
    } else {
        FOR_INTEGRATOR(blocks.integrator, overlap_blocks(method, *box, false, blocks));
    }
    for (size_t i = blocks.count; i < batch->count; i++) {
        step_one(batch->motions + i, box, batch);
    }
}
