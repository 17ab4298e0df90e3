#include "fit/narrative.h"

#include "base/text.h"
#include "fit/selection.h"
#include "stats/sample.h"

#include <math.h>

/* A subgroup is weak when its AUROC is this far below everyone's. */
static const double weak_by = 0.05;

typedef struct {
    const Fit *fit;
    const Recipe *recipe;
    const Evidence *evidence;
    char text[4096];
    size_t items; /* in the list that is being written */
} Paragraph;

#define say(paragraph, ...) text_append((paragraph)->text, sizeof(paragraph)->text, __VA_ARGS__)

/* Comes before each item of a list. */
static void lead_in(Paragraph *paragraph, const char *opening, const char *between)
{
    say(paragraph, "%s", paragraph->items++ ? between : opening);
}

static void end_list(Paragraph *paragraph, const char *closing)
{
    if (paragraph->items > 0)
        say(paragraph, "%s", closing);
    paragraph->items = 0;
}

static const char *label_of(const Paragraph *paragraph, const ModelInput *input)
{
    return paragraph->fit->model->form->fields[input->field].label;
}

/* The candidate's place among the model's inputs, or UNKNOWN. */
static int place_of(const Model *model, const Candidate *candidate)
{
    for (size_t i = 0; i < model->input_count; i++)
        if (model->inputs[i].field == candidate->input.field &&
            model->inputs[i].lag_minutes == candidate->input.lag_minutes)
            return (int)i;
    return UNKNOWN;
}

static void tell_fitting(Paragraph *paragraph)
{
    const Recipe *recipe = paragraph->recipe;
    const Training *training = &paragraph->fit->training;
    size_t events = cases_events((Cases){NULL, training->outcomes, training->rows.count});
    say(paragraph, "%s on %zu %s, %zu with the outcome.",
        recipe->learner == &published_learner ? "Calibrated" : "Fitted", training->rows.count,
        recipe->series.hours ? "windows" : "admissions", events);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (recipe->choices[i].count < 2)
            continue;
        lead_in(paragraph, " The search chose ", ", ");
        say(paragraph, "%s %g", setting_kinds[i].name, paragraph->fit->settings.value[i]);
    }
    end_list(paragraph, ".");
    say(paragraph,
        " The cross-validation is nested: every step, calibration included, was repeated without "
        "each of %d folds of patients. Those with the required inputs were then scored as at the "
        "bedside. The rows for triage and for subgroups come from the same folds.",
        recipe->folds);
}

static void tell_lacking(Paragraph *paragraph)
{
    const Training *training = &paragraph->fit->training;
    const Recipe *recipe = paragraph->recipe;
    for (int borrowed = 0; borrowed <= 1; borrowed++) {
        for (size_t i = 0; i < recipe->candidate_count; i++) {
            const Candidate *candidate = &recipe->candidates[i];
            if (candidate->input.lag_minutes > 0 ||
                selection_can_fit(training->cohort, training->rows, &candidate->input) ||
                borrowed != (place_of(paragraph->fit->model, candidate) != UNKNOWN))
                continue;
            lead_in(paragraph,
                    borrowed ? "The weight is the published one, untested here, for: "
                             : "Left out, since the cohort has no values or too few that differ: ",
                    ", ");
            say(paragraph, "%s", label_of(paragraph, &candidate->input));
        }
        end_list(paragraph, borrowed ? "." : ". A hospital that records one can refit with it. ");
    }
}

static void tell_signs(Paragraph *paragraph)
{
    const Model *model = paragraph->fit->model;
    for (size_t i = 0; model->kind == MODEL_LINEAR && i < paragraph->recipe->candidate_count; i++) {
        const Candidate *candidate = &paragraph->recipe->candidates[i];
        int place = place_of(model, candidate);
        if (place == UNKNOWN || !candidate->paper_sign ||
            model->linear.weights[place] * candidate->paper_sign > 0)
            continue;
        lead_in(paragraph, "", " ");
        say(paragraph, "%s: more %s the risk in the paper, but %s here.",
            label_of(paragraph, &candidate->input), candidate->paper_sign > 0 ? "raises" : "lowers",
            model->linear.weights[place] == 0 ? "has no effect" : "does the opposite");
    }
}

static void tell_idle(Paragraph *paragraph)
{
    const Model *model = paragraph->fit->model;
    for (size_t i = 0; model->kind == MODEL_LINEAR && i < model->input_count; i++) {
        if (model->linear.weights[i] != 0)
            continue;
        lead_in(
            paragraph,
            "Beside the other inputs, these added nothing or went against their direction: ", ", ");
        say(paragraph, "%s", label_of(paragraph, &model->inputs[i]));
    }
    end_list(paragraph, ".");
}

static void tell_rivals(Paragraph *paragraph)
{
    const Rivals *rivals = &paragraph->evidence->rivals[0];
    for (size_t i = 0; i < rivals->count; i++) {
        const RivalFigures *rival = &rivals->items[i];
        if (isnan(rival->auroc))
            continue;
        if (paragraph->items++ == 0)
            say(paragraph, "Its AUROC is %.2f. On the same patients: ",
                paragraph->fit->model->figures[0].auroc);
        else
            say(paragraph, "; ");
        say(paragraph, "%s %.2f%s", paragraph->recipe->rivals[i]->name, rival->auroc,
            rival->partial ? " (most lack one of its inputs, which counts as normal)" : "");
    }
    end_list(paragraph, ".");
}

static void tell_weak(Paragraph *paragraph)
{
    const ModelFigures *figures = paragraph->fit->model->figures;
    for (size_t i = paragraph->evidence->first_subgroup; i < paragraph->evidence->end_of_subgroups;
         i++) {
        if (!(figures[i].auroc <= figures[0].auroc - weak_by))
            continue;
        lead_in(paragraph, "It ranks patients less well within: ", ", ");
        say(paragraph, "%s (AUROC %.2f)", figures[i].patients, figures[i].auroc);
    }
    end_list(paragraph, ". ");
    for (size_t i = paragraph->evidence->first_subgroup; i < paragraph->evidence->end_of_subgroups;
         i++) {
        if (!isnan(figures[i].auroc))
            continue;
        lead_in(paragraph, "There were too few events to test it in: ", ", ");
        say(paragraph, "%s", figures[i].patients);
    }
    end_list(paragraph, ".");
}

static void tell_miscalibrated(Paragraph *paragraph)
{
    const Model *model = paragraph->fit->model;
    if (paragraph->recipe->for_triage)
        say(paragraph,
            "One calibration serves both full entries and triage inputs alone, so it runs "
            "a little high for the first and a little low for the second. ");
    for (int over = 1; over >= 0; over--) {
        for (size_t i = paragraph->evidence->first_subgroup; i < model->figure_count; i++) {
            const ModelFigures *row = &model->figures[i];
            if (!(over ? row->observed_expected_high < 1 : row->observed_expected_low > 1))
                continue;
            lead_in(paragraph,
                    over ? "Observed/expected shows that it overstates the risk for: "
                         : "Observed/expected shows that it understates the risk for: ",
                    "; ");
            say(paragraph, "%s (%.2f)", row->patients, row->observed_expected);
        }
        end_list(paragraph, ". ");
    }
}

bool narrative_write(Fit *fit, const Origin *origin, const Evidence *evidence, Error *error)
{
    static const struct {
        const char *heading;
        void (*tell)(Paragraph *);
    } parts[] = {
        {"Inputs that the cohort lacks", tell_lacking},
        {"Signs that differ from the paper's", tell_signs},
        {"Weights of zero", tell_idle},
        {"Fitting", tell_fitting},
        {"Beside the published scores", tell_rivals},
        {"Weak subgroups", tell_weak},
        {"Calibration", tell_miscalibrated},
    };
    Model *model = fit->model;
    const Recipe *recipe = fit->training.cohort->recipe;
    size_t count = recipe->description->fact_count;
    ModelFact *facts =
        arena_array(&model->arena, count + origin->fact_count + COUNT_OF(parts), sizeof *facts);
    if (!facts)
        return error_no_memory(error);
    for (size_t i = 0; i < count; i++)
        facts[i] = recipe->description->facts[i];
    for (size_t i = 0; i < origin->fact_count; i++)
        facts[count++] = origin->facts[i];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Paragraph paragraph = {.fit = fit, .recipe = recipe, .evidence = evidence};
        parts[i].tell(&paragraph);
        const char *text = arena_text(&model->arena, text_trim(paragraph.text));
        if (!text)
            return error_no_memory(error);
        if (*text)
            facts[count++] = (ModelFact){parts[i].heading, text};
    }
    model->facts = facts;
    model->fact_count = count;
    return true;
}
