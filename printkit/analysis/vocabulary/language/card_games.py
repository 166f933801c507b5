"""The words that card games share, whatever they are about."""

from printkit.analysis.vocabulary.language.english import root_set, stem_set, word_set

GAME_WORDS = word_set(
    "ability action attack board bonus card chip coin control controller copy cost counter damage deck "
    "defence defense die discard draw effect end enemy energy extra field game gold graveyard hand head "
    "health hit level library life main mana marker money move opponent owner phase pile play player point "
    "power round rule score side space special stack start step strength table tail target team text thing "
    "name title token top turn type value victory win zone"
)
"""Any game may write these with a capital, or in quotes, without naming a card."""
GAME_STEMS = stem_set(" ".join(GAME_WORDS))

EVERYDAY_NOUNS = stem_set(
    "card copy player opponent owner controller turn round game time choice option way order left right "
    "top bottom side front back middle centre center end start beginning rest effect ability action text "
    "name type kind cost value total number amount result roll target control possession play table box "
    "pair set group other one same different own rule step phase die coin token counter marker neighbour "
    "neighbor team teammate partner second minute seat direction colour color suit rank place position "
    "use attack move favour favor behalf choosing disposal area purchase hand deck pile damage space "
    "degree guess question word letter person friend enemy foe rival case half spot symbol icon score "
    "monday tuesday wednesday thursday friday saturday sunday"
)
"""A card may use these although the rulebook never does."""

QUALIFIERS = stem_set(
    "random other different extra additional new same single blank spare top bottom next last first second "
    "third final previous current whole entire own friendly enemy opposing adjacent free empty full high "
    "higher highest low lower lowest cheap cheaper cheapest basic normal usual regular unique distinct "
    "identical duplicate wild face facedown faceup hidden chosen drawn red black number court playing index "
    "reference leftover excess surplus multiple several many most few fewer more less such target active "
    "starter starting separate shared common personal individual available legal valid fresh "
    "minimum maximum"
)
"""These describe a card or a pile, and name no kind of it."""

CARD_VERBS = root_set(
    "play discard destroy control own hold sacrifice reveal retrieve summon fetch equip buy purchase cast "
    "recruit trash draw exile banish deploy return hire build acquire"
)
"""What is done to a card."""
RESOURCE_VERBS = root_set(
    "gain pay spend lose cost earn collect receive steal produce score recover regain take get"
)
INSTRUCTIONS = (
    CARD_VERBS
    | RESOURCE_VERBS
    | root_set(
        "give put place move choose pick add remove search shuffle deal look use turn flip roll set swap "
        "attach attack block copy double heal prevent tap untap exhaust ready keep pass skip see find make "
        "create name count repeat resolve select target treat trade sell rotate ignore cancel end"
    )
)
"""Verbs that open a sentence on a card."""

PHASE_NOUNS = stem_set("phase step stage segment")
ZONE_NOUNS = stem_set("pile deck zone row area stack hand pool supply")
MARKER_NOUNS = stem_set("counter token marker cube chip bead chit disc")
COMPONENT_NOUNS = MARKER_NOUNS | stem_set(
    "die d6 board mat dial pawn meeple tile rulebook booklet bag coin sheet pad timer track standee screen "
    "pencil figure miniature"
)
TYPE_NOUNS = stem_set(
    "creature minion unit monster ally spell artifact artefact enchantment item weapon event trap building "
    "hero vehicle"
)
"""What games commonly call their types of card."""
RESOURCE_NOUNS = stem_set(
    "mana gold coin energy credit gem crystal money dollar buck silver life health point vp stamina wood "
    "stone food ore fuel supply influence"
)
"""What games commonly count. A game's own resources are learnt from how it uses them."""
