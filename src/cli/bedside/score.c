/* bedside score: the options, and one patient from words or from a FHIR or HL7 file. */
#include "cli/bedside/score.h"

#include "cli/bedside/commands.h"
#include "exchange/account.h"
#include "exchange/findings.h"
#include "exchange/report.h"
#include "exchange/risk_assessment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

json_t *score_report(const Scoring *scoring, bool with_bars)
{
    if (with_bars && !assessment_explain(scoring->assessment))
        return NULL;
    return report_json(scoring->assessment, &scoring->site.units);
}

static bool print_assessment(const Scoring *scoring, const char *patient, Error *error)
{
    json_t *report = score_report(scoring, !scoring->fhir);
    json_t *shown =
        report && scoring->fhir ? risk_assessment_json(report, patient) : json_incref(report);
    if (shown && (scoring->json || scoring->fhir)) {
        json_dumpf(shown, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(SCORE_JSON_DIGITS));
        putchar('\n');
    } else if (shown) {
        report_write(stdout, shown, scoring->explain ? REPORT_FULL : REPORT_NOTE);
    }
    json_decref(report);
    json_decref(shown);
    return shown || error_no_memory(error);
}

/* For the caller to free; NULL when out of memory. */
static char *join_words(const Cli *cli)
{
    size_t size = 1;
    for (int i = 0; i < cli->word_count; i++)
        size += strlen(cli->words[i]) + 1;
    char *line = calloc(size, 1);
    char *end = line;
    for (int i = 0; line && i < cli->word_count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), cli->words[i]);
    return line;
}

static int refuse(const Refusal *refusal)
{
    cli_fail(&refusal->error);
    for (size_t i = 0; i < refusal->offer_count; i++)
        if (!strstr(refusal->error.message, refusal->offers[i]))
            cli_say("did you mean %s?", refusal->offers[i]);
    return EXIT_FAILED;
}

static int score_words(const Scoring *scoring, const Cli *cli)
{
    const Site *site = &scoring->site;
    Record record = {0};
    Refusal refusal = {0};
    char *line = join_words(cli);
    bool ok = line ? record_enter_words(site->form, &record, line,
                                        &(Dialect){.units = &site->units}, &refusal)
                   : error_no_memory(&refusal.error);
    free(line);
    if (!ok)
        return refuse(&refusal);
    assessment_of_record(scoring->assessment, site->library, &record);
    int patient = form_field(site->form, "patient");
    Error error;
    if (facts_refusal(site->form, &scoring->assessment->latest.facts, &error) ||
        !print_assessment(scoring, patient == NO_FIELD ? NULL : record.values[patient].typed,
                          &error))
        return cli_fail(&error);
    return EXIT_OK;
}

/* A file is assessed as at its last result, unless another time is asked for. */
static bool assess_extract(const Scoring *scoring, const Extract *extract, Error *error)
{
    Instant admitted_at = extract->timeline.admitted_at;
    Instant when = extract->last_at > admitted_at ? extract->last_at : admitted_at;
    if (scoring->at && !clock_parse_typed(scoring->at, clock_now(), &when, NULL, error))
        return error_prefix(error, "--at");
    if (!when)
        when = clock_now();
    if (when < admitted_at)
        return error_set(error, "--at: that is before the stay began");
    unsigned events = extract->died && extract->ended_at < when ? EVENT_DEATH : 0;
    if (extract->ventilated_at && extract->ventilated_at <= when)
        events |= EVENT_VENTILATION;
    assessment_of_stay(scoring->assessment, scoring->site.library, &extract->timeline, events,
                       when);
    return true;
}

static int score_extract(const Scoring *scoring, const SourceFile *source)
{
    const ExtractChoice choice = {
        .patient = scoring->patient, .stay = scoring->stay, .units = &scoring->site.units};
    Findings findings;
    Extract extract = {0};
    Error error;
    bool ok = findings_read(&findings, scoring->site.form, source, &error) &&
              extract_choose(&extract, &findings, &choice, &error);
    if (ok)
        account_write(stderr, &extract, scoring->list_all);
    ok = ok && assess_extract(scoring, &extract, &error) &&
         print_assessment(scoring, extract.reference, &error);
    extract_free(&extract);
    findings_free(&findings);
    return ok ? EXIT_OK : cli_fail(&error);
}

static int score_input(const Scoring *scoring, const Cli *cli)
{
    const char *first = cli->words[0];
    bool is_file = !strchr(first, '=') || (cli->word_count == 1 && access(first, F_OK) == 0);
    SourceFile source = {0};
    Error error;
    if (is_file && cli->word_count > 1)
        return cli_usage_error(cli, "give one file, or FIELD=VALUE words");
    if (is_file && !source_open(&source, first, &error))
        return cli_fail(&error);
    int status;
    if (is_file && source.format != FORMAT_CSV)
        status = score_extract(scoring, &source);
    else if (scoring->patient || scoring->stay || scoring->at || scoring->list_all)
        status = cli_usage_error(cli, "--patient, --stay, --at and --all are for FHIR and HL7");
    else if (is_file && scoring->fhir)
        status = cli_usage_error(cli, "--fhir is for one patient, not for a CSV file");
    else
        status = is_file ? score_table(scoring, &source) : score_words(scoring, cli);
    source_close(&source);
    return status;
}

static int load_and_score(Scoring *scoring, const Cli *cli)
{
    Error error;
    if (!site_load_models(&scoring->site, scoring->models.count ? scoring->models.items : NULL,
                          &error))
        return cli_fail(&error);
    scoring->assessment = calloc(1, sizeof *scoring->assessment);
    int status =
        scoring->assessment ? score_input(scoring, cli) : cli_fail(&(Error){"out of memory"});
    free(scoring->assessment);
    return status;
}

static int run_score(Cli *cli)
{
    Scoring scoring = {0};
    bool template = false;
    const CliOption options[] = {
        {"model", "ID", "use this model only (repeatable)", .list = &scoring.models},
        {"explain", NULL, "add every input's contribution", .flag = &scoring.explain},
        {"json", NULL, "write JSON", .flag = &scoring.json},
        {"fhir", NULL, "write a FHIR R4 RiskAssessment", .flag = &scoring.fhir},
        {"template", NULL, "write a CSV header to fill in", .flag = &template},
        {"patient", "REF", "FHIR, HL7: the patient to read", .text = &scoring.patient},
        {"stay", "ID|DATE", "FHIR, HL7: the stay to read, not the latest", .text = &scoring.stay},
        {"at", "TIME", "FHIR, HL7: assess as at this time, not the last result's",
         .text = &scoring.at},
        {"all", NULL, "FHIR, HL7: list every result, taken or not", .flag = &scoring.list_all},
        {0}};
    if (!cli_parse(cli, options, 0, INT_MAX))
        return cli->status;
    if (template ? cli->word_count > 0 : cli->word_count == 0)
        return cli_usage_error(cli, "give FIELD=VALUE words, a file, or --template alone");
    if (scoring.json && scoring.fhir)
        return cli_usage_error(cli, "give --json or --fhir, not both");
    Error error;
    int status = !site_open(&scoring.site, &cli->site, &error) ? cli_fail(&error)
                 : template                                    ? score_template(&scoring.site)
                                                               : load_and_score(&scoring, cli);
    site_close(&scoring.site);
    return status;
}

const CliCommand score_commands[] = {
    {"score", "FIELD=VALUE... | FILE", "Score one patient, or a CSV, FHIR or HL7 file.", run_score},
    {0}};
