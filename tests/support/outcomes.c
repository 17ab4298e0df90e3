#include "tests/support/outcomes.h"

#include "base/rng.h"
#include "model/result.h"

#include <ctype.h>
#include <string.h>

const char *test_outcomes(const char *name, int patients, double intercept, double slope)
{
    const char *path = test_path(name);
    FILE *stream = fopen(path, "w");
    require(stream);
    fputs("age,sex,bun (mg/dL),spo2,fio2,resp_rate,ward,died,days\n", stream);
    Rng rng = {(uint64_t)patients};
    for (int i = 0; i < patients; i++) {
        size_t age = 30 + rng_below(&rng, 65), bun = 8 + rng_below(&rng, 70);
        size_t spo2 = 80 + rng_below(&rng, 20), rate = 12 + rng_below(&rng, 25);
        Facts facts;
        facts_resolve(test_form(),
                      test_record(test_format("age=%zu bun=%zumg/dL spo2=%zu", age, bun, spo2)),
                      &facts);
        double risk = result_number(test_model("nocos-6"), &facts);
        bool died = rng_uniform(&rng) < sigmoid(intercept + slope * logit(risk));
        fprintf(stream, "%zu,%s,%zu,%zu,21,%zu,%s,%s,%zu\n", age, i % 2 ? "M" : "female", bun, spo2,
                rate, i % 50 ? "North" : "South", died ? "yes" : "no", 1 + rng_below(&rng, 30));
    }
    require(fclose(stream) == 0);
    return path;
}

json_t *test_json_of(Run run)
{
    static json_t *json;
    if (run.status != 0)
        fail_msg("%s", run.err);
    json_decref(json);
    json = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    require(json);
    return json;
}

json_t *test_member(json_t *json, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, "/");
        json = isdigit((unsigned char)*path) ? json_array_get(json, strtoul(path, NULL, 10))
                                             : json_object_getn(json, path, length);
        path += length + (path[length] == '/');
    }
    return json;
}

double test_number_at(json_t *json, const char *path)
{
    if (!json_is_number(test_member(json, path)))
        fail_msg("no number at %s", path);
    return json_number_value(test_member(json, path));
}
