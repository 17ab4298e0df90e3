#include "cli/bedside/validate.h"

#include "stats/discrimination.h"
#include "stats/plot.h"

#include <math.h>

enum { COLUMNS = 62, ROWS = 13, POINTS = ROC_POINTS };

static const double DIAGONAL[] = {0, 100};

static void show(const char *title, const PlotSeries series[2], PlotAxis x, PlotAxis y)
{
    PlotCell cells[ROWS * COLUMNS];
    plot_draw(&(Plot){series, 2, x, y, plot_locale_is_utf8()}, cells, COLUMNS, ROWS);
    printf("\n  %s\n", title);
    plot_write(stdout, cells, COLUMNS, ROWS);
}

static double item(json_t *list, size_t index)
{
    json_t *number = json_array_get(list, index);
    return number ? json_number_value(number) : NAN;
}

/* A fine line is dotted in ASCII, like the diagonal. */
static wchar_t bold_stroke(void)
{
    return plot_locale_is_utf8() ? 0 : L'*';
}

static void show_roc(json_t *roc)
{
    double x[ROC_POINTS], y[ROC_POINTS];
    for (size_t i = 0; i < ROC_POINTS; i++) {
        x[i] = 100.0 * (double)i / (ROC_POINTS - 1);
        y[i] = 100 * item(roc, i);
    }
    const PlotSeries series[] = {{DIAGONAL, DIAGONAL, 2, PLOT_LINE, .stroke = L'.'},
                                 {x, y, ROC_POINTS, PLOT_LINE, .stroke = bold_stroke()}};
    show("ROC curve: sensitivity (up) against false-positive rate", series, (PlotAxis){0, 100, "%"},
         (PlotAxis){0, 100, "%"});
}

static void show_calibration(json_t *bins)
{
    double x[POINTS], y[POINTS], top = 0;
    size_t count = 0;
    for (json_t *bin; count < POINTS && (bin = json_array_get(bins, count)); count++) {
        x[count] = 100 * validate_number(bin, "mean_risk");
        y[count] = 100 * validate_number(bin, "observed");
        top = fmax(top, 10 * ceil(fmax(x[count], y[count]) / 10));
    }
    const double diagonal[] = {0, top};
    const PlotSeries series[] = {{diagonal, diagonal, 2, PLOT_LINE, .stroke = L'.'},
                                 {x, y, count, PLOT_POINTS, .mark = L'o'}};
    show("Calibration: observed (up) against predicted, by tenths; the dots are ideal", series,
         (PlotAxis){0, top, "%"}, (PlotAxis){0, top, "%"});
}

/* The last step at which a twentieth are still followed: a few very long stays would squeeze the
 * rest of the plot against its edge. */
static double well_followed_until(json_t *curve)
{
    json_t *at_risk = json_object_get(curve, "at_risk");
    size_t step = 0;
    while (item(at_risk, step + 1) >= item(at_risk, 0) / 20)
        step++;
    return item(json_object_get(curve, "days"), step);
}

/* A curve may have a step for each patient, so it is read at evenly spaced times. */
static PlotSeries sample_curve(json_t *curve, double until, double x[POINTS], double y[POINTS],
                               wchar_t stroke)
{
    json_t *days = json_object_get(curve, "days"), *shares = json_object_get(curve, "event_free");
    double last = fmin(until, item(days, json_array_size(days) - 1));
    for (size_t i = 0, step = 0; i < POINTS; i++) {
        x[i] = last * ((double)i / (POINTS - 1));
        while (item(days, step + 1) <= x[i])
            step++;
        y[i] = 100 * item(shares, step);
    }
    return (PlotSeries){x, y, POINTS, PLOT_STEPS, .stroke = stroke};
}

static void show_survival(json_t *survival)
{
    json_t *others = json_object_get(survival, "others");
    json_t *alerted = json_object_get(survival, "alerted");
    double until = fmax(1, fmax(well_followed_until(others), well_followed_until(alerted)));
    double x[2][POINTS], y[2][POINTS];
    const PlotSeries series[] = {sample_curve(others, until, x[0], y[0], 0),
                                 sample_curve(alerted, until, x[1], y[1], L'#')};
    show("Kaplan-Meier: free of the outcome, by day; # is alerted, the dots the others", series,
         (PlotAxis){0, 0, " d"}, (PlotAxis){0, 100, "%"});
}

void validate_plot(json_t *model)
{
    show_roc(json_object_get(model, "roc"));
    if (json_object_get(model, "calibration"))
        show_calibration(json_object_get(model, "calibration"));
    if (json_object_get(model, "survival"))
        show_survival(json_object_get(model, "survival"));
}
