"""The tables that the page shows: which columns, under which headings, with what caption."""

from collabplex.output.report.cells import Shown

_NETWORK = {"network": "Network"}
_PAIR = {**_NETWORK, "layer_a": "Layer a", "layer_b": "Layer b"}

TABLES = {
    "multiplex": {
        "layers": Shown(
            "Layers (Table 1)",
            "Two people are linked on a layer if they share a team there. Clustering is the "
            "mean share of a person's pairs of neighbours who are linked, with 0 for those who "
            "have fewer than two.",
            {
                **_NETWORK,
                "layer": "Layer",
                "nodes": "People",
                "edges": "Links",
                "mean_degree": "Mean degree",
                "clustering": "Clustering",
                "isolated": "Isolated",
                "teams": "Teams",
                "oversized_teams": "Teams left out for their size",
            },
        ),
        "communities": Shown(
            "Communities",
            "Found by two-level Infomap on each layer alone, not counting isolated people.",
            {
                **_NETWORK,
                "layer": "Layer",
                "communities": "Communities",
                "largest_share": "Share in the largest",
                "codelength": "Code length",
            },
        ),
        "similarity": Shown(
            "Similarity of layers",
            "AMI is the score to read: NMI is high even by chance. The seed scatter is AMI's "
            "standard deviation between runs of Infomap. Shared links come from teams on both "
            "layers, and exclusive AMI is without those teams. Dealt AMI has the other teams' "
            "labels dealt at random: the AMI to expect if the label had no bearing on who works "
            "with whom.",
            {
                **_PAIR,
                "ami": "AMI",
                "ami_seed_sd": "Seed scatter",
                "ami_exclusive": "Exclusive AMI",
                "ami_shuffled": "Dealt AMI",
                "shared_link_fraction": "Shared links",
                "edge_overlap": "Link overlap",
                "nmi": "NMI",
                "nmi_chance": "NMI by chance",
            },
        ),
        "duplexes": Shown(
            "Each pair alone (Table 3)",
            "The same for two layers at a time, with the people chosen for just those two.",
            {
                **_PAIR,
                "nodes": "People",
                "mean_degree_a": "Degree a",
                "mean_degree_b": "Degree b",
                "clustering_a": "Clustering a",
                "clustering_b": "Clustering b",
                "nmi": "NMI",
                "ami": "AMI",
            },
        ),
        "calibration": Shown(
            "Calibration",
            "Simple rows are for the whole multiplex, with m = 2 links per new person; generic "
            "rows are for each pair alone, with m from its mean degree. Exclusive p* is without "
            "the teams on both layers. The paper's p* matches NMI at a fixed size and is "
            "biased; it is here only for comparison.",
            {
                **_PAIR,
                "scenario": "Scenario",
                "m_a": "m a",
                "m_b": "m b",
                "p_a": "p a",
                "p_b": "p b",
                "p_star": "p*",
                "p_star_exclusive": "Exclusive p*",
                "p_star_paper": "Paper's p*",
                "status": "Status",
            },
        ),
        "exponents": Shown(
            "Degree correlations (Table 2)",
            "Exponents against the degree on layer a: of the neighbours' degree on a (intra), "
            "of the own degree on b (inter), and of the degree on b of the neighbours on b "
            "(mixed) or on a (mixed alternative). A pair out of range has the model at its "
            "nearest limit.",
            {
                **_PAIR,
                "measure": "Measure",
                "gamma_data": "Data",
                "gamma_model": "Model",
                "status": "Status",
            },
        ),
        "model_fit": Shown(
            "Does the model fit?",
            "Data and calibrated model on what the calibration did not use. A miss lies outside "
            "the model's 95% interval and is off by over 10%.",
            {
                **_PAIR,
                "scenario": "Scenario",
                "layer": "On",
                "measure": "Measure",
                "data": "Data",
                "model": "Model",
                "verdict": "Verdict",
            },
            folded=True,
        ),
    },
    "bipartite": {
        "networks": Shown(
            "Networks (Table 1)",
            "Degree and assortativity count a link once for each shared tie; transitivity and "
            "clustering count it once.",
            {
                **_NETWORK,
                "actors": "Actors",
                "ties": "Ties",
                "ties_per_actor": "Ties per actor",
                "actors_per_tie": "Actors per tie",
                "mean_degree": "Mean degree",
                "assortativity": "Assortativity",
                "transitivity": "Transitivity",
                "mean_clustering": "Clustering",
                "giant_fraction": "Giant component",
                "second_component": "Second",
                "oversized_teams": "Ties left out for their size",
            },
        ),
        "attachment": Shown(
            "Attachment",
            "α by maximum likelihood, with all ties and with those of up to ten actors; and "
            "from the paper's histogram, which is biased. The intervals cover sampling error "
            "only.",
            {
                **_NETWORK,
                "alpha": "α",
                "alpha_small_teams": "α, small ties",
                "alpha_paper": "Paper's α",
                "events": "Events",
            },
        ),
        "models": Shown(
            "Models",
            "Each model at its best parameters. A distance is the typical log₁₀ of model over "
            "data on one curve, so 0.1 is a factor of 1.26. The score is the mean distance less "
            "the model's own scatter, with a range of one standard deviation; models whose "
            "ranges meet share a rank.",
            {
                **_NETWORK,
                "rank": "Rank",
                "model": "Model",
                "alpha": "α",
                "p_tf": "p_TF",
                "q": "q",
                "q0": "q₀",
                "tau": "τ",
                "score": "Score",
                "distance_degree": "Degree",
                "distance_clustering": "Clustering",
                "distance_annd": "Neighbours",
                "distance_tie_degree": "Tie degree",
                "distance_tie_annd": "Tie neighbours",
            },
        ),
        "exponents": Shown(
            "Exponents",
            "Every fit in the figures, with its range.",
            {
                **_NETWORK,
                "quantity": "Quantity",
                "value": "Value",
                "low": "Low",
                "high": "High",
                "k_min": "From",
                "k_max": "To",
                "note": "Note",
            },
            folded=True,
        ),
    },
}
