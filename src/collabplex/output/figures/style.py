"""The look that all figures share, and how users' text enters them."""

import functools
import logging
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar

import matplotlib as mpl
import numpy as np
from fontTools import subset
from matplotlib import font_manager, pyplot
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from PIL import Image

from collabplex._core.atomic import atomic_write
from collabplex.output.latex_text import romanised

Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")
Item = TypeVar("Item")
Look: TypeAlias = dict[str, Any]
"""Keywords that set the colour, width and the like of a line or marker."""
Pages: TypeAlias = Figure | list[Figure]
"""A figure, or one for each page if it does not fit on one."""

WIDTH = 7.0
"""Inches: the two columns of a journal's page. REVTeX's have 7.06, so no figure is scaled down."""
HEIGHT = 6.3
"""Inches: what the text of LaTeX's article leaves above a caption of six lines."""
SMALLEST_TYPE = 7
"""Points."""
_DOTS_PER_INCH = 300
_TALLEST_IMAGE = 16_000
"""Pixels. Browsers refuse images that are much taller."""

# Okabe and Ito's colours, which stay apart under the common colour blindnesses.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
COLOURS = (BLUE, ORANGE, GREEN, RED, "#CC79A7", "#56B4E9", "#000000", "#F0E442")
MARKERS = ("o", "s", "D", "^", "v", "P", "X", "<", ">", "h", "*")
GREY, LIGHT_GREY = "#666666", "#C8C8C8"
COLOUR_MAP = mpl.colormaps["viridis"].with_extremes(bad="#E4E4E4")

# For scripts that matplotlib's own font lacks, where the machine has one of them.
_FALLBACK_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "WenQuanYi Zen Hei"),
    *("PingFang SC", "Hiragino Sans", "Microsoft YaHei", "Arial Unicode MS", "Droid Sans Fallback"),
)


def styled(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
    """Let a function draw in our style, and leave the caller's own settings of matplotlib alone.

    On axes that the caller passes as `ax`, it draws in the caller's style.
    """

    @functools.wraps(draw)
    def in_style(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Drawn:
        with mpl.style.context([] if keywords.get("ax") else ["default", _settings()]):
            return draw(*arguments, **keywords)

    return in_style


def _settings() -> dict[str, Any]:
    installed = set(font_manager.get_font_names())
    return {
        "font.family": ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in installed)],
        "font.size": 8,
        "axes.titlesize": 8,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "figure.titlesize": 8,
        "xtick.labelsize": SMALLEST_TYPE,
        "ytick.labelsize": SMALLEST_TYPE,
        "legend.fontsize": SMALLEST_TYPE,
        "legend.title_fontsize": SMALLEST_TYPE,
        "legend.frameon": False,
        "lines.linewidth": 1.2,
        "lines.markersize": 4.5,
        "pdf.fonttype": 42,
    }


def new_figure(height: float, width: float = WIDTH) -> Figure:
    """Start an empty figure. It is pyplot's, so that a notebook or `plt.show()` shows it."""
    return pyplot.figure(figsize=(width, height), layout="constrained")


def in_pages(items: Iterable[Item], heights: float | Sequence[float]) -> list[list[Item]]:
    """Share out rows of these heights, in inches, among pages of at most `HEIGHT`."""
    rows = list(items)
    pages: list[list[Item]] = []
    used = 0.0
    for row, height in zip(rows, np.broadcast_to(heights, len(rows)), strict=True):
        if not pages or used + height > HEIGHT + 1e-9:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    return pages


def as_pages(figures: Iterable[Figure]) -> Pages:
    """Give the only figure, or else the list."""
    pages = list(dict.fromkeys(figures))
    return pages[0] if len(pages) == 1 else pages


@styled
def draw_to_files(draw: Callable[[], object], paths: Iterable[str]) -> None:
    """Draw with no window, and write each path's format.

    Every figure that `draw` starts is a page of the PDF. In the PNG they stand one below the other.
    """
    pyplot.switch_backend("agg")
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    earlier = set(pyplot.get_fignums())
    with mpl.rc_context({"figure.max_open_warning": 0}):
        draw()
    pages = [pyplot.figure(number) for number in pyplot.get_fignums() if number not in earlier]
    for path in paths:
        with atomic_write(path) as draft:
            (_write_pdf if Path(path).suffix == ".pdf" else _write_image)(pages, draft)
        # Laying out is half of the drawing time, and once is enough.
        for page in pages:
            page.set_layout_engine("none")
    for page in pages:
        pyplot.close(page)


def _write_pdf(pages: Sequence[Figure], path: Path) -> None:
    # Without a date, equal figures give equal files.
    with _bare_fonts(), PdfPages(path, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            page.savefig(pdf, format="pdf", dpi=_DOTS_PER_INCH)


@contextmanager
def _bare_fonts() -> Iterator[None]:
    """Embed fonts without their rules for placing glyphs, which a PDF has placed already.

    Cutting those rules down to the glyphs in use takes a fifth of a figure's time.
    """
    usual = subset.Options

    def options(**keywords: Any) -> Any:
        made = usual(**keywords)
        made.drop_tables += ["GDEF", "GPOS", "GSUB", "MATH", "kern"]
        return made

    subset.Options = options
    try:
        yield
    finally:
        subset.Options = usual


def _write_image(pages: Sequence[Figure], path: Path) -> None:
    if len(pages) == 1:
        pages[0].savefig(path, dpi=_DOTS_PER_INCH)
        return
    dpi = min(_DOTS_PER_INCH, int(_TALLEST_IMAGE / sum(page.get_figheight() for page in pages)))
    pictures = []
    for page in pages:
        page.set_dpi(dpi)
        pixels, size = FigureCanvasAgg(page).print_to_buffer()  # type: ignore[no-untyped-call]
        pictures.append(Image.frombytes("RGBA", size, pixels))
    tops = np.cumsum([0, *(picture.height for picture in pictures)]).tolist()
    image = Image.new("RGBA", (max(picture.width for picture in pictures), tops[-1]), "white")
    for picture, top in zip(pictures, tops, strict=False):
        image.paste(picture, (0, top))
    image.save(path, dpi=(dpi, dpi))


def colour(index: int) -> str:
    """Give the colour of the series with this number."""
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    """Give the marker of the series with this number."""
    return MARKERS[index % len(MARKERS)]


def plain(text: str, width: int = 40, lines: int = 1) -> str:
    """Wrap a user's text so that it is not read as mathematics. Long text loses its middle.

    A character that none of the fonts has is romanised, since it would show as a box.
    """
    text = " ".join(text.split())
    if not text.isascii():
        known = _characters_of(tuple(mpl.rcParams["font.family"]))
        text = "".join(sign if ord(sign) in known else romanised(sign) for sign in text)
    # Capitals take a third more room than the usual mix of letters.
    if sum(map(str.isupper, text)) > len(text) / 2 > 4:
        width = max(width * 3 // 4, 4)
    room = width * lines
    while len(wrapped := textwrap.wrap(_shortened(text, room), width)) > lines:
        room -= 1
    return "\n".join(wrapped).replace("$", r"\$")


@functools.cache
def _characters_of(families: tuple[str, ...]) -> set[int]:
    files = (
        font_manager.findfont(font_manager.FontProperties(family=[family])) for family in families
    )
    return {code for file in files for code in font_manager.get_font(file).get_charmap()}


def tick_names(names: Sequence[object], width: int) -> list[str]:
    """Wrap the names along an axis: to two lines each, or to one where a page has no room."""
    return [plain(str(name), width, 2 if len(names) <= 18 else 1) for name in names]


def _shortened(text: str, room: int) -> str:
    tail = (room - 1) // 2
    return text if len(text) <= room else f"{text[: room - 1 - tail]}…{text[len(text) - tail :]}"


def title_panel(axes: Axes, letter: str, title: str = "") -> None:
    """Put a bold letter and a title above the panel's left corner."""
    axes.set_title(rf"$\mathbf{{{letter}}}$  {title}" if letter else title)


def title_row(row: Figure | SubFigure, title: str) -> None:
    """Put a title above a row of panels."""
    row.suptitle(title, x=0.01, ha="left")


def say_empty(axes: Axes, reason: str) -> None:
    """Say why a panel has nothing to show."""
    axes.text(
        0.5,
        0.5,
        plain(reason, 34, 6),
        transform=axes.transAxes,
        ha="center",
        va="center",
        color=GREY,
    )


def log_axes(axes: Axes) -> None:
    """Make both axes logarithmic, with ticks that suit a narrow range. Call it after drawing."""
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        if high < 200 * low:
            steps = (1, 2, 5) if high > 6 * low else (1, 1.5, 2, 3, 4, 5, 7)
            axis.set_major_locator(LogLocator(subs=steps))
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
