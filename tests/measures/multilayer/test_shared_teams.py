from support import layered, read

from collabplex.measures.multilayer.pairs import measure_multiplex


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def test_shared_links_by_hand(file):
    layers = as_layers(file, ["A|B,p|q|r", "A,p|q", "A,r|s", "B,r|s", "B,p|s"])
    pair = measure_multiplex(layers).pairs.iloc[0]
    assert (pair["shared_link_fraction"], pair["edge_overlap"]) == (3 / 5, 4 / 5)
