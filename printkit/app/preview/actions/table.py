"""The actions, by the names that the page asks for."""

from printkit.app.preview.actions import cards, files, look, settings, start, translation, words
from printkit.app.preview.editing import Action

ACTIONS: dict[str, Action] = {
    "start": start.start,
    "refresh": start.refresh,
    "set-cards": cards.set_cards,
    "add-card": cards.add,
    "duplicate-cards": cards.duplicate,
    "delete-cards": cards.delete,
    "move-cards": cards.move,
    "add-field": cards.add_field,
    "move-list": cards.move_list,
    "fix": words.fix,
    "replace": words.replace,
    "rename": words.rename,
    "set": settings.set_setting,
    "add-entry": settings.add_entry,
    "remove-entry": settings.remove_entry,
    "rename-entry": settings.rename_entry,
    "set-reading": settings.set_reading,
    "save-text": files.save_text,
    "start-rules": files.start_rules,
    "add-pictures": files.add_pictures,
    "add-font": files.add_font,
    "choose-look": look.choose,
    "copy-template": look.copy_template,
    "set-box": look.set_box,
    "add-box": look.add_box,
    "remove-box": look.remove_box,
    "add-language": translation.add_language,
    "translate": translation.translate,
}
DRAFTABLE = ("set-cards", "set", "save-text", "set-box", "rename", "translate")
"""Those that can be tried out. They make no request and leave nothing behind."""
