#include "tests/support/support.h"

#include "base/rng.h"
#include "stats/plot.h"

#include <locale.h>
#include <math.h>

static const char *picture(const Plot *plot, int columns, int rows)
{
    PlotCell *cells = calloc((size_t)columns * (size_t)rows + 1, sizeof *cells);
    FILE *stream = fopen(test_path("plot"), "w");
    require(cells && stream && setlocale(LC_CTYPE, "C.UTF-8"));
    plot_draw(plot, cells, columns, rows);
    plot_write(stream, cells, columns, rows);
    fclose(stream);
    free(cells);
    return test_read(test_path("plot"));
}

static void steps_marks_and_gaps_in_ascii(void **state)
{
    (void)state;
    const double x[] = {0, 10, 15, 20}, y[] = {100, 50, NAN, 0};
    const PlotSeries series = {x, y, 4, PLOT_STEPS, L'*', L'o'};
    assert_string_equal(picture(&(Plot){&series, 1, .x = {0, 0, " d"}, .y = {0, 100, "%"}}, 28, 7),
                        "  100%+o**********\n"
                        "      |          *\n"
                        "   50%+          o\n"
                        "      |\n"
                        "    0%+                    o\n"
                        "      ++---------+---------+\n"
                        "      0 d      10 d     20 d\n");
}

static void a_fine_line_in_braille(void **state)
{
    (void)state;
    const double x[] = {0, 1};
    const PlotSeries series = {x, x, 2, PLOT_LINE};
    assert_string_equal(picture(&(Plot){&series, 1, .utf8 = true}, 16, 4), "     1┤    ⢀⡠⠤⠒⠉\n"
                                                                           "     0┤⣀⠤⠒⠊⠁\n"
                                                                           "      └┬───────┬\n"
                                                                           "       0       1\n");
}

/* The grid is allocated exactly, so the sanitisers see any stray write. */
static void any_numbers_stay_inside_any_grid(void **state)
{
    (void)state;
    static const double odd[] = {0, 1, -3, 1e-9, 1e15, -1e300, 1e300, NAN, INFINITY, 42.5};
    Rng rng = {2};
    for (int round = 0; round < 500; round++) {
        double numbers[6];
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            numbers[i] = odd[rng_below(&rng, COUNT_OF(odd))];
        const PlotSeries series = {numbers, numbers + 3, rng_below(&rng, 4),
                                   (PlotStyle)(round % 3)};
        int columns = (int)rng_below(&rng, 40), rows = (int)rng_below(&rng, 12), lines = 0;
        for (const char *at = picture(&(Plot){&series, 1}, columns, rows); *at; at++)
            lines += *at == '\n';
        assert_int_equal(lines, rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_marks_and_gaps_in_ascii),
        cmocka_unit_test(a_fine_line_in_braille),
        cmocka_unit_test(any_numbers_stay_inside_any_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
