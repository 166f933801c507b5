"""The bundled font families, by the names that decks and templates use."""

# Files for regular, bold, italic and bold italic. None is imitated from the nearest that exists.
BUNDLED_FONTS: dict[str, tuple[str, str | None, str | None, str | None]] = {
    "sans": (
        "SourceSans3-Regular.ttf",
        "SourceSans3-Bold.ttf",
        "SourceSans3-It.ttf",
        "SourceSans3-BoldIt.ttf",
    ),
    "serif": (
        "Alegreya_400Regular.ttf",
        "Alegreya_700Bold.ttf",
        "Alegreya_400Regular_Italic.ttf",
        "Alegreya_700Bold_Italic.ttf",
    ),
    "display": ("LilitaOne_400Regular.ttf", "LilitaOne_400Regular.ttf", None, None),
    "comic": ("Bangers_400Regular.ttf", "Bangers_400Regular.ttf", None, None),
    "elegant": ("PlayfairDisplay_700Bold.ttf", "PlayfairDisplay_700Bold.ttf", None, None),
    "engraved": ("Cinzel_700Bold.ttf", "Cinzel_700Bold.ttf", None, None),
    "antique": ("IMFellEnglish_400Regular.ttf", "IMFellEnglish_400Regular.ttf", None, None),
    "poster": ("ArchivoBlack_400Regular.ttf", "ArchivoBlack_400Regular.ttf", None, None),
    "rounded": ("Fredoka_400Regular.ttf", "Fredoka_600SemiBold.ttf", None, None),
    "slab": ("BreeSerif_400Regular.ttf", "BreeSerif_400Regular.ttf", None, None),
    "tech": ("ChakraPetch_400Regular.ttf", "ChakraPetch_700Bold.ttf", None, None),
    "mono": ("SourceCodePro_400Regular.ttf", None, None, None),
    "symbols": ("DejaVuSans.ttf", None, None, None),
    "emoji": ("NotoEmoji_400Regular.ttf",) * 4,
}
HEAVY_FONTS = ("display", "comic", "elegant", "engraved", "poster")
"""Their regular is as black as another family's bold."""
