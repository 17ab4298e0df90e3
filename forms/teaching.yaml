# Invented patients for teaching. None is, or is drawn from, a real person. The format is in
# bedside-screen(7). The lessons quote no fitted risk, since a site may refit the models.
cases:
  - title: The typical admission
    story: >-
      A man of 72 with diabetes and hypertension has had a fever and a cough for eight days, and is
      now breathless. He is on a mask. His first bloods are back, but not the D-dimer.
    lesson: >-
      Read the bars from the baseline to the risk (F5). Then press F6, make him 52, and see which
      falls further: the risk of death or that of ventilation.
    sets:
      - hour: 0
        values: >-
          age=72 sex=male treatment_ceiling=no nosocomial=no
          esi=2 rr=28 spo2=93 oxygen=mask fio2=40 pulse=104
          bp=128/74 temp=38.4C acvpu=alert infiltrates=yes smoking=former vaccination=none
          hypertension=yes diabetes=yes symptom_days=8 fever=yes cough=yes dyspnoea=yes confusion=no
          wbc=8.2 neutrophils=6.9 x10^9/L lymphocytes=0.7 x10^9/L crp=120mg/L urea=8.1mmol/L

  - title: Young and in shock
    story: >-
      A woman of 34 with no past illness has had vomiting and diarrhoea for four days. She is cold,
      clammy and hypotensive, but her lungs are clear and she needs no oxygen.
    lesson: >-
      The models lean on age and oxygen, so her risk of death looks small, yet she needs
      resuscitating now. Physiology outranks prognosis: see that nothing calls her low risk.
    sets:
      - hour: 0
        values: >-
          age=34 sex=female pregnant=no treatment_ceiling=no nosocomial=no
          esi=1 rr=22 spo2=97 oxygen=air
          pulse=134 bp=78/44 temp=39.2C acvpu=alert infiltrates=no vaccination=full symptom_days=4
          fever=yes dyspnoea=no confusion=no diarrhoea_vomiting=yes

  - title: Worse on day two
    story: >-
      A man of 58 with obesity came in yesterday, comfortable on air. Overnight his breathing has
      quickened, and each set of observations has needed more oxygen.
    lesson: >-
      The admission models still describe the man who walked in. Open the timeline (F8) and follow
      NEWS2 and the forecast of intubation, and see what moved each of them.
    sets:
      - hour: 0
        values: >-
          age=58 sex=male treatment_ceiling=no nosocomial=no
          esi=3 rr=18 spo2=96 oxygen=air pulse=86 bp=134/82
          temp=37.9C acvpu=alert obesity=yes vaccination=none symptom_days=7 fever=yes dyspnoea=yes
          confusion=no wbc=6.1 lymphocytes=1.0 x10^9/L crp=64mg/L d_dimer=620ng/mL FEU
          urea=5.2mmol/L
      - hour: 8
        values: rr=21 spo2=94 oxygen=cannula flow=2 pulse=92 bp=130/80 temp=38.2C acvpu=alert
      - hour: 16
        values: rr=24 spo2=93 oxygen=cannula flow=5 pulse=101 bp=126/78 temp=38.6C acvpu=alert
      - hour: 22
        values: >-
          rr=29 spo2=92 oxygen=venturi fio2=50 pulse=109 bp=122/74 temp=38.8C acvpu=alert wbc=9.4
          lymphocytes=0.6 x10^9/L crp=188mg/L d_dimer=1450ng/mL FEU urea=7.4mmol/L
      - hour: 27
        values: rr=33 spo2=90 oxygen=high_flow fio2=70 pulse=116 bp=118/70 temp=38.7C acvpu=alert

  - title: Waiting for the bloods
    story: >-
      A woman of 67 has just been triaged after six days of cough. She is mildly breathless on air.
      Nobody has clerked her yet, and no blood has been taken.
    lesson: >-
      Missing is not normal. See which models decline to answer, how wide the 4C score's span is,
      and which result would narrow the range most (F5). Then type some labs and watch it close.
    sets:
      - hour: 0
        values: >-
          age=67 sex=female esi=3 rr=22 spo2=94 oxygen=air pulse=88 bp=142/80 temp=37.8C acvpu=alert

  - title: Frail, with a ceiling
    story: >-
      A woman of 89 with dementia and heart failure comes from her care home, newly drowsy. She and
      her family decided some time ago against invasive ventilation.
    lesson: >-
      The ventilation models give no result, since that outcome has been ruled out. Her risk of
      death reflects patients who often had a ceiling too (Ctrl-F). It is no ground for setting one.
    sets:
      - hour: 0
        values: >-
          age=89 sex=female care_home=yes treatment_ceiling=yes nosocomial=no
          esi=2 rr=24 spo2=92 oxygen=cannula
          flow=3 pulse=96 bp=108/58 temp=37.4C acvpu=confused dementia=yes heart_failure=yes
          kidney_disease=mild vaccination=none symptom_days=3 fever=no dyspnoea=yes wbc=7.3
          lymphocytes=0.6 x10^9/L crp=96mg/L d_dimer=1900ng/mL FEU urea=15.2mmol/L sodium=147
