"""How a template sees a translated text: as a `Twin`, which holds both the source and the translation."""

from collections.abc import Callable
from typing import Any, SupportsIndex

from printkit.base.richtext import RichText
from printkit.deck.translation.messages import has_words


class Twin(RichText):
    """Equal to its source text, so that a template's tests and file names hold; it prints its translation."""

    __slots__ = ("parts",)
    parts: tuple[Any, ...]
    """If it was joined from several values, those."""

    def __new__(cls, source: str, translation: str, parts: tuple[Any, ...] = ()) -> "Twin":
        twin = str.__new__(cls, source)
        twin.spans = (translation if isinstance(translation, RichText) else RichText.plain(translation)).spans
        twin.source, twin.parts = str.__str__(source), parts
        return twin

    @property
    def translation(self) -> RichText:
        return RichText(self.spans)

    def both(self, change: Callable[[Any], Any]) -> Any:
        """The same change to both texts. Where the two results do not pair up, the source's alone."""
        source = change(self.source)
        # Words of the template's own are translated only once the whole text is written.
        has_own_words = any(type(part) is str and has_words(part) for part in self.parts)
        try:
            translation = None if has_own_words else change(self.translation)
        except IndexError:
            return source
        if isinstance(source, str) and isinstance(translation, str):
            return Twin(source, translation)
        if (
            isinstance(source, list | tuple)
            and isinstance(translation, list | tuple)
            and len(translation) == len(source)
        ):
            return [Twin(*pair) for pair in zip(source, translation, strict=True)]
        return source

    def __getitem__(self, key: SupportsIndex | slice) -> Any:
        return self.both(lambda text: text[key])


def _on_both(name: str) -> Callable[..., Any]:
    def method(twin: Twin, *arguments: Any) -> Any:
        return twin.both(lambda text: getattr(text, name)(*arguments))

    method.__name__ = name
    return method


for (
    _name
) in "capitalize lower lstrip partition rpartition rsplit rstrip split splitlines strip title upper".split():
    setattr(Twin, _name, _on_both(_name))


def for_twins(filter_of_text: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A filter that takes a text apart, made to do the same to a twin's translation."""
    return lambda value: value.both(filter_of_text) if isinstance(value, Twin) else filter_of_text(value)


def twinned(source: Any, translation: Any) -> Any:
    """A value of any shape, with twins for its texts."""
    if isinstance(source, str) and isinstance(translation, str):
        return Twin(source, translation)
    if isinstance(source, list) and isinstance(translation, list) and len(source) == len(translation):
        return [twinned(*pair) for pair in zip(source, translation, strict=True)]
    if isinstance(source, dict) and isinstance(translation, dict):
        return {key: twinned(source.get(key), value) for key, value in translation.items()}
    return translation
