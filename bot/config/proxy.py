"""Finds the forward proxy that `HTTPS_PROXY` and `NO_PROXY` describe."""

import urllib.request

from yarl import URL

from bot.config.errors import ConfigError


def proxy_for(address: URL) -> URL | None:
    """Return the proxy, with any credentials, whatever the scheme of `address`.

    None to go direct.
    """
    # The helpers without this suffix also read the desktop's settings on Windows and macOS.
    proxies = urllib.request.getproxies_environment()
    typed = proxies.get("https", "").strip("\"' \t\r\n")
    host = f"{address.host}:{address.port}"
    if not typed or urllib.request.proxy_bypass_environment(host, proxies):  # type: ignore[attr-defined]
        return None
    try:
        proxy = URL(typed if "://" in typed else f"http://{typed}")
        # A / or # in a password ends the host early, and would make the password a port or path.
        is_sound = bool(proxy.host and proxy.port) and "@" not in str(proxy.relative())
    except ValueError:
        is_sound = False
    if not is_sound or proxy.scheme not in ("http", "https"):
        raise ConfigError(
            "HTTPS_PROXY should be an address like http://proxy.example:3128, or "
            "http://name:password@proxy.example:3128 with any punctuation in the password "
            "percent-encoded. SOCKS proxies are not supported."
        )
    return proxy
