"""The tables of the bipartite study, in the order of the report."""

from collabplex.models.bipartite import PARAMETERS
from collabplex.studies import parts
from collabplex.studies.declarations import NETWORK, Column, Table

TABLES = [
    Table(
        name="networks",
        title="Networks (Table 1)",
        caption="Degree and assortativity count a link once for each shared tie; transitivity and "
        "clustering count it once.",
        columns={
            **NETWORK,
            "actors": Column("Actors", "$N_a$", 0),
            "ties": Column("Ties", "$N_t$", 0),
            "ties_per_actor": Column("Ties per actor", r"$\langle q_a\rangle$", 2),
            "actors_per_tie": Column("Actors per tie", r"$\langle q_t\rangle$", 2),
            "mean_degree": Column("Mean degree", r"$\langle k\rangle$", 1),
            "assortativity": Column("Assortativity", "$r$", 3),
            "transitivity": Column("Transitivity", "$c$", 3),
            "mean_clustering": Column("Clustering", r"$\overline{C}$", 3),
            "giant_fraction": Column("Giant component", "Giant", 2),
            "second_component": Column("Second", "Second", 0),
            "oversized_teams": Column("Ties left out for their size"),
        },
        further_columns="`assortativity_small_teams`, `note`",
    ),
    Table(
        name="attachment",
        title="Attachment",
        caption="α by maximum likelihood, with all ties and with those of up to ten actors; and "
        "from the paper's histogram, which is biased. The intervals cover sampling error "
        "only.",
        columns={
            **NETWORK,
            "alpha": Column("α"),
            "alpha_small_teams": Column("α, small ties"),
            "alpha_paper": Column("Paper's α"),
            "events": Column("Events"),
        },
        further_columns="`undated_teams`, `note`",
    ),
    Table(
        name="models",
        title="Models",
        caption="Each model at its best parameters. A distance is the typical log₁₀ of model over "
        "data on one curve, so 0.1 is a factor of 1.26. The score is the mean distance "
        "less the model's own scatter, with a range of one standard deviation; models "
        "whose ranges meet share a rank.",
        columns={
            **NETWORK,
            "rank": Column("Rank"),
            "model": Column("Model"),
            **{name: Column(parameter.symbol) for name, parameter in PARAMETERS.items()},
            "score": Column("Score"),
            "distance_degree": Column("Degree"),
            "distance_clustering": Column("Clustering"),
            "distance_annd": Column("Neighbours"),
            "distance_tie_degree": Column("Tie degree"),
            "distance_tie_annd": Column("Tie neighbours"),
        },
        further_columns="`distance`, `scatter`",
        split=parts.per_modelled_network,
    ),
    Table(
        name="exponents",
        title="Exponents",
        caption="Every fit in the figures, with its range.",
        columns={
            **NETWORK,
            "quantity": Column("Quantity"),
            "value": Column("Value"),
            "low": Column("Low"),
            "high": Column("High"),
            "k_min": Column("From"),
            "k_max": Column("To"),
            "note": Column("Note"),
        },
        in_report="folded",
    ),
    Table(
        name="curves",
        caption="The binned curves.",
        further_columns="`curve`, `k`, `value`",
        in_report="no",
    ),
    Table(
        name="fit_lines",
        caption="Points on each fit.",
        further_columns="`quantity`, `k`, `value`",
        in_report="no",
    ),
    Table(
        name="attachment_periods",
        caption="The attachment exponent in each period.",
        further_columns="`period`, `alpha`, `alpha_paper`, `events`",
        in_report="no",
    ),
    Table(
        name="attachment_curves",
        caption="The binned attachment rule.",
        further_columns="`period`, `k`, the paper's `value`, and the `corrected` one",
        in_report="no",
    ),
    Table(
        name="model_curves",
        caption="The curves of each model at its best fit.",
        further_columns="`curve`, `k`, `value`; `low` and `high` are the extreme realisations",
        in_report="no",
        split=parts.per_modelled_network,
    ),
    Table(
        name="sweeps",
        caption="The models at the paper's parameters.",
        further_columns="`beta`, `tie_beta`, `mean_clustering`, `measured_alpha`",
        in_report="no",
        split=parts.per_modelled_network,
    ),
    Table(
        name="sweep_curves",
        caption="The curves of the models at the paper's parameters.",
        further_columns="as `model_curves`",
        in_report="no",
        split=parts.per_modelled_network,
    ),
    Table(
        name="assembly_attachment",
        caption="The team assembly model's attachment exponent, by quarter of its run.",
        further_columns="as `attachment_periods`",
        in_report="no",
        split=parts.per_modelled_network,
    ),
    Table(
        name="assembly_attachment_curves",
        caption="The team assembly model's binned attachment rule.",
        further_columns="as `attachment_curves`",
        in_report="no",
        split=parts.per_modelled_network,
    ),
]
