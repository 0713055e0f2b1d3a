"""Ways to positions that the tests need. White goes first in each."""

# White has a7 and d7, so g7 closes a mill. Black has a1 and d2.
MILL_AHEAD = "a7 a1 d7 d2"

# All eighteen placed with no mill, and White to move.
#   ●-------●-------+     White: a7 d7 g4 d5 c4 e3 b2 f2 a1
#   |  ○----+----○  |     Black: b6 f6 c5 b4 e4 c3 d2 d1 g1
#   |  |  ○-●-+  |  |     Free:  g7 d6 e5 a4 f4 d3
#   +--○--●   ○--+--●
#   |  |  ○-+-●  |  |     g4-g7 closes a7 d7 g7.
#   |  ●----○----●  |     Black's c3-d3 closes d3 d2 d1.
#   ●-------○-------○
ALL_PLACED = "a7 b6 d7 f6 g4 c5 d5 b4 c4 e4 e3 c3 b2 d2 f2 d1 a1 g1"

# a7 closes the top line and the left one at once.
TWO_MILLS_AHEAD = "d7 b6 g7 d5 a4 f4 a1 d2"

# d7-d6 leaves a7 d7 g7 and closes b6 d6 f6. Black has no pawn beside d7 to get in the way.
DOUBLE_MILL_AHEAD = "a7 c3 g7 e3 b6 b2 f6 f2 d7 xc3 a1 c5 g1 e5 c4 d3 e4 d1 b4"

# Black's a1 d1 g1 is a mill and d2 is not in one. g7 closes White's.
BOTH_HAVE_MILLS = "a7 a1 d7 d1 c5 g1 xc5 e3 d2"

# From the cross mill's example opening: f2-d2 closes d3 d2 d1.
CROSS_WIN_AHEAD = "f4-f2 d2-b2"

# Under the international rules. Black, to move, is down to three pawns and may fly.
THREE_LEFT = (
    "g4 d2 e3 d7 e5 c4 e4 xd7 c3 f4 xd2 c5 xe5 e5 xc5 c5 xe3 e3 xc5 c5 xe3 e3 xc5 c5 xf4 f4 xc3 "
    "c3 xg4 e5-d5"
)

# Under the international rules. After f6-f4 the other side has no move.
BLOCKADE_AHEAD = "d3 d2 f6 f2 b2 a7 b6 a4 d6 xd2 a1 xd3 b4 xf2 d7 g1 g7 xg1 d1 g4 e3 g1 xe3"
