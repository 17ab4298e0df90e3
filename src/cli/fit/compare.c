#include "base/text.h"
#include "cli/fit/commands.h"
#include "fit/analysis/contrast.h"
#include "stats/plot.h"
#include "stats/sample.h"

#include <locale.h>
#include <math.h>

enum { BINS = 10, HISTOGRAM_WIDTH = 64 };

static char letter(size_t group)
{
    return (char)('A' + group);
}

static double share_of(size_t patients, Sorted group)
{
    return group.count ? (double)patients / (double)group.count : 0;
}

static void print_test(const char *name, const char *symbol, Significance test, const char *note)
{
    if (isnan(test.statistic))
        return;
    printf("  %s: %s %.3f, ", name, symbol, test.statistic);
    if (test.p_value < 0.001)
        printf("p <0.001%s\n", note);
    else
        printf("p %.3f%s\n", test.p_value, note);
}

static void print_levels(const Variable *variable, const Sorted *values, size_t count)
{
    printf("  %14s", "");
    for (size_t g = 0; g < count; g++)
        printf(" %14c", letter(g));
    for (int level = 0; level < variable->level_count; level++) {
        printf("\n  %-14s", variable->levels[level]);
        for (size_t g = 0; g < count; g++) {
            size_t patients = contrast_count(values[g], level, level + 1);
            printf(" %7zu %5.1f%%", patients, 100 * share_of(patients, values[g]));
        }
    }
    putchar('\n');
    bool sparse;
    Significance test = significance_chi_squared(values, count, &sparse);
    print_test("Chi-squared", "X2", test, sparse ? " (rough: a cell expects under 5)" : "");
}

static void print_numbers(const Sorted *values, size_t count)
{
    for (size_t g = 0; g < count; g++) {
        const double *sorted = values[g].values;
        size_t n = values[g].count;
        printf("  %c  n %-6zu", letter(g), n);
        if (n)
            printf("  median %.5g (quartiles %.5g to %.5g), mean %.5g",
                   sample_quantile(sorted, n, 0.5), sample_quantile(sorted, n, 0.25),
                   sample_quantile(sorted, n, 0.75), sample_mean(sorted, n));
        putchar('\n');
    }
    print_test("ANOVA", "F", significance_anova(values, count), "");
    print_test("Kruskal-Wallis", "H", significance_kruskal_wallis(values, count), "");
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++) {
            char name[32];
            snprintf(name, sizeof name, "Kolmogorov-Smirnov, %c and %c", letter(a), letter(b));
            print_test(name, "distance", significance_kolmogorov_smirnov(values[a], values[b]), "");
        }
}

/* Round edges across the middle 95% of every group; the end bins take the tails. Returns the number
 * of bins, with edges[0] and the last edge infinite. */
static int choose_edges(const Sorted *values, size_t count, double edges[BINS + 3])
{
    double low = INFINITY, high = -INFINITY;
    for (size_t g = 0; g < count; g++) {
        low = fmin(low, sample_quantile(values[g].values, values[g].count, 0.025));
        high = fmax(high, sample_quantile(values[g].values, values[g].count, 0.975));
    }
    double width = high > low ? plot_round_step((high - low) / BINS) : 1;
    int bins = 1;
    edges[0] = -INFINITY;
    do /* to six places, like the values, so that 3 x 0.1 is 0.3 */
        edges[bins] = round((floor(low / width) + bins) * width * 1e6) / 1e6;
    while (edges[bins++] + width <= high && bins < BINS + 2);
    edges[bins] = INFINITY;
    return bins;
}

static void print_histograms(const Sorted *values, size_t count)
{
    double edges[BINS + 3], shares[BINS + 2][GROUP_MAX], tallest = 0;
    int bins = choose_edges(values, count, edges), width = HISTOGRAM_WIDTH / (int)count - 6;
    for (int bin = 0; bin < bins; bin++)
        for (size_t g = 0; g < count; g++) {
            shares[bin][g] =
                share_of(contrast_count(values[g], edges[bin], edges[bin + 1]), values[g]);
            tallest = fmax(tallest, shares[bin][g]);
        }
    printf("  %14s", "");
    for (size_t g = 0; g < count; g++)
        printf("%*c", g ? width + 6 : 5, letter(g));
    for (int bin = 0; bin < bins; bin++) {
        printf("\n  %-5s %8g", bin ? "from" : "under", edges[bin ? bin : 1]);
        for (size_t g = 0; g < count; g++) {
            int length = (int)lround(width * shares[bin][g] / tallest);
            printf(" %3.0f%%%s", 100 * shares[bin][g], length || g + 1 < count ? " " : "");
            for (int i = 0; i < (g + 1 < count ? width : length); i++)
                fputs(i >= length ? " " : plot_locale_is_utf8() ? "█" : "#", stdout);
        }
    }
    putchar('\n');
}

static bool print_variable(const Variable *variable, const Groups *groups, bool histograms,
                           Error *error)
{
    Arena arena = {0};
    Sorted values[GROUP_MAX];
    bool ok = contrast_split(&arena, variable, groups, values, error);
    size_t filled = 0;
    for (size_t g = 0; ok && g < groups->count; g++)
        filled += values[g].count > 0;
    if (ok && (variable->flaw || filled < 2)) {
        cli_say("%s is not compared: %s", variable->name,
                variable->flaw ? variable->flaw : "fewer than two groups have it");
    } else if (ok) {
        const char *unit = variable_unit(variable);
        printf("\n%s%s%s\n", variable->name, *unit ? ", " : "", unit);
        if (variable->level_count)
            print_levels(variable, values, groups->count);
        else
            print_numbers(values, groups->count);
        if (histograms && !variable->level_count)
            print_histograms(values, groups->count);
    }
    arena_free(&arena);
    return ok;
}

static bool print_comparison(Survey *survey, const SurveyPlan *plan, bool histograms, Error *error)
{
    Groups groups;
    if (!contrast_groups(survey, plan, &groups, error))
        return false;
    size_t ungrouped = survey->rows;
    for (size_t g = 0; g < groups.count; g++) {
        printf("%c  %s: %zu patients\n", letter(g), groups.names[g], groups.sizes[g]);
        ungrouped -= groups.sizes[g];
    }
    if (ungrouped)
        printf("Left out, with no %s: %zu\n", survey->variables[0].name, ungrouped);
    puts("Differences between groups are associations, not effects of treatment.\n"
         "The p-values are not adjusted for the number of tests.");
    for (size_t i = plan->by ? 1 : 0; i < survey->variable_count; i++)
        if (!print_variable(&survey->variables[i], &groups, histograms, error))
            return false;
    return true;
}

static int compare_run(Cli *cli)
{
    CliList columns = {0};
    SurveyPlan plan = {.names = columns.items};
    bool no_plots = false;
    const CliOption options[] = {
        {"by", "COLUMN", "compare the groups that this column makes", .text = &plan.by},
        {"column", "NAME", "compare only this field or column; repeatable", .list = &columns},
        {"no-plots", NULL, "leave out the histograms", .flag = &no_plots},
        {0},
    };
    if (!cli_parse(cli, options, 1, SURVEY_FILE_MAX))
        return cli->status;
    if (cli->word_count == 1 && !plan.by)
        return cli_usage_error(cli, "give a second cohort, or --by COLUMN");
    for (int i = 0; i < cli->word_count; i++)
        plan.paths[i] = cli->words[i];

    (void)setlocale(LC_CTYPE, "");
    Site site;
    Survey survey = {0};
    Error error;
    bool ok = site_open(&site, &cli->site, &error);
    plan.form = site.form;
    plan.units = &site.units;
    ok = ok && survey_read(&survey, &plan, &error) &&
         print_comparison(&survey, &plan, !no_plots, &error);
    survey_free(&survey);
    site_close(&site);
    return ok ? EXIT_OK : cli_fail(&error);
}

const CliCommand compare_commands[] = {
    {"compare", "COHORT.csv [OTHER.csv] [--by COLUMN]",
     "Compare two cohorts, or the groups within them, column by column.", compare_run},
    {0},
};
