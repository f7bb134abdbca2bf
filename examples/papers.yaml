# The papers' own set-up. Only the paths need changing; docs/data.md says where the data come from.

datasets:
  aps:
    format: aps
    path: dumps/aps-dataset-metadata-2010 # a folder or a zip, of a release with PACS codes
    names: folded # the paper does not say how it told authors apart
  imdb:
    format: imdb-lists
    path: dumps/imdb # the folder with actors, actresses, genres and movies.list.gz
  arxiv:
    format: arxiv
    path: dumps/arxiv-metadata-oai-snapshot.json # or the zip that it comes in
    names: initial # arXiv's authors write their given names now in full, now as initials

multiplex:
  aps:
    title: APS
    dataset: aps
    published_as: aps
    max_team_size: 10
    layers: # the first digit of a PACS code
      Nuclear: ["2*"]
      Particle: ["1*"]
      Condensed Matter I: ["6*"]
      Interdisciplinary: ["8*"]
    pairs: [[Condensed Matter I, Interdisciplinary]]
  imdb:
    title: IMDb
    dataset: imdb
    published_as: imdb
    layers: [Action, Crime, Romance, Thriller]
    pairs: [[Action, Thriller], [Action, Romance]]

bipartite:
  imdb:
    title: IMDb
    dataset: imdb
    published_as: imdb
    until: 2004 # the paper names no last year; its Fig. 7 reaches into the 2000s
    periods: [1950, 1960, 1970, 1980, 1990, 2000]
    models: false
  astro-ph:
    dataset: arxiv
    published_as: astro-ph
    labels: ["astro-ph*"]
    until: 2003
    periods: [1998, 1999, 2000, 2001, 2002, 2003]
    models: false
  cond-mat:
    dataset: arxiv
    published_as: cond-mat
    labels: ["cond-mat*"]
    until: 2003
    periods: [1998, 1999, 2000, 2001, 2002, 2003]
    models: {ties: 49000, p_new: 0.202}
  hep-ph:
    dataset: arxiv
    published_as: hep-ph
    labels: [hep-ph]
    until: 2003
    periods: [1998, 1999, 2000, 2001, 2002, 2003]
    models: false

simulation:
  nodes: 20000
  realisations: 30
  interval_realisations: 30
  map: {m: [2, 3, 4, 5, 6, 7, 8, 9, 10], p_step: 0.1, realisations: 30}
