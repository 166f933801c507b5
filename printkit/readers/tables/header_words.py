"""The headers that designers give their columns, in the common languages."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache

FIELD_PREFIX = "fields."
CONTENT_KEYS = ("name", "type", "count", "text", "flavor", "image")
SETTING_KEYS = ("id", "template", "back", "size", "pile")


class Match(IntEnum):
    """How surely a header names a key."""

    PART = 1
    """One of its words does, as in 'Spell name'."""
    LOOSE = 2
    USUAL = 3
    EXACT = 4


# For each key: its usual headers, then those that mean it only where there is no better one.
_HEADERS = {
    "name": (
        "title titel titre titulo titolo tytuł nom nombre nome naam namn navn nimi nazwa nazev nazov név "
        "nume denumire naziv isim başlık nama tên bezeichnung intitulé название имя наименование назва име "
        "όνομα τίτλος שם اسم الاسم 名前 名称 名稱 名字 名 卡名 牌名 タイトル 이름 제목 명칭 ชื่อ नाम",
        "card cards carte carta karte karta kaart kort карта カード 卡牌 카드 heading headline header label "
        "called caption designation item spell character hero monster creature word term ad adı imię",
    ),
    "type": (
        "typ tipo tyyppi típus tip tür türü kind category catégorie kategorie categoria kategoria categorie "
        "kategori rodzaj druh soort typeline kartenart jenis loại тип вид категория τύπος סוג نوع النوع "
        "タイプ 種類 種別 类型 類型 类别 類別 种类 종류 유형 타입",
        "types class classe klasse clase klasa класс",
    ),
    "count": (
        "qty qte qt qtd qtde qnt qnty quant quantity quantities quantité quantidade quantità cantidad cant "
        "copies copy copias copie kopien kopie kopii exemplaires exemplare ejemplares exemplares anzahl anz "
        "menge stück stückzahl aantal antal antall määrä lukumäärä kpl ilość liczba sztuk počet množství "
        "darab mennyiség cantitate adet miktar jumlah duplication duplicates dupes repeat repeats amount "
        "amt counts howmany numcards numberofcards noofcards nombredecartes númerodecartas numberindeck "
        "liczbakart liczbawtalii itemcount itemamount "
        "numindeck indeck toprint numbertoprint sốlượng количество колво копий кількість брой ποσότητα כמות "
        "الكمية العدد 枚数 数量 個数 张数 張數 數量 수량 매수 장수 개수 จำนวน",
        "nombre nb nbr nbre frequency freq occurrences multiplicity",
    ),
    "text": (
        "texte texto testo tekst teksti szöveg metin teks rules rule rulestext ruletext gametext oracletext "
        "maintext bodytext body effect effects effet effets effekt effekte efecto efectos efeito efeitos "
        "effetto effetti efekt efekty efect etki hatás vaikutus regeltext regel regeln règle règles regla "
        "reglas regra regras regole regels zasady wirkung działanie treść effecttext abilitytext ability "
        "abilities capacité capacités fähigkeit fähigkeiten habilidad habilidades habilidade abilità "
        "zdolność umiejętność текст эффект ефект правила свойство способность κείμενο טקסט نص النص テキスト "
        "効果 能力 效果 文本 技能 효과 텍스트 능력",
        "description desc descr descripción descrição descrizione beschreibung beschrijving omschrijving "
        "beskrivning beskrivelse kuvaus opis popis leírás descriere açıklama deskripsi описание опис "
        "περιγραφή תיאור وصف الوصف 説明 描述 说明 說明 설명 내용 内容 content contents contenu details "
        "instructions prompt question power pouvoir action",
    ),
    "flavor": (
        "flavour flavortext flavourtext flavortexte fluff flufftext lore quote quotation snark quip citation "
        "ambiance texteambiance ambientación textoambientación ambientazione zitat cita citação citazione "
        "cytat citaat sfeertekst stimmungstext anekdote opisżartobliwy opisfabularny tekstfabularny "
        "цитата флейвор художественныйтекст フレーバー フレーバーテキスト 风味 背景故事 플레이버",
        "subtext tagline catchphrase story joke motto saveur sabor fabuła",
    ),
    "image": (
        "img images imagefile imagefilename imagepath imagename imageurl picture pic photo foto artfile "
        "artpath artwork art illustration illus illustrazione ilustración ilustração ilustracja imagen "
        "imagem immagine bild bilde billede afbeelding kuva obraz obrazek grafika obrázek kép resim görsel "
        "gambar изображение картинка рисунок арт зображення εικόνα תמונה صورة 画像 イラスト 图片 圖片 이미지",
        "file filename fichier datei archivo plik файл graphic portrait icon front face",
    ),
    "back": ("backimage backfile backart verso dos rückseite reverso dorso retro rewers рубашка", ""),
}
# These say nothing of a column's meaning: 'Nom de la carte' is 'Nom', and 'Qty in deck' is 'Qty'.
_FILLERS = (
    "card cards carte cartes carta cartas karte karten karty kart kaart kort карты карт картки the of de d "
    "du la le des del della di da do der in im w en dans no nel per par pro por to a s deck talii mazo mazzo "
    "baralho paquet jeu game set в колоде total print number num nb nombre número liczba"
)
_JOINED_FILLERS = ("cards", "card", "karten", "kaart", "kort", "カード", "卡牌", "卡片", "카드")
# These mean no key of ours, but show that a row is a header.
_FIELDS = (
    "id no nr number cost coût kosten coste costo custo koszt цена стоимость price value points vp attack "
    "atk defense defence def health hp strength toughness level rarity set faction suit rank color colour "
    "notes note comments artist subtype tags keywords size template pile mana speed range damage"
)
_GERMAN = "anzahl menge kosten beschreibung effekt kartenname kartentext bild fähigkeit"
# 'No. in deck' and 'Cards per box' are made of fillers alone. 'Deck no.' and 'No. in set' are no copies.
_COPIES_PHRASE = re.compile(
    r"(?:(?:no|nr|nb|num|number|total|cards|qty|quantity|copies|count) )*"
    r"(?:(?:in|dans) (?:the |a |each |le )?(?:deck|box|game)|to print)"
    r"|(?:no|nr|num|number|cards) per (?:deck|box)"
    r"|(?:no|nr|num|number) (?:of |de )?(?:cards|cartes|cartas|printed)"
    r"|(?:qty|quantity|copies) (?:needed|required|printed)"
)
_RULES_PHRASE = re.compile(
    r"(?:(?:what|how) )?(?:does )?(?:it|they|(?:the |this )?card) (?:does|do|works?|says)"
    r"|what happens|what (?:you|to) do|how to (?:use|play)(?: it)?"
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def fold(text: str) -> str:
    """Text without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("ı", "i"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed))


def _split(text: str) -> list[str]:
    return "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text).split()


def words_of(header: str) -> list[str]:
    return _split(fold(_CAMEL_HUMP.sub(" ", header)))


@cache
def _known() -> dict[str, dict[str, Match]]:
    known: dict[str, dict[str, Match]] = {}
    for key, (usual, loose) in _HEADERS.items():
        for words, match in ((loose, Match.LOOSE), (usual, Match.USUAL), (key, Match.EXACT)):
            for word in fold(words).split():
                known.setdefault(word, {})[key] = match
    return known


@cache
def _word_set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


@lru_cache(maxsize=4096)
def meanings(header: str) -> dict[str, Match]:
    """The keys that a header may stand for."""
    if len(header) > 200 or header.startswith(FIELD_PREFIX):
        return {}
    known = _known()
    whole = "".join(words_of(header))
    if whole in known:
        return known[whole]
    words = words_of(_ASIDE.sub(" ", unicodedata.normalize("NFKC", header).partition("\n")[0]))
    joined = "".join(words)
    telling = [word for word in words if word not in _word_set(_FILLERS)]
    forms = [joined, "".join(telling)]
    forms += [joined.removeprefix(filler).removesuffix(filler) for filler in _JOINED_FILLERS]
    if "#" in header and joined in ("cards", "ofcards", "deck", "print"):
        forms = ["qty"]
    for form in forms:
        if form in known:
            return {key: min(match, Match.USUAL) for key, match in known[form].items()}
    if _COPIES_PHRASE.fullmatch(" ".join(words)):
        return {"count": Match.LOOSE}
    parts = (word.rstrip("0123456789") for word in words if len(word) > 2)
    return {
        key: Match.PART
        for part in parts
        for key, match in known.get(part, {}).items()
        if match >= Match.USUAL or key == "text"
    }


def asks_for_rules(header: str) -> bool:
    """Whether it is a phrase such as 'What it does'."""
    return _RULES_PHRASE.fullmatch(" ".join(words_of(header[:200]))) is not None


def header_meanings(headings: dict[int, str]) -> dict[int, dict[str, Match]]:
    """The meanings of each column's heading. Among German ones, 'Art' is the type."""
    is_german = not _word_set(_GERMAN).isdisjoint(map(fold, headings.values()))
    return {
        column: {"type": Match.USUAL} if is_german and fold(heading) == "art" else meanings(heading)
        for column, heading in headings.items()
    }


def header_weight(cell: str) -> int:
    """How strongly a cell suggests that its row is the header: 2, 1 or 0."""
    if len(cell) > 80:
        return 0
    match = max(meanings(cell).values(), default=0)
    if match >= Match.USUAL or cell.startswith(FIELD_PREFIX):
        return 2
    return int(match == Match.LOOSE or "".join(words_of(cell)) in _word_set(_FIELDS))


def field_key(header: str) -> str:
    """The field that a column becomes: 'Hit points' gives hit_points, and 'fields.HP' exactly HP."""
    if header.startswith(FIELD_PREFIX) and header != FIELD_PREFIX:
        return header.removeprefix(FIELD_PREFIX)
    return "_".join(_split(header.lower())) or " ".join(header.split())


def header_for_field(name: str) -> str:
    """The header under which a field comes back with its own name, and is taken for nothing else."""
    is_plain = field_key(name) == name and name not in SETTING_KEYS and not meanings(name)
    return name if is_plain else FIELD_PREFIX + name
