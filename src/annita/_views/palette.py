"""The colours of a board, by role. Grounds differ in lightness too, so they survive in grey."""

HEAT_LEVELS = 20

_HEAT_STOPS = ((255, 247, 214), (253, 191, 111), (232, 104, 68), (161, 38, 88), (66, 16, 84))


def _heat(level: int) -> str:
    position = level / HEAT_LEVELS * (len(_HEAT_STOPS) - 1)
    stop = min(int(position), len(_HEAT_STOPS) - 2)
    pairs = zip(_HEAT_STOPS[stop], _HEAT_STOPS[stop + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (position - stop)):02x}" for a, b in pairs)


_SHARED = {
    "white": "#ffffff",
    "black": "#14161c",
    "alarm": "#c21f14",
    "gold": "#fbc531",
    "gold-edge": "#7a5200",
    "horn": "#fdf0d5",
    "beast-edge": "#3b1458",
    **{f"heat-{level}": _heat(level) for level in range(HEAT_LEVELS + 1)},
}

LIGHT = {
    **_SHARED,
    "paper": "#ffffff",
    "ink": "#1c2230",
    "faint": "#5b6475",
    "queried": "#f6f3ea",
    "safe": "#bfe8d4",
    "unknown": "#aab3c2",
    "suspect": "#fbd98a",
    "proved": "#e5786a",
    "tick": "#0b6b4a",
    "ghost": "#6b4500",
    "breeze": "#1769c9",
    "stench": "#5c7d0b",
    "rim": "#7d6857",
    "rim-edge": "#14161c",
    "beast": "#8e44c4",
    "robot": "#dfe6f2",
    "next": "#1c2230",
    "cited": "#d6336c",
}

DARK = {
    **_SHARED,
    "paper": "#14171f",
    "ink": "#edf0f6",
    "faint": "#9aa4b6",
    "queried": "#465066",
    "safe": "#1f6f55",
    "unknown": "#232836",
    "suspect": "#86621a",
    "proved": "#d9695c",
    "tick": "#b4f5d8",
    "ghost": "#ffedbd",
    "breeze": "#8ccaff",
    "stench": "#c6e85e",
    "rim": "#7d6857",
    "rim-edge": "#e2d2bd",
    "beast": "#a862dd",
    "robot": "#dfe6f2",
    "next": "#19d3ff",
    "cited": "#ff8ab5",
}
