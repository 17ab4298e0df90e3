/* Times the screen from a keystroke to its first byte and to its last, through a pseudo-terminal of
 * 80x24. Run it from the top of the checkout:
 *
 *     keystroke build/bedside COHORT.csv
 *
 * Each patient is entered whole; then the age and two vital signs are typed again, key by key, with
 * each model selected in turn. A screen is finished when the program has gone back to sleep. */
#include "tests/bench/bench.h"

#include "base/text.h"
#include "exchange/patients.h"
#include "stats/sample.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENTS = 60, TICKED_ROUNDS = 18, MODEL_STEPS = 18, TRIAGE_PAGE = 1 };
enum { KEY_MAX = 4096, QUIET_MS = 2, SILENCE_MS = 5000 };

typedef struct {
    pid_t pid;
    int terminal;

} Program;

typedef struct {
    double first[KEY_MAX], last[KEY_MAX], cpu[KEY_MAX], bytes[KEY_MAX];
    size_t count;
    int rounds;
} Timings;

static _Noreturn void die(const char *message)
{
    fprintf(stderr, "keystroke: %s\n", message);
    exit(1);
}

static bool is_asleep(const Program *program)
{
    char path[64], line[512] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", (int)program->pid);
    FILE *stream = fopen(path, "r");
    if (!stream || !fgets(line, sizeof line, stream))
        die("cannot read the program's state");
    fclose(stream);
    return strstr(line, ") S ") != NULL;
}

static size_t read_output(const Program *program, int wait_ms)
{
    char output[65536];
    struct pollfd terminal = {.fd = program->terminal, .events = POLLIN};
    if (poll(&terminal, 1, wait_ms) <= 0)
        return 0;
    ssize_t size = read(program->terminal, output, sizeof output);
    if (size <= 0)
        die("the program has ended");
    return (size_t)size;
}

/* `timings` may be NULL. Unless `waits`, the next key follows the first byte. */
static void press(const Program *program, const char *keys, bool waits, Timings *timings)
{
    clockid_t cpu;
    clock_getcpuclockid(program->pid, &cpu);
    while (read_output(program, 0) > 0) {
    }
    double cpu_start = bench_milliseconds(cpu), start = bench_milliseconds(CLOCK_MONOTONIC);
    if (write(program->terminal, keys, strlen(keys)) < 0)
        die("cannot type");
    size_t bytes = read_output(program, SILENCE_MS);
    double first = bench_milliseconds(CLOCK_MONOTONIC), last = first;
    if (bytes == 0)
        die("a key changed nothing on the screen");
    for (int quiet = 0; waits && quiet < QUIET_MS;) {
        size_t size = read_output(program, 1);
        bytes += size;
        last = size > 0 ? bench_milliseconds(CLOCK_MONOTONIC) : last;
        quiet = size == 0 && is_asleep(program) ? quiet + 1 : 0;
    }
    if (timings && timings->count < KEY_MAX) {
        timings->first[timings->count] = first - start;
        timings->last[timings->count] = last - start;
        timings->cpu[timings->count] = bench_milliseconds(cpu) - cpu_start;
        timings->bytes[timings->count++] = (double)bytes;
    }
}

static Program start_program(const char *path, const char *database)
{
    Program program = {0};
    program.pid = forkpty(&program.terminal, NULL, NULL, &(struct winsize){24, 80, 0, 0});
    if (program.pid < 0)
        die("cannot open a pseudo-terminal");
    if (program.pid == 0) {
        setenv("TERM", "xterm-256color", 1);
        setenv("LC_ALL", "C.UTF-8", 1);
        execl(path, path, "--units", "us", "--db", database, (char *)NULL);
        _exit(1);
    }
    press(&program, "", true, NULL);
    return program;
}

/* Quick entry leaves the focus on the field that it set. */
static void enter_value(const Program *program, const Field *field, const Value *value)
{
    char keys[3 * VALUE_TEXT_SIZE], text[VALUE_TEXT_SIZE];
    snprintf(keys, sizeof keys, "\x05%s=%s\r", field->id, value_format(text, field, value, true));
    if (write(program->terminal, keys, strlen(keys)) < 0)
        die("cannot type");
}

static void retype(const Program *program, const Form *form, const Record *record, const char *id,
                   bool waits, Timings *timings)
{
    const Field *field = &form->fields[form_field(form, id)];
    const Value *value = &record->values[field - form->fields];
    char text[VALUE_TEXT_SIZE];
    if (value->state != VALUE_OK)
        return;
    enter_value(program, field, value);
    press(program, "\x0c", true, NULL);
    for (const char *digit = value_format(text, field, value, false); *digit; digit++)
        press(program, (char[]){*digit, '\0'}, waits, timings);
    press(program, "\r", waits, timings);
}

static void time_patient(const Program *program, const Form *form, const Record *record, bool waits,
                         Timings *timings)
{
    static const char *const retyped[] = {"age", "resp_rate", "spo2"};
    for (int field = 0; field < form->typed_count; field++) {
        Refusal question;
        const Value *value = &record->values[field];
        if (value->state == VALUE_OK && form->fields[field].kind != FIELD_TEXT &&
            !value_needs_asking(form, field, value, &question))
            enter_value(program, &form->fields[field], value);
    }
    for (int i = timings->rounds++ % MODEL_STEPS; i > 0; i--)
        press(program, "]", true, NULL);
    for (size_t i = 0; i < COUNT_OF(retyped); i++)
        retype(program, form, record, retyped[i], waits, timings);
    press(program, "\x0e", true, NULL);
    press(program, "d", true, NULL);
}

static void tick_every_box(const Form *form, Record *record)
{
    Refusal refusal;
    record_clear(form, record);
    if (!record_enter_words(form, record,
                            "age=81 sex=male esi=2 rr=31 spo2=88 oxygen=mask fio2=60 pulse=118 "
                            "bp=96/54 temp=39.1C acvpu=confused smoking=current vaccination=none "
                            "kidney_disease=severe liver_disease=severe symptom_days=11 wbc=13.2 "
                            "lymphocytes=0.5 x10^9/L crp=210mg/L d_dimer=2400ng/mL FEU bun=44mg/dL",
                            &(Dialect){0}, &refusal))
        die(refusal.error.message);
    for (int field = 0; field < form->typed_count; field++)
        if (form->fields[field].kind == FIELD_YES_NO && form->fields[field].page > TRIAGE_PAGE)
            record->values[field] = value_from_number(form, field, 1);
}

static void print_pair(double *values, size_t count, int decimals)
{
    sample_sort(values, count);
    printf("  %6.*f %6.*f", decimals, sample_quantile(values, count, 0.5), decimals,
           sample_quantile(values, count, 0.99));
}

static void print_timings(const char *name, Timings *timings, bool waited)
{
    printf("%-22s %5zu", name, timings->count);
    print_pair(timings->first, timings->count, 2);
    if (waited) {
        print_pair(timings->last, timings->count, 2);
        print_pair(timings->cpu, timings->count, 2);
        print_pair(timings->bytes, timings->count, 0);
    }
    printf("\n");
    timings->count = 0;
}

/* With most inputs missing, each model averages over its reference rows. */
static void keep_triage_only(const Form *form, Record *record)
{
    for (int field = 0; field < form->typed_count; field++)
        if (form->fields[field].page > TRIAGE_PAGE)
            record->values[field].state = VALUE_EMPTY;
}

static void run(const Program *program, const Form *form, Patients *patients)
{
    static Timings timings, triage;
    static Record record;
    Error error;
    printf("%-28s  %13s  %13s  %13s  %13s\n", "Median and 99th percentile", "first byte ms",
           "finished ms", "CPU ms", "bytes");
    RowStatus status;
    for (int count = 0; count < PATIENTS && (status = patients_next(patients, &error)) < ROW_END;) {
        if (status == ROW_BAD)
            continue;
        record = patients->record;
        time_patient(program, form, &record, true, &timings);
        keep_triage_only(form, &record);
        time_patient(program, form, &record, true, &triage);
        count++;
    }
    if (timings.count == 0)
        die("the cohort has no usable patient");
    print_timings("Cohort's patients", &timings, true);
    print_timings("  at triage", &triage, true);

    tick_every_box(form, &record);
    for (int waits = 1; waits >= 0; waits--) {
        for (int round = 0; round < TICKED_ROUNDS; round++)
            time_patient(program, form, &record, waits, &timings);
        print_timings(waits ? "Every box ticked" : "  typing over the bars", &timings, waits);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        die("usage: keystroke PROGRAM COHORT.csv");
    Error error;
    Form *form = form_load("forms", &error);
    Patients *patients = form ? patients_open(form, argv[2], NULL, NULL, &error) : NULL;
    if (!patients)
        die(error.message);
    char database[] = "/tmp/bedside-keystroke.XXXXXX";
    int file = mkstemp(database);
    if (file < 0)
        die("cannot make a scratch history");
    close(file);

    Program program = start_program(argv[1], database);
    run(&program, form, patients);
    kill(program.pid, SIGTERM);
    close(program.terminal);
    waitpid(program.pid, NULL, 0);
    unlink(database);
    patients_close(patients);
    form_free(form);
    return 0;
}
