#include "exchange/findings.h"

#include "base/files.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TEXT_SIZE = 400, KEY_SIZE = TEXT_SIZE + 32 };

static void *checked(Findings *findings, void *memory)
{
    findings->out_of_memory |= !memory;
    return memory;
}

bool findings_check_size(const Findings *findings, Error *error)
{
    return (findings->finding_count <= FINDINGS_MAX_RESULTS &&
            findings->person_count <= FINDINGS_MAX_PEOPLE) ||
           error_set(error, "past the limit of %d results or %d patients; split the file",
                     FINDINGS_MAX_RESULTS, FINDINGS_MAX_PEOPLE);
}

const char *findings_text(Findings *findings, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *trimmed = text_trim(text);
    text_make_plain(trimmed);
    const char *copy = *trimmed ? checked(findings, arena_text(&findings->arena, trimmed)) : NULL;
    return copy ? copy : "";
}

/* jansson's objects are the hash table, and its strings hold the pointers' bytes. */
void findings_remember(Findings *findings, const char *kind, const char *key, const void *thing)
{
    char full[KEY_SIZE];
    snprintf(full, sizeof full, "%s %s", kind, key);
    json_t *bytes = json_stringn_nocheck((const char *)&thing, sizeof thing);
    findings->out_of_memory |= json_object_set_new_nocheck(findings->index, full, bytes) != 0;
}

void *findings_recall(const Findings *findings, const char *kind, const char *key)
{
    char full[KEY_SIZE];
    snprintf(full, sizeof full, "%s %s", kind, key);
    const char *bytes = json_string_value(json_object_get(findings->index, full));
    void *thing = NULL;
    if (bytes)
        memcpy(&thing, bytes, sizeof thing);
    return thing;
}

bool names_have(const Names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcasecmp(names->items[i], name) == 0)
            return true;
    return false;
}

void names_add(Names *names, const char *name)
{
    if (*name && names->count < NAMES_MAX && !names_have(names, name))
        names->items[names->count++] = name;
}

Person *findings_person(Findings *findings, const Names *names)
{
    const char *key = names->count ? names->items[0] : "";
    Person *person = findings_recall(findings, "person", key);
    if (person)
        return person;
    person = checked(findings, arena_array(&findings->arena, 1, sizeof *person));
    if (!person)
        return NULL;
    *person = (Person){.names = *names, .issuer = "", .name = "", .born = "", .sex = ""};
    *(findings->last_person ? &findings->last_person->next : &findings->people) = person;
    findings->last_person = person;
    findings->person_count++;
    findings_remember(findings, "person", key, person);
    return person;
}

/* False if both are given and they differ. */
static bool merge_detail(const char **known, const char *given)
{
    bool agree = !**known || !*given || strcmp(*known, given) == 0;
    if (*given)
        *known = given;
    return agree;
}

bool findings_describe(Findings *findings, Person *person, const Person *details, Error *error)
{
    findings->described_count += !person->is_described;
    person->is_described = true;
    if (details->died_at)
        person->died_at = details->died_at;
    merge_detail(&person->sex, details->sex);
    bool same_name = merge_detail(&person->name, details->name);
    if (!merge_detail(&person->born, details->born) ||
        !merge_detail(&person->issuer, details->issuer) || (!same_name && !person->names.count))
        return error_set(error, "two different people have the identifier \"%s\"",
                         person->names.count ? person->names.items[0] : "");
    return true;
}

bool findings_is_about(const Findings *findings, const Person *person)
{
    return person->is_described || !findings->described_count;
}

Visit *findings_visit(Findings *findings, Person *person)
{
    Visit *visit = checked(findings, arena_array(&findings->arena, 1, sizeof *visit));
    if (visit) {
        visit->next = person->visits;
        person->visits = visit;
        person->visit_count++;
    }
    return visit;
}

Finding finding_blank(void)
{
    return (Finding){.ref = form_ref(NO_FIELD),
                     .test = "",
                     .unit_code = "",
                     .unit_text = "",
                     .status = "",
                     .identity = ""};
}

void finding_offer_code(Finding *finding, const Form *form, const char *code)
{
    FieldRef ref;
    if (!form_lookup_code(form, code, &ref))
        return;
    const Field *field = &form->fields[ref.field];
    size_t rank = 0;
    while (rank < field->code_count && strcmp(field->codes[rank].text, code) != 0)
        rank++;
    if (finding->ref.field == NO_FIELD || rank < finding->rank) {
        finding->ref = ref;
        finding->rank = rank;
    }
}

void finding_offer_reading(Finding *finding, const char *reading)
{
    if (*reading && finding->reading_count < READINGS_MAX)
        finding->readings[finding->reading_count++] = reading;
}

void findings_add(Findings *findings, Person *person, Visit *visit, const Finding *finding)
{
    if (findings->finding_count > FINDINGS_MAX_RESULTS)
        return;
    Finding *added = checked(findings, arena_copy(&findings->arena, finding, 1, sizeof *finding));
    if (!added || !person)
        return;
    added->visit = visit;
    added->next = person->findings;
    person->findings = added;
    person->finding_count++;
    findings->finding_count++;
    if (visit && added->at && (!visit->first_result_at || added->at < visit->first_result_at))
        visit->first_result_at = added->at;
}

bool findings_parse(Findings *findings, const Form *form, const SourceFile *source, char *text,
                    size_t size, Error *error)
{
    *findings = (Findings){
        .form = form, .name = source->name, .format = source->format, .index = json_object()};
    if (strlen(text) != size)
        return error_set(error, "%s: a NUL byte, so this is not UTF-8 text", source->name);
    text = source_skip_mark(text);
    bool ok = source->format == FORMAT_FHIR ? fhir_read(findings, text, strlen(text), error)
                                            : hl7_read(findings, text, error);
    if (findings->out_of_memory)
        return error_no_memory(error);
    if (ok && !findings->people)
        ok = error_set(error, "it holds no patient and no result");
    return ok || error_prefix(error, "%s", source->name);
}

bool findings_read(Findings *findings, const Form *form, const SourceFile *source, Error *error)
{
    *findings = (Findings){0};
    if (source->format == FORMAT_CSV)
        return error_set(error, "%s: neither FHIR JSON nor an HL7 v2 message", source->name);
    size_t size;
    char *text = files_read_stream(source->stream, source->name, FINDINGS_MAX_BYTES, &size, error);
    bool ok = text && findings_parse(findings, form, source, text, size, error);
    free(text);
    return ok;
}

void findings_free(Findings *findings)
{
    json_decref(findings->index);
    arena_free(&findings->arena);
    *findings = (Findings){0};
}
