/* A keystroke's scoring and explaining allocate nothing, once each model has been explained. */
#include "tests/support/support.h"

#include "model/assessment.h"

#include <string.h>

static long allocations;

/* The library allocates with these two, which take the place of the C library's. */
void *calloc(size_t count, size_t size)
{
    void *bytes = malloc(count * size);
    allocations++;
    if (bytes)
        explicit_bzero(bytes, count * size);
    return bytes;
}

void *reallocarray(void *items, size_t count, size_t size)
{
    allocations++;
    return realloc(items, count * size);
}

#define REQUIRED "sex=m esi=2 spo2=91 fio2=40 dyspnoea=y confusion=n wbc=7 lymphocytes=12% "

static void scoring_allocates_nothing(void **state)
{
    static Assessment assessment;
    const Record *first =
        test_record(REQUIRED "age=72 rr=28 urea=9mmol/L d_dimer=900ng/mLFEU crp=120mg/L");
    const Record *second =
        test_record(REQUIRED "age=45 rr=18 urea=4mmol/L d_dimer=300ng/mLFEU diabetes=y");
    const Library *library = test_library();
    assessment_of_record(&assessment, library, first);
    allocations = 0;
    require(assessment_explain(&assessment));
    assert_true(allocations > 0);

    allocations = 0;
    assessment_of_record(&assessment, library, second);
    require(assessment_explain(&assessment));
    assert_int_equal(allocations, 0);
    for (int i = 0; i < library->count; i++)
        if (model_is_fitted(library->models[i]))
            assert_true(assessment.results[i].bar_count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(scoring_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
