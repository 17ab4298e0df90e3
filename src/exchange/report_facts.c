#include "exchange/report.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { PARAGRAPH_SIZE = 8192 };

#define say(paragraph, ...) text_append(paragraph, PARAGRAPH_SIZE, __VA_ARGS__)

/* Writes the paragraph, if there is one, and empties it. */
static void end_section(FILE *stream, const char *heading, char *paragraph)
{
    if (*paragraph) {
        fprintf(stream, "\n%s\n", heading);
        text_wrap(stream, 2, 2, paragraph);
    }
    paragraph[0] = '\0';
}

static void say_outcome(char *paragraph, const Model *model)
{
    static const char *const reads[] = {"the admission values", "the latest values",
                                        "a window of the latest values"};
    say(paragraph, "%s, from %s. Cohort: %s.", model->outcome, reads[model->reads], model->cohort);
    if (*model->caveat)
        say(paragraph, " Note: %s.", model->caveat);
    if (model->categories[0] > 0)
        say(paragraph,
            " The risk is intermediate from %g%%, high from %g%% and very high from %g%%.",
            100 * model->categories[0], 100 * model->categories[1], 100 * model->categories[2]);
    for (size_t i = 0; i < model->exclusion_count; i++)
        say(paragraph, "%s%s%s", i ? "; " : " No result: ", model->exclusions[i].text,
            i + 1 < model->exclusion_count ? "" : ".");
}

static void say_inputs(char *paragraph, const Model *model, bool required)
{
    bool said[FIELD_MAX] = {0};
    for (const ModelInput *input = model->inputs; input < model->inputs + model->input_count;
         input++) {
        const Field *field = &model->form->fields[input->field];
        if (input->required != required || said[input->field])
            continue;
        said[input->field] = true;
        say(paragraph, "%s%s", *paragraph ? "; " : "", field->label);
        char low[VALUE_TEXT_SIZE], high[VALUE_TEXT_SIZE];
        if (field->kind == FIELD_NUMBER)
            say(paragraph, " (%s to %s)",
                value_format_number(low, field, input->min, NO_UNIT, false),
                value_format_number(high, field, input->max, NO_UNIT, true));
    }
}

static void say_directions(char *paragraph, const Model *model, int direction)
{
    bool said[FIELD_MAX] = {0};
    const char *joint = direction > 0 ? " More never lowers the risk: " : " More never raises it: ";
    const char *end = "";
    for (const ModelInput *input = model->inputs; input < model->inputs + model->input_count;
         input++)
        if (input->direction == direction && !said[input->field]) {
            said[input->field] = true;
            say(paragraph, "%s%s", joint, model->form->fields[input->field].label);
            joint = "; ";
            end = ".";
        }
    say(paragraph, "%s", end);
}

static void say_bands(char *paragraph, const Model *model)
{
    for (const Band *band = model->bands; band < model->bands + model->band_count; band++) {
        char percent[PERCENT_TEXT_SIZE];
        say(paragraph, "%s%s", *paragraph ? "; " : "", band->name);
        if (model_is_fitted(model) && isfinite(band->up_to) && !strpbrk(band->name, "0123456789"))
            say(paragraph, ", up to %g", band->up_to);
        if (!isnan(band->observed))
            say(paragraph, " (%s had the outcome)", risk_percent(percent, band->observed));
    }
}

static void print_figure(FILE *stream, int width, int decimals, double figure, double low,
                         double high)
{
    char text[64] = "-";
    if (isfinite(figure))
        snprintf(text, sizeof text, "%.*f", decimals, figure);
    if (isfinite(low + high))
        text_append(text, sizeof text, " (%.2f-%.2f)", low, high);
    fprintf(stream, " %*s", width, text);
}

static void write_figures(FILE *stream, const Model *model)
{
    enum { NAME_WIDTH = 19 };
    if (model->figure_count)
        fprintf(stream, "\n%-*s %6s %6s %17s %16s %5s\n", NAME_WIDTH + 2, "Validation", "n",
                "Events", "AUROC (95% CI)", "Obs/exp (95% CI)", "Slope");
    for (const ModelFigures *row = model->figures; row < model->figures + model->figure_count;
         row++) {
        int width = fprintf(stream, "  %s", row->patients);
        if (width > NAME_WIDTH + 2) {
            fputc('\n', stream);
            width = 0;
        }
        fprintf(stream, "%*s", NAME_WIDTH + 2 - width, "");
        print_figure(stream, 6, 0, row->n, NAN, NAN);
        print_figure(stream, 6, 0, row->events, NAN, NAN);
        print_figure(stream, 17, 3, row->auroc, row->auroc_low, row->auroc_high);
        print_figure(stream, 16, 2, row->observed_expected, row->observed_expected_low,
                     row->observed_expected_high);
        print_figure(stream, 5, 2, row->slope, NAN, NAN);
        fputc('\n', stream);
    }
}

void report_write_facts(FILE *stream, const Model *model)
{
    char paragraph[PARAGRAPH_SIZE] = "";
    fprintf(stream, "%s, version %s\n", model->id, model->version);
    text_wrap(stream, 0, 0, model->title);
    say_outcome(paragraph, model);
    end_section(stream, "Outcome", paragraph);
    if (model_is_fitted(model)) {
        say_inputs(paragraph, model, true);
        end_section(stream, "Required inputs", paragraph);
        say_inputs(paragraph, model, false);
        end_section(stream, "Other inputs, averaged over while they are missing", paragraph);
        say_directions(paragraph, model, +1);
        say_directions(paragraph, model, -1);
        end_section(stream, "Directions", paragraph);
    }
    for (size_t i = 0; i < model->item_count; i++)
        say(paragraph, "%s%s", i ? "; " : "", model->items[i].label);
    end_section(stream, "Items", paragraph);
    say_bands(paragraph, model);
    end_section(stream, *model->paper.name ? model->paper.name : "Bands", paragraph);
    write_figures(stream, model);
    for (size_t i = 0; i < model->fact_count; i++) {
        fprintf(stream, "\n%s\n", model->facts[i].heading);
        text_wrap(stream, 2, 2, model->facts[i].text);
    }
    say(paragraph, "%s", REPORT_DISCLAIMER);
    end_section(stream, "Limits", paragraph);
}
