"""Still figures of scores that vary from draw to draw, and of gaps with their intervals."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import floor

from ..scores import percent, points
from ..views.figures import INKS, Picture, name_rows, out_of_100, picture
from ..views.markup import printable
from .gaps import Gap

HATCHES = ["", "///", "\\\\\\", "..."]
MOST_BARS = 12
TAIL = 40  # one draw in 40 lies beyond each end of the middle 95%


def plot_spread(draws: Mapping[str, Sequence[Fraction]]) -> Picture:
    """Histograms of up to four scores over many draws, on one scale, with their middle 95%."""
    if not 1 <= len(draws) <= len(INKS) or any(len(values) == 0 for values in draws.values()):
        raise ValueError("give {name: scores} for one to four names, each with one score or more")
    ordered = {name: sorted(values) for name, values in draws.items()}
    middles = {
        name: f"{name}: 95% of the draws lie between "
        f"{percent(values[len(values) // TAIL])} and {percent(values[-1 - len(values) // TAIL])}"
        for name, values in ordered.items()
    }
    figure, (axes,) = picture(". ".join(middles.values()) + ".", 3.6)
    lowest = min(floor(100 * min(values[0] for values in ordered.values())), 99)
    for (name, values), ink, hatch in zip(ordered.items(), INKS, HATCHES, strict=False):
        scores = [out_of_100(value) for value in values]
        style = {"facecolor": "none" if hatch else ink, "edgecolor": ink, "hatch": hatch}
        label = printable(middles[name])
        axes.hist(scores, range(lowest, 101), histtype="stepfilled", label=label, **style)
    axes.set(xlabel="score %", ylabel="draws")
    for text in axes.legend(loc="upper left", frameon=False, fontsize=11).get_texts():
        text.set_parse_math(False)
    return figure


def plot_gaps(
    title: str, gaps: Mapping[str, Gap], parts: Mapping[Hashable, float], of: str
) -> Picture:
    """Gaps with their intervals, beside the classes' parts of the gap `of`, largest first."""
    bars = list(parts.items())
    if len(bars) > MOST_BARS:
        others = [part for _, part in bars[MOST_BARS - 1 :]]
        bars[MOST_BARS - 1 :] = [(f"{len(others):,} others", sum(others))]
    names, sizes = zip(*bars, strict=True)
    told = [f"{name} {gap}" for name, gap in gaps.items()]
    told += [f"{name} adds {points(part)} to {of}" for name, part in bars]
    figure, (left, right) = picture(f"{title}: {'; '.join(told)}.", 3.8, 2)
    on_white = {"ha": "center", "fontsize": 12, "bbox": {"color": "white", "pad": 1}}
    for row, gap in enumerate(gaps.values()):
        if gap.has_interval:
            ends = [100 * gap.low, 100 * gap.high]
            left.plot(ends, [row, row], "|-", color=INKS[0], lw=3, ms=12, mew=3)
        else:
            left.text(100 * gap.value, row + 0.3, "no interval", **on_white)
        left.plot(100 * gap.value, row, "o", color=INKS[0], ms=10)
        left.text(100 * gap.value, row - 0.15, points(gap.value), **on_white)
    inks = [INKS[0] if size > 0 else INKS[1] for size in sizes]
    drawn = right.barh(range(len(bars)), [100 * size for size in sizes], 0.6, color=inks)
    right.bar_label(drawn, [points(size) for size in sizes], padding=3, fontsize=11)
    headings = "Each gap, with its\n95% confidence interval", f"Each class's part\nin {of}"
    for axes, rows, heading in zip((left, right), (list(gaps), names), headings, strict=True):
        name_rows(axes, rows, most_letters=28)
        axes.axvline(0, color="#000", linewidth=1)
        axes.use_sticky_edges = False
        axes.set(title=heading, xmargin=0.35)
        axes.set_xlabel(printable(f"{title}, in points"), fontsize=12, parse_math=False)
    return figure


def plot_intervals(gaps: Sequence[Gap], truth: float) -> Picture:
    """Many test sets' gaps and intervals beside the true gap. Those that miss it stand out."""
    if not gaps:
        raise ValueError("give one gap or more, each from compare(...).gap()")
    holding = [number for number, gap in enumerate(gaps) if gap.low <= truth <= gap.high]
    missing = [number for number in range(len(gaps)) if number not in holding]
    description = (
        f"Of {len(gaps):,} intervals, {len(holding):,} contain the true gap of "
        f"{points(truth)} points, and {len(missing):,} do not."
    )
    figure, (axes,) = picture(description, 3.8)
    styles = [
        (holding, "contain the true gap", {"color": "#6aa5d0", "lw": 1.5, "ms": 3, "fmt": "o"}),
        (missing, "do not", {"color": INKS[1], "lw": 3.5, "ms": 7, "fmt": "D"}),
    ]
    for numbers, label, style in styles:
        shown = [gaps[number] for number in numbers]
        below = [100 * (gap.value - gap.low) for gap in shown]
        above = [100 * (gap.high - gap.value) for gap in shown]
        places = [number + 1 for number in numbers]
        values = [100 * gap.value for gap in shown]
        axes.errorbar(places, values, [below, above], label=f"{len(shown):,} {label}", **style)
    axes.axhline(100 * truth, color="#000", label=f"the true gap, {points(truth)}")
    axes.set_xlabel("test set", fontsize=12)
    axes.set_ylabel("gap, in points", fontsize=12)
    axes.margins(x=0.01)
    figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=12)
    return figure
