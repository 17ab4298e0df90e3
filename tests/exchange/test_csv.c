#include "tests/support/support.h"

#include "base/rng.h"
#include "base/text.h"
#include "exchange/patients.h"
#include "exchange/sheet.h"

#include <math.h>
#include <string.h>

/* Each row's canonical values, or its error, on a line. */
static const char *read_file(const char *path)
{
    const Form *form = test_form();
    char out[4096] = "";
    Error error;
    Patients *patients = patients_open(form, path, NULL, (const char *[]){"id", NULL}, &error);
    if (!patients)
        return test_format("refused: %s", error.message);
    RowStatus status;
    while ((status = patients_next(patients, &error)) < ROW_END) {
        for (int i = 0; status == ROW_OK && i < form->typed_count; i++)
            if (patients->record.values[i].state == VALUE_OK)
                text_append(out, sizeof out, "%s=%g ", form->fields[i].id,
                            patients->record.values[i].number);
        text_append(out, sizeof out, "%s\n", status == ROW_BAD ? error.message : "");
    }
    if (status == ROW_FAILED)
        text_append(out, sizeof out, "failed: %s", error.message);
    patients_close(patients);
    return test_format("%s", out);
}

static const char *read_text(const char *text)
{
    return read_file(test_write("rows.csv", text));
}

static void every_way_of_saving_gives_the_clean_result(void **state)
{
    (void)state;
    const char *clean = read_text("id,age,sex,diabetes,temperature,crp (mg/L)\n"
                                  "a,72,male,yes,38.5,120\nb,50,female,no,37,\n");
    assert_contains(clean, "temperature=38.5 diabetes=1 crp=120 \n");
    const char *const files[] = {
        "\xEF\xBB\xBFid,age,sex,diabetes,temperature,crp (mg/L)\r\n"
        "a,72,M,Y,38.5,120\r\nb,50,F,N,37,NA\r\n",
        "sep=;\nWard 4, March;;;\n\nID;Age;Sex;Diabetes;Temp;CRP [mg/dL]\n"
        "a;72;Male;TRUE;38,5;12\n;;;;;\nb;50;Female;FALSE;37;N/A",
        "id\t AGE \tsex\t\tdiabetes\ttemperature\tcrp\t\r"
        "a\t72\tm\t\t1\t101.3 F\t12 mg/dL\t\rb\t50\tf\t\t0\t37\t-\t\r",
        "Patient,Age\n\"id\", \"age\", \"sex\", \"diabetes\", \"8310-5\", \"crp (mg/L)\", notes\n"
        "a, 72, male, yes, \"38,5\", 1.2E+2, \"two\nlines\"\nb, 50, female, no, 37, , 5'10\"\n",
        "id,age,sex,diabetes,temperature,crp\n,years,,,C,mg/dL\n"
        "a,72,male,yes,38.5,12\nb,50,female,no,37,\n",
        "id,age,sex,diabetes,temperature,crp "
        "(mg/L)\na,72,male,yes,38.5,120,\nb,50,female,no,37,,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(read_text(files[i]), clean);
}

static void ambiguity_names_the_line_the_column_and_the_cure(void **state)
{
    (void)state;
    const char *out = read_text("age,crp\n72,12\n");
    assert_contains(out, "line 2, column 2 (crp)");
    assert_contains(out, "mg/dL");
    assert_contains(read_text("temp,ferritin\n38.5,\"1,200\"\n"), "line 2, column 2 (ferritin)");
    assert_contains(read_text("age;ferritin\n72;1.200\n"), "decimals or thousands");
    assert_contains(read_text("temp;ferritin\n38,5;1.200\n"), "decimals or thousands");
    assert_contains(read_text("age,birth_date\n72,03/04/1950\n"), "1950-04-03 or 1950-03-04");
    assert_contains(read_text("rr,age,Respiratory rate\n"), "column 1 (rr) also gives resp_rate");
    assert_contains(read_text("bp,sbp\n"), "also gives sbp");
    assert_contains(read_text("age,crp (furlongs)\n"), "line 1, column 2");
    assert_contains(read_text("a,b\n1,2\n"), "no column names a field");
    assert_contains(read_text("\n\n"), "empty");
}

static void the_rest_of_the_file_settles_marks_and_dates(void **state)
{
    (void)state;
    assert_contains(read_text("temp;wbc\n38,5;1,200\n"), "wbc=1.2 ");
    assert_contains(read_text("temp;wbc\n38.5;1.200\n"), "wbc=1.2 ");
    assert_string_equal(read_text("birth_date,age\n03/04/1950,70\n25/04/1950,70\n"),
                        read_text("birth_date,age\n1950-04-03,70\n1950-04-25,70\n"));
    assert_contains(read_text("birth_date,age\n03/04/1950,1\n25/04/1950,1\n04/25/1950,1\n"),
                    "line 2, column 1");
}

static void a_bad_row_keeps_its_place(void **state)
{
    (void)state;
    const char *out = read_text("age,temp,pulse\r\n72,38,5,\r\n72,38\r\n\r\n73,99,80\r\n74,,\r\n");
    assert_contains(out, "line 2: 4 cells where the header has 3");
    assert_contains(out, "\nline 3: 2 cells");
    assert_contains(out, "\nline 5, column 2");
    assert_contains(out, "\nage=74 \n");
    assert_contains(read_text("sbp,dbp\n80,120\n"), "line 2: ");
    assert_contains(read_text("age,id\n72,\"a\n73,b\n"),
                    "line 2: a quotation mark is never closed");
}

static void limits_and_other_encodings_are_refused(void **state)
{
    (void)state;
    assert_contains(read_text(test_format("age,id\n72,%*s\n", TABLE_ROW_MAX, "x")), "256 KiB");
    char commas[TABLE_COLUMN_MAX + 1] = "";
    memset(commas, ',', TABLE_COLUMN_MAX);
    assert_contains(read_text(test_format("age\n72%s\n", commas)), "more columns than the limit");
    const char *path = test_path("utf16.csv");
    assert_int_equal(test_run("printf 'a\\0g\\0e\\0\\n\\0' > %s", path).status, 0);
    assert_contains(read_file(path), "save it as CSV UTF-8");
}

static void repeated_cells_read_as_the_parser_reads_them(void **state)
{
    (void)state;
    static const char *const shapes[] = {"%zu", "<%zu", "%zumg/dL", "%zumg/L", "1.000000%zu", "NA"};
    const Form *form = test_form();
    FILE *stream = tmpfile();
    require(stream);
    fputs("crp (mg/L)\n", stream);
    Rng rng = {5};
    for (int i = 0; i < 20000; i++) {
        const char *shape = shapes[rng_below(&rng, COUNT_OF(shapes))];
        fprintf(stream, shape, rng_below(&rng, 400));
        fputc('\n', stream);
    }
    rewind(stream);
    Error error;
    Refusal refusal;
    FieldRef ref;
    Patients *patients = patients_open_stream(form, stream, "cells", NULL, NULL, &error);
    require(patients && form_lookup(form, "crp (mg/L)", NULL, &ref, &error) == LOOKUP_FOUND);
    for (RowStatus status; (status = patients_next(patients, &error)) != ROW_END;) {
        const Value *read = &patients->record.values[ref.field];
        Value parsed;
        bool ok =
            value_parse(form, ref, patients->table.cells[0], &(Dialect){0}, &parsed, &refusal);
        assert_int_equal(status, ok ? ROW_OK : ROW_BAD);
        assert_true(value_same(&form->fields[ref.field], read, &parsed));
        assert_string_equal(read->typed, parsed.typed);
        assert_int_equal(read->unit, parsed.unit);
    }
    patients_close(patients);
    fclose(stream);
}

static const char *written(const char *text)
{
    char out[64] = "";
    Sheet sheet = {fmemopen(out, sizeof out, "w")};
    require(sheet.stream);
    sheet_text(&sheet, text);
    sheet_number(&sheet, -1.50, 3);
    sheet_number(&sheet, NAN, 3);
    fclose(sheet.stream);
    return test_format("%s", out);
}

static void written_text_is_no_formula_and_no_escape(void **state)
{
    (void)state;
    assert_string_equal(written("=1+1"), "'=1+1,-1.5,");
    assert_string_equal(written(" @SUM(A1)"), "' @SUM(A1),-1.5,");
    assert_string_equal(written("a;-2"), "\"a;'-2\",-1.5,");
    assert_string_equal(written("\t=1\x1b[2J\xff"), "?=1?[2J?,-1.5,");
    assert_string_equal(written("say \"Müller\""), "\"say \"\"Müller\"\"\",-1.5,");
}

static void random_text(Rng *rng, char text[16])
{
    static const char letters[] = "ab1,\"'=+-@.";
    size_t length = 1 + rng_below(rng, 15);
    for (size_t i = 0; i < length; i++)
        text[i] = letters[rng_below(rng, sizeof letters - 1)];
    text[length] = '\0';
}

static bool is_in_header(const char *name, const void *context)
{
    return strcmp(name, context) == 0;
}

/* Enough rows to cross several of the reader's blocks. */
static void written_text_reads_back(void **state)
{
    (void)state;
    enum { ROWS = 50000 };
    char text[16];
    Sheet sheet = {tmpfile()};
    require(sheet.stream);
    fputs("text,number\n", sheet.stream);
    Rng rng = {3};
    for (int i = 0; i < ROWS; i++) {
        random_text(&rng, text);
        sheet_text(&sheet, text);
        sheet_number(&sheet, i, 0);
        sheet_end_row(&sheet);
    }
    rewind(sheet.stream);
    Table table;
    Error error;
    require(table_open(&table, sheet.stream, "written", is_in_header, "text", &error));
    rng = (Rng){3};
    for (int i = 0; i < ROWS; i++) {
        double number = NAN;
        random_text(&rng, text);
        require(table_next(&table, &error) == ROW_OK && table_number(&table, 1, &number, &error));
        assert_string_equal(table.cells[0], text);
        assert_true(number == i && table.line == i + 2);
    }
    assert_int_equal(table_next(&table, &error), ROW_END);
    table_close(&table);
    fclose(sheet.stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_clean_result),
        cmocka_unit_test(ambiguity_names_the_line_the_column_and_the_cure),
        cmocka_unit_test(the_rest_of_the_file_settles_marks_and_dates),
        cmocka_unit_test(a_bad_row_keeps_its_place),
        cmocka_unit_test(limits_and_other_encodings_are_refused),
        cmocka_unit_test(written_text_is_no_formula_and_no_escape),
        cmocka_unit_test(written_text_reads_back),
        cmocka_unit_test(repeated_cells_read_as_the_parser_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
