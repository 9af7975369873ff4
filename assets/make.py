#!/usr/bin/env python3
"""Draws tiles.png, sprites.png, loose.png and the icon beside this script. Needs only the standard library."""

import math
import struct
import zlib
from pathlib import Path

TILE = 16
COLUMNS = 16
CLEAR = (0, 0, 0, 0)
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
NEIGHBOURS = {(0, -1): N, (1, -1): NE, (1, 0): E, (1, 1): SE, (0, 1): S, (-1, 1): SW, (-1, 0): W, (-1, -1): NW}


def rgb(value, alpha=255):
    return (value >> 16, value >> 8 & 255, value & 255, alpha)


# Muted, so that the strong colours of faults stand out against it.
INK = rgb(0x171A26)
GRASS = [rgb(value) for value in (0x9AD08A, 0x63A873, 0x3F7D63, 0x2B5550)]
EARTH = [rgb(value) for value in (0x6B5560, 0x574553, 0x483A4A, 0x3A3040)]
STONE = [rgb(value) for value in (0xA3AEC6, 0x6F7A99, 0x5B6584, 0x3E4561)]
WOOD = [rgb(value) for value in (0xD2A979, 0xA67C58, 0x70503F)]
HILL, WALL, MORTAR = rgb(0x26334D), rgb(0x283049), rgb(0x222940)
PAINTS = {
    "#": INK, "w": rgb(0xF4F6FB), "g": GRASS[0], "G": GRASS[1], "d": GRASS[2], "D": GRASS[3],
    "o": WOOD[0], "O": WOOD[1], "k": WOOD[2], "s": STONE[0], "S": STONE[1], "t": STONE[2], "T": STONE[3],
    "y": rgb(0xF5DC8A), "Y": rgb(0xCFA14F), "p": rgb(0xE3A6C0), "P": rgb(0xB06A8C),
    "b": rgb(0xBFE3F5), "B": rgb(0x7FB4DB), "n": rgb(0x4E7BAA), "v": rgb(0xC3B1F0), "V": rgb(0x8F79CF),
    "e": EARTH[0], "E": EARTH[1], "u": EARTH[3], "r": rgb(0xF0A070),
}  # fmt: skip


def noise(x, y, seed=0):
    """The same number in 0..1 for the same place in every tile, so that neighbours join."""
    return zlib.crc32(f"{x % TILE * 7919 + y % TILE * 104729}/{seed}".encode()) * 2654435761 % 1000 / 1000


def depth(solid, x, y, dx, dy, most=7):
    """Pixels from here to the air in one direction."""
    return next((step for step in range(most) if not solid(x + dx * (step + 1), y + dy * (step + 1))), most)


def edges(solid, x, y):
    return [depth(solid, x, y, *way) for way in ((0, -1), (0, 1), (-1, 0), (1, 0))]


PEBBLES = {(3, 4): 1, (4, 4): 1, (3, 5): 3, (4, 5): 3, (11, 11): 1, (12, 11): 1, (12, 12): 3, (13, 2): 3, (6, 13): 3}


def grass(solid, x, y):
    up, down, left, right = edges(solid, x, y)
    turf = 3 + (x % 8 in (1, 2, 5)) + (x % 16 in (2, 13))
    if up <= turf:
        return GRASS[0 if up == 0 else 3 if up == turf else 2 if up == turf - 1 or min(left, right) == 0 else 1]
    if min(down, left, right) == 0:
        return INK
    if up == turf + 1 or down == 1:
        return EARTH[3]
    if min(left, right) == 1 or not all(solid(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)):
        return EARTH[0]
    if min(left, right, down) < 3 + 2 * noise(x // 2, y // 2):
        return EARTH[1]
    return EARTH[PEBBLES.get((x, y), 2)]


def is_mortar(x, y):
    return y % 8 == 7 or (x + y // 8 * 8) % 16 == 11


def stone(solid, x, y):
    up, down, left, right = edges(solid, x, y)
    if up == 0:
        return STONE[0]
    if min(down, left, right) == 0:
        return INK
    if up == 1 or left == 1:
        return STONE[1]
    if is_mortar(x, y) or min(down, right) == 1:
        return STONE[3]
    return STONE[1 if y % 8 == 0 or noise(x, y, 1) < 0.04 else 2]


def blob_masks():
    """The 47 neighbourhoods in ascending order. A corner counts only with both of its sides."""
    corners = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}
    return [m for m in range(256) if all(not m & corner or m & sides == sides for corner, sides in corners.items())]


def blob(mask):
    return lambda x, y: (x // TILE, y // TILE) == (0, 0) or mask & NEIGHBOURS[x // TILE, y // TILE]


# In the order / \ 7 F _ ~ [ ], each continued past the tile so that its straight sides get no edge.
PARTS = [
    lambda x, y: x + y >= 15, lambda x, y: y >= x, lambda x, y: x >= y, lambda x, y: x + y <= 15,
    lambda _, y: y >= 8, lambda _, y: y < 8, lambda x, _: x < 8, lambda x, _: x >= 8,
]  # fmt: skip


def gentle(height):
    """Rising to the right, from this many pixels down its left side."""
    return lambda x, y: y + 0.5 >= height - (x + 0.5) / 2


def mirrored(solid):
    return lambda x, y: solid(TILE - 1 - x, y)


def upturned(solid):
    return lambda x, y: solid(x, TILE - 1 - y)


def transposed(solid):
    return lambda x, y: solid(y, x)


def under(solid):
    return lambda x, y: solid(x, y + TILE)


def two_to_one():
    """In the order a b c d, A B C D, j k l m, J K L M."""
    parts = []
    for low, high in ((gentle(16), gentle(8)), (transposed(gentle(16)), transposed(gentle(8)))):
        floors = [low, high, mirrored(high), mirrored(low)]
        parts += floors + [upturned(floor) for floor in floors]
    return parts


def over(top, bottom):
    return lambda x, y: top(x, y) if top(x, y) != CLEAR else bottom(x, y)


def ground(paint, solid):
    return lambda x, y: paint(solid, x, y) if solid(x, y) else CLEAR


def platform(colours):
    def paint(x, y):
        if y < 5:
            return INK if y == 4 else colours[2 if y == 3 or (x == 15 and y > 0) else min(y, 1)]
        return colours[2] if y < 7 and abs(x - 7.5) < 8 - y else CLEAR

    return paint


def ladder(colours):
    def paint(x, y):
        if x in (2, 3, 12, 13):
            return colours[1 + x % 2]
        return colours[0 if y % 4 == 1 else 2] if 3 < x < 12 and y % 4 in (1, 2) else CLEAR

    return paint


def spikes(x, y):
    across, reach = x % 8 - 3.5, (y - 2) / 3.4
    if y == 15:
        return STONE[3]
    return CLEAR if abs(across) > reach else PAINTS["w"] if y < 7 else STONE[0 if across < 0 else 1]


def picture(text, floor=True):
    """Letters of PAINTS, centred, and standing on the tile's floor or hanging from its top."""
    rows = text.split()
    left, top = (TILE - len(rows[0])) // 2, TILE - len(rows) if floor else 0
    pixels = {(left + x, top + y): PAINTS.get(c, CLEAR) for y, row in enumerate(rows) for x, c in enumerate(row)}
    return lambda x, y: pixels.get((x, y), CLEAR)


def discs(circles, colours, across):
    """One tile of a cloud or a bush, lit from above."""

    def inside(x, y):
        return any(math.hypot(x + across * TILE - cx, y - cy) < radius for cx, cy, radius in circles)

    return lambda x, y: colours[min(depth(inside, x, y, 0, -1) // 2, len(colours) - 1)] if inside(x, y) else CLEAR


def stars(*places):
    return lambda x, y: rgb(0xC9D6F5, 150 if (x, y) == places[0] else 70) if (x, y) in places else CLEAR


def moon(x, y):
    return rgb(0xDFE5F2) if math.hypot(x - 7.5, y - 7.5) < 7 and math.hypot(x - 11, y - 5.5) > 5.6 else CLEAR


def lantern(x, y):
    lamp = picture("..TT.. ..TT.. .TTTT. TTTTTT TyyyyT TywwyT TyyyyT TYyyYT .TTTT.", floor=False)(x, y)
    return lamp if lamp != CLEAR else rgb(0xF5DC8A, max(0, int(70 - 9 * math.hypot(x - 7.5, y - 6.5))))


DECORATIONS = [
    picture("...g........ .g.G....g... .G.Gg...G.g. .dGdG..gdGd."),
    picture("..p........ .pyp....w.. ..p....wyw. ..G.....w.. g.G.g...G.. .dGd...gGg. ..d.....d.."),
    picture("..pppp..... .pwppwP.... pppppPPP... .PPPPPP.pp. ...oO..pPPP ...oO...oO. ...oO...oO."),
    picture("...sss..... ..sSSSt.... .sSSSStt.s. .SSSttTTsSt SSttTTTTStT"),
    picture("kooooooooook kOOOOOOkOOOk kOkkkkkkkOOk kOOOOOOkOOOk kkkkkkkkkkkk .....Ok..... .....Ok..... .....Ok....."),
    picture(".dG...d. .dg...G. .G...gd. gd....d. .d....G. .Gg..... .d...... .G...... .g......", floor=False),
    lantern,
    picture(
        "y........ Owwbb.... Owwbbwwb. Obbwwwwbb Obbwwbbww O....bbww O........ "
        "O........ O........ O........ O........ O........ k........ kk......."
    ),
]
COIN = picture("..YYYY.. .YyyyyY. YywyYyyY YywyYyyY YyyyYyyY YyyyYyyY .YyyyyY. ..YYYY.. . . . .")
CLOUD = [(9, 13, 6), (19, 10, 8), (29, 11, 7), (39, 14, 6)]
BUSH = [(7, 14, 6), (15, 11, 7), (24, 14, 6)]

# Drawn over three buried tiles and two floors of each terrain.
VARIANTS = {
    grass: [
        picture("..eee... .eEEEE.. .EEEEEu. ..uuuu.. ......e. ......u. ........ ........ ........"),
        picture("e......... .e........ .Ee....... ..uee..... ...uEee... ...e.uuee. ..e....uu. .......... .........."),
        picture("..eeee.. .euuuue. eu.ee.ue eu.eu.ue eu.euue. .eu.ee.. ..euu... ........ ........ ........"),
        picture("..g......... .gGg........ ..d......g.. ..d.....dGd. ..D......d.. ..D......D.. ..u.........", floor=False),
        picture("............ ..w.....p... .wyw...pyp.. ..w.....p...", floor=False),
    ],
    stone: [
        picture("....T... ...T.... ...TT... .....T.. ....T... ........ ........ ........ ........ ........"),
        picture("dD..dd.... .D.dGdD... ....dD.... .....D.... .......... .......... .......... .........."),
        picture("TTTTTTT T###### T#TTTTt T#TTTTt T#TTTTt TSSSSSS ......."),
        picture("..gGg..g.... .dGdGdgGd... ..d.dD.d.... ....D.......", floor=False),
        picture("......T..... ......T..... .....T...... .....TT.....", floor=False),
    ],
}
SPINNING = [
    COIN,
    picture("..YY.. .YyyY. YywyyY YywYyY YyyYyY YyyyyY .YyyY. ..YY.. . . . ."),
    picture("YY yY wY wY yY yY yY YY . . . ."),
    picture("..YY.. .YyyY. YyywyY YyYwyY YyYyyY YyyyyY .YyyY. ..YY.. . . . ."),
]
POLE = " O........" * 6 + " k........ kk......."
FLAGS = [
    DECORATIONS[7],
    picture("y........ O....bbw. Owwbbwwbb Owwbbwwww Obbww..ww Obbww...." + POLE),
]
SCONCE = " .kOOk. ..kk.. ..Ok.. ..Ok.. .TTTT. ...... ......"
FLAMES = ["..r... ..rr.. .ryyr. .rywr. .rywr.", "...r.. ...r.. .rryr. .rwyr. .rwyr.", "...... .r.r.. .ryr.. .ryyr. .rwwr."]


def torch(flame):
    return over(picture(flame + SCONCE), lambda x, y: rgb(0xF5DC8A, max(0, int(64 - 8 * math.hypot(x - 7.5, y - 7.5)))))


def water(phase):
    def paint(x, y):
        below = y - round(4 + 1.2 * math.sin((x / TILE + phase / 4) * math.tau))
        return CLEAR if below < 0 else rgb(0xBFE3F5, 220) if below == 0 else rgb(0x4E7BAA, 150)

    return paint


def pine(colour, row):
    """One of three tiles, from the top: boughs that widen in steps, and a trunk."""

    def paint(x, y):
        down = row * TILE + y
        reach = 1 if down > 40 else min(8, down / 7 + down % 8 * 0.45)
        return colour if abs(x - 7.5) < reach else CLEAR

    return paint


SCENERY = [
    picture("....v..... ...vwV.... ...vvV..v. .v.vvV.vwV vwVvvV.vvV vvVvVV.vVV .TTTTTTTT."),
    picture("TtttTTttttT. .Ttt#.TttT#. .TtT..TttT.. ..T#...Tt#.. ..T....TT... .......T.... .......T....", floor=False),
    lambda _, y: (WOOD[0], WOOD[1], WOOD[1], WOOD[2], WOOD[1], WOOD[1], WOOD[2], INK)[y // 2],  # Stretches to a platform.
]

SPRITES = [
    """..########.. .#bbbbbbbb#. #bwwbbbbbbB# #bwbbbbbbbB# #bbbb#bb#bB# #bbbb#bb#bB# #bbbbbbbbbB#
       #bbbbb##bbB# #YyyyyyyyyY# #BYyBBBBBBn# #BYBBBBBBBn# #nBBBBBBBnn# #nnn####nnn# #####..#####""",
    """..########.. .#vvvvvvvv#. #vwvvvvvvvV# #vvvvvvvvvV# #vvvww#ww#V# #vvvww#ww#V# #vvvvvvvvvV#
       #vvvvvvvvvV# #Vvvv####vV# #VVvvvvvvVV# #VVVVVVVVVV# #VVVVVVVVVV# #VVV####VVV# #####..#####""",
    """..########.. .#sssssssS#. #ssSSSSSSSt# #sSS####SSt# #sS#yyyy#St# #sS#ywyy#St# #sS#yyyY#St#
       #sS#yyYY#St# #sSS####SSt# #SSSSSSSStt# .#tttttttt#. ..########..""",
    """############ #oooooooooO# #okkkkkkkkO# #okoOOOOokO# #okOoOOoOkO# #okOOooOOkO# #okOOooOOkO#
       #okOoOOoOkO# #okoOOOOokO# #okkkkkkkkO# #OOOOOOOOOO# ############""",
]


def tiles():
    """What paints each tile, by column and row. src/draw/starter.rs relies on these places."""
    sheet = {}
    for top, paint, trim in ((0, grass, WOOD), (6, stone, STONE)):
        for index, mask in enumerate(blob_masks()):
            sheet[index % 8, top + index // 8] = ground(paint, blob(mask))
        for index, part in enumerate(PARTS):
            sheet[8 + index, top] = ground(paint, part)
        for index, extra in enumerate((platform(trim), ladder(trim), spikes)):
            sheet[8 + index, top + 1] = extra
    rows = {
        2: DECORATIONS,
        3: [discs(CLOUD, [rgb(0x3A4868), rgb(0x2F3B58)], across) for across in range(3)]
        + [discs(BUSH, GRASS[2:], across) for across in range(2)]
        + [stars((4, 5), (12, 12)), stars((10, 3)), moon],
        4: [ground(lambda *_: HILL, part) for part in (PARTS[0], blob(255), PARTS[1])]
        + [lambda x, y: MORTAR if is_mortar(x, y) else WALL, COIN],
    }
    sheet.update({(8 + index, row): paint for row, paints in rows.items() for index, paint in enumerate(paints)})
    for index, paint in enumerate((grass, stone)):
        slopes = two_to_one()
        beneath = [ground(paint, under(slope)) for slope in PARTS[:2] + slopes[:4]]
        plain = [ground(paint, blob(mask)) for mask in [255] * 3 + [E | SE | S | SW | W] * 2]
        sheet.update({(x, 12 + index): ground(paint, slope) for x, slope in enumerate(slopes)})
        sheet.update({(x, 14 + index): it for x, it in enumerate(beneath + list(map(over, VARIANTS[paint], plain)))})
    moving = SPINNING + FLAGS + [torch(flame) for flame in FLAMES] + [water(phase) for phase in range(4)]
    hills = [ground(lambda *_: HILL, slope) for slope in two_to_one()[:4]]
    pines = [pine(colour, row) for colour in (rgb(0x2B3F55), rgb(0x2B5550)) for row in range(3)]
    for row, paints in ((16, moving + [lambda *_: rgb(0x4E7BAA, 150)]), (17, hills + pines + SCENERY)):
        sheet.update({(x, row): paint for x, paint in enumerate(paints)})
    return sheet


def loose():
    """A few of the same tiles, laid out as a bought sheet might be. The tutorial marks them."""
    all_tiles = tiles()
    sheet = {}
    for left, top, width, height in ((0, 0, 3, 3), (0, 4, 3, 1)):
        for x in range(width):
            for y in range(height):
                mask = sum(bit for (dx, dy), bit in NEIGHBOURS.items() if 0 <= x + dx < width and 0 <= y + dy < height)
                sheet[left + x, top + y] = ground(grass, blob(mask))
    places = {
        (4, 0): (0, 12), (5, 0): (1, 12), (4, 1): (2, 14), (5, 1): (3, 14), (7, 0): (8, 0), (7, 1): (0, 14),
        (4, 2): (6, 14), (5, 2): (7, 14), (4, 4): (8, 1), (5, 4): (9, 1), (6, 4): (10, 1), (7, 4): (12, 4),
    }  # fmt: skip
    sheet.update({here: all_tiles[there] for here, there in places.items()})
    sheet[7, 2] = ground(grass, blob(255 - NE))
    return sheet


ICON = """
..############..
.##############.
################
######BBBBBB####
######BbbbbB####
#ww###Bb#b#B####
######Bb#b#B####
##www#BbbbbB####
######BbbbbB####
#ww###BBBBBB####
gggggggggggggggg
GGGGGGGrrGGGGGGG
dddddddrrddddddd
eeeeeeerreeeeeee
.EEEEEErrEEEEEE.
..EEEEErrEEEEE..
"""


def icon(size):
    """A box that runs over a seam."""
    rows = ICON.split()
    return png(size, size, lambda x, y: PAINTS.get(rows[y * TILE // size][x * TILE // size], CLEAR))


def write_icons():
    sizes = (16, 32, 48, 64, 256)
    images = [icon(size) for size in sizes]
    start = 6 + 16 * len(sizes)
    header = struct.pack("<HHH", 0, 1, len(sizes))
    for size, image in zip(sizes, images):
        header += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(image), start)
        start += len(image)
    Path(__file__).with_name("icon.ico").write_bytes(header + b"".join(images))
    Path(__file__).with_name("icon.png").write_bytes(images[-1])


def write_png(name, columns, rows, sheet):
    def pixel(x, y):
        paint = sheet.get((x // TILE, y // TILE))
        return paint(x % TILE, y % TILE) if paint else CLEAR

    Path(__file__).with_name(name).write_bytes(png(columns * TILE, rows * TILE, pixel))


def png(width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    lines = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(lines, 9)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + header + body


if __name__ == "__main__":
    write_png("tiles.png", COLUMNS, 18, tiles())
    write_icons()
    write_png("loose.png", 8, 5, loose())
    write_png("sprites.png", len(SPRITES), 1, {(index, 0): picture(text) for index, text in enumerate(SPRITES)})
