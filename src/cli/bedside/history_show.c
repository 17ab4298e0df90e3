#include "cli/bedside/history.h"

#include "base/text.h"
#include "exchange/report.h"
#include "exchange/risk_assessment.h"
#include "history/case_file.h"
#include "history/trail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool by_number, rescore, full, entries, as_json, as_fhir;
    const char *assessment;
} ShowOptions;

static void print_heading(const Stay *stay)
{
    char text[STAY_TITLE_SIZE];
    puts(history_stay_title(text, stay));
    if (*history_stay_outcomes(text, stay))
        puts(text);
}

static void print_entry(const Entry *entry)
{
    char observed[CLOCK_TEXT_SIZE], entered[CLOCK_TEXT_SIZE], value[2 * VALUE_TEXT_SIZE] = "";
    if (entry->is_time && !isnan(entry->number))
        clock_date_time(value, (Instant)entry->number);
    else
        text_append(value, sizeof value, "%s", *entry->text ? entry->text : entry->typed);
    /* What was typed may name its unit already. */
    if (*entry->unit && !value[strspn(value, "<>=+-0123456789., ")])
        text_append(value, sizeof value, " %s", entry->unit);
    if (strcmp(entry->state, "removed") == 0 || strcmp(entry->state, "refused") == 0)
        text_append(value, sizeof value, "%s(%s)", *value ? " " : "", entry->state);
    printf("%-17s  %-18s %-20s %s %s%s\n",
           entry->observed_at ? clock_date_time(observed, entry->observed_at) : "", entry->field,
           value, clock_date_time(entered, entry->entered_at), entry->entered_by,
           entry->is_superseded ? ", superseded" : "");
}

static void print_trail(const Stay *stay, const Trail *trail)
{
    print_heading(stay);
    printf("\n%-17s  %-18s %-20s Entered\n", "Observed", "Field", "Value");
    for (size_t i = 0; i < trail->entry_count; i++)
        print_entry(&trail->entries[i]);
    for (size_t i = 0; i < trail->assessment_count; i++) {
        char saved[CLOCK_TEXT_SIZE];
        printf("%sAssessment %zu, saved %s by %s\n", i ? "" : "\n", i + 1,
               clock_date_time(saved, trail->assessments[i].saved_at),
               trail->assessments[i].saved_by);
    }
}

/* A finished stay is scored as it stood at its last observation. */
static Instant time_to_score(const CaseFile *file)
{
    const Timeline *timeline = &file->timeline;
    Instant last =
        timeline->count ? timeline->items[timeline->count - 1].value.observed_at : NO_TIME;
    if (stay_ended_at(&file->stay) == NO_TIME)
        return clock_now();
    return last > timeline->admitted_at ? last : timeline->admitted_at;
}

static json_t *score_stay(HistoryRun *run, StayId id)
{
    CaseFile file = {0};
    if (!site_load_models(&run->site, NULL, &run->error) ||
        !history_load(run->history, id, &file, &run->error))
        return NULL;
    json_t *report = NULL;
    Assessment *assessment = calloc(1, sizeof *assessment);
    if (assessment) {
        Instant when = time_to_score(&file);
        assessment_of_stay(assessment, run->site.library, &file.timeline,
                           stay_events(&file.stay, when), when);
        if (assessment_explain(assessment))
            report = report_json(assessment, &run->site.units);
    }
    if (!report)
        error_write(&run->error, "out of memory");
    free(assessment);
    case_file_free(&file);
    return report;
}

/* The saved assessment to show, or NULL to score the stay afresh. */
static bool choose_saved(const Trail *trail, const ShowOptions *options,
                         const SavedAssessment **saved, Error *error)
{
    size_t count = trail->assessment_count;
    *saved = NULL;
    if (options->assessment) {
        char *end;
        size_t number = strtoul(options->assessment, &end, 10);
        if (*end || number < 1 || number > count)
            return error_set(error, "there is no assessment '%s': the stay has %zu, counted from 1",
                             options->assessment, count);
        *saved = &trail->assessments[number - 1];
    } else if (count && !options->rescore && trail->assessments[count - 1].is_current) {
        *saved = &trail->assessments[count - 1];
    }
    return true;
}

static bool print_assessment(HistoryRun *run, const Stay *stay, const Trail *trail,
                             const ShowOptions *options)
{
    const SavedAssessment *saved;
    if (!choose_saved(trail, options, &saved, &run->error))
        return false;
    json_t *report = saved ? history_assessment(run->history, saved->id, &run->error)
                           : score_stay(run, stay->id);
    if (!report)
        return false;
    if (options->as_json)
        return history_print_json(report, &run->error);
    bool ok = true;
    if (options->as_fhir) {
        const char *patient = *stay->reference ? stay->reference : NULL;
        ok = history_print_json(risk_assessment_json(report, patient), &run->error);
    } else {
        char time[CLOCK_TEXT_SIZE];
        print_heading(stay);
        if (saved)
            printf("As saved %s by %s\n\n", clock_date_time(time, saved->saved_at),
                   saved->saved_by);
        else
            puts("Scored with the models installed now; not a saved assessment\n");
        report_write(stdout, report, options->full ? REPORT_FULL : REPORT_NOTE);
    }
    json_decref(report);
    return ok;
}

static bool show_stay(HistoryRun *run, const ShowOptions *options)
{
    Stay stay;
    Trail trail = {0};
    bool ok = history_run_find(run, run->cli->words[0], options->by_number, PICK_LATEST, &stay) &&
              history_trail(run->history, stay.id, &trail, &run->error);
    if (ok && options->entries)
        print_trail(&stay, &trail);
    else if (ok)
        ok = print_assessment(run, &stay, &trail, options);
    trail_free(&trail);
    return ok;
}

int history_show_command(Cli *cli)
{
    ShowOptions show = {0};
    const CliOption options[] = {
        BY_NUMBER_OPTION(&show.by_number),
        {"assessment", "N", "the Nth saved assessment, as it was shown", .text = &show.assessment},
        {"rescore", NULL, "score the stay with the models installed now", .flag = &show.rescore},
        {"full", NULL, "give every bar and every score's items", .flag = &show.full},
        {"json", NULL, "write the assessment as JSON", .flag = &show.as_json},
        {"fhir", NULL, "write it as a FHIR R4 RiskAssessment", .flag = &show.as_fhir},
        {"entries", NULL, "list every entry and correction, with who made it",
         .flag = &show.entries},
        {0},
    };
    if (!cli_parse(cli, options, 1, 1))
        return cli->status;
    if (show.full + show.as_json + show.as_fhir + show.entries > 1)
        return cli_usage_error(cli, "give only one of --full, --json, --fhir and --entries");
    if ((show.assessment != NULL) + show.rescore + show.entries > 1)
        return cli_usage_error(cli, "give only one of --assessment, --rescore and --entries");
    HistoryRun run;
    bool ok = history_run_begin(&run, cli) && show_stay(&run, &show);
    return history_run_end(&run, ok);
}
