"""Levels of any size: a grid of rooms with doorways, pillars, detail and lights."""

import math
import random
from collections.abc import Iterator

Point = tuple[float, float, float]

ROOMS_IN_A_RETAIL_LEVEL = 64
PITCH = 512
HEIGHT = 256
WALL = 16
DOOR = 96
SOLID = 1
DETAIL = 1 | 1 << 27


def _prism(corners: list[tuple[float, float]], bottom: float, top: float, contents: int) -> str:
    """`corners` run anticlockwise."""
    faces: list[list[Point]] = [
        [(0, 0, bottom), (1, 0, bottom), (0, 1, bottom)],
        [(0, 0, top), (0, 1, top), (1, 0, top)],
    ]
    for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1]):
        faces.append([(x, y, 0), (x, y, 1), (next_x, next_y, 0)])
    lines = (" ".join("( %g %g %g )" % point for point in face) for face in faces)
    return "{\n" + "".join(f"{line} wall 0 0 0 1 1 {contents} 0 0\n" for line in lines) + "}\n"


def _box(low: Point, high: Point, contents: int = SOLID) -> str:
    corners = [(low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])]
    return _prism(corners, low[2], high[2], contents)


def _wall(x: int, y: int, along_x: bool, door_at: int | None) -> Iterator[str]:
    pieces = [(0, PITCH, 0)]
    if door_at is not None:
        pieces = [(0, door_at, 0), (door_at, door_at + DOOR, 128), (door_at + DOOR, PITCH, 0)]
    for start, end, bottom in pieces:
        if along_x:
            yield _box((x + start, y - WALL, bottom), (x + end, y + WALL, HEIGHT))
        else:
            yield _box((x - WALL, y + start, bottom), (x + WALL, y + end, HEIGHT))


def _furniture(x: int, y: int, dice: random.Random) -> Iterator[str]:
    def spot() -> tuple[int, int]:
        return x + dice.randrange(64, PITCH - 112, 8), y + dice.randrange(64, PITCH - 112, 8)

    for _ in range(6):
        left, near = spot()
        yield _box((left, near, 0), (left + 48, near + 48, dice.choice([96, HEIGHT])))
    for _ in range(6):
        left, near = spot()
        turn, sides = dice.random(), dice.choice([4, 4, 6, 8])
        angles = [turn + math.tau * i / sides for i in range(sides)]
        corners = [(round(left + 20 * math.cos(a)), round(near + 20 * math.sin(a))) for a in angles]
        yield _prism(list(corners), 0, dice.randrange(16, 96, 8), DETAIL)


def _entity(classname: str, origin: Point, keys: str = "") -> str:
    return f'{{\n"classname" "{classname}"\n"origin" "%g %g %g"\n{keys}}}\n' % origin


def generate_map(size: int) -> str:
    """A level with `size` times the clusters and faces of a retail one."""
    dice = random.Random(size)
    columns = round(math.sqrt(size * ROOMS_IN_A_RETAIL_LEVEL))
    rows = round(size * ROOMS_IN_A_RETAIL_LEVEL / columns)
    brushes: list[str] = []
    entities = [_entity("info_player_start", (40, 40, 32))]
    for column in range(columns + 1):
        for row in range(rows + 1):
            x, y = (column - columns // 2) * PITCH, (row - rows // 2) * PITCH
            door_at = dice.randrange(32, PITCH - 32 - DOOR, 16)
            if column < columns:
                brushes += _wall(x, y, True, door_at if 0 < row < rows else None)
            if row < rows:
                brushes += _wall(
                    x, y, False, PITCH - DOOR - door_at if 0 < column < columns else None
                )
            if column < columns and row < rows:
                brushes.append(_box((x, y, -WALL), (x + PITCH, y + PITCH, 0)))
                brushes.append(_box((x, y, HEIGHT), (x + PITCH, y + PITCH, HEIGHT + WALL)))
                brushes += _furniture(x, y, dice)
                for dx, dy in (
                    (48, 48),
                    (48, PITCH - 48),
                    (PITCH - 48, 48),
                    (PITCH - 48, PITCH - 48),
                ):
                    entities.append(_entity("light", (x + dx, y + dy, 192), '"light" "300"\n'))
    return '{\n"classname" "worldspawn"\n' + "".join(brushes) + "}\n" + "".join(entities)
