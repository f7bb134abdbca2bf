"""What each study makes. These are declarations only, from which every list is derived."""

from collabplex.studies.bipartite import BIPARTITE
from collabplex.studies.multiplex import MULTIPLEX

STUDIES = {study.name: study for study in (MULTIPLEX, BIPARTITE)}
