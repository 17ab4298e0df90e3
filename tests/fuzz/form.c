/* Form files. The input stands in for the shipped file that begins most like it. */
#include "tests/fuzz/fuzz.h"

#include "base/files.h"
#include "form/facts.h"

#define FOLDER "build/fuzz/forms"

static const char *const names[] = {"form.yaml",   "derived.yaml", "rules.yaml",    "patient.yaml",
                                    "triage.yaml", "history.yaml", "symptoms.yaml", "labs.yaml"};

static void write_file(const char *name, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    Error error;
    fuzz_expect(files_join(path, FOLDER, name, &error) && files_make_parents(path, &error));
    FILE *stream = fopen(path, "w");
    fuzz_expect(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
}

static void use(const Form *form)
{
    static Record record;
    Facts facts;
    Notice notices[NOTICE_MAX];
    for (int i = 0; i < form->typed_count; i++) {
        Refusal refusal;
        char shown[VALUE_TEXT_SIZE];
        record_enter(form, &record, form_ref(i), form->fields[i].choice_count ? "1" : "30",
                     &(Dialect){0}, &refusal);
        value_format(shown, &form->fields[i], &record.values[i], true);
    }
    facts_resolve(form, &record, &facts);
    facts_notices(form, &facts, &facts, notices);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char *shipped[COUNT_OF(names)];
    static size_t sizes[COUNT_OF(names)];
    size_t nearest = 0, longest = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[PATH_MAX];
        if (!shipped[i]) {
            fuzz_expect(files_join(path, "forms", names[i], &error) &&
                        (shipped[i] = files_read(path, 1 << 20, &sizes[i], &error)));
            write_file(names[i], shipped[i], sizes[i]);
        }
        size_t same = 0;
        while (same < size && same < sizes[i] && data[same] == (uint8_t)shipped[i][same])
            same++;
        if (same > longest) {
            longest = same;
            nearest = i;
        }
    }
    write_file(names[nearest], data, size);
    Form *form = form_load(FOLDER, &error);
    if (form)
        use(form);
    form_free(form);
    write_file(names[nearest], shipped[nearest], sizes[nearest]);
    return 0;
}
