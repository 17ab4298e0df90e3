#include "cli/fit/tables.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { NAME_WIDTH = 14, RIVAL_WIDTH = 8 };

static const double significant = 0.05;

static void print_auroc(const ModelFigures *row)
{
    printf("  %.3f %.2f-%.2f", row->auroc, row->auroc_low, row->auroc_high);
}

static void print_rivals(const Rivals *rivals)
{
    char line[RIVAL_MAX * RIVAL_WIDTH + 1] = "";
    for (const RivalFigures *rival = rivals->items; rival < rivals->items + rivals->count; rival++)
        if (isnan(rival->auroc))
            text_append(line, sizeof line, "%-*s", RIVAL_WIDTH, "-");
        else
            text_append(line, sizeof line, "%.2f%c%c  ", rival->auroc,
                        rival->p_value < significant ? '*' : ' ', rival->partial ? '?' : ' ');
    if (rivals->count)
        printf("  %s", text_trim(line));
}

void tables_print_figures(const Recipe *recipe, const ModelFigures *rows, const Rivals *rivals,
                          size_t count)
{
    printf("%*s %5s %6s  AUROC 95%% CI     O/E Slope", NAME_WIDTH, "", "n", "Events");
    for (size_t i = 0; rivals && i < recipe->rival_count; i++)
        printf("%s%-*s", i ? " " : "  ", i + 1 < recipe->rival_count ? RIVAL_WIDTH - 1 : 0,
               recipe->rivals[i]->name);
    putchar('\n');
    for (size_t i = 0; i < count; i++) {
        const ModelFigures *row = &rows[i];
        bool fits = strlen(row->patients) <= NAME_WIDTH;
        if (!fits)
            puts(row->patients);
        printf("%-*s %5.0f %6.0f", NAME_WIDTH, fits ? row->patients : "", row->n, row->events);
        if (isnan(row->auroc)) {
            puts("  too few events");
            continue;
        }
        print_auroc(row);
        printf(" %4.2f %5.2f", row->observed_expected, row->slope);
        if (rivals)
            print_rivals(&rivals[i]);
        putchar('\n');
    }
}

void tables_print_marks(const Recipe *recipe)
{
    if (recipe->rival_count > 0)
        puts("\nThe last columns are the published scores' AUROC on the same patients.\n"
             "* It differs from the model's (DeLong's p < 0.05).\n"
             "? Most of them lack one of its inputs, which counts as normal.");
}

void tables_print_contest_heading(const Contest *contest)
{
    printf("F1 and accuracy are for an alert from a risk of %.0f%%; p is against %s.\n\n",
           100 * contest->threshold, contest->contenders[0].name);
    printf("%14s  AUROC 95%% CI     %6s %5s %5s %8s %5s\n", "", "p", "AP", "F1", "Accuracy", "O/E");
}

static void print_p(double p_value)
{
    if (isnan(p_value))
        printf(" %7s", "");
    else if (p_value < 0.001)
        printf(" %7s", "<0.001");
    else
        printf(" %7.3f", p_value);
}

bool tables_print_contest(const Contest *contest, const char *title, Rows rows, Error *error)
{
    Standings result;
    if (!contest_measure(contest, rows, &result, error))
        return false;
    printf("%s: n %zu, events %zu%s\n", title, result.patients, result.events,
           result.measured ? "" : ", too few to measure");
    for (size_t i = 0; result.measured && i < contest->count; i++) {
        const Standing *standing = &result.standings[i];
        printf("  %-12s", contest->contenders[i].name);
        print_auroc(&standing->figures);
        print_p(standing->p_value);
        printf(" %5.2f %5.2f %7.0f%% %5.2f\n", standing->average_precision, standing->f1,
               100 * standing->accuracy, standing->figures.observed_expected);
    }
    for (size_t i = 0; i < result.rivals.count; i++) {
        const RivalFigures *rival = &result.rivals.items[i];
        if (isnan(rival->auroc))
            continue;
        printf("  %-12s  %.3f %9s", contest->cohort->recipe->rivals[i]->name, rival->auroc, "");
        print_p(rival->p_value);
        puts(rival->partial ? "  most lack one of its inputs" : "");
    }
    return true;
}
