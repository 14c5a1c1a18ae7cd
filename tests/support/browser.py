"""The system's Chromium, driven by Playwright."""

from axe_playwright_python.sync_playwright import Axe

from .programs import need

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
HEADLESS_SHELL = "chromium-headless-shell"
SIZES = {"phone": (360, 640), "sideways": (844, 390), "tablet": (820, 1180), "laptop": (1440, 900)}
IPAD = (1024, 768)


# Chromium's own interface costs a second of CPU for each window, and its services call home.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,HttpsUpgrades,PaintHolding"
)
# A test's pages are too short-lived to pay back optimised or cached scripts, more threads or a spare process.
THRIFTY = (
    "--js-flags=--disable-optimizing-compilers --single-threaded",
    "--v8-cache-options=none",
    "--num-raster-threads=1",
    "--disable-features=SpareRendererForSitePerProcess,RenderDocument",
    "--disable-features=ScriptStreaming,InlineScriptStreaming,PrecompileInlineScripts,LocalCompileHints",
    "--disable-features=BackgroundResourceFetch,ThreadedBodyLoader,ThreadedPreloadScanner",
)
# With no memory for tiles, a page is laid out and can be pressed, but its pixels are never filled in.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
# No name resolves, so nothing that the browser does can leave this machine.
NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def launch(playwright, *flags, is_timed=False, has_pixels=True):
    """The light headless shell where it is installed; with flags, such as for devices, the whole browser."""
    light = [] if flags else [HEADLESS_SHELL]
    program = need(*light, *CHROMIUMS)
    flags += () if is_timed else THRIFTY
    flags += () if has_pixels else (NO_PIXELS,)
    return playwright.chromium.launch(
        executable_path=program, args=arguments("--disable-quic", NO_NAMES, *flags)
    )


def arguments(*flags):
    # Only the last of these flags counts, so they are joined.
    off = [flag.partition("=")[2] for flag in flags if flag.startswith("--disable-features=")]
    return ["--disable-gpu", *flags, f"--disable-features={','.join([UNWANTED, *off])}"]


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.expected = []
        """Parts of console errors that the test causes on purpose."""

    def new(self, size="laptop", **options):
        width, height = SIZES.get(size, size)
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(30_000)
        context.on("console", lambda message: message.type == "error" and self._note(message))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.contexts.append(context)
        return context.new_page()

    def _note(self, message):
        text = f"{message.text} {message.location['url']}"
        if not any(part in text for part in self.expected):
            self.errors.append(text)

    def close(self):
        for context in self.contexts:
            context.close()


def assert_accessible(page):
    axe = Axe("null") if page.evaluate("'axe' in window") else Axe()
    results = axe.run(page)
    assert results.violations_count == 0, results.generate_report()
