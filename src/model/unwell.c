#include "model/unwell.h"

#include "base/text.h"
#include "model/published.h"
#include "model/result.h"

enum { UNWELL_TOTAL = 5, UNWELL_POINTS = 3, UNWELL_ESI = 2 };

static void append_item(Unwell *unwell, const Form *form, const ScoreItem *item,
                        const Snapshot *values)
{
    text_append_label(unwell->reason, sizeof unwell->reason, item->label);
    int field = form_field(form, item->id);
    if (field == NO_FIELD || field >= form->typed_count)
        return;
    char text[VALUE_TEXT_SIZE];
    const Value *value = &values->record.values[field];
    /* A rate needs no unit to be understood, and the line is short of room. */
    bool with_unit = form->fields[field].unit_count > 1 || form->fields[field].max == 100;
    text_append(unwell->reason, sizeof unwell->reason, " %s",
                value->state == VALUE_OK
                    ? value_format(text, &form->fields[field], value, with_unit)
                    : "abnormal");
}

static void describe_news2(Unwell *unwell, const Model *news2, const Snapshot *values,
                           Interval total, const Interval *items)
{
    if (!result_exclusion(news2, &values->facts))
        text_append(unwell->reason, sizeof unwell->reason,
                    "NEWS2 %s%.0f: ", total.low < total.high ? "at least " : "", total.low);
    const char *joint = "";
    for (int points = UNWELL_POINTS; points > 0; points--)
        for (size_t i = 0; i < news2->item_count; i++)
            if (items[i].low == points) {
                text_append(unwell->reason, sizeof unwell->reason, "%s", joint);
                append_item(unwell, news2->form, &news2->items[i], values);
                joint = ", ";
            }
}

Unwell unwell_check(const Model *news2, const Snapshot *values, bool counts_esi)
{
    Unwell unwell = {0};
    Interval items[MODEL_FIELD_MAX], total = published_total(news2, &values->facts, items);
    if (total.low >= UNWELL_TOTAL || published_highest(news2, items) >= UNWELL_POINTS) {
        unwell.is_unwell = true;
        describe_news2(&unwell, news2, values, total, items);
    }
    int esi = form_field(news2->form, "esi");
    if (counts_esi && esi != NO_FIELD && facts_number(&values->facts, esi) <= UNWELL_ESI) {
        text_append(unwell.reason, sizeof unwell.reason, "%sESI %.0f", unwell.is_unwell ? "; " : "",
                    facts_number(&values->facts, esi));
        unwell.is_unwell = true;
    }
    return unwell;
}
