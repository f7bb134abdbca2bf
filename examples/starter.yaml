# A study of your own table. Paths are relative to the folder that you run in.

datasets:
  mine:
    path: teams.csv # CSV, TSV, Parquet or Excel; `format` also takes aps, arxiv, openalex, ...
    columns: # your headers; only `members` is required
      team: id # rows that share it are one team
      date: date
      labels: labels # what layers are picked by, such as venues or genres
      members: members # one person, or a list joined by | or ;
    names: folded # ignore case, accents and punctuation; or exact; or initial

# Run once as it is: results/datasets/mine/labels.csv then lists the labels to choose from.
# Next, remove the # signs from one study or both.

# multiplex:
#   fields:
#     dataset: mine
#     max_team_size: 10
#     layers: # two or more; * stands for any text
#       First: ["first label*"]
#       Second: ["second label*", "another label"]

# bipartite:
#   everything:
#     dataset: mine
