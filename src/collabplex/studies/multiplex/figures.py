"""The figures of the multiplex study, numbered as in its paper."""

from collabplex.studies.declarations import Figure

_DRAWN_IN = "collabplex.output.figures.multiplex"

FIGURES = [
    Figure(
        name="fig01_similarity",
        function=f"{_DRAWN_IN}.similarity:similarity",
        caption="How alike the communities of each two layers are. NMI is high even by chance; "
        "AMI is 0 for unrelated communities and 1 for equal ones. Teams on both layers raise it: "
        "the table of similarity has the verdicts.",
        tables=("similarity",),
    ),
    Figure(
        name="fig02_growth_schematic",
        function=f"{_DRAWN_IN}.growth_schematic:growth_schematic",
        caption="The growth model. A new node links to a random node, then with probability p to "
        "that node's neighbours. On the other layer it starts from the same node with "
        "probability p*.",
    ),
    Figure(
        name="fig03_simple_calibration",
        function=f"{_DRAWN_IN}.calibration:simple_calibration",
        caption="The paper's calibration with two links per new node: (a) p from clustering, (b) "
        "p* from NMI, hollow where out of range, and (c) the model's NMI. This p* is "
        "biased by the network's size; the calibration table has the estimate to use.",
        tables=("model_grid", "calibration", "calibration_curves"),
        scenario="simple",
    ),
    Figure(
        name="fig04_example_duplexes",
        function=f"{_DRAWN_IN}.example_duplexes:example_duplexes",
        caption="Two grown duplexes of 50 nodes with p = 0.9. Colour and shape show communities, "
        "which mostly agree between the layers at high p* and not at low p*.",
        tables=("example_nodes", "example_links"),
    ),
    Figure(
        name="fig05_correlations",
        function=f"{_DRAWN_IN}.correlations:correlations",
        caption="Degree correlations of the data (points, hollow if under five nodes) and of the "
        "paper's simple scenario, which has m = 2 whatever the data's density (lines), each "
        "divided by its value in a random network with the "
        "same degrees.",
        tables=("correlations", "exponents"),
    ),
    Figure(
        name="fig06_generic_calibration",
        function=f"{_DRAWN_IN}.calibration:generic_calibration",
        caption="The paper's calibration on each pair of layers alone: (a) p from clustering, "
        "with m from the mean degree, (b) p* from NMI, hollow where out of range, and (c) "
        "the model's NMI against m and p.",
        tables=("model_clustering", "model_map", "calibration", "calibration_curves"),
        scenario="generic",
    ),
]
