#include "cli/bedside/validate.h"

#include "base/text.h"
#include "stats/figures.h"

#include <math.h>
#include <string.h>

/* Returned by value, so that several can stand in one printf. */
typedef struct {
    char text[96];
} Words;

double validate_number(json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

static const char *text_of(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static Words figure(json_t *object, const char *key, int decimals)
{
    Words words = {"-"};
    double value = validate_number(object, key);
    if (!isnan(value))
        snprintf(words.text, sizeof words.text, "%.*f", decimals, value);
    return words;
}

static Words percent(json_t *object, const char *key)
{
    Words words = {"-"};
    double value = validate_number(object, key);
    if (!isnan(value))
        snprintf(words.text, sizeof words.text, "%.1f%%", 100 * value);
    return words;
}

/* Adds the key's interval, if it has one. */
static Words with_interval(Words words, json_t *object, const char *key, double scale, int decimals)
{
    Words name = {""};
    text_append(name.text, sizeof name.text, "%s_interval", key);
    double low, high;
    if (json_unpack(json_object_get(object, name.text), "[FF]", &low, &high) == 0)
        text_append(words.text, sizeof words.text, " (%.*f to %.*f)", decimals, scale * low,
                    decimals, scale * high);
    return words;
}

static Words estimate(json_t *object, const char *key, int decimals)
{
    return with_interval(figure(object, key, decimals), object, key, 1, decimals);
}

static Words p_value(json_t *object)
{
    return validate_number(object, "p_value") < 0.001 ? (Words){"<0.001"}
                                                      : figure(object, "p_value", 3);
}

static Words threshold(json_t *alert)
{
    Words words = percent(alert, "threshold");
    if (strcmp(text_of(alert, "scale"), "total") == 0)
        snprintf(words.text, sizeof words.text, "total %.4g", validate_number(alert, "threshold"));
    return words;
}

static void print_summary(json_t *model)
{
    static const char *const VERDICTS[][2] = {
        {"none", "No sure and material miscalibration on these patients."},
        {"overstates", "MISCALIBRATED: it overstates these patients' risk."},
        {"understates", "MISCALIBRATED: it understates these patients' risk."},
        {"too_extreme", "MISCALIBRATED: its low risks are too low and its high risks too high."},
        {"too_timid", "MISCALIBRATED: its low risks are too high and its high risks too low."},
        {"", "Too few events to judge its calibration."},
    };
    printf("\n%s, version %s\n", text_of(model, "model"), text_of(model, "version"));
    printf("  AUROC              %s\n", estimate(model, "auroc", 3).text);
    printf("  Average precision  %s\n", figure(model, "average_precision", 3).text);
    if (isnan(validate_number(model, "brier"))) {
        puts("  It gives no risk, so it has no calibration.");
        return;
    }
    printf("  Brier score        %s\n", figure(model, "brier", 3).text);
    printf("  Observed/expected  %s, with %s events expected\n",
           estimate(model, "observed_expected", 2).text, figure(model, "expected", 0).text);
    printf("  Calibration slope  %s\n", estimate(model, "calibration_slope", 2).text);
    for (size_t i = 0; i < COUNT_OF(VERDICTS); i++)
        if (strcmp(text_of(model, "miscalibration"), VERDICTS[i][0]) == 0)
            printf("  %s\n", VERDICTS[i][1]);
}

static void print_alert(json_t *alert, const char *note)
{
    Words name = threshold(alert);
    text_append(name.text, sizeof name.text, "%s", note);
    printf("  %-20s %6s %6s %6s %6s %5s %11s %9s\n", name.text, percent(alert, "sensitivity").text,
           percent(alert, "specificity").text, percent(alert, "ppv").text,
           percent(alert, "npv").text, figure(alert, "f1", 2).text,
           figure(alert, "net_benefit", 3).text, figure(alert, "net_benefit_alerting_all", 3).text);
}

static void print_alerts(json_t *model)
{
    printf("\n  %-20s %6s %6s %6s %6s %5s %11s %9s\n", "Alert from", "Sens.", "Spec.", "PPV", "NPV",
           "F1", "Net benefit", "Alert all");
    size_t i;
    json_t *alert;
    json_array_foreach (json_object_get(model, "thresholds"), i, alert)
        print_alert(alert, "");
    print_alert(json_object_get(model, "youden"), " (Youden)");
}

static void print_categories(json_t *model)
{
    size_t i;
    json_t *row;
    json_array_foreach (json_object_get(model, "categories"), i, row) {
        if (i == 0)
            printf("\n  %-24s %8s %7s %10s  %s\n", "Category", "Patients", "Events", "Mean risk",
                   "Observed");
        printf("  %-24s %8s %7s %10s  %s\n", text_of(row, "category"), figure(row, "n", 0).text,
               figure(row, "events", 0).text, percent(row, "mean_risk").text,
               with_interval(percent(row, "observed"), row, "observed", 100, 1).text);
    }
}

static void print_survival(json_t *survival)
{
    json_t *alerted = json_object_get(survival, "alerted"),
           *others = json_object_get(survival, "others");
    printf("\n  Alerted from %s: %s events in %s patients, against %s in %s others.\n",
           threshold(survival).text, figure(alerted, "events", 0).text,
           figure(alerted, "n", 0).text, figure(others, "events", 0).text,
           figure(others, "n", 0).text);
    printf("  Log-rank chi-squared %s, p %s\n", figure(survival, "log_rank_chi_squared", 1).text,
           p_value(survival).text);
}

static void print_comparisons(json_t *validation)
{
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(validation, "comparisons"), i, pair) {
        if (i == 0)
            puts("\nDifferences in AUROC on the same patients (DeLong's test)");
        printf("  %s less %s: %s, p %s\n", text_of(pair, "first"), text_of(pair, "second"),
               estimate(pair, "auroc_difference", 3).text, p_value(pair).text);
    }
}

static void print_groups(json_t *validation, size_t index, const char *id)
{
    printf("\n%s by %s\n  %-14s %8s %7s  %-23s %s\n", id, text_of(validation, "by"), "Group",
           "Patients", "Events", "AUROC", "Observed/expected");
    double ungrouped = validate_number(validation, "n");
    size_t i;
    json_t *group;
    json_array_foreach (json_object_get(validation, "groups"), i, group) {
        json_t *model = json_array_get(json_object_get(group, "models"), index);
        ungrouped -= validate_number(group, "n");
        printf("  %-14s %8s %7s  ", text_of(group, "group"), figure(group, "n", 0).text,
               figure(group, "events", 0).text);
        if (model)
            printf("%-23s %s\n", estimate(model, "auroc", 3).text,
                   estimate(model, "observed_expected", 2).text);
        else
            printf("under %d events: no figure\n", EVENTS_TO_MEASURE);
    }
    if (ungrouped > 0)
        printf("  %-14s %8.0f\n", "not recorded", ungrouped);
}

static void print_heading(json_t *validation)
{
    double patients = validate_number(validation, "n"),
           events = validate_number(validation, "events");
    double left_out = validate_number(validation, "rows") - patients;
    double open = validate_number(validation, "still_open"),
           untimed = validate_number(validation, "without_time");
    printf("Outcome: %s\n%.0f patients, %.0f events (%.1f%%); %.0f left out. Intervals are 95%%.\n",
           text_of(validation, "outcome"), patients, events, 100 * events / patients, left_out);
    if (open > 0)
        printf("Stays still open, counted as having had no further outcome: %.0f\n", open);
    if (json_object_get(json_array_get(json_object_get(validation, "models"), 0), "survival") ==
        NULL)
        printf("No survival curves: %.0f patients have no days of follow-up (--time COLUMN).\n",
               untimed);
    else if (untimed > 0)
        printf("Not in the survival curves, for want of a time: %.0f\n", untimed);
}

void validate_print(json_t *validation, bool with_plots)
{
    print_heading(validation);
    size_t i;
    json_t *model, *models = json_object_get(validation, "models");
    json_array_foreach (models, i, model) {
        print_summary(model);
        print_alerts(model);
        print_categories(model);
        if (json_object_get(model, "survival"))
            print_survival(json_object_get(model, "survival"));
        if (with_plots)
            validate_plot(model);
    }
    print_comparisons(validation);
    if (json_object_get(validation, "groups"))
        json_array_foreach (models, i, model)
            print_groups(validation, i, text_of(model, "model"));
}
