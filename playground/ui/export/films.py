"""The kinds of animation, by their files' suffixes."""

from playground.ui.export.film import Film
from playground.ui.export.gif import Gif
from playground.ui.export.web_page import WebPage

FILMS: dict[str, type[Film]] = {".gif": Gif, ".html": WebPage}
