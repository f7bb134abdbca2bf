# conda-forge has no Snakemake and an old Infomap, so pip installs the pins.
name: collabplex
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
      - -e ..
