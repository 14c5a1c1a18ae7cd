"""`swipe serve --share`: the site on the internet, through a tunnel program that the host has installed."""
