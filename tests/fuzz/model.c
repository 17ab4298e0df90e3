/* Model files. One that loads must also score, explain and describe itself. */
#include "tests/fuzz/fuzz.h"

#include "exchange/report.h"

static bool at_once(void *context)
{
    (void)context;
    return true;
}

static void use(const Model *model)
{
    static Record record;
    static Result result;
    Facts facts;
    Refusal refusal;
    record_enter_words(fuzz_form(), &record,
                       "age=70 sex=m esi=2 rr=24 spo2=91 o2=air sob=y confusion=n wbc=7 lymph=9% "
                       "bun=30mg/dL d_dimer=900ng/mL FEU",
                       &(Dialect){0}, &refusal);
    facts_resolve(fuzz_form(), &record, &facts);
    result_compute(model, &facts, NULL, &result);
    result_explain(&result, &(Interrupt){at_once, NULL});
    FILE *sink = fopen("/dev/null", "w");
    fuzz_expect(sink != NULL);
    report_write_facts(sink, model);
    fclose(sink);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error;
    Model *model = model_load_text(fuzz_form(), "fuzz", (const char *)data, size, &error);
    if (model)
        use(model);
    else
        fuzz_expect(strncmp(error.message, "fuzz:", 5) == 0 && text_is_plain(error.message));
    model_free(model);
    return 0;
}
