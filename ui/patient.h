/* The patient on the screen: a case file, the set of observations that the form shows, and the
 * models' answers, worked out when they are asked for. No curses here. */
#ifndef BEDSIDE_UI_PATIENT_H
#define BEDSIDE_UI_PATIENT_H

#include "history/case_file.h"
#include "model/assessment.h"
#include "ui/teaching.h"

/* Values typed this soon after a set belong to it. */
enum { SAME_SET_WITHIN = 15 * MINUTE };

typedef enum { PATIENT_REAL, PATIENT_WHAT_IF, PATIENT_TEACHING } PatientKind;

typedef enum { DRAFT_KEPT, DRAFT_DUE, DRAFT_FAILED } DraftState;

/* A field that has been typed into but not yet confirmed. */
typedef struct {
    bool is_active;
    int unit;
    Value before; /* its observed_at is that of the value being typed */
} Typing;

typedef struct {
    const Library *library;
    const Form *form;
    const Units *site_units;
    PatientKind kind;
    const TeachingCase *teaching; /* or NULL */
    Assessment *before;           /* in a what-if: before any change; else NULL */

    CaseFile file;
    DraftState draft;
    bool is_admission_typed;
    /* The one set that the form shows and edits; NO_TIME shows the latest of everything. */
    Instant set_at;
    Units switched; /* NO_UNIT where the user has not switched */
    int focus;      /* a field */
    Typing typing;
    int chosen_model; /* or NO_MODEL, for the one that leads */

    /* Read these through the functions below. */
    Assessment *assessment;
    Record shown;
    Facts facts;
    int most_useful, most_useful_model;
    Instant assessed_at; /* NO_TIME after a change */
} Patient;

/* Call patient_free whether or not it succeeds. */
bool patient_init(Patient *patient, const Library *library, const Units *units, Error *error);
void patient_free(Patient *patient);
/* Forgets everything about the patient. */
void patient_clear(Patient *patient);
/* Clears, then takes the case file over and leaves it empty. */
void patient_adopt(Patient *patient, CaseFile *file);
/* Call after changing the case file directly. */
void patient_changed(Patient *patient);

Assessment *patient_assessment(Patient *patient);
/* The values in the form, and what follows from them. */
const Value *patient_value(Patient *patient, int field);
const Facts *patient_facts(Patient *patient);
/* The site's units, but for those switched or typed otherwise. */
Units patient_units(Patient *patient);

/* The model whose result is on show. */
int patient_model(Patient *patient);
/* Works out that model's bars. True if it has just finished them. */
bool patient_explain(Patient *patient, const Interrupt *interrupt);
/* That model's result_most_useful, which is too slow to work out at every key. */
int patient_most_useful(Patient *patient);

/* When a value typed into the field now is taken to have been observed. */
Instant patient_time_for(Patient *patient, int field);
/* Whether typing into the field could as well be a new observation as a correction. */
bool patient_is_settled(Patient *patient, int field);
/* Shows an empty set, at a time that no other set has. */
void patient_start_set(Patient *patient, Instant when);
/* Shows the set of that time to be corrected or, for NO_TIME, the latest of everything. */
void patient_show_set(Patient *patient, Instant when);
bool patient_has_set(const Patient *patient, Instant when);

/* Goes to the first vital sign or, from a page of labs, to the top of it. */
void patient_focus_on_observations(Patient *patient);

/* Stores a value at its observed_at, and empties the fields that it clears. */
bool patient_put(Patient *patient, int field, const Value *value, Error *error);
/* Moves every value of one time to another. */
bool patient_move_set(Patient *patient, Instant from, Instant to, Error *error);

/* Whether a result has a number to show: a risk, or a total or range of whole points. */
bool result_has_figure(const Model *model, ResultStatus status);

/* A text field by its id, or "". */
const char *patient_text(Patient *patient, const char *id);

#endif
