"""Parses an HTML page into its tags and text, without a browser."""

from html.parser import HTMLParser


class HtmlPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def is_self_contained(self):
        """Whether every link and resource reference points to an id in the page."""
        ids = {f"#{attributes['id']}" for _, attributes in self.tags if "id" in attributes}
        links = {
            value.removeprefix("url(").removesuffix(")")
            for _, attributes in self.tags
            for name, value in attributes.items()
            if name in ("src", "href", "marker-start")
        }
        return links <= ids
