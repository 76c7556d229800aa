#include "base/numeric.h"

#include <math.h>

static const double LN_2 = 0.6931471805599453;

/* e^x = 2^n e^r, with n whole and |r| at most 0.35. Then 14 terms of e^r's series are enough. */
double tsl_exp(double x) {
    /* Beyond this the answer is 0 or infinity anyway, and the exponent must fit an int. */
    x = tsl_clamp(x, -800, 800);
    double doublings = floor(x / LN_2 + 0.5);
    double rest = x - doublings * LN_2;
    double result = 1;
    for (int term = 14; term > 0; term--) {
        result = 1 + result * rest / term;
    }
    return isnan(x) ? x : ldexp(result, (int)doublings);
}

/* ln x = n ln 2 + ln f, with n whole and f between 0.75 and 1.5. */
double tsl_log(double x) {
    int doublings;
    double fraction = frexp(x, &doublings);
    if (fraction < 0.75) {
        fraction *= 2;
        doublings--;
    }
    /* ln f = 2 atanh((f - 1) / (f + 1)) */
    double ratio = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int odd = 25; odd > 0; odd -= 2) {
        series = 1.0 / odd + series * ratio * ratio;
    }
    return 2 * ratio * series + doublings * LN_2;
}

/* Takes off whole half turns, each of which only flips both signs. The series of cos and sin for
 * the angle that is left are summed side by side, one in each half of the pair. */
tsl_pair tsl_circle(double turns) {
    double halves = floor(2 * turns + 0.5);
    double angle = (turns - halves / 2) * TSL_TAU;
    tsl_pair series = {1, 1};
    for (int power = 22; power > 0; power -= 2) {
        series = 1 - series * angle * angle / (tsl_pair){power * (power - 1), power * (power + 1)};
    }
    double sign = halves == 2 * floor(halves / 2) ? 1 : -1;
    return series * (tsl_pair){sign, sign * angle};
}
