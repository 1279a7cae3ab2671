# Generated: `adbench repro` copies ../../dvc.yaml here. Edit that file.
# The pipeline of every profile. A new method needs no edit here.
#
# Outputs are `persist`ed because DVC would otherwise delete them before a stage runs: each stage
# replaces its own atomically, so a failure leaves the earlier results. They are not cached because
# reports/ is in git and work/ can be rebuilt.

stages:
  check:
    desc: Refuse wrong parameters, broken methods and missing models before any work starts.
    wdir: ${root}
    cmd: python -m stages check ${params}
    deps: ["${params}", baselines, stages/check.py, stages/schema.py]
    outs:
      - work/${profile}/checked: &kept {cache: false, persist: true}

  fetch:
    wdir: ${root}
    cmd: python -m stages fetch ${params}
    deps:
      - work/${profile}/checked
      - ${data.folder}
      - ${padding.folder}
      - stages/fetch.py
      - stages/common
      - benchmark/core
      - benchmark/data
    params: [{"${params}": [data, padding.folder, padding.glossaries]}]
    outs:
      - work/${profile}/fetched.json: *kept

  split:
    wdir: ${root}
    cmd: python -m stages split ${params}
    deps:
      - work/${profile}/fetched.json
      - stages/split.py
      - stages/fetch.py
      - stages/common
      - benchmark/core
      - benchmark/data
    params: [{"${params}": [data, split]}]
    outs:
      - work/${profile}/splits: *kept

  pad:
    wdir: ${root}
    cmd: python -m stages pad ${params}
    deps:
      - work/${profile}/fetched.json
      - work/${profile}/splits
      - stages/pad.py
      - stages/fetch.py
      - stages/common
      - benchmark/core
      - benchmark/data
    params: [{"${params}": [padding]}]
    outs:
      - work/${profile}/padding: *kept

  pairs:
    wdir: ${root}
    cmd: python -m stages pairs ${params}
    deps:
      - work/${profile}/splits
      - work/${profile}/padding
      - stages/pairs.py
      - stages/common
      - benchmark/core
    params: [{"${params}": [padding.nums, scalability]}]
    outs:
      - work/${profile}/pairs: *kept

  key:
    desc: The labels as numbers, so that a report can be rebuilt without the data.
    wdir: ${root}
    cmd: python -m stages key ${params}
    deps:
      - work/${profile}/fetched.json
      - work/${profile}/splits
      - work/${profile}/padding
      - ${data.folder}
      - ${padding.folder}
      - stages/key.py
      - stages/fetch.py
      - stages/pad.py
      - stages/common
      - benchmark/core
      - benchmark/data
    params: [{"${params}": [data, padding]}]
    outs:
      - reports/${profile}/answer_key.json: *kept

  train:
    foreach: ${runs}
    do:
      wdir: ${root}
      cmd: python -m stages train ${params} ${key}
      deps:
        - work/${profile}/splits
        - work/${profile}/pairs/unpadded
        - baselines/${item.method}.py
        - baselines/common
        - stages/train.py
        - stages/common
        - benchmark/core
      params: [{"${params}": ["runs.${key}", training, seeds]}]
      outs:
        - work/${profile}/models/${key}: *kept
        - reports/${profile}/runs/train/${key}: *kept

  sensitivity:
    foreach: ${runs}
    do:
      wdir: ${root}
      cmd: python -m stages sensitivity ${params} ${key}
      deps:
        - work/${profile}/splits
        - work/${profile}/padding
        - work/${profile}/models/${key}
        - baselines/${item.method}.py
        - baselines/common
        - stages/sensitivity.py
        - stages/common
        - benchmark/core
      params: [{"${params}": [padding.nums]}]
      outs:
        - reports/${profile}/runs/sensitivity/${key}: *kept

  scalability:
    matrix:
      method: [interpretation_combination, sentence_combination]
      encoder: ${scalability.encoders}
      num: ${padding.nums}
    wdir: ${root}
    cmd: python -m stages scalability ${params} ${item.method}-${item.encoder} ${item.num}
    deps:
      - work/${profile}/splits
      - work/${profile}/padding/${item.num}.json
      - work/${profile}/pairs/${item.num}
      - baselines/${item.method}.py
      - baselines/common
      - stages/scalability.py
      - stages/common
      - benchmark/core
    params: [{"${params}": ["runs.${item.method}-${item.encoder}", training, seeds]}]
    outs:
      - reports/${profile}/runs/scalability/${item.method}-${item.encoder}-${item.num}: *kept

  predictions:
    foreach: ${predictions}
    do:
      wdir: ${root}
      cmd: python -m stages predictions ${params} ${key}
      deps:
        - ${item.file}
        - work/${profile}/splits
        - stages/predictions.py
        - stages/common
        - benchmark/core
        - benchmark/data
      params: [{"${params}": ["predictions.${key}.file"]}]
      outs:
        - reports/${profile}/runs/predictions/${key}: *kept

  fuse:
    desc: Choose ContextAD's weight on validation, for every encoder that has both towers.
    wdir: ${root}
    cmd: python -m stages fuse ${params}
    deps:
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
      - stages/fuse.py
      - stages/opening.py
      - stages/schema.py
      - stages/common
      - benchmark
    params: [{"${params}": [runs, seeds, fusion, scalability]}]
    outs:
      - reports/${profile}/fusion.json: *kept

  evaluate:
    wdir: ${root}
    cmd: python -m stages evaluate ${params}
    deps:
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
      - reports/${profile}/fusion.json
      - stages/evaluate.py
      - stages/opening.py
      - stages/schema.py
      - stages/common
      - benchmark
    params: [{"${params}": [runs, predictions, seeds, scalability, evaluation]}]
    outs:
      - reports/${profile}/results.json: *kept
    metrics:
      - reports/${profile}/metrics.json: *kept
    plots:
      - reports/${profile}/plots/fusion.csv:
          {<<: *kept, x: sentence_weight, y: f1, template: stages/plot.json}
      - reports/${profile}/plots/sensitivity.csv:
          {<<: *kept, x: num, y: f1, template: stages/plot.json}
      - reports/${profile}/plots/validation.csv:
          {<<: *kept, x: step, y: f1, template: stages/plot.json}

  report:
    wdir: ${root}
    cmd: python -m stages report ${params}
    deps:
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
      - reports/${profile}/fusion.json
      - reports/${profile}/results.json
      - stages/report.py
      - stages/opening.py
      - stages/schema.py
      - stages/common
      - benchmark
    params: [{"${params}": [report, split]}]
    outs:
      - reports/${profile}/README.md: *kept
      - reports/${profile}/index.html: *kept
      - reports/${profile}/report.tex: *kept
      - reports/${profile}/leaderboard.csv: *kept
      - reports/${profile}/leaderboard.tex: *kept
      - reports/${profile}/table3.csv: *kept
      - reports/${profile}/table3.tex: *kept
      - reports/${profile}/table4.csv: *kept
      - reports/${profile}/table4.tex: *kept
      - reports/${profile}/table5.csv: *kept
      - reports/${profile}/table5.tex: *kept
      - reports/${profile}/table6.csv: *kept
      - reports/${profile}/table6.tex: *kept
      - reports/${profile}/figure4.png: *kept
      - reports/${profile}/figure4.pdf: *kept
      - reports/${profile}/figure5.png: *kept
      - reports/${profile}/figure5.pdf: *kept
      - reports/${profile}/figure6.png: *kept
      - reports/${profile}/figure6.pdf: *kept
      - reports/${profile}/figure7.png: *kept
      - reports/${profile}/figure7.pdf: *kept
      - reports/${profile}/figure8.png: *kept
      - reports/${profile}/figure8.pdf: *kept
      - reports/${profile}/robustness.png: *kept
      - reports/${profile}/robustness.pdf: *kept
      - reports/${profile}/cost.png: *kept
      - reports/${profile}/cost.pdf: *kept

  error_browser:
    desc: It quotes the data, so git ignores it.
    wdir: ${root}
    cmd: python -m stages error_browser ${params}
    deps:
      - work/${profile}/splits
      - reports/${profile}/runs
      - reports/${profile}/fusion.json
      - reports/${profile}/results.json
      - stages/error_browser.py
      - stages/opening.py
      - stages/schema.py
      - stages/common
      - benchmark
    outs:
      - reports/${profile}/errors.html: *kept

  track:
    desc: Bring MLflow up to date with the stored results.
    wdir: ${root}
    cmd: python -m stages track ${params}
    deps:
      - reports/${profile}/runs
      - reports/${profile}/fusion.json
      - reports/${profile}/results.json
      - reports/${profile}/README.md
      - reports/${profile}/index.html
      - stages/track.py
      - stages/opening.py
      - stages/schema.py
      - stages/common
      - benchmark
    outs:
      - work/${profile}/tracked.json: *kept
