#include "tests/support/support.h"

#include "base/files.h"

#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_LIMIT = 256 << 20 };

static Arena arena;
static char scratch[] = "/tmp/bedside-test.XXXXXX";
static pid_t scratch_owner;

void support_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
    _fail(file, line);
}

void support_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "%s \"%s\" in:\n%s\n", wanted ? "No" : "Unwanted", part, text);
    _fail(file, line);
}

const Form *test_form(void)
{
    static Form *form;
    Error error;
    if (!form && !(form = form_load("forms", &error)))
        fail_msg("%s", error.message);
    require(form);
    return form;
}

const Library *test_library(void)
{
    static Library *library;
    const LibrarySource source = {"models", (const char *const[]){"models", NULL}, NULL};
    Error error;
    if (!library && !(library = library_load(test_form(), &source, &error)))
        fail_msg("%s", error.message);
    require(library);
    return library;
}

const Model *test_model(const char *id)
{
    int index = library_find(test_library(), id);
    require(index != NO_MODEL);
    return test_library()->models[index];
}

int test_field(const char *id)
{
    int field = form_field(test_form(), id);
    require(field != NO_FIELD);
    return field;
}

const Record *test_record(const char *words)
{
    Record *record = arena_array(&arena, 1, sizeof *record);
    Refusal refusal;
    require(record);
    if (!record_enter_words(test_form(), record, words, &(Dialect){0}, &refusal))
        fail_msg("%s", refusal.error.message);
    return record;
}

static const char *keep(char *text)
{
    require(text);
    const char *kept = arena_text(&arena, text);
    free(text);
    require(kept);
    return kept;
}

static const char *format_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static const char *format_list(const char *format, va_list arguments)
{
    char *text = NULL;
    require(vasprintf(&text, format, arguments) >= 0);
    return keep(text);
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_path(const char *name)
{
    if (!scratch_owner) {
        require(mkdtemp(scratch));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return test_format("%s/%s", scratch, name);
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    Error error;
    require(files_make_parents(path, &error));
    FILE *stream = fopen(path, "w");
    require(stream);
    fputs(text, stream);
    require(fclose(stream) == 0);
    return path;
}

const char *test_read(const char *path)
{
    size_t size;
    Error error;
    char *text = files_read(path, READ_LIMIT, &size, &error);
    if (!text)
        fail_msg("%s", error.message);
    return keep(text);
}

const char *test_shared(const char *name)
{
    const char *folder = getenv("SHARED");
    const char *path = test_format("%s/%s", folder ? folder : "../shared", name);
    if (access(path, R_OK) != 0)
        skip();
    return path;
}

Run test_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);

    const char *build = getenv("BUILD");
    const char *out = test_path("run.out"), *err = test_path("run.err");
    const char *script = test_format(
        "export PATH=\"$(realpath '%s'):$PATH\" TZ=UTC LC_ALL=C.UTF-8 HOME='%s' "
        "XDG_CONFIG_DIRS='%s'; unset XDG_CONFIG_HOME XDG_DATA_HOME; exec </dev/null >'%s' "
        "2>'%s'\n%s",
        build ? build : "build", test_path("home"), test_path("etc"), out, err, command);
    const char *words[] = {"sh", "-c", script, NULL};
    pid_t child;
    int status;
    require(posix_spawnp(&child, "sh", NULL, NULL, (char **)words, environ) == 0);
    require(waitpid(child, &status, 0) == child);
    Run run = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, test_read(out), test_read(err)};
    /* A sanitiser exits with 1, which would pass for a refusal. */
    assert_lacks(run.err, "Sanitizer");
    assert_lacks(run.err, "runtime error:");
    return run;
}
