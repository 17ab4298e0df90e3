"""Times the shap package and scikit-learn beside bedside, and checks that the values agree.

Usage: peers.py BUILD COHORT.csv, from the top of the checkout, with one thread allowed.
With `--first MODEL.yaml` it explains one row and exits, so that its start can be timed.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import shap
import yaml
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor
from sklearn.tree._tree import NODE_DTYPE, Tree

Array = Any
Model = dict[str, Any]

SINGLE_PATIENTS = 40
TOLERANCE = 1e-5
PATIENT = "age=72 sex=m rr=28 spo2=91 fio2=40 sob=y confusion=n esi=2 wbc=7 lymph=12%"
LABS = "crp=120mg/L urea=9mmol/L d_dimer=900ng/mL FEU"


def numbers(text: str) -> Array:
    return np.array(text.split(), dtype=float)


def load(path: str) -> Model:
    with open(path, encoding="utf-8") as stream:
        model: Model = yaml.load(stream, yaml.CSafeLoader)
    return model


def prepare(model: Model, rows: Array) -> Array:
    """Canonical values as the model sees them."""
    columns = []
    for column, spec in zip(rows.T, model["inputs"]):
        held = np.clip(column, float(spec["min"]), float(spec["max"]))
        if "log_offset" in spec:
            held = np.log(held + float(spec["log_offset"]))
        columns.append((held - float(spec.get("centre", 0))) / float(spec.get("scale", 1)))
    return np.column_stack(columns)


def reference(model: Model) -> Array:
    values = numbers(model["reference"]["values"])
    return prepare(model, values.reshape(model["reference"]["rows"], -1))


def as_forest(model: Model) -> RandomForestRegressor:
    """The same trees in scikit-learn, which goes left on <= and averages where bedside adds."""
    width = len(model["inputs"])
    pending = list(zip(numbers(model["trees"]["inputs"]), numbers(model["trees"]["values"])))[::-1]

    def read(nodes: list[dict[str, float]], depth: int) -> int:
        feature, value = pending.pop()
        at = len(nodes)
        below = float(np.nextafter(np.float32(value), np.float32(-np.inf)))
        node = {"feature": feature, "threshold": below, "left_child": -1, "right_child": -1,
                "value": float(np.float32(value)) if feature < 0 else 0, "depth": depth}
        nodes.append(node)
        if feature >= 0:
            node["left_child"] = read(nodes, depth + 1)
            node["right_child"] = read(nodes, depth + 1)
        return at

    trees: list[list[dict[str, float]]] = []
    while pending:
        trees.append([])
        read(trees[-1], 0)

    forest = RandomForestRegressor(len(trees)).fit(np.zeros((1, width)), [0.0])
    for estimator, nodes in zip(forest.estimators_, trees):
        fill_tree(estimator, nodes, len(trees), float(model["trees"]["base"]))
    return forest


def fill_tree(
    estimator: DecisionTreeRegressor, nodes: list[dict[str, float]], scale: int, base: float
) -> None:
    table = np.zeros(len(nodes), dtype=NODE_DTYPE)
    for key in ("feature", "threshold", "left_child", "right_child"):
        table[key] = [node[key] for node in nodes]
    table["n_node_samples"] = table["weighted_n_node_samples"] = 1
    estimator.tree_ = Tree(estimator.n_features_in_, np.ones(1, dtype=np.intp), 1)
    estimator.tree_.__setstate__({
        "max_depth": int(max(node["depth"] for node in nodes)),
        "node_count": len(nodes),
        "nodes": table,
        "values": np.array([base + scale * node["value"] for node in nodes]).reshape(-1, 1, 1),
    })


def as_function(model: Model) -> Callable[[Array], Array]:
    layers = [(numbers(layer["weights"]), numbers(layer["biases"])) for layer in model["network"]]

    def forward(rows: Array) -> Array:
        for at, (weights, biases) in enumerate(layers):
            rows = (np.maximum(rows, 0) if at else rows) @ weights.reshape(len(biases), -1).T
            rows += biases
        return rows[:, 0]

    return forward


def timed(work: Callable[[Array], Array], rows: Array) -> tuple[float, Array]:
    """Milliseconds, and the result."""
    start = time.perf_counter()
    result = work(rows)
    return (time.perf_counter() - start) * 1e3, result


def report(what: str, peer: float, ours: float, unit: str) -> None:
    print(f"  {what}: {peer:.4g} against {ours:.4g} {unit}, {peer / ours:.1f}x", flush=True)


def check(what: str, peer: Array, ours: Array) -> None:
    gap = np.abs(peer - ours).max()
    print(f"  {what} differ by at most {gap:.1e}", flush=True)
    if not gap < TOLERANCE:
        sys.exit(f"{what} disagree")


class Ours:
    """What the scoring benchmark measured and computed."""

    def __init__(self, build: str, path: str, cohort: str) -> None:
        command = [f"{build}/bench/scoring", path, cohort, "--json"]
        result = json.loads(subprocess.check_output(command))
        table = np.array(result["patients"])
        self.model = load(path)
        self.risk_us: float = result["risk_us"]
        self.times, self.raws = table[:, 0], table[:, 1]
        inputs, self.shap = np.hsplit(table[:, 2:], 2)
        self.rows = prepare(self.model, inputs)
        print(self.model["id"])


def compare_trees(ours: Ours) -> None:
    forest = as_forest(ours.model)
    # Trees compare in 32-bit floats, and shap rounds the patients but not the reference set.
    background = reference(ours.model).astype(np.float32)
    explain = shap.TreeExplainer(forest, background, "raw", "interventional").shap_values
    singles = [timed(explain, row[None])[0] for row in ours.rows[:SINGLE_PATIENTS]]
    report("one patient's SHAP", float(np.median(singles)),
           float(np.median(ours.times[:SINGLE_PATIENTS])), "ms")
    bulk, values = timed(explain, ours.rows)
    report(f"SHAP of {len(ours.rows)} patients", bulk / 1e3, ours.times.sum() / 1e3, "s")
    check("SHAP values", values, ours.shap)
    many = np.tile(ours.rows, (20, 1)).astype(np.float32)
    elapsed, raws = timed(forest.predict, many)
    report("a risk", elapsed * 1e3 / len(many), ours.risk_us, "us")
    check("raw outputs", raws[:len(ours.rows)], ours.raws)


def compare_network(ours: Ours) -> None:
    forward, background = as_function(ours.model), reference(ours.model)
    kernel = shap.KernelExplainer(forward, background)
    runs = [timed(lambda row: kernel.shap_values(row, silent=True), row)
            for row in ours.rows[:SINGLE_PATIENTS]]
    report("the median patient's SHAP", float(np.median([run[0] for run in runs])),
           float(np.median(ours.times[:SINGLE_PATIENTS])), "ms")
    exact = ours.shap[:SINGLE_PATIENTS]
    error = np.abs(np.array([run[1] for run in runs]) - exact).sum() / np.abs(exact).sum()
    print(f"  KernelExplainer, with its defaults, is {error:.1%} off")
    # Enumeration is affordable one reference row at a time, over the inputs that differ.
    explainers = (shap.ExactExplainer(forward, row[None]) for row in background)
    enumerated = [one(ours.rows[:1], max_evals=1 << 22, silent=True).values for one in explainers]
    check("ExactExplainer's values", np.mean(enumerated, axis=0), ours.shap[:1])


def run_once(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1e3


def compare_start(build: str) -> None:
    print("start to the first explained result (Python: one model; bedside: every model)")
    python = [sys.executable, __file__, "--first", "models/admission-death.yaml"]
    bedside = [f"{build}/bedside", "score", "--json", *PATIENT.split(), *LABS.split()]
    peer, ours = (float(np.median([run_once(command) for _ in range(5)]))
                  for command in (python, bedside))
    report("wall time", peer, ours, "ms")


def main() -> None:
    if sys.argv[1] == "--first":
        model = load(sys.argv[2])
        rows = reference(model)
        print(shap.TreeExplainer(as_forest(model), rows).shap_values(rows[:1]))
        return
    build, cohort = sys.argv[1:]
    print(f"shap {shap.__version__}; each line gives the peer, then bedside")
    for name in sorted(os.listdir("models")):
        kind = load(f"models/{name}").get("kind") if name.endswith(".yaml") else None
        if kind in ("trees", "network"):
            compare = compare_trees if kind == "trees" else compare_network
            compare(Ours(build, f"models/{name}", cohort))
    compare_start(build)


if __name__ == "__main__":
    main()
