/* Fits a calibration to raw outputs that were made out of fold. */
#ifndef BEDSIDE_FIT_CALIBRATE_H
#define BEDSIDE_FIT_CALIBRATE_H

#include "base/error.h"
#include "model/calibration.h"
#include "stats/sample.h"

/* Logistic regression on a straight line, or on a natural cubic spline of three or four knots if
 * that rises throughout and has the lower AIC. Fails if the outcome does not rise with the output.
 */
bool calibrate(Cases raws, Calibration *calibration, Error *error);

#endif
