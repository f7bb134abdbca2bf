import pyarrow as pa
import pytest

from collabplex.people.keys import person_keys


def people(mode, *names):
    return len(person_keys(pa.array(names), mode).unique())


@pytest.mark.parametrize(
    "spellings",
    [
        ["J. Várnok", "J. Varnok", r"J. V\'arnok", "J. Va\u0301rnok", "J.VARNOK", "Várnok, J."],
        ["J. K. Varnok", "Varnok J.K.", "J.\u2009K. Varnok", "J.-K. Varnok", "J.~K.~Varnok"],
        ["Søren Łuß", "Soren Luss", r"S{\o}ren {\L}u\ss"],
        ["Al O’Bex", "al o'bex", "Al OʼBex"],
        [r"Ana Mart\'{\i}n", "Ana Martín"],
        ["Al Bex Jr.", "Al Bex, Jr", "Bex, Jr., Al", "Bex, Al, Jr.", "Bex Jr., Al"],
        ["Νίκος Παππάς", "ΝΙΚΟΣ ΠΑΠΠΑΣ"],
        ["王 伟", "王伟"],
    ],
)
def test_folding_joins_spellings(spellings):
    assert people("folded", *spellings) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["Böx", "Bäx"],
        ["王伟", "王芳"],
        ["かとう", "がとう"],
        ["राम", "रमा"],
        ["Al Bex", "Al Bex Jr."],
        ["ab-1", "AB1", "ab1"],
    ],
)
def test_folding_keeps_people_apart(names):
    assert people("folded", *names) == len(names)


def test_exact_only_trims_and_normalises():
    assert people("exact", " Várnok ", "Va\u0301rnok") == 1
    assert people("exact", "Várnok", "Varnok", "varnok", "Var nok") == 4


def test_initial_is_surname_and_first_initial():
    same = ["Otto van der Quill", "O.K.van der Quill", "Van Der Quill, Olga", "van der Quill O.K."]
    assert people("initial", *same, "van der Quill OK", "Ö. van der Quill Jr.") == 1
    assert people("initial", "O. Quill", "P. Quill", "O. van der Quill", "Quill") == 4
    assert people("initial", "Wei Li", "Li, W.", "W. Li") == 1
