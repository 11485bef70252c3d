"""A chat message has a limit, and this is how its length is counted."""

MAX_MESSAGE = 2000  # This is Discord's limit.


def length(text: str) -> int:
    """Count in UTF-16 units, which is the strictest way that a chat client counts."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2
