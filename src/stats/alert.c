#include "stats/alert.h"

#include <math.h>

Alert alert_measure(Cases cases, double threshold)
{
    size_t counts[2][2] = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < cases.count; i++)
        counts[cases.scores[i] >= threshold][cases.outcomes[i]]++;
    size_t hits = counts[true][true], false_alarms = counts[true][false];
    size_t misses = counts[false][true], rightly_quiet = counts[false][false];
    return (Alert){
        .true_positives = hits,
        .false_positives = false_alarms,
        .false_negatives = misses,
        .true_negatives = rightly_quiet,
        .sensitivity = estimate_share(hits, hits + misses),
        .specificity = estimate_share(rightly_quiet, rightly_quiet + false_alarms),
        .positive_value = estimate_share(hits, hits + false_alarms),
        .negative_value = estimate_share(rightly_quiet, rightly_quiet + misses),
        .f1 = estimate_share(2 * hits, 2 * hits + false_alarms + misses).value,
    };
}

double alert_net_benefit(const Alert *alert, double risk)
{
    size_t count = alert->true_positives + alert->false_positives + alert->false_negatives +
                   alert->true_negatives;
    if (count == 0 || !(risk < 1))
        return NAN;
    return ((double)alert->true_positives - (double)alert->false_positives * risk / (1 - risk)) /
           (double)count;
}
