"""Figures of a board: where the ships lie, their chances, and the shots of one game."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import PercentFormatter

from figures.captions import NO_SEED, Caption
from figures.looks import legend_beside
from figures.tables import BadInput, Cell, Row, board_of, read, region_of

LAND_COLOUR = "#B5D6A7"
# The colour of the cell and that of its number.
RESULT_COLOURS = {
    "miss": ("#CFE6F5", "black"),
    "hit": ("#F0B35A", "black"),
    "sunk": ("#B03A00", "white"),
}


def heat_map(axes: Axes, shares: list[list[float]], meaning: str, top: float | None = None) -> None:
    top = top or max(map(max, shares)) or 1
    image = axes.imshow(shares, cmap="cividis", vmin=0, vmax=top)
    axes.figure.colorbar(image, ax=axes, label=meaning, format=PercentFormatter(1))
    side = max(len(shares), len(shares[0]))
    has_room = side <= 2.2 * axes.figure.figure.get_figheight() + 4
    for row, line in enumerate(shares if has_room else []):
        for column, share in enumerate(line):
            text = "" if math.isnan(share) else f"{100 * share:.{1 if side <= 14 else 0}f}"
            ink = "black" if share > top / 2 else "white"
            axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=8)


def board_map(
    axes: Axes, shares: dict[Cell, float], size: tuple[int, int], land: set[Cell]
) -> None:
    columns, rows = map(range, size)
    shown = shares | dict.fromkeys(land, math.nan)
    grid = [[shown.get((column, row), 0) for column in columns] for row in rows]
    heat_map(axes, grid, "chance that the cell holds a ship", max(shares.values()))
    axes.set_facecolor(LAND_COLOUR)
    for cell in land:
        axes.text(*cell, "land" if max(size) <= 14 else "^", ha="center", va="center", fontsize=7)
    label_board(axes, size)


def label_board(axes: Axes, size: tuple[int, int]) -> None:
    columns, rows = map(range, size)
    axes.set_xticks(columns, [chr(ord("A") + column) for column in columns])
    axes.set_yticks(rows, [str(row + 1) for row in rows])
    axes.set(xlabel="column", ylabel="row")


def extent(cells: Sequence[Cell]) -> tuple[int, int]:
    return max(column for column, _ in cells) + 1, max(row for _, row in cells) + 1


def layouts(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Where the ships lie"""
    covered: Counter[Cell] = Counter()
    fleets: dict[tuple[Path, int], list[int]] = {}
    boards, lands, has_shapes = set(), set(), False
    for path in paths:
        for row in read([path], ["layout"]):
            cells = row.ship()
            covered.update(cells)
            fleets.setdefault((path, row.whole("layout")), []).append(len(cells))
            boards |= {board_of(row.text("board"))} if row.given("board") else set()
            lands.add(row.given("land"))
            has_shapes |= bool(row.given("cells"))
    kinds = {"+".join(map(str, sorted(fleet, reverse=True))) for fleet in fleets.values()}
    if max(len(boards), len(kinds), len(lands)) > 1:
        raise BadInput("the layouts differ in board or fleet, or in land; is a file cut short?")
    land = region_of(lands.pop(), "the land")
    size = extent([*covered, *land, *((width - 1, height - 1) for width, height in boards)])
    board_map(axes, {cell: count / len(fleets) for cell, count in covered.items()}, size, land)
    board = f"board {size[0]}x{size[1]}" if boards else ""
    fleet = f"ships of {kinds.pop()} cells" if has_shapes else f"fleet {kinds.pop()}"
    return [board, fleet, f"{len(fleets):,} layouts", NO_SEED]


def chances(axes: Axes, paths: Sequence[Path]) -> Caption:
    """Chance of a ship in each cell"""
    rows = read(paths, ["cell", "probability", "error"])
    shares = {row.cell("cell"): row.number("probability") for row in rows}
    size = extent(list(shares))
    if not len(rows) == len(shares) == size[0] * size[1]:
        raise BadInput("each cell of one board must come once; is the file cut short?")
    board_map(axes, shares, size, region_of(rows[0].given("land"), rows[0].place))
    error = max(row.number("error") for row in rows)
    return [f"sampled, standard error up to {error:.2%}" if error else "exact"]


def layout_of_game(path: Path, shots: Sequence[Row]) -> list[Row]:
    """The rows of the file's last layout that agrees with the shots."""
    fleets: dict[int, list[Row]] = {}
    for row in read([path], ["layout"]):
        fleets.setdefault(row.whole("layout"), []).append(row)
    is_hit = {shot.cell("cell"): shot.text("result").lower() != "miss" for shot in shots}
    for fleet in reversed(fleets.values()):
        covered = {cell for row in fleet for cell in row.ship()}
        if all((cell in covered) == hit for cell, hit in is_hit.items()):
            return fleet
    raise BadInput(f"{path}: no layout agrees with the shots; are the rules and the seed the same?")


def fill_cell(axes: Axes, cell: Cell, colour: str) -> None:
    axes.add_patch(Rectangle((cell[0] - 0.5, cell[1] - 0.5), 1, 1, color=colour, linewidth=0))


def outline_ship(axes: Axes, ship: Sequence[Cell]) -> None:
    """Draws each side of its cells that no other of its cells lies against."""
    for column, row in ship:
        for right, down in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            if (column + right, row + down) not in ship:
                x, y = column + right / 2, row + down / 2
                ends = [x - down / 2, x + down / 2], [y - right / 2, y + right / 2]
                axes.plot(*ends, color="black", linewidth=2, clip_on=False)


def replay(axes: Axes, paths: Sequence[Path]) -> Caption:
    """The shots of one game, in order"""
    if len(paths) > 2:
        raise BadInput("give one shots file, and after it at most one layouts file")
    shots = read(paths[:1], ["cell", "result"])
    fleet = layout_of_game(paths[1], shots) if paths[1:] else []
    cells = [shot.cell("cell") for shot in shots]
    land = region_of(fleet[0].given("land"), fleet[0].place) if fleet else set()
    board = fleet[0].given("board") if fleet else ""
    ship_cells = [cell for row in fleet for cell in row.ship()]
    size = board_of(board) if board else extent([*cells, *land, *ship_cells])
    for number, (shot, cell) in enumerate(zip(shots, cells, strict=True), 1):
        result = shot.text("result").lower()
        if result not in RESULT_COLOURS:
            raise BadInput(f"{shot.place}: the result is {result!r}, and not miss, hit or sunk")
        if cell in cells[: number - 1]:
            raise BadInput(f"{shot.place}: this cell comes twice; keep the shots of one game")
        colour, ink = RESULT_COLOURS[result]
        fill_cell(axes, cell, colour)
        text = str(shot.whole("shot") if shot.given("shot") else number)
        axes.text(*cell, text, ha="center", va="center", color=ink, size=min(11, 130 / max(size)))
    for cell in land:
        fill_cell(axes, cell, LAND_COLOUR)
    for row in fleet:
        outline_ship(axes, row.ship())
    label_board(axes, size)
    axes.set(xlim=(-0.5, size[0] - 0.5), ylim=(size[1] - 0.5, -0.5), aspect="equal")
    axes.set_xticks([column + 0.5 for column in range(size[0])], minor=True)
    axes.set_yticks([row + 0.5 for row in range(size[1])], minor=True)
    axes.tick_params(which="minor", length=0)
    axes.grid(which="minor", color="#BBBBBB", linewidth=0.5)
    keys: dict[str, Patch | Line2D] = {
        result: Patch(color=colour) for result, (colour, _) in RESULT_COLOURS.items()
    }
    keys |= {"land": Patch(color=LAND_COLOUR)} if land else {}
    keys |= {"ship": Line2D([], [], color="black", linewidth=2)} if fleet else {}
    axes.figure.figure.set_size_inches(5.6, 4.6 * min(size[1] / size[0], 1.5) + 1.2)
    legend_beside(axes.figure.figure, list(keys.values()), list(keys))
    extent_words = f"board {board}" if board else "the board may be larger"
    return [extent_words, f"{len(shots)} shots", NO_SEED]
