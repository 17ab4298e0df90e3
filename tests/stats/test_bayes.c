#include "tests/support/support.h"

#include "base/rng.h"
#include "fit/analysis/bayes_file.h"

#include <math.h>
#include <string.h>

enum { NODES = 7, PATIENTS = 6000 };

static Error error;

static void add_node(BayesNetwork *network, int states)
{
    BayesNode *node = &network->nodes[network->node_count];
    *node = (BayesNode){
        test_format("n%d", network->node_count++), "", {"a", "b", "c"}, .state_count = states};
}

/* Parents come before their children. */
static void make_random(BayesNetwork *network, Rng *rng)
{
    *network = (BayesNetwork){.cohort = "say \"none\" \\ at all: #1", .patients = 1};
    for (int child = 0; child < NODES; child++) {
        add_node(network, 2 + (int)rng_below(rng, 2));
        BayesNode *node = &network->nodes[child];
        for (int parent = child - 1; parent >= 0 && node->parent_count < BAYES_PARENT_MAX; parent--)
            if (rng_uniform(rng) < 0.5) {
                node->votes[node->parent_count] = BAYES_BOOTSTRAPS;
                node->parents[node->parent_count++] = parent;
            }
        size_t size = bayes_table_size(network, node), states = (size_t)node->state_count;
        node->table = arena_array(&network->arena, size, sizeof(double));
        require(node->table);
        for (size_t row = 0; row < size; row += states) {
            double rest = 1;
            for (size_t i = 0; i < states; i++)
                rest -= node->table[row + i] = i + 1 < states ? rest * rng_uniform(rng) : rest;
        }
    }
}

static const double *row_of(const BayesNetwork *network, const BayesNode *node,
                            const uint8_t *states)
{
    size_t row = 0;
    for (int i = 0; i < node->parent_count; i++)
        row = row * (size_t)network->nodes[node->parents[i]].state_count + states[node->parents[i]];
    return node->table + row * (size_t)node->state_count;
}

/* The probability of the evidence, summed over every combination of states. */
static double enumerate(const BayesNetwork *network, const uint8_t *evidence)
{
    uint8_t states[NODES] = {0};
    double total = 0;
    for (int digit = 0; digit < NODES;) {
        double product = 1;
        for (int i = 0; i < NODES; i++)
            product *= evidence[i] == BAYES_UNKNOWN || evidence[i] == states[i]
                           ? row_of(network, &network->nodes[i], states)[states[i]]
                           : 0;
        total += product;
        for (digit = 0; digit < NODES && ++states[digit] == network->nodes[digit].state_count;
             digit++)
            states[digit] = 0;
    }
    return total;
}

static void inference_agrees_with_enumeration(void **state)
{
    (void)state;
    Rng rng = {1};
    for (int round = 0; round < 300; round++) {
        BayesNetwork network;
        make_random(&network, &rng);
        uint8_t evidence[NODES];
        for (int i = 0; i < NODES; i++)
            evidence[i] = rng_uniform(&rng) < 0.3 ? (uint8_t)rng_below(&rng, 2) : BAYES_UNKNOWN;
        int target = (int)rng_below(&rng, NODES);
        double distribution[BAYES_STATE_MAX], given = enumerate(&network, evidence);
        require(bayes_infer(&network, evidence, target, distribution, &error));
        uint8_t known = evidence[target];
        for (int i = 0; i < network.nodes[target].state_count; i++) {
            evidence[target] = (uint8_t)i;
            double joint = known == BAYES_UNKNOWN || known == i ? enumerate(&network, evidence) : 0;
            assert_near(distribution[i], joint / given, 1e-12);
        }
        arena_free(&network.arena);
    }
}

/* 0 -> 2 <- 1, 2 -> 3, 2 -> 4 and 3 -> 5, with 6 apart. The collider fixes every direction. */
static void make_known(BayesNetwork *network)
{
    static double even[] = {0.5, 0.5}, follows[] = {0.85, 0.15, 0.2, 0.8};
    static double both[] = {0.95, 0.05, 0.6, 0.4, 0.4, 0.6, 0.05, 0.95};
    static const BayesNode families[NODES] = {{.table = even},
                                              {.table = even},
                                              {.parents = {0, 1}, .parent_count = 2, .table = both},
                                              {.parents = {2}, .parent_count = 1, .table = follows},
                                              {.parents = {2}, .parent_count = 1, .table = follows},
                                              {.parents = {3}, .parent_count = 1, .table = follows},
                                              {.table = even}};
    *network = (BayesNetwork){.node_count = NODES};
    for (int i = 0; i < NODES; i++) {
        network->nodes[i] = families[i];
        network->nodes[i].state_count = 2;
    }
}

static void learn_from_samples(const BayesNetwork *truth, double share_missing, bool bic,
                               BayesNetwork *learnt)
{
    static uint8_t columns[NODES][PATIENTS];
    BayesData data = {.patients = PATIENTS};
    Rng rng = {11};
    *learnt = (BayesNetwork){0};
    for (int i = 0; i < NODES; i++) {
        add_node(learnt, 2);
        data.states[i] = columns[i];
    }
    for (size_t patient = 0; patient < PATIENTS; patient++) {
        uint8_t states[NODES] = {0};
        for (int i = 0; i < NODES; i++) {
            states[i] = rng_uniform(&rng) < row_of(truth, &truth->nodes[i], states)[1];
            columns[i][patient] = rng_uniform(&rng) < share_missing ? BAYES_UNKNOWN : states[i];
        }
    }
    require(bayes_learn(learnt, &data, (BayesMethod){1, bic}, &error));
}

/* Finds every true edge and the true answers, and returns the number of other edges. */
static int recover(double share_missing, bool bic)
{
    BayesNetwork truth, learnt;
    make_known(&truth);
    learn_from_samples(&truth, share_missing, bic, &learnt);
    int spurious = 0;
    for (int child = 0; child < NODES; child++)
        for (int parent = 0; parent < NODES; parent++)
            if (bayes_has_parent(&truth.nodes[child], parent))
                assert_true(bayes_has_parent(&learnt.nodes[child], parent));
            else
                spurious += bayes_has_parent(&learnt.nodes[child], parent);

    uint8_t evidence[NODES];
    memset(evidence, BAYES_UNKNOWN, sizeof evidence);
    evidence[1] = evidence[5] = 1;
    for (int target = 0; target < NODES; target++) {
        double wanted[BAYES_STATE_MAX], found[BAYES_STATE_MAX];
        require(bayes_infer(&truth, evidence, target, wanted, &error));
        require(bayes_infer(&learnt, evidence, target, found, &error));
        assert_near(found[1], wanted[1], 0.03);
    }
    arena_free(&learnt.arena);
    return spurious;
}

static void bic_recovers_a_known_network_exactly(void **state)
{
    (void)state;
    assert_int_equal(recover(0, true), 0);
    assert_int_equal(recover(0.15, true), 0);
}

static void aic_recovers_it_among_some_edges_of_chance(void **state)
{
    (void)state;
    enum { UNJOINED_PAIRS = 16 };
    assert_true(recover(0, false) < UNJOINED_PAIRS / 2);
    assert_true(recover(0.15, false) < UNJOINED_PAIRS / 2);
}

static void a_saved_network_loads_and_answers_alike(void **state)
{
    (void)state;
    BayesNetwork network, loaded = {0};
    make_random(&network, &(Rng){5});
    require(bayes_save(&network, test_path("n.yaml"), &error));
    require(bayes_load(&loaded, test_path("n.yaml"), &error));
    assert_string_equal(loaded.cohort, network.cohort);
    uint8_t evidence[NODES];
    memset(evidence, BAYES_UNKNOWN, sizeof evidence);
    evidence[NODES - 1] = 1;
    assert_near(enumerate(&loaded, evidence), enumerate(&network, evidence), 1e-5);
    arena_free(&network.arena);
    arena_free(&loaded.arena);
}

static void a_damaged_network_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{name: b, states: [x, y], table: 0.5 0.6}", "add up to 1"},
        {"{name: b, states: [x, y], table: -0.5 1.5}", "add up to 1"},
        {"{name: b, states: [x, y], table: 1}", "has 1 numbers, not 2"},
        {"{name: b, states: [x], table: 1}", "two states"},
        {"{name: A, states: [x, y], table: 1 0}", "two nodes named"},
        {"{name: b, states: [x, y], cuts: 1 2, table: 1 0}", "cuts"},
        {"{name: b, states: [x, y], parents: [{name: c, votes: 6}], table: 1 0}", "not a node"},
        {"{name: b, states: [x, y], parents: [{name: b, votes: 6}], table: 1 0 1 0}", "cycle"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = test_format("network_format: 1\ncohort: none\npatients: 9\nnodes:\n"
                                       "- {name: a, states: [x, y], table: 1 0}\n- %s\n",
                                       cases[i][0]);
        BayesNetwork network = {0};
        assert_false(bayes_load(&network, test_write("bad.yaml", text), &error));
        assert_contains(error.message, "bad.yaml:6");
        assert_contains(error.message, cases[i][1]);
        arena_free(&network.arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inference_agrees_with_enumeration),
        cmocka_unit_test(bic_recovers_a_known_network_exactly),
        cmocka_unit_test(aic_recovers_it_among_some_edges_of_chance),
        cmocka_unit_test(a_saved_network_loads_and_answers_alike),
        cmocka_unit_test(a_damaged_network_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
