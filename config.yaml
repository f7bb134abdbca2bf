# The default study: four fields of computer science, from the bundled dblp records.
# A config of your own replaces this file; docs/configuration.md has every key.

seed: 1

datasets:
  dblp:
    format: table
    path: data/dblp.tsv.gz
    columns: {team: id, date: year, labels: venue, members: authors}
    list_separator: "|"
    names: exact # dblp has already settled on one spelling for each author

multiplex:
  fields:
    title: Computer science (dblp)
    dataset: dblp
    max_team_size: 10 # as the paper does for physics
    active: all # keep the authors who publish on every layer
    layers: # patterns on whole labels; results/datasets/dblp/labels.csv lists the labels
      Learning: [nips, neurips, icml, iclr, aistats, colt, uai, mlsys]
      Vision: [cvpr, iccv, bmvc, mm]
      AI: [aaai, ijcai]
      Mining: [kdd, www, sigir, cikm, wsdm, sdm, recsys, asonam, bigdataconf]

bipartite:
  learning:
    title: Learning
    dataset: dblp
    labels: [nips, neurips, icml, iclr, aistats, colt, uai, mlsys]
  vision:
    title: Vision
    dataset: dblp
    labels: [cvpr, iccv, bmvc, mm]
    models: false # measure it, but grow no models for it
  mining:
    title: Mining
    dataset: dblp
    labels: [kdd, www, sigir, cikm, wsdm, sdm, recsys, asonam, bigdataconf]
  theory:
    title: Theory
    dataset: dblp
    labels: [stoc, soda, alenex]
    models: false

simulation:
  nodes: 20000 # as in the paper
  realisations: 3 # the paper has 30
  map: {m: [2, 4, 6, 8, 10], p_step: 0.2, realisations: 1} # Fig. 6c
