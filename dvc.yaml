# The pipeline of every profile. A new method needs no edit here.
#
# No stage depends on source files. `check` writes a ticket for each, which changes when its code,
# options, files or libraries do. DVC caches what is under work/. What is under reports/ is in git,
# and `persist`s, so that a failure deletes nothing there.

stages:
  check:
    desc: Refuse wrong parameters, and write the tickets.
    wdir: ${root}
    cmd: python -m adbench.stage check ${params}
    always_changed: true
    params: [{"${params}": [runs, training, seeds]}]
    outs:
      - work/${profile}/recipes: &kept {cache: false, persist: true}

  fetch:
    wdir: ${root}
    cmd: python -m adbench.stage fetch ${params}
    deps: ["work/${profile}/recipes/fetch.json", "${data.folder}", "${padding.folder}"]
    params: [{"${params}": [data, padding.folder, padding.glossaries]}]
    outs: ["work/${profile}/fetched.json"]

  split:
    wdir: ${root}
    cmd: python -m adbench.stage split ${params}
    deps: ["work/${profile}/recipes/split.json", "work/${profile}/fetched.json"]
    params: [{"${params}": [data, split]}]
    outs: ["work/${profile}/splits"]

  pad:
    wdir: ${root}
    cmd: python -m adbench.stage pad ${params}
    deps:
      - work/${profile}/recipes/pad.json
      - work/${profile}/fetched.json
      - work/${profile}/splits
    params: [{"${params}": [padding]}]
    outs: ["work/${profile}/padding"]

  pairs:
    wdir: ${root}
    cmd: python -m adbench.stage pairs ${params}
    deps:
      - work/${profile}/recipes/pairs.json
      - reports/${profile}/answer_key.json # first, so that a run is judged as soon as it ends
      - work/${profile}/splits
      - work/${profile}/padding
    params: [{"${params}": [padding.nums, scalability]}]
    outs: ["work/${profile}/pairs"]

  key:
    desc: The labels as numbers, so that a report can be rebuilt without the data.
    wdir: ${root}
    cmd: python -m adbench.stage key ${params}
    deps:
      - work/${profile}/recipes/key.json
      - work/${profile}/splits
      - work/${profile}/padding
      - ${data.folder}
      - ${padding.folder}
    params: [{"${params}": [data, split, padding]}]
    outs:
      - reports/${profile}/answer_key.json: *kept

  train:
    foreach: ${runs}
    do:
      wdir: ${root}
      cmd: python -m adbench.stage train ${params} ${key}
      deps:
        - work/${profile}/recipes/runs/${key}.json
        - work/${profile}/splits
        - work/${profile}/pairs/unpadded
      outs:
        - work/${profile}/models/${key}
        - work/${profile}/runs/train/${key}

  sensitivity:
    foreach: ${runs}
    do:
      wdir: ${root}
      cmd: python -m adbench.stage sensitivity ${params} ${key}
      deps:
        - work/${profile}/recipes/first-seed/${key}.json
        - work/${profile}/models/${key}
        - work/${profile}/splits
        - work/${profile}/padding
      outs:
        - work/${profile}/runs/sensitivity/${key}
        - work/${profile}/runs/retrained/${key} # for a run in scalability.runs

  scalability:
    matrix:
      method: [interpretation_combination, sentence_combination]
      encoder: ${scalability.encoders}
      num: ${padding.nums}
    wdir: ${root}
    cmd: python -m adbench.stage scalability ${params} ${item.method}-${item.encoder} ${item.num}
    deps:
      - work/${profile}/recipes/first-seed/${item.method}-${item.encoder}.json
      - work/${profile}/splits
      - work/${profile}/padding/${item.num}.json
      - work/${profile}/pairs/${item.num}
    outs: ["work/${profile}/runs/scalability/${item.method}-${item.encoder}-${item.num}"]

  predictions:
    foreach: ${predictions}
    do:
      wdir: ${root}
      cmd: python -m adbench.stage predictions ${params} ${key}
      deps: ["work/${profile}/recipes/predictions.json", "${item.file}", "work/${profile}/splits"]
      outs:
        - reports/${profile}/runs/predictions/${key}: *kept

  publish:
    desc: Copy current scores to reports/.
    wdir: ${root}
    cmd: python -m adbench.stage publish ${params}
    deps: ["work/${profile}/recipes", "work/${profile}/runs"]
    outs:
      - reports/${profile}/runs/train: *kept
      - reports/${profile}/runs/sensitivity: *kept
      - reports/${profile}/runs/scalability: *kept

  fuse:
    desc: Choose the weight of each fusion on validation.
    wdir: ${root}
    cmd: python -m adbench.stage fuse ${params}
    deps:
      - work/${profile}/recipes/fuse.json
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
    outs:
      - reports/${profile}/fusion.json: *kept

  evaluate:
    wdir: ${root}
    cmd: python -m adbench.stage evaluate ${params}
    deps:
      - work/${profile}/recipes/evaluate.json
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
      - reports/${profile}/fusion.json
    outs:
      - reports/${profile}/results.json: *kept
    metrics:
      - reports/${profile}/metrics.json: *kept
      - reports/${profile}/validation.json: *kept
    plots:
      - reports/${profile}/plots/fusion.csv:
          {<<: *kept, x: sentence_weight, y: f1, template: by_run}
      - reports/${profile}/plots/sensitivity.csv: {<<: *kept, x: num, y: f1, template: by_run}
      - reports/${profile}/plots/validation.csv: {<<: *kept, x: step, y: f1, template: by_run}

  report:
    wdir: ${root}
    cmd: python -m adbench.stage report ${params}
    deps:
      - work/${profile}/recipes/report.json
      - reports/${profile}/answer_key.json
      - reports/${profile}/runs
      - reports/${profile}/results.json
      - reports/${profile}/errors.html # which it links to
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
      - reports/${profile}/assets: *kept

  error_browser:
    desc: It quotes the data, so git ignores it.
    wdir: ${root}
    cmd: python -m adbench.stage error_browser ${params}
    deps:
      - work/${profile}/recipes/error_browser.json
      - work/${profile}/splits
      - reports/${profile}/runs
      - reports/${profile}/results.json
    outs:
      - reports/${profile}/errors.html: *kept

  track:
    desc: Bring MLflow up to date with the stored results.
    wdir: ${root}
    cmd: python -m adbench.stage track ${params}
    deps:
      - work/${profile}/recipes/track.json
      - reports/${profile}/runs
      - reports/${profile}/results.json
      - reports/${profile}/index.html # last, so that a store that is down holds nothing up
    outs:
      - work/${profile}/tracked.json: *kept
