#include "exchange/extract.h"

#include "base/text.h"
#include "exchange/sift.h"

#include <stdlib.h>
#include <string.h>

enum { DETAIL_COUNT = 5 };

typedef struct {
    Extract *extract;
    const Form *form;
    const ExtractChoice *choice;
    const Person *person;
    Episode episode;
    ExtractLine *left_out;
    size_t left_out_count;
    bool out_of_memory;
} Builder;

static const char *keep(Builder *builder, const char *text)
{
    const char *kept = text ? arena_text(&builder->extract->arena, text) : NULL;
    builder->out_of_memory |= text && !kept;
    return kept || !text ? kept : "";
}

/* A fixed field's value in the stay being joined, or NULL. */
static const Value *joined_value(const ExtractChoice *choice, int field)
{
    for (size_t i = 0; choice->joining && i < choice->joining->count; i++) {
        const Observation *item = &choice->joining->items[i];
        if (item->field == field && item->value.state == VALUE_OK)
            return &item->value;
    }
    return NULL;
}

static const char *first_name(const Person *person)
{
    return person->names.count ? person->names.items[0] : "";
}

static const Person *find_named(const Findings *findings, const char *name, Error *error)
{
    const Person *first = findings->people;
    const Person *found = findings_recall(findings, "person", name);
    if (!first->next && !first->names.count)
        return first; /* the file names nobody */
    for (const Person *at = first; at && !found; at = at->next)
        if (names_have(&at->names, name))
            found = at;
    if (found)
        return found;
    error_write(error, "the results are for another patient: %s%s%s%s, not %s", first_name(first),
                *first->name ? ", " : "", first->name, first->next ? " and others" : "", name);
    return NULL;
}

static const Person *find_only(const Findings *findings, Error *error)
{
    const Person *found = NULL;
    for (const Person *at = findings->people; at; at = at->next) {
        if (!findings_is_about(findings, at))
            continue;
        if (found) {
            error_write(error, "it holds more than one patient (%s, %s%s); name the one to read",
                        first_name(found), first_name(at), at->next ? " and others" : "");
            return NULL;
        }
        found = at;
    }
    return found;
}

static const char *wanted_patient(const Builder *builder)
{
    const ExtractChoice *choice = builder->choice;
    const Value *joined = joined_value(choice, form_field(builder->form, "patient"));
    return joined ? joined->typed : choice->patient;
}

static bool read_birth(const Person *person, Instant *born, Error *error)
{
    return clock_parse(person->born, DATE_ORDER_UNKNOWN, born, NULL, error);
}

static bool check_birth(const Builder *builder, Error *error)
{
    const Value *known = joined_value(builder->choice, form_field(builder->form, "birth_date"));
    char dates[2][CLOCK_TEXT_SIZE];
    Instant born;
    if (!known || !read_birth(builder->person, &born, error) ||
        llabs(born - (Instant)known->number) < DAY)
        return true;
    return error_set(error, "the results are for another patient: born %s, not %s",
                     clock_date(dates[0], born), clock_date(dates[1], (Instant)known->number));
}

/* The stay being joined sets the limits. The file's own adds its outcome, if it is the same. */
static bool choose_episode(Builder *builder, const Findings *findings, Error *error)
{
    const ExtractChoice *choice = builder->choice;
    Episode *episode = &builder->episode;
    bool found = episode_choose(findings, builder->person, choice->stay, episode, error);
    if (!choice->joining || !choice->joining->admitted_at)
        return found;
    Instant admitted_at = choice->joining->admitted_at;
    bool is_same =
        found && (episode->is_stated || choice->stay) && llabs(episode->start - admitted_at) <= DAY;
    if (!is_same)
        *episode = (Episode){.is_stated = true};
    episode->start = admitted_at;
    if (choice->joining_ended_at)
        episode->end = choice->joining_ended_at;
    return true;
}

static const char *describe_stay(Builder *builder)
{
    static const char *const settings[] = {"Visit", "Emergency stay", "Inpatient stay"};
    const Episode *episode = &builder->episode;
    char text[256] = "";
    char when[CLOCK_TEXT_SIZE];
    if (!episode->start)
        return "No stay and no final result";
    text_append(text, sizeof text, "%s from %s",
                episode->has_encounters ? settings[episode->setting]
                : episode->is_stated    ? "Stay"
                                        : "No admission is stated; results",
                clock_date_time(when, episode->start));
    if (episode->left_at)
        text_append(text, sizeof text, ", %s %s", episode->died ? "died" : "discharged",
                    clock_date_time(when, episode->left_at));
    if (episode->choice_count > 1)
        text_append(text, sizeof text, " (one of %zu in the file)", episode->choice_count);
    return keep(builder, text);
}

static void add_line(Builder *builder, ExtractLine line)
{
    Extract *extract = builder->extract;
    /* A refusal begins with the field's label, which the line has already. */
    size_t label = strlen(line.test);
    if (line.reason && strncmp(line.reason, line.test, label) == 0 &&
        strncmp(line.reason + label, ": ", 2) == 0)
        line.reason += label + 2;
    line.test = keep(builder, line.test);
    line.value = keep(builder, line.value);
    line.reason = keep(builder, line.reason);
    if (line.reason)
        builder->left_out[builder->left_out_count++] = line;
    else
        extract->lines[extract->taken_count++] = line;
}

/* Returns why the value is not taken after all, or NULL. */
static const char *take(Builder *builder, int field, Value value)
{
    Extract *extract = builder->extract;
    Error error;
    bool is_fixed = builder->form->fields[field].timing == TIMING_FIXED;
    const Value *joined = is_fixed ? joined_value(builder->choice, field) : NULL;
    if (is_fixed)
        value.observed_at = extract->timeline.admitted_at;
    else
        extract->last_at = value.observed_at;
    bool ok = is_fixed ? timeline_put(builder->form, &extract->timeline, field,
                                      joined ? joined : &value, &error)
                       : timeline_add(&extract->timeline, field, &value, &error);
    builder->out_of_memory |= !ok;
    return joined && joined->number != value.number ? "the stay already has another value" : NULL;
}

static void add_detail(Builder *builder, const char *id, const char *text)
{
    int field = form_field(builder->form, id);
    Value value;
    Refusal refusal;
    if (field == NO_FIELD || !*text)
        return;
    char shown[VALUE_TEXT_SIZE];
    ExtractLine line = {.test = builder->form->fields[field].label, .value = text, .field = field};
    if (!value_parse(builder->form, form_ref(field), text, &(Dialect){0}, &value, &refusal)) {
        line.reason = refusal.error.message;
    } else if (value.state == VALUE_OK) {
        line.value = value_format(shown, &builder->form->fields[field], &value, true);
        line.reason = take(builder, field, value);
    } else {
        line.reason = "it has no value";
    }
    add_line(builder, line);
}

static void add_details(Builder *builder)
{
    const Person *person = builder->person;
    Instant start = builder->episode.start;
    Instant born;
    Error ignored;
    char age[NUMBER_TEXT_SIZE] = "";
    if (read_birth(person, &born, &ignored))
        text_number(age, clock_age(born, start ? start : clock_now()), 0);
    add_detail(builder, "patient", builder->extract->reference);
    add_detail(builder, "name", person->name);
    add_detail(builder, "birth_date", person->born);
    add_detail(builder, "age", age);
    add_detail(builder, "sex", person->sex);
}

static bool is_ventilated(const Field *field, const Value *value)
{
    return field->kind == FIELD_CHOICE && strcmp(field->id, "oxygen") == 0 &&
           strcmp(field->choices[(size_t)value->number].id, "invasive") == 0;
}

/* Returns why the result is not taken, or NULL. */
static const char *take_result(Builder *builder, const Verdict *verdict)
{
    Extract *extract = builder->extract;
    const Value *value = &verdict->value;
    Instant born;
    Error error;
    if (verdict->withdraws)
        builder->out_of_memory |= !timeline_add(&extract->withdrawn, verdict->field, value, &error);
    if (verdict->reason)
        return verdict->reason;
    const Field *field = &builder->form->fields[verdict->field];
    /* The date of birth gives the age at admission; a result gives it only on its own day. */
    if (strcmp(field->id, "age") == 0 && read_birth(builder->person, &born, &error))
        return "the date of birth gives the age";
    if (is_ventilated(field, value) && !extract->ventilated_at)
        extract->ventilated_at = value->observed_at;
    return take(builder, verdict->field, *value);
}

static void add_result(Builder *builder, const Verdict *verdict)
{
    const Finding *finding = verdict->finding;
    const Value *value = &verdict->value;
    const char *unit = *finding->unit_code ? finding->unit_code : finding->unit_text;
    char shown[VALUE_TEXT_SIZE] = "";
    ExtractLine line = {.test = finding->test,
                        .value = shown,
                        .at = value->observed_at,
                        .field = verdict->field,
                        .reason = take_result(builder, verdict),
                        .is_unrelated = verdict->is_unrelated};
    if (finding->reading_count)
        text_append(shown, sizeof shown, "%s%s%s", finding->readings[0], *unit ? " " : "", unit);
    if (verdict->field != NO_FIELD) {
        const Field *field = &builder->form->fields[verdict->field];
        bool is_read = value->state == VALUE_OK;
        line.test =
            is_read && value->unit != NO_UNIT ? field->units[value->unit].label : field->label;
        if (is_read)
            value_format(shown, field, value, true);
    }
    add_line(builder, line);
}

/* One line stands for all the results of other people. */
static void add_strangers(Builder *builder, const Findings *findings)
{
    char count[NUMBER_TEXT_SIZE];
    size_t others = findings->finding_count - builder->person->finding_count;
    if (others)
        add_line(builder, (ExtractLine){.test = "Results",
                                        .value = text_number(count, (double)others, 0),
                                        .field = NO_FIELD,
                                        .reason = "for another patient"});
}

static bool build(Builder *builder, const Findings *findings, Error *error)
{
    Extract *extract = builder->extract;
    const Episode *episode = &builder->episode;
    const char *wanted = wanted_patient(builder);
    const char *named = first_name(builder->person);
    extract->reference =
        keep(builder, wanted && (builder->choice->joining || !*named) ? wanted : named);
    extract->name = keep(builder, builder->person->name);
    extract->stay = describe_stay(builder);
    extract->timeline.admitted_at = extract->withdrawn.admitted_at = episode->start;
    extract->states_admission = episode->is_stated;
    extract->ended_at = episode->left_at;
    extract->died = episode->died && episode->left_at;

    size_t count = 0;
    Verdict *verdicts = sift(builder->form, builder->choice->units, builder->person, episode,
                             &extract->arena, &count);
    size_t room = count + DETAIL_COUNT + 1;
    extract->lines = arena_array(&extract->arena, room, sizeof *extract->lines);
    builder->left_out = calloc(room, sizeof *builder->left_out);
    bool ok = verdicts && extract->lines && builder->left_out;
    if (ok) {
        add_details(builder);
        add_strangers(builder, findings);
        for (size_t i = 0; i < count; i++)
            add_result(builder, &verdicts[i]);
        memcpy(extract->lines + extract->taken_count, builder->left_out,
               builder->left_out_count * sizeof *extract->lines);
        extract->line_count = extract->taken_count + builder->left_out_count;
    }
    free(verdicts);
    free(builder->left_out);
    return (ok && !builder->out_of_memory) || error_no_memory(error);
}

bool extract_choose(Extract *extract, const Findings *findings, const ExtractChoice *choice,
                    Error *error)
{
    *extract = (Extract){0};
    Builder builder = {.extract = extract, .form = findings->form, .choice = choice};
    const char *wanted = wanted_patient(&builder);
    builder.person = wanted ? find_named(findings, wanted, error) : find_only(findings, error);
    return (builder.person && check_birth(&builder, error) &&
            choose_episode(&builder, findings, error) && build(&builder, findings, error)) ||
           error_prefix(error, "%s", findings->name);
}

bool extract_read(Extract *extract, const Form *form, const char *path, const ExtractChoice *choice,
                  Error *error)
{
    *extract = (Extract){0};
    SourceFile source;
    Findings findings = {0};
    bool ok = source_open(&source, path, error) && findings_read(&findings, form, &source, error) &&
              extract_choose(extract, &findings, choice, error);
    findings_free(&findings);
    source_close(&source);
    return ok;
}

void extract_free(Extract *extract)
{
    timeline_free(&extract->timeline);
    timeline_free(&extract->withdrawn);
    arena_free(&extract->arena);
    *extract = (Extract){0};
}
