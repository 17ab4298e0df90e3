format: 1
id: nocos-6
version: stony-brook-b66f6da5
kind: linear
name: NOCOS-6
title: The six-input NOCOS, with its authors' weights
question: death
outcome: Death in hospital
horizon: in hospital
cohort: Long Island 2020
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
- {when: age < 18, text: under 18}
- {when: oxygen == invasive, text: invasively ventilated}
cautions: []
facts:
- heading: Method
  text: 'The linear score of Northwell''s later NOCOS web calculator, which Levy et al. fitted
    on 11,095 patients in New York in 2020. The weights are theirs, known through one re-implementation:
    Wu et al., JAMIA, doi 10.1093/jamia/ocaa295. The cohort named here only turns the score
    into a risk.'
- heading: Departures from the calculator
  text: The calculator's own curve climbs back to certain survival for the sickest patients,
    so it is not used. Sodium under 135 counts as 135. The score does not know whether SpO2
    was read on oxygen.
- heading: Cohort
  text: Adults admitted with COVID-19 to Stony Brook, Long Island, in 2020 (Saltz J, Saltz M,
    Prasanna P, et al., COVID-19-NY-SBU, The Cancer Imaging Archive, 2021, doi 10.7937/TCIA.BBAG-2923;
    CC BY 4.0). None was vaccinated, so risks today are probably lower. Age is published in
    three bands, taken as 47, 67 and 83, which is also what the rows of figures by age mean.
    Sex is missing for a sixth of those who died and few others, so both sexes seem to die less
    than expected. The units were inferred from the values.
- heading: Inputs that the cohort lacks
  text: 'The weight is the published one, untested here, for: RDW.'
- heading: Fitting
  text: 'Calibrated on 1025 admissions, 181 with the outcome. The cross-validation is nested:
    every step, calibration included, was repeated without each of 10 folds of patients. Those
    with the required inputs were then scored as at the bedside. The rows for triage and for
    subgroups come from the same folds.'
- heading: Beside the published scores
  text: 'Its AUROC is 0.80. On the same patients: 4C 0.80 (most lack one of its inputs, which
    counts as normal); CURB-65 0.78 (most lack one of its inputs, which counts as normal); NEWS2
    0.63 (most lack one of its inputs, which counts as normal).'
- heading: Weak subgroups
  text: 'It ranks patients less well within: Age <50 (AUROC 0.74), Age 60 to <70 (AUROC 0.71),
    Age >=80 (AUROC 0.69).'
- heading: Calibration
  text: 'Observed/expected shows that it understates the risk for: Montefiore, external (1.11).'
figures:
- {patients: 'Stony Brook, cross-validated', n: 1019, events: 180, auroc: 0.7966428287644021,
  auroc_low: 0.7615968982036434, auroc_high: 0.8316887593251607, observed_expected: 0.9997524900011894,
  observed_expected_low: 0.875635408794712, observed_expected_high: 1.1414625667540894, slope: 0.9867390286970467,
  brier: 0.11951840352299434}
- {patients: Sex at birth male, n: 588, events: 97, auroc: 0.8331828584626368, auroc_low: 0.7941600841388482,
  auroc_high: 0.8722056327864255, observed_expected: 0.9156646536107992, observed_expected_low: 0.7634134659546088,
  observed_expected_high: 1.0982800215919128, slope: 1.2134426573160815, brier: 0.10986881255200678}
- {patients: Sex at birth female, n: 400, events: 54, auroc: 0.8347248983087133, auroc_low: 0.7852013847645173,
  auroc_high: 0.8842484118529094, observed_expected: 0.7958757153717927, observed_expected_low: 0.6210313692089205,
  observed_expected_high: 1.0199455063363718, slope: 1.244512990789941, brier: 0.09554897255093799}
- {patients: Age <50, n: 472, events: 29, auroc: 0.743364209543084, auroc_low: 0.6371018733922886,
  auroc_high: 0.8496265456938794, observed_expected: 0.746864126116991, observed_expected_low: 0.524940637874454,
  observed_expected_high: 1.0626078124549827, slope: 0.7890915947215388, brier: 0.054549675510061194}
- {patients: Age 60 to <70, n: 297, events: 65, auroc: 0.713527851458886, auroc_low: 0.6371824126793336,
  auroc_high: 0.7898732902384383, observed_expected: 1.01822087201503, observed_expected_low: 0.8213516559527164,
  observed_expected_high: 1.2622775356853158, slope: 0.8908643730369687, brier: 0.1516837548908894}
- {patients: Age >=80, n: 250, events: 86, auroc: 0.6895916052183778, auroc_low: 0.6207851107676399,
  auroc_high: 0.7583980996691158, observed_expected: 1.1114168445386987, observed_expected_low: 0.936558323944699,
  observed_expected_high: 1.3189220262563122, slope: 0.9825561863908057, brier: 0.20396692458635274}
- {patients: 'Montefiore, external', n: 2975, events: 715, auroc: 0.7745395754687772, auroc_low: 0.7555843602854858,
  auroc_high: 0.7934947906520685, observed_expected: 1.1088955766190098, observed_expected_low: 1.0402681621859589,
  observed_expected_high: 1.1820504025243768, slope: 0.850568204817221, brier: 0.1511563804636668}
inputs:
- {id: age, unit: years, required: true, direction: up, min: 18, max: 110, centre: 64.89078221,
  scale: 16.10149918}
- {id: bun, unit: mg/dL, required: true, direction: up, min: 0, max: 300, centre: 25.81933257,
  scale: 24.57408505}
- {id: spo2, unit: '%', required: true, direction: down, min: 40, max: 100, centre: 94.94204545,
  scale: 4.255712552}
- {id: rdw, unit: '%', direction: up, min: 10, max: 30, centre: 14.01257162, scale: 1.86099237}
- {id: neutrophils, unit: 10^9/L, direction: up, min: 0, max: 50, centre: 6.41331726, scale: 4.225100867}
- {id: sodium, unit: mmol/L, direction: up, min: 135, max: 180, centre: 137.9635108, scale: 5.951644663}
importance: '0.08648 0.09085 0.09134 0 0.03971 0.02544'
paper:
  name: Survival score
  link: score
  offset: 0
  slope: -1
  decimals: 6
bands:
- {name: up to 0.5, up_to: 0.5, observed: 0.5176470588235295}
- {name: over 0.5 to 0.8, up_to: 0.8, observed: 0.18}
- {name: over 0.8, observed: 0.044543429844097995}
linear:
  intercept: -0.716001298
  weights: '0.102542519 0.165746641 -0.092246071 0.069283309 0.092572642 0.053596171'
calibration:
  raw: '-1.1166397482393664 -1.0477234086404403 -0.9788070690415143 -0.9098907294425882 -0.8409743898436621
    -0.7720580502447361 -0.70314171064581 -0.6342253710468839 -0.5653090314479579 -0.4963926918490318
    -0.4274763522501057 -0.35856001265117965 -0.2896436730522536 -0.2207273334533275 -0.15181099385440144'
  log_odds: '-4.222220952180841 -3.863453130408074 -3.498807193275499 -3.098892563984078 -2.6287973274539294
    -2.09133463556107 -1.5598253586317121 -1.1114613369561246 -0.7692708796645797 -0.5163346664525732
    -0.3348018485041977 -0.2068215770035451 -0.11454300313470878 -0.040115278081776395 0.031337305501832446'
reference:
  rows: 100
  values: '47 39.1 93.7 11.96 4.927 137 67 46.545 93 12.955 3.319 139 67 27.091 98 15.902 4.527
    140 67 21 95 17.385 6.31 142 47 25 97 11.872 5.333 141 47 9.909 88 12.043 6.664 143.7 83
    31.5 100 10.641 9.299 140 83 23.3 99 15.681 9.016 137 67 73.8 93 16.692 12.303 141 47 17.5
    95.818 16.345 9.149 137 47 41.3 80.9 11.038 10.824 138.9 67 28.5 70.9 14.223 11.16 138 83
    147.273 98 12.344 6.934 133 47 98.8 99 12.9 5.384 138 83 83.4 96 15.181 6.377 137 83 65.364
    89 11.779 6.116 143 83 34.909 99.4 12.844 2.765 144 83 37 98 15.481 1.844 142 67 50.8 91
    13.116 11.601 149.5 83 43.4 75.3 13.27 12.947 162.182 83 54.2 96 12.607 5.136 152.9 67 56.4
    98 13.468 7.021 146.8 67 20 95 14.46 5.896 142.8 47 58.7 95 13.37 8.267 145.364 83 11 97
    12.413 7.595 140 83 19 96 15.825 5.101 139 67 18.7 96 14.962 3.877 131 67 32.4 95 14.557
    5.447 136 83 21 98 17.66 7.14 135 83 16.636 97 13.168 4.013 132 83 21.636 93 15.125 2.831
    140 83 26.6 93 11.574 2.1 137 83 17 94 11.334 2.3 135 83 22.2 92 14.857 4.206 138 83 16
    94 12.479 2.624 139 83 28 93 15.418 2.368 138 83 26 89 16.246 7.799 132 67 29.1 89.9 14.036
    6.198 139 67 16 77.1 15.297 4.853 129.4 83 22 82.5 15.239 10.386 134 67 10 84 12.2 3.825
    135 67 13 85.3 14.655 2.924 133 83 14 92 16.153 5.966 123.3 83 30 90 13.896 5.048 134.818
    74.273 8.5 90.9 14.317 5.823 137 67 19.727 94 13.321 4.326 137 83 23 96 14.705 7.398 136
    47 25.3 91 13.708 6.456 135.909 67 30.4 95 14.606 10.043 133 67 18 95 12.273 14.223 135
    67 6 94 13.849 2.238 138 67 10 94 13.517 3.578 118.1 67 14 91.5 16.452 4.101 134 67 8 95
    16.065 3.931 133 67 10 97 14.412 4.136 134 47 17 99 18.051 1.023 140 47 15 97 14.806 2.46
    139.5 47 9 90 16.987 1.563 134 47 9 92 13.943 3.366 132 47 15.4 95 13.063 3.105 136 47 12
    98.455 15.612 2.711 135 47 33.3 98 12.728 4.465 134 47 11 96.9 14.909 4.388 132 47 12 95
    9.219 4.745 132.2 47 10 98 14.27 5.587 128.7 67 3.8 96 15.357 6.267 126.6 47 9 96 13.42
    7.502 136 47 15 96 13.755 5.52 138 47 11.3 97 9.974 4.176 137 47 8 100 13.565 4.066 139
    47 18 100 15.982 3.762 141.8 47 11 93 17.168 2.991 141 47 12 94 10.365 3.424 138 47 9 97.3
    13.989 3.264 138 47 15 99 16.83 3.204 140 47 14 87 14.508 7.223 136 67 11 86.4 14.129 4.984
    135 47 7 86 11.459 4.792 137.2 47 8 84.545 14.365 4.264 133.4 47 12 78.909 14.755 5.781
    129 47 9 63.7 12.544 2.544 133 47 11 89 12.123 6.06 140.9 47 18 88 16.566 5.278 139 47 16
    91 10.857 3.653 136 47 20.1 92 15.752 3.499 136 67 12 92 14.176 8.807 133 67 8 88.2 15.015
    4.681 134 47 13 94 13.22 6.525 130.6 47 24 92 13.613 7.331 127.727 47 5.1 94 15.546 5.699
    138 67 14.5 93 15.07 6.783 139 47 7.3 95 14.083 4.584 130 47 9 93 11.68 5.206 134 47 6.455
    95 13.802 7.879 125.6 47 7 94.5 18.806 8.045 131.1 67 13.6 96 12.786 7.69 131 47 12.7 96
    13.01 8.475 135 47 4.9 93 11.195 9.798 139 47 13 88 13.661 9.506 130 59 13 92.455 12.668
    15.258 135'
