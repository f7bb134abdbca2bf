import pytest
from support import layered, members, read

from collabplex.errors import CollabplexError
from collabplex.measures.layers.summary import summarise_layers

EDGES = "1 1 2 0.5\n1 2 3 1\n1 3 2 1\n2 1 3 2\n2 10 10 1\n"


@pytest.mark.parametrize(
    "text",
    [
        EDGES,
        "\ufeff# comment\r\n\r\n" + EDGES.replace(" ", "\t").replace("\n", "\r\n"),
        "layerID nodeID nodeID weight\n" + EDGES.replace(" ", "   "),
        "My network\n\nLayer;Source;Target;Weight\n" + EDGES.replace(" ", ";").replace(".", ","),
        '"1","1","2"\n"1","2","3"\n1, 3, 2\n2,1,3\n2,10,10\n',
    ],
)
def test_edges_with_their_names_and_isolated_nodes(file, text):
    file("layerID layerLabel\n1 Cosmic rays\n2 Detector\n", "net/x_layers.txt")
    file("nodeID nodeLabel nodeX\n1 Bex 0.5\n2 Cor 0.1\n", "net/x_nodes.txt")
    file("1 10\n2 2\n", "net/x_activity.txt")
    path = file(text, "net/x_multiplex.edges")
    for given in (path, path.parent):
        teams, summary = read(given, format="edges")
        table = summarise_layers(layered(teams).multiplex())
        rows = table[["layer", "nodes", "edges", "isolated"]].to_numpy().tolist()
        assert rows == [["Cosmic rays", 4, 2, 1], ["Detector", 4, 1, 2]]
        assert teams.people["name"].to_pylist() == ["Bex", "10", "Cor", "3"]
        assert summary["skipped_duplicate"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "1 1 2 1 1\n",
        "1 2\n",
        '1 2 " 1\n',
        "source,target,layer\n1,2,1\n",
        "weight,target,source,layer\n0.5,2,1,1\n",
        "layer,weight,source,target\n1,0.5,1,2\n",
        "node1,node2,layer\n1,2,1\n",
        "-,-,-\n1,1,2\n",
    ],
)
def test_edges_in_another_layout_are_refused(file, text):
    with pytest.raises(CollabplexError, match="layer, node, node"):
        read(file(text, "x.edges"), format="edges")


def test_edges_with_spaces_inside_quotes(file):
    teams, _ = read(
        file('"Cosmic rays" "Al" "Di"\n"Cosmic rays" Di Ed\n', "x.edges"), format="edges"
    )
    assert (teams.labels, members(teams)) == (["Cosmic rays"], [{"Al", "Di"}, {"Di", "Ed"}])


@pytest.mark.parametrize("text", ['1 a b "1\n1 b c\n1 c d 1"\n', '"1 a b"\n"1 b c"\n"1 c d"\n'])
def test_stray_quotes_in_an_edge_list_harm_no_line(file, text):
    teams, _ = read(file(text, "x.edges"), format="edges")
    assert members(teams) == [{"a", "b"}, {"b", "c"}, {"c", "d"}]
