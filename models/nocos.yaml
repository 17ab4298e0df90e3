format: 1
id: nocos
version: stony-brook-a0518e76
kind: linear
name: NOCOS
title: LASSO on age, ESI and bloods, after Levy 2020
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
  text: 'Levy et al., 2020, the Northwell COVID-19 Survival calculator: a least-squares LASSO
    on z-scores with mean imputation. Its leave-one-out predictions give one Gaussian for survivors
    and one for deaths, and Bayes'' rule gives a probability of survival. These are not the
    authors'' weights.'
- heading: Departures from the paper
  text: The inputs are the paper's final seven, and the required ones carry no penalty. The
    paper's posterior is far too sure of itself for the sickest, and turns back for the healthiest.
    So it is held flat beyond its turning point and shown only in the detail view, and the risk
    is a calibration of the regression itself. A cohort without RDW takes that term from nocos-6.
- heading: Cohort
  text: Adults admitted with COVID-19 to Stony Brook, Long Island, in 2020 (Saltz J, Saltz M,
    Prasanna P, et al., COVID-19-NY-SBU, The Cancer Imaging Archive, 2021, doi 10.7937/TCIA.BBAG-2923;
    CC BY 4.0). None was vaccinated, so risks today are probably lower. Age is published in
    three bands, taken as 47, 67 and 83, which is also what the rows of figures by age mean.
    Sex is missing for a sixth of those who died and few others, so both sexes seem to die less
    than expected. The units were inferred from the values.
- heading: Reconstructed ESI
  text: 'The cohort has no ESI, so this weight comes from levels reconstructed from the triage
    vital signs: 1 for SpO2 under 85%, systolic pressure under 80 or a respiratory rate of 40
    or more; else 2 for a pulse over 100, a rate over 20 or SpO2 under 92%; else 3. Levels 4
    and 5 score as 3. A nurse''s ESI may mean more, or less.'
- heading: Inputs that the cohort lacks
  text: 'The weight is the published one, untested here, for: RDW.'
- heading: Signs that differ from the paper's
  text: 'Bicarbonate: more raises the risk in the paper, but does the opposite here. Glucose:
    more lowers the risk in the paper, but has no effect here.'
- heading: Weights of zero
  text: 'Beside the other inputs, these added nothing or went against their direction: Glucose.'
- heading: Fitting
  text: 'Fitted on 1025 admissions, 181 with the outcome. The search chose penalty 0.003. The
    cross-validation is nested: every step, calibration included, was repeated without each
    of 10 folds of patients. Those with the required inputs were then scored as at the bedside.
    The rows for triage and for subgroups come from the same folds.'
- heading: Beside the published scores
  text: 'Its AUROC is 0.80. On the same patients: 4C 0.80 (most lack one of its inputs, which
    counts as normal); CURB-65 0.77 (most lack one of its inputs, which counts as normal); NEWS2
    0.63 (most lack one of its inputs, which counts as normal).'
- heading: Weak subgroups
  text: 'It ranks patients less well within: Age <50 (AUROC 0.74), Age 60 to <70 (AUROC 0.70),
    Age >=80 (AUROC 0.72).'
- heading: Calibration
  text: 'Observed/expected shows that it overstates the risk for: Sex at birth female (0.74).
    Observed/expected shows that it understates the risk for: Montefiore, external, no ESI level
    (1.15).'
figures:
- {patients: 'Stony Brook, cross-validated', n: 1021, events: 180, auroc: 0.7970339542872247,
  auroc_low: 0.7622683329174409, auroc_high: 0.8317995756570085, observed_expected: 1.003876399826393,
  observed_expected_low: 0.8792228564417219, observed_expected_high: 1.1462029435937426, slope: 0.9923811709857933,
  brier: 0.11954537714494158}
- {patients: Sex at birth male, n: 589, events: 97, auroc: 0.8462094543625844, auroc_low: 0.809539273508619,
  auroc_high: 0.8828796352165499, observed_expected: 0.9415362038437982, observed_expected_low: 0.7849593137083406,
  observed_expected_high: 1.1293456968624167, slope: 1.263428276656234, brier: 0.1069705953316881}
- {patients: Sex at birth female, n: 401, events: 54, auroc: 0.8696232255310065, auroc_low: 0.8278501946601321,
  auroc_high: 0.9113962564018808, observed_expected: 0.7442945268522146, observed_expected_low: 0.5807539163914331,
  observed_expected_high: 0.9538882598404703, slope: 1.5147614044788473, brier: 0.09124970415146946}
- {patients: Age <50, n: 473, events: 29, auroc: 0.7379232680956819, auroc_low: 0.6269910934858428,
  auroc_high: 0.8488554427055209, observed_expected: 0.9548929957802746, observed_expected_low: 0.6711393555326264,
  observed_expected_high: 1.3586159504334132, slope: 0.8634885727824487, brier: 0.055561119990612896}
- {patients: Age 60 to <70, n: 298, events: 65, auroc: 0.6969626939584023, auroc_low: 0.622640434574282,
  auroc_high: 0.7712849533425226, observed_expected: 1.0147433560002013, observed_expected_low: 0.8184638522765568,
  observed_expected_high: 1.2580935317820447, slope: 0.9275289265547588, brier: 0.15512097787411372}
- {patients: Age >=80, n: 250, events: 86, auroc: 0.7159671015314805, auroc_low: 0.6488282275405112,
  auroc_high: 0.7831059755224498, observed_expected: 1.0132017601460759, observed_expected_low: 0.8537953576671627,
  observed_expected_high: 1.202369862455143, slope: 1.0868597737158163, brier: 0.19819747561175857}
- {patients: 'Montefiore, external, no ESI level', n: 3029, events: 721, auroc: 0.7516718066809762,
  auroc_low: 0.7320591456785979, auroc_high: 0.7712844676833546, observed_expected: 1.1534838396993714,
  observed_expected_low: 1.0822808976244989, observed_expected_high: 1.2293712024003915, slope: 0.8914809586818202,
  brier: 0.15613781085843542}
inputs:
- {id: age, unit: years, required: true, direction: up, min: 18, max: 100, centre: 61.649756097560974,
  scale: 14.820384980681485}
- {id: bun, unit: mg/dL, required: true, direction: up, min: 3, max: 231, centre: 22.71694417238002,
  scale: 21.68936662003419}
- {id: esi, required: true, direction: down, min: 1, max: 3, centre: 2.180487804878049, scale: 0.6231298239043185,
  note: weight from levels reconstructed from vital signs}
- {id: rdw, unit: '%', direction: up, min: 10, max: 30, centre: 14.01257162, scale: 1.86099237}
- {id: neutrophils, unit: 10^9/L, direction: up, min: 0.36, max: 40, centre: 5.786301531213193,
  scale: 2.8208696192790828}
- {id: bicarbonate, unit: mmol/L, min: 6, max: 43, centre: 23.29901960784314, scale: 3.921431391795271}
- {id: glucose, unit: mg/dL, min: 28, max: 943, centre: 149.5083251714006, scale: 84.89872385952876}
importance: '0.10429 0.02677 0.0691 0 0.00647 0.01856 0'
paper:
  name: Posterior probability of survival
  link: posterior
  offset: 1
  slope: -1
  decimals: 2
  survivor_share: 0.8234146341463414
  survivor_mean: 0.8538471799811871
  survivor_sd: 0.14601755434602498
  death_mean: 0.6816147832905528
  death_sd: 0.15370548804132897
bands:
- {name: up to 0.50, up_to: 0.5, observed: 0.5384615384615384}
- {name: 0.51 to 0.90, up_to: 0.9, observed: 0.25161290322580643}
- {name: over 0.90, observed: 0.043933054393305436}
linear:
  intercept: 0.17658536585365847
  weights: '0.11382584715785204 0.04311197908902264 -0.08745777232634931 0.069283309 0.01006387913579043
    -0.02544981615265912 0'
calibration:
  raw: '-0.020241537631958254 0.011720988936874809 0.04368351550570787 0.07564604207454093 0.10760856864337401
    0.13957109521220706 0.17153362178104012 0.2034961483498732 0.23545867491870626 0.2674212014875393
    0.29938372805637237 0.3313462546252054 0.3633087811940385 0.39527130776287156 0.4272338343317046'
  log_odds: '-3.9215305862629086 -3.550766656192109 -3.181082722478722 -2.817878766909812 -2.4676347676298547
    -2.136830702783327 -1.8319465505147052 -1.558714621940801 -1.31589496626507 -1.0984506333792665
    -0.901306558725405 -0.7193876777455007 -0.547618925881568 -0.3809252385756199 -0.21507739536267012'
reference:
  rows: 100
  values: '83 22.2 3 11.96 4.527 22 123 67 37 3 12.955 3.424 21 126.4 83 28 2 15.902 5.136 24
    123.9 83 24 2 17.385 2.3 24 124.182 83 32.4 3 11.872 5.206 19.4 139.091 83 16 3 12.043 3.931
    21 107.8 83 21.636 2 10.641 6.31 24 118.9 67 21 1 15.681 7.021 23 58.9 83 26.6 2 16.692
    7.69 28 107 83 10 2 16.345 7.398 22 134.2 83 39.1 3 11.038 9.016 28 116 83 33.3 2 14.223
    9.149 22 175.545 67 4.9 3 12.344 4.264 20 84.4 47 43.4 3 12.9 8.475 19 106 67 50.8 2 15.181
    2.924 20 151.4 67 34.909 2 11.779 1.023 23 108.727 83 46.545 3 12.844 6.116 19 125.5 83
    65.364 1 15.481 5.587 20.3 232.909 83 56.4 1 13.116 10.043 22 108 74.273 58.7 3 13.27 3.877
    26 136.4 83 147.273 1 12.607 9.299 20 390.8 83 98.8 2 13.468 11.601 18 261.4 47 83.4 2 14.46
    4.176 18 188.1 67 73.8 3 13.37 8.807 16 146.364 67 6 2 12.413 5.781 25 193 67 27.091 1 15.825
    8.267 25 300.5 67 19.727 1 14.962 4.927 22 155.9 67 13 2 14.557 4.584 11 179.9 47 9.909
    3 17.66 7.595 21 183.5 47 11 2 13.168 4.101 23 250.3 47 15 1 15.125 6.377 17 276.7 47 17.5
    1 11.574 7.331 27 196.091 67 31.5 2 11.334 12.947 8.3 460 47 41.3 2 14.857 5.966 23 651.636
    59 8 2 12.479 3.366 22 322.091 67 13 3 15.418 5.699 17.3 358.3 47 21 2 16.246 5.823 22 128.1
    47 26 2 14.036 6.198 21 86.7 67 14 2 15.297 6.525 23 141.2 67 9 1 15.239 7.14 23 113 67
    8.5 1 12.2 3.264 19 120.3 47 9 1 14.655 5.52 22.6 131.3 47 18 3 16.153 10.386 20 117 47
    12.7 2 13.896 12.303 13.8 163.1 47 10 2 14.317 7.879 21 169.5 67 12 2 13.321 7.502 23 153.5
    47 19 2 14.705 15.258 19 132.2 47 17 2 13.708 11.16 22 115 47 29.1 2 14.606 14.223 32 166.1
    47 23 2 12.273 10.824 25 148.7 83 30 2 13.849 4.681 35.727 127.4 67 11.3 2 13.517 4.206
    26 97.3 67 28.5 2 16.452 2.368 27 205.7 67 17 2 16.065 5.333 24 117.364 67 15 2 14.412 3.578
    24 111.818 83 15 3 18.051 6.456 26 135.3 83 20 3 14.806 3.319 25 93.6 83 12 2 16.987 3.825
    30.1 122.5 83 12 3 13.943 4.326 27 109 83 18 3 13.063 3.499 25 130.1 83 13 2 15.612 2.46
    25 105.9 67 13 2 12.728 3.762 24 101 67 20.1 2 14.909 3.653 24.1 110.1 67 11 3 9.219 5.384
    22 88.909 83 6.455 3 14.27 4.013 21 142.5 83 18.7 3 15.357 2.1 22 77.7 67 16.636 3 13.42
    2.238 25 111 67 16 3 13.755 4.465 28 106.8 67 25.3 3 9.974 2.991 26 90.8 67 9 3 13.565 7.799
    26 200.7 67 8 3 15.982 6.267 25 115.9 47 13.6 3 17.168 1.563 21 94.9 47 18 2 10.365 2.624
    25 96.364 47 16 2 13.989 2.765 27 104.2 47 3.8 3 16.83 2.711 26.8 99 47 11 1 14.508 4.136
    27.5 121 47 14.5 2 14.129 4.984 25 105 47 54.2 2 11.459 3.105 26 92.4 47 23.3 2 14.365 1.844
    26 112 47 25 2 14.755 4.792 26 110 47 9 2 12.544 2.544 29 133.091 47 5.1 2 12.123 9.798
    25.4 121.9 47 8 2 16.566 9.506 27 99.9 47 11 2 10.857 6.783 26 140.6 47 22 2 15.752 5.048
    27 118 47 15.4 2 14.176 4.745 28.545 144.7 47 12 2 15.015 5.447 29 211.7 47 8 2 13.22 2.831
    24 137.9 47 30.4 2 13.613 3.204 24 114 47 11 2 15.546 5.101 23.7 102.6 47 12 2 15.07 4.853
    23 119.6 47 7.3 2 14.083 4.066 20 98.1 47 9 2 11.68 5.896 21 100 47 14 2 13.802 6.664 23
    129.273 47 14 2 18.806 6.06 24 113.6 47 9 2 12.786 7.223 23 102 47 7 2 13.01 6.934 25 104
    47 7 3 11.195 5.278 25 103.6 47 10 3 13.661 8.045 23 159 47 10 3 12.668 4.388 22 218.6'
